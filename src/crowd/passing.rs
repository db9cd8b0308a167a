//! Two units that meet where they cannot pass. The one that is nearer to a wide place waits there.

use std::collections::{HashMap, VecDeque};

use super::{Crowd, Point, TICK, Unit, UnitId, cell_at, ground::Ground, place_of, unit::Phase};
use crate::grid::{Direction, Movement, Pos};

/// The most berths searched for a refuge, and the most points of a route that are kept clear.
const SEARCH_LIMIT: usize = 200;
/// A pressed unit considers a refuge once in this many ticks.
const CONSIDER_EVERY: u64 = 4;

/// A unit's way out of another's way.
#[derive(Clone)]
pub(super) struct Refuge {
    /// The way there, the next point last.
    points: Vec<Point>,
    passer: UnitId,
    /// The passer has gone by once it has less than this left.
    clear_at: f64,
    seconds_left: f64,
    /// Just ahead of the passer's: it clears its own way there, and is not shoved past the turning.
    pub rank: f64,
}

impl Refuge {
    /// The point to head for, and how far the unit can run on past it before it has to turn.
    pub fn next_point(&mut self, position: Point) -> (Point, f64) {
        if self.points.len() > 1 && self.points[self.points.len() - 1].distance(position) < 0.45 {
            self.points.pop();
        }
        (self.points[self.points.len() - 1], self.points.len().saturating_sub(2) as f64)
    }
}

impl Crowd {
    #[inline]
    pub(super) fn make_way_in_corridors(&mut self, place: usize) {
        let unit = &self.units[place];
        if unit.refuge.is_some() {
            self.wait_in_refuge(place);
        } else if (self.clock.ticks + unit.id.0).is_multiple_of(CONSIDER_EVERY)
            && let Some(presser) = unit.contact.presser.and_then(|presser| self.units.get(presser as usize))
            && is_too_narrow(&self.ground, unit, presser)
        {
            // A unit that is itself making way speaks for the one that it makes way for.
            let passer = presser.refuge.as_ref().map_or(presser.id, |refuge| refuge.passer);
            if let Some(other) = place_of(&self.units, passer).filter(|&other| other != place) {
                self.choose_who_waits(place, other);
            }
        }
    }

    fn wait_in_refuge(&mut self, place: usize) {
        let Some(mut refuge) = self.units[place].refuge.take() else { return };
        refuge.seconds_left -= TICK;
        let passer = place_of(&self.units, refuge.passer).map(|passer| &mut self.units[passer]);
        let is_coming = |passer: &&mut Unit| {
            passer.phase == Phase::Travelling && passer.refuge.is_none() && passer.remaining > refuge.clear_at
        };
        if let Some(passer) = passer.filter(is_coming).filter(|_| refuge.seconds_left > 0.0) {
            // Waiting for the way to clear is not being blocked.
            (refuge.rank, passer.stalled) = (rank_ahead_of(passer), 0.0);
            self.units[place].refuge = Some(refuge);
        } else if self.units[place].route.is_some() {
            self.units[place].resume();
            self.planner.request(&mut self.units[place]);
        }
    }

    fn choose_who_waits(&mut self, pressed: usize, passer: usize) {
        let (one, other) = (&self.units[pressed], &self.units[passer]);
        // Two of a kind with one goal have no need to pass.
        if one.group() == other.group() && one.footprint() == other.footprint() {
            return;
        }
        let is_travelling = |unit: &Unit| unit.phase == Phase::Travelling && unit.refuge.is_none();
        let heading = |unit: &Unit| unit.aim.map_or(Point::ZERO, |aim| aim.point - unit.position);
        let faces = |unit: &Unit, other: &Unit| heading(unit).dot(other.position - unit.position) > 0.0;
        if !is_travelling(other) || !faces(other, one) || (is_travelling(one) && !faces(one, other)) {
            return;
        }
        let own = find_refuge(&self.ground, one, other).map(|refuge| (pressed, refuge));
        // Turning the tables only works if nobody stands behind the passer.
        let is_alone = other.contact.presser.is_none() && !other.contact.is_crowded;
        let theirs = (is_travelling(one) && (is_alone || own.is_none()))
            .then(|| find_refuge(&self.ground, other, one))
            .flatten();
        let nearest =
            own.into_iter().chain(theirs.map(|refuge| (passer, refuge))).min_by_key(|(_, refuge)| refuge.points.len());
        if let Some((place, refuge)) = nearest {
            self.units[place].refuge = Some(refuge.into());
        }
    }
}

