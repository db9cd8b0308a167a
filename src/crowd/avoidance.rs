//! How units keep out of each other, in three layers.
//!
//! 1. **Steering.** Two units on course to collide each bear away, to the right if it is head-on.
//! 2. **Right of way.** Of any two, the one of lower rank leads. The other does not drive into
//!    it, and backs off if pressed. A pressed unit borrows the rank of the one that presses it, so
//!    the first unit in a jam can always clear its way (after Okumura, Machida, Défago and Tamura,
//!    "Priority Inheritance with Backtracking", 2019).
//! 3. **Contact.** Moves that would still overlap are shortened and turned aside.

use glam::Vec2;

use super::{
    Point, TICK,
    body::{Body, Contact, Role, shorten},
    nearby::Sweep,
};
use crate::grid::{DisjointSets, Grid};

/// How far from its rim a unit notices others. It covers two of the fastest meeting head-on.
const SIGHT: f32 = 1.0;
/// A gap this small counts as touching.
const TOUCHING: f32 = 0.06;
/// Settled units with a gap this small lean on each other.
const SUPPORT: f32 = 0.12;
/// The seconds in which a unit would let the gap to its leader close.
const HEADWAY: f32 = 0.1;
/// The share of two radii by which units may overlap and still lie still.
const SLACK: f32 = 0.02;
/// What a borrowed rank loses with each unit that passes it on.
const RANK_STEP: f32 = 0.05;
const CONTACT_ROUNDS: usize = 4;

/// A body's tick, as it is worked out.
#[derive(Clone, Copy)]
pub(super) struct Motion {
    /// The velocity that it tries for.
    intent: Vec2,
    /// Where it ends the tick.
    pub position: Point,
    pub contact: Contact,
}

#[derive(Clone, Copy)]
struct Pair {
    leader: u32,
    follower: u32,
    /// From the leader to the follower.
    normal: Vec2,
    gap: f32,
}

#[derive(Default)]
pub(super) struct Avoidance {
    sweep: Sweep,
    /// In the sweep's order, so that neighbours on the map are neighbours in memory.
    bodies: Vec<Body>,
    motions: Vec<Motion>,
    /// Each body's place in the crowd, and each unit's place here.
    numbers: Vec<u32>,
    places: Vec<u32>,
    in_sight: Vec<[u32; 2]>,
    /// The pairs that are close enough to get in each other's way.
    pairs: Vec<Pair>,
    /// The pairs within a group that touch, with at least one of them settled.
    leaning: Vec<Pair>,
}

impl Avoidance {
    /// Moves bodies for one tick. `radius_of` gives a body's exact radius, by its number.
    pub fn step(&mut self, bodies: &[Body], radius_of: impl Fn(usize) -> f64, map: &Grid) {
        let widest = bodies.iter().fold(0.0, |widest, body| if body.radius > widest { body.radius } else { widest });
        self.sweep.sort(bodies.iter().map(|body| body.position), f64::from(2.0 * widest + SIGHT));
        self.numbers.clear();
        self.numbers.extend(self.sweep.order().map(|number| number as u32));
        self.places.resize(bodies.len(), 0);
        self.numbers.iter().zip(0..).for_each(|(&number, place)| self.places[number as usize] = place);
        self.bodies.clear();
        self.bodies.extend(self.numbers.iter().map(|&number| bodies[number as usize]));
        self.motions.clear();
        self.motions.extend(self.bodies.iter().map(|body| Motion {
            intent: body.wish,
            position: body.position,
            contact: Contact::NONE,
        }));

        let count = self.look_around();
        self.pairs.clear();
        self.leaning.clear();
        (0..count).for_each(|pair| self.steer(self.in_sight[pair]));
        self.find_support();
        self.give_way();
        for ((body, motion), &number) in self.bodies.iter().zip(&mut self.motions).zip(&self.numbers) {
            let velocity = body.velocity + shorten(motion.intent - body.velocity, body.acceleration * TICK as f32);
            let velocity = if body.role == Role::Ghost { body.wish } else { velocity };
            motion.position = body.stepped(velocity * TICK as f32, || radius_of(number as usize), map);
        }
        self.separate(radius_of, map);
    }

