//! How units keep out of each other, in three layers.
//!
//! 1. **Steering.** Two units on course to collide each bear away, to the right if it is head-on.
//! 2. **Right of way.** Of any two, the one with less way to go leads. The other does not drive into
//!    it, and backs off if pressed. A pressed unit borrows the rank of the one that presses it, so
//!    the first unit in a jam can always clear its way (after Okumura, Machida, Défago and Tamura,
//!    "Priority Inheritance with Backtracking", 2019).
//! 3. **Contact.** Moves that would still overlap are shortened and turned aside.

use super::{
    Point, TICK,
    nearby::Sweep,
    walls::{self, drag_at},
};
use crate::grid::{Grid, Pos};

/// How far from its rim a unit notices others. It covers two of the fastest meeting head-on.
const SIGHT: f64 = 1.0;
/// A gap this small counts as touching.
const TOUCHING: f64 = 0.06;
/// The seconds in which a unit would let the gap to its leader close.
const HEADWAY: f64 = 0.1;
/// The share of two radii by which units may overlap and still lie still.
const SLACK: f64 = 0.02;
/// What a borrowed rank loses with each unit that passes it on.
const RANK_STEP: f64 = 0.05;
const CONTACT_ROUNDS: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Free,
    /// At rest at its group's goal.
    Settled,
    /// Nothing moves it.
    Fixed,
    /// Leaving a wall: nothing moves it, and it passes through walls.
    Ghost,
}

/// What a unit's neighbours did to it in a tick.
#[derive(Clone, Copy)]
pub(super) struct Contact {
    /// The best-ranked unit that pressed it, by its place in the crowd.
    pub presser: Option<u32>,
    pub borrowed_rank: f64,
    /// The velocity that it was asked to back off at.
    pub shove: Point,
    /// The gap to the nearest settled unit of its group that is closer to their goal.
    pub support_gap: f64,
    /// Whether a unit of its group is near.
    pub is_crowded: bool,
}

impl Contact {
    pub const NONE: Self = Self {
        presser: None,
        borrowed_rank: f64::INFINITY,
        shove: Point::ZERO,
        support_gap: f64::INFINITY,
        is_crowded: false,
    };
}

/// A unit as avoidance sees it.
#[derive(Clone, Copy)]
pub(super) struct Body {
    pub position: Point,
    pub velocity: Point,
    pub wish: Point,
    pub radius: f64,
    /// Its top speed on this ground.
    pub speed: f64,
    pub acceleration: f64,
    pub avoidance: f64,
    pub role: Role,
    /// Lower leads.
    pub rank: f64,
    /// The cell of its goal.
    pub group: Option<Pos>,
    pub remaining: f64,
    pub last_contact: Contact,
}

/// A body's tick, as it is worked out.
#[derive(Clone, Copy)]
pub(super) struct Motion {
    /// The velocity that it tries for.
    intent: Point,
    /// Where it ends the tick.
    pub position: Point,
    pub contact: Contact,
}

#[derive(Clone, Copy)]
struct Pair {
    leader: u32,
    follower: u32,
    /// From the leader to the follower.
    normal: Point,
    gap: f64,
}

#[derive(Default)]
pub(super) struct Avoidance {
    sweep: Sweep,
    /// In the sweep's order, so that neighbours on the map are neighbours in memory.
    bodies: Vec<Body>,
    numbers: Vec<u32>,
    motions: Vec<Motion>,
    pairs: Vec<Pair>,
}