fn rank_ahead_of(passer: &Unit) -> f64 {
    passer.rank() - 0.2
}

/// Whether a unit and the one that presses it cannot go abreast: where they are or, if it is only
/// standing there, in the passage that it would be shoved into.
fn is_too_narrow(ground: &Ground, unit: &Unit, other: &Unit) -> bool {
    let needed = (2.0 * (unit.profile.radius + other.profile.radius) * 0.98).ceil() as i32;
    let is_narrow = |point: Point, heading: Point| {
        let along = if heading.x.abs() > heading.y.abs() { Direction::Right } else { Direction::Down };
        let is_open = |side, steps| ground.obstacles().is_open(cell_at(point).ahead(side, steps));
        let open_toward = |side| (1..needed).take_while(|&steps| is_open(side, steps)).count() as i32;
        1 + along.sides().map(open_toward).iter().sum::<i32>() < needed
    };
    let onward: Vec<Point> = other.route().take(if unit.phase == Phase::Travelling { 0 } else { 4 }).collect();
    is_narrow(unit.position, other.position - unit.position)
        || onward.windows(2).any(|pair| is_narrow(pair[1], pair[1] - pair[0]))
}

/// The nearest berth, on this side of the passer, that is off its route and beside a wide place.
fn find_refuge(ground: &Ground, unit: &Unit, passer: &Unit) -> Option<Refuge> {
    let (footprint, radii) = (unit.footprint(), unit.profile.radius + passer.profile.radius);
    let berths = ground.berths(footprint);
    let route: Vec<_> = passer.route.as_ref()?.ahead(passer.footprint()).take(SEARCH_LIMIT).collect();
    let is_off_route = |point: Point| {
        route
            .windows(2)
            .all(|pair| super::walls::distance_to_segment(point, pair[0].point, pair[1].point) >= 0.95 * radii)
    };
    let first = ground.berth_in_sight(unit.position, unit.profile.radius, |_| true)?;
    let mut parents: HashMap<Pos, Pos> = HashMap::from([(first, first)]);
    let mut queue = VecDeque::from([first]);
    while let Some(berth) = queue.pop_front().filter(|_| parents.len() < SEARCH_LIMIT) {
        let is_wide = berths.steps_from(berth, Movement::EIGHT).count() > 2;
        for next in berths.steps_from(berth, Movement::FOUR).map(|direction| berth.step(direction)) {
            let point = footprint.centre(next);
            if parents.contains_key(&next) || point.distance(passer.position) < radii {
                continue;
            }
            parents.insert(next, berth);
            queue.push_back(next);
            if is_wide && is_off_route(point) {
                let way_back = std::iter::successors(Some(next), |berth| {
                    Some(parents[berth]).filter(|&parent| parent != *berth && (parent != first || *berth == next))
                });
                let points: Vec<Point> = way_back.map(|berth| footprint.centre(berth)).collect();
                let mouth = route
                    .iter()
                    .min_by(|one, other| one.point.distance(point).total_cmp(&other.point.distance(point)))?;
                let slowest = unit.profile.speed.min(passer.profile.speed);
                let seconds_left =
                    3.0 + 3.0 * (passer.remaining - mouth.remaining + radii).max(points.len() as f64) / slowest;
                return Some(Refuge {
                    points,
                    passer: passer.id,
                    clear_at: mouth.remaining - radii,
                    seconds_left,
                    rank: rank_ahead_of(passer),
                });
            }
        }
    }
    None
}
