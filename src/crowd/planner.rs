//! Finding routes, a little each tick, so that a mass order never stalls a frame.

use std::{
    collections::{HashMap, VecDeque},
    sync::{Arc, Weak},
};

use super::{
    Order, Point, Routing, Shortfall, Unit, UnitId, cell_at,
    ground::{Footprint, Ground},
    middle_of, place_of,
    route::{Route, Way, smooth},
    walls,
};
use crate::{
    grid::{Movement, Pos},
    search::{Algorithm, DistanceField, Search, Settings, Side, Spread, Status},
};

/// The work allowed in a tick, counted in cells of a flow field and not in time, so that every run
/// is the same. It takes about two milliseconds.
const BUDGET: usize = 50_000;
const COST_OF_A_JUMP: usize = 6;
const COST_OF_A_UNIT: usize = 10;
/// From this many units of one size with one goal, a flow field is cheaper than their paths.
const FLOCK: u32 = 8;

/// What units must have in common to share a flow field.
#[derive(Clone, PartialEq, Eq, Hash)]
struct FlowKey {
    footprint: Footprint,
    berths: Vec<Pos>,
}

/// Where a unit's route begins and ends.
struct Trip {
    from: Pos,
    to: FlowKey,
    end: Point,
    goal: Point,
    shortfall: Option<Shortfall>,
}

/// The search that is under way for the first unit in the queue.
enum Job {
    Path(Trip),
    Flow(Trip, Box<Spread>),
    /// Another unit has the field already.
    Shared(Trip, Arc<DistanceField>),
}

pub(super) struct Planner {
    /// The units that wait for a route.
    queue: VecDeque<UnitId>,
    job: Option<Job>,
    search: Search,
    /// A field lives as long as some unit follows it.
    fields: HashMap<FlowKey, Weak<DistanceField>>,
    /// The last unreachable goal: for which size, from where, and the berth that stands in for it.
    last_substitute: Option<(Footprint, Pos, Pos, Pos)>,
}

impl Planner {
    pub fn new() -> Self {
        let search =
            Search::new(Settings { movement: Movement::EIGHT, ..Algorithm::Jps.into() }).expect("JPS moves 8-way");
        Self { queue: VecDeque::new(), job: None, search, fields: HashMap::new(), last_substitute: None }
    }

    pub fn is_idle(&self) -> bool {
        self.queue.is_empty()
    }

    pub fn request(&mut self, unit: &mut Unit) {
        if !std::mem::replace(&mut unit.wants_route, true) {
            self.queue.push_back(unit.id);
        }
    }

    /// Drops any work on a unit whose order or size has changed.
    pub fn abandon(&mut self, unit: UnitId) {
        if self.queue.front() == Some(&unit) {
            self.job = None;
        }
    }

    /// Forgets everything that was worked out on the map as it was.
    pub fn map_changed(&mut self) {
        (self.job, self.last_substitute) = (None, None);
        self.fields.clear();
    }

    pub fn work(&mut self, ground: &Ground, exits: &[Pos], units: &mut [Unit]) {
        let mut budget = BUDGET;
        let mut flocks = None;
        while budget > 0
            && let Some(&id) = self.queue.front()
        {
            budget = budget.saturating_sub(COST_OF_A_UNIT);
            if let Some(place) = place_of(units, id) {
                if self.job.is_none() {
                    let unit = &units[place];
                    let flock = || flocks.get_or_insert_with(|| count_flocks(units)).get(&flock_of(unit)).copied();
                    self.job = self.begin(ground, exits, unit, flock, &mut budget);
                }
                let route = self.job.take().and_then(|job| self.pursue(job, ground, &units[place], &mut budget));
                if self.job.is_some() {
                    return;
                }
                units[place].take_route(route);
            }
            self.job = None;
            self.queue.pop_front();
        }
    }

    fn begin(
        &mut self,
        ground: &Ground,
        exits: &[Pos],
        unit: &Unit,
        flock: impl FnOnce() -> Option<u32>,
        budget: &mut usize,
    ) -> Option<Job> {
        let trip = self.trip(ground, exits, unit, budget)?;
        let berths = ground.berths(trip.to.footprint);
        let flows = match unit.profile.routing {
            _ if trip.to.berths.len() > 1 => true,
            Routing::Auto => {
                unit.order == Order::Exit || (!unit.order.waypoints().is_empty() && flock() >= Some(FLOCK))
            }
            routing => routing == Routing::Flow,
        };
        if !flows {
            self.search.begin(berths, trip.from, trip.to.berths[0]).ok()?;
            return Some(Job::Path(trip));
        }
        match self.fields.get(&trip.to).and_then(Weak::upgrade) {
            Some(field) => Some(Job::Shared(trip, field)),
            None => {
                let spread = Spread::new(berths, &trip.to.berths, Movement::EIGHT, Side::Goal).ok()?;
                Some(Job::Flow(trip, spread.into()))
            }
        }
    }