impl Avoidance {
    /// Moves bodies for one tick. Returns each one's number and motion, in no particular order.
    pub fn step(&mut self, bodies: &[Body], map: &Grid) -> impl Iterator<Item = (usize, &Motion)> {
        let widest = bodies.iter().map(|body| body.radius).fold(0.0, f64::max);
        self.sweep.sort(bodies.iter().map(|body| body.position), 2.0 * widest + SIGHT);
        self.numbers.clear();
        self.numbers.extend(self.sweep.order().map(|number| number as u32));
        self.bodies.clear();
        self.bodies.extend(self.numbers.iter().map(|&number| pressed(bodies[number as usize])));
        self.motions.clear();
        self.motions.extend(self.bodies.iter().map(|body| Motion {
            intent: body.wish,
            position: body.position,
            contact: Contact::NONE,
        }));

        self.find_pairs();
        self.steer();
        self.give_way();
        for (body, motion) in self.bodies.iter().zip(&mut self.motions) {
            let velocity = body.velocity + shorten(motion.intent - body.velocity, body.acceleration * TICK);
            motion.position =
                allowed_move(body, if body.role == Role::Ghost { body.wish } else { velocity } * TICK, map);
        }
        self.separate(map);
        self.numbers.iter().map(|&number| number as usize).zip(&self.motions)
    }

    fn find_pairs(&mut self) {
        self.pairs.clear();
        for (one, ranges) in self.sweep.candidates() {
            let first = &self.bodies[one];
            for range in ranges {
                for (other, second) in range.clone().zip(&self.bodies[range]) {
                    let (offset, radii) = (second.position - first.position, first.radius + second.radius);
                    if offset.length_squared() >= (radii + SIGHT).powi(2) {
                        continue;
                    }
                    let distance = offset.length();
                    // Units on the very same spot part in a direction that differs from pair to pair.
                    let scatter = || Point::new((other * 7 % 11) as f64 - 5.2, (one * 5 % 13) as f64 - 6.1).normalize();
                    let normal = if distance > 1e-9 { offset / distance } else { scatter() };
                    let leads = first.rank < second.rank
                        || (first.rank == second.rank && self.numbers[one] < self.numbers[other]);
                    let (leader, follower, normal) = if leads { (one, other, normal) } else { (other, one, -normal) };
                    self.pairs.push(Pair {
                        leader: leader as u32,
                        follower: follower as u32,
                        normal,
                        gap: distance - radii,
                    });
                }
            }
        }
    }

    fn steer(&mut self) {
        for &Pair { leader, follower, normal, gap } in &self.pairs {
            let (leader, follower) = (leader as usize, follower as usize);
            let (first, second) = (&self.bodies[leader], &self.bodies[follower]);
            if first.group == second.group && first.group.is_some() {
                let (inner, outer) =
                    if first.remaining < second.remaining { (leader, follower) } else { (follower, leader) };
                self.motions[inner].contact.is_crowded |= gap < 0.5;
                let contact = &mut self.motions[outer].contact;
                contact.is_crowded |= gap < 0.5;
                if self.bodies[inner].role == Role::Settled {
                    contact.support_gap = contact.support_gap.min(gap);
                }
                continue;
            }
            let approach = first.wish - second.wish;
            let closing = approach.dot(normal);
            if closing <= 0.0 {
                continue;
            }
            let radii = first.radius + second.radius;
            let aside = approach.perp() / approach.length();
            // How far to one side the two would pass. The bias makes a head-on meeting keep right.
            let miss = aside.dot(normal) * (gap + radii);
            let danger = (1.0 - miss.abs() / (1.1 * radii)).max(0.0) * (1.0 - gap.max(0.0) / SIGHT);
            let swerve = aside * (danger * closing).copysign(0.1 * radii - miss);
            self.motions[leader].intent += swerve * first.avoidance * 0.5;
            self.motions[follower].intent -= swerve * second.avoidance * 0.8;
        }
    }