    /// What the last step did to each body, in the order in which they were given.
    pub fn motions(&self) -> impl Iterator<Item = &Motion> {
        self.places.iter().map(|&place| &self.motions[place as usize])
    }

    /// Lists the pairs that can see each other, and returns how many there are.
    fn look_around(&mut self) -> usize {
        let mut count = 0;
        for (one, ranges) in self.sweep.candidates() {
            let (first, most) = (&self.bodies[one], count + ranges[0].len() + ranges[1].len());
            if self.in_sight.len() < most {
                self.in_sight.resize(2 * most, [0; 2]);
            }
            // One loop over both ranges, with no branch in it, leaves the processor one guess a unit.
            let (split, jump) = (ranges[0].end, ranges[1].start.wrapping_sub(ranges[0].end));
            for other in (ranges[0].start..split + ranges[1].len())
                .map(|place| place.wrapping_add(if place < split { 0 } else { jump }))
            {
                let second = &self.bodies[other];
                let reach = f64::from(first.radius + second.radius + SIGHT);
                self.in_sight[count] = [one as u32, other as u32];
                count += usize::from(first.position.distance_squared(second.position) < reach * reach);
            }
        }
        count
    }

    #[inline]
    fn steer(&mut self, [one, other]: [u32; 2]) {
        let key = |place: u32| (self.bodies[place as usize].rank, self.numbers[place as usize]);
        let leads = (key(one).0 < key(other).0) | ((key(one).0 == key(other).0) & (key(one).1 < key(other).1));
        let (leader, follower) = std::hint::select_unpredictable(leads, (one, other), (other, one));
        let (first, second) = (&self.bodies[leader as usize], &self.bodies[follower as usize]);
        let (offset, radii) = ((second.position - first.position).as_vec2(), first.radius + second.radius);
        let distance = offset.length();
        // Units on the very same spot part in a direction that differs from pair to pair.
        let scatter = || Vec2::new((other * 7 % 11) as f32 - 5.2, (one * 5 % 13) as f32 - 6.1).normalize();
        let (normal, gap) = (if distance > 1e-9 { offset / distance } else { scatter() }, distance - radii);
        let is_close = gap < (first.speed + second.speed) * HEADWAY / 2.0 + TOUCHING;
        self.pairs.push(Pair { leader, follower, normal, gap });
        self.pairs.truncate(self.pairs.len() - usize::from(!is_close));

        let is_one_group = (first.group == second.group) & (first.group != 0);
        let is_crowded = is_one_group & (gap < 0.5);
        if (first.role == Role::Settled || second.role == Role::Settled) && is_one_group && gap < SUPPORT {
            self.leaning.push(Pair { leader, follower, normal, gap });
        }

        // Strangers on course to collide bear away. A group's members only queue.
        let approach = first.wish - second.wish;
        let closing = if is_one_group { 0.0 } else { approach.dot(normal).max(0.0) };
        let aside = approach.perp() / approach.length().max(1e-9);
        // How far to one side the two would pass. The bias makes a head-on meeting keep right.
        let miss = aside.dot(offset);
        let danger = (1.0 - miss.abs() / (1.1 * radii)).max(0.0) * (1.0 - gap.max(0.0) / SIGHT);
        let swerve = aside * (danger * closing).copysign(0.1 * radii - miss);
        for (place, share) in [(leader, 0.5 * first.avoidance), (follower, -0.8 * second.avoidance)] {
            let motion = &mut self.motions[place as usize];
            motion.intent += swerve * share;
            motion.contact.is_crowded |= is_crowded;
        }
    }