    /// Works on a job. Returns its route, or puts the job back if the budget runs out first.
    fn pursue(&mut self, job: Job, ground: &Ground, unit: &Unit, budget: &mut usize) -> Option<Route> {
        let (trip, way) = match job {
            Job::Shared(trip, field) => {
                let way = Way::Flow { field, next: trip.from };
                (trip, way)
            }
            Job::Flow(trip, mut spread) => {
                let berths = ground.berths(trip.to.footprint);
                *budget -= spread.advance(berths, *budget);
                if *budget == 0 {
                    self.job = Some(Job::Flow(trip, spread));
                    return None;
                }
                let field = Arc::new(spread.finish(berths));
                self.fields.retain(|_, field| field.strong_count() > 0);
                self.fields.insert(trip.to.clone(), Arc::downgrade(&field));
                let way = Way::Flow { field, next: trip.from };
                (trip, way)
            }
            Job::Path(trip) => {
                let (berths, before) = (ground.berths(trip.to.footprint), self.search.visited());
                let status = self.search.advance(berths, budget.div_ceil(COST_OF_A_JUMP), &mut ());
                *budget = budget.saturating_sub((self.search.visited() - before) * COST_OF_A_JUMP);
                if status == Status::Searching {
                    self.job = Some(Job::Path(trip));
                    return None;
                }
                let path = self.search.outcome(berths).path?;
                *budget = budget.saturating_sub(path.steps() * COST_OF_A_JUMP);
                let centres = path.points().iter().map(|&berth| trip.to.footprint.centre(berth));
                let is_still_there = trip.to.footprint.centre(trip.from).distance(unit.position) < 1.0;
                let points: Vec<Point> =
                    is_still_there.then_some(unit.position).into_iter().chain(centres).chain([trip.end]).collect();
                let stops = smooth(ground.obstacles(), &points, unit.profile.radius);
                (trip, Way::Path { stops, next: 0 })
            }
        };
        Some(Route { way, end: trip.end, goal: trip.goal, shortfall: trip.shortfall })
    }

    fn trip(&mut self, ground: &Ground, exits: &[Pos], unit: &Unit, budget: &mut usize) -> Option<Trip> {
        let (radius, footprint) = (unit.profile.radius, unit.footprint());
        let position = unit.escape.unwrap_or(unit.position);
        let from = ground.berth_in_sight(position, radius, |_| true)?;
        let mut trip_to = |goal: Point| {
            let berth = self.berth_for(ground, footprint, from, goal, budget)?;
            let can_stand_there = footprint.centre(berth).distance(goal) < 1.5
                && walls::is_clear(ground.obstacles(), footprint.centre(berth), goal, radius);
            let end = if can_stand_there { goal } else { footprint.fit_into(berth, goal, radius) };
            let is_reachable =
                ground.obstacles().is_reachable(cell_at(footprint.centre(from)), cell_at(goal), Movement::EIGHT);
            let shortfall = match is_reachable {
                false => Some(Shortfall::Unreachable),
                true => (end.distance(goal) > 0.9).then_some(Shortfall::TooWide),
            };
            Some(Trip { from, to: FlowKey { footprint, berths: vec![berth] }, end, goal, shortfall })
        };
        if unit.order != Order::Exit {
            return trip_to(unit.goal?);
        }
        let trips: Vec<Trip> = exits.iter().filter_map(|&exit| trip_to(middle_of(exit))).collect();
        let open: Vec<Pos> =
            trips.iter().filter(|trip| trip.shortfall.is_none()).map(|trip| trip.to.berths[0]).collect();
        let gap = |trip: &Trip| if trip.shortfall.is_some() { trip.end.distance(trip.goal) } else { -1.0 };
        let nearest = trips.into_iter().min_by(|one, other| gap(one).total_cmp(&gap(other)))?;
        Some(if open.is_empty() { nearest } else { Trip { to: FlowKey { footprint, berths: open }, ..nearest } })
    }

    /// The reachable berth that is nearest to a goal.
    fn berth_for(
        &mut self,
        ground: &Ground,
        footprint: Footprint,
        from: Pos,
        goal: Point,
        budget: &mut usize,
    ) -> Option<Pos> {
        let (berths, wanted) = (ground.berths(footprint), footprint.berth(goal));
        let is_reachable = |berth| berths.is_reachable(from, berth, Movement::EIGHT);
        // The middle of a cell is equally near to four berths of an even footprint.
        let mut equally_near = [wanted].into_iter().chain(footprint.berth(goal - 1e-6).box_to(wanted));
        if let Some(berth) = equally_near.find(|&berth| is_reachable(berth)) {
            return Some(berth);
        }
        match self.last_substitute {
            Some((size, origin, old, berth)) if (size, old) == (footprint, wanted) && is_reachable(origin) => {
                Some(berth)
            }
            _ => {
                let berth = berths.nearest_reachable(from, wanted, Movement::EIGHT)?;
                *budget = budget.saturating_sub(berth.distance(berths.size().clamp(wanted)).powi(2) as usize);
                self.last_substitute = Some((footprint, from, wanted, berth));
                Some(berth)
            }
        }
    }
}

fn flock_of(unit: &Unit) -> (Footprint, Option<Pos>) {
    (unit.footprint(), unit.goal.map(cell_at))
}

fn count_flocks(units: &[Unit]) -> HashMap<(Footprint, Option<Pos>), u32> {
    let mut flocks = HashMap::new();
    for flock in units.chunk_by(|one, other| flock_of(one) == flock_of(other)) {
        *flocks.entry(flock_of(&flock[0])).or_default() += flock.len() as u32;
    }
    flocks
}