    fn give_way(&mut self) {
        for &Pair { leader, follower, normal, gap } in &self.pairs {
            let (first, second) = (&self.bodies[leader as usize], &self.bodies[follower as usize]);
            let motion = &mut self.motions[follower as usize];
            let may_approach = (-first.velocity.dot(normal)).max(0.0) + gap.max(0.0) / HEADWAY;
            motion.intent += normal * (-motion.intent.dot(normal) - may_approach).max(0.0);

            // Within a group, units queue. They only shove each other to pass on a stranger's shove.
            let may_shove = first.group != second.group || first.last_contact.presser.is_some();
            let pressure = first.wish.dot(normal);
            if gap < TOUCHING && may_shove && pressure > 0.2 * first.speed {
                motion.contact.shove += normal * pressure;
                if first.rank + RANK_STEP < motion.contact.borrowed_rank {
                    motion.contact.borrowed_rank = first.rank + RANK_STEP;
                    motion.contact.presser = Some(self.numbers[leader as usize]);
                }
            }
        }
    }

    fn separate(&mut self, map: &Grid) {
        let bodies = &self.bodies;
        self.pairs.retain(|pair| {
            pair.gap < (bodies[pair.leader as usize].speed + bodies[pair.follower as usize].speed) * TICK
        });
        for round in 0..CONTACT_ROUNDS {
            let mut is_clear = true;
            for &Pair { leader, follower, normal, .. } in &self.pairs {
                let (leader, follower) = (leader as usize, follower as usize);
                let (first, second) = (&bodies[leader], &bodies[follower]);
                let apart = (self.motions[follower].position - self.motions[leader].position).dot(normal);
                let radii = first.radius + second.radius;
                let overlap = radii * (1.0 - SLACK) - apart;
                if overlap <= 0.0 {
                    continue;
                }
                is_clear = false;
                // The follower gives first. If it cannot, because of a wall, the leader has to.
                let is_movable = |body: &Body| f64::from(matches!(body.role, Role::Free | Role::Settled));
                let shares = [is_movable(first) * if round == 0 { 0.2 } else { 1.0 }, is_movable(second)];
                let push = normal * (overlap + 0.25 * SLACK * radii) / (shares[0] + shares[1]).max(1e-9);
                for (place, push) in [(leader, -push * shares[0]), (follower, push * shares[1])] {
                    let (body, motion) = (&bodies[place], &mut self.motions[place]);
                    motion.position = allowed_move(body, motion.position + push - body.position, map);
                }
            }
            if is_clear {
                return;
            }
        }
    }
}

/// A body that was pressed in the last tick backs off, with the rank that it borrowed.
#[inline]
fn pressed(mut body: Body) -> Body {
    if matches!(body.role, Role::Fixed | Role::Ghost) {
        body.rank = -1.0;
    } else if body.last_contact.presser.is_some() {
        let away = body.last_contact.shove.normalize_or_zero();
        let backing = (body.last_contact.shove.length().min(body.speed) - body.wish.dot(away)).max(0.0);
        body.wish = shorten(body.wish + away * backing, body.speed);
        body.rank = body.rank.min(body.last_contact.borrowed_rank);
    }
    body
}

#[inline]
fn shorten(vector: Point, limit: f64) -> Point {
    vector * (limit / vector.length().max(f64::MIN_POSITIVE)).min(1.0)
}

/// Where a step takes a body that keeps to its speed and slides along walls.
#[inline]
fn allowed_move(body: &Body, step: Point, map: &Grid) -> Point {
    let mut limit = if body.role == Role::Fixed { 0.0 } else { body.speed * TICK };
    let mut step = shorten(step, limit);
    for _ in 0..3 {
        let wanted = body.position + step;
        let is_free = body.role == Role::Ghost || (body.radius <= 1.0 && walls::is_in_the_open(map, wanted));
        let Some(end) = (if is_free { Some(wanted) } else { walls::pushed_out(map, wanted, body.radius) }) else {
            step /= 2.0;
            continue;
        };
        // Dearer ground slows the step that enters it.
        let (here, there) = (drag_at(map, body.position), drag_at(map, end));
        limit = limit.min(body.speed * TICK * here / there);
        if end.distance_squared(body.position) <= limit * limit * (1.0 + 1e-12) {
            return end;
        }
        step = shorten(end - body.position, limit * 0.999);
    }
    body.position
}