    /// Finds the settled units that reach to their goal, and the units that touch those.
    fn find_support(&mut self) {
        if self.leaning.is_empty() {
            return;
        }
        let (mut clusters, goal) = (DisjointSets::new(self.bodies.len() + 1), self.bodies.len());
        for &Pair { leader, follower, .. } in &self.leaning {
            let places = [leader as usize, follower as usize];
            if places.iter().all(|&place| self.bodies[place].role == Role::Settled) {
                clusters.join(places[0], places[1]);
            }
            for place in places.into_iter().filter(|&place| self.bodies[place].is_at_goal) {
                clusters.join(place, goal);
            }
        }
        let supported = clusters.find(goal);
        for &Pair { leader, follower, gap, .. } in &self.leaning {
            for (one, other) in [(leader, follower), (follower, leader)] {
                if clusters.find(other as usize) == supported {
                    let contact = &mut self.motions[one as usize].contact;
                    contact.support_gap = contact.support_gap.min(gap);
                }
            }
        }
    }

    fn give_way(&mut self) {
        for &Pair { leader, follower, normal, gap } in &self.pairs {
            let (first, second) = (&self.bodies[leader as usize], &self.bodies[follower as usize]);
            let motion = &mut self.motions[follower as usize];
            let may_approach = (-first.velocity.dot(normal)).max(0.0) + gap.max(0.0) / HEADWAY;
            motion.intent += normal * (-motion.intent.dot(normal) - may_approach).max(0.0);

            // A group's members queue. They shove only for room at the goal, to break a jam, or to
            // pass a shove on.
            let has_cause = if second.role == Role::Settled { first.needs_room } else { first.is_jammed };
            let may_shove = (first.group != second.group) | first.is_pressed | has_cause;
            let pressure = first.wish.dot(normal);
            if (gap < TOUCHING) & may_shove & (pressure > 0.2 * first.speed) {
                motion.contact.shove += normal * pressure;
                if first.rank + RANK_STEP < motion.contact.borrowed_rank {
                    motion.contact.borrowed_rank = first.rank + RANK_STEP;
                    motion.contact.presser = Some(self.numbers[leader as usize]);
                }
            }
        }
    }

    fn separate(&mut self, radius_of: impl Fn(usize) -> f64, map: &Grid) {
        let bodies = &self.bodies;
        let mut kept = 0;
        for place in 0..self.pairs.len() {
            let pair = self.pairs[place];
            self.pairs[kept] = pair;
            kept += usize::from(
                pair.gap < (bodies[pair.leader as usize].speed + bodies[pair.follower as usize].speed) * TICK as f32,
            );
        }
        for round in 0..CONTACT_ROUNDS {
            let mut is_clear = true;
            for &Pair { leader, follower, normal, .. } in &self.pairs[..kept] {
                let (leader, follower) = (leader as usize, follower as usize);
                let (first, second) = (&bodies[leader], &bodies[follower]);
                let apart = (self.motions[follower].position - self.motions[leader].position).as_vec2().dot(normal);
                let radii = first.radius + second.radius;
                let overlap = radii * (1.0 - SLACK) - apart;
                if overlap <= 0.0 {
                    continue;
                }
                is_clear = false;
                // The follower gives first. If it cannot, because of a wall, the leader has to.
                let is_movable = |body: &Body| f32::from(matches!(body.role, Role::Free | Role::Settled));
                let shares = [is_movable(first) * if round == 0 { 0.2 } else { 1.0 }, is_movable(second)];
                let push = normal * (overlap + 0.25 * SLACK * radii) / (shares[0] + shares[1]).max(1e-9);
                for (place, push) in [(leader, -push * shares[0]), (follower, push * shares[1])] {
                    let (body, motion) = (&bodies[place], &mut self.motions[place]);
                    let step = (motion.position - body.position).as_vec2() + push;
                    motion.position = body.stepped(step, || radius_of(self.numbers[place] as usize), map);
                }
            }
            if is_clear {
                return;
            }
        }
    }
}
