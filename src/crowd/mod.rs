//! Units: discs that plan, steer and avoid one another, on a fixed tick and the same on every run.
//!
//! ```
//! use gridwalk::{Cell, Grid, crowd::{Activity, Crowd, Order, Point, Profile}};
//!
//! let mut crowd = Crowd::new(Grid::filled("10x10".parse()?, Cell::OPEN));
//! let unit = crowd.add(Point::new(0.5, 0.5), Profile::default());
//! crowd.order(unit, Order::to(Point::new(8.5, 6.5)));
//! while !crowd.is_at_rest() {
//!     crowd.tick();
//! }
//! assert_eq!(crowd.unit(unit).map(|unit| unit.activity()), Some(Activity::Arrived));
//! # Ok::<(), String>(())
//! ```

mod avoidance;
mod body;
mod edits;
mod gathering;
mod ground;
mod nearby;
mod passing;
mod plan;
mod planner;
mod route;
mod steering;
mod tick;
mod unit;
mod walls;
mod waves;

use avoidance::Avoidance;
use body::Body;
use edits::Changes;
use ground::{Footprint, Ground};
pub use plan::{Order, Plan, PlannedUnit, Profile, Routing};
use planner::Planner;
pub use route::Shortfall;
pub use unit::{Activity, Unit, UnitId};
pub use walls::fits;
pub use waves::Spawner;

use crate::{
    grid::{Grid, Movement, Pos},
    search::DistanceField,
};

/// A place on the map, in cells. Cell 0,0 spans 0 to 1.
pub type Point = glam::DVec2;

/// The seconds in one tick.
pub const TICK: f64 = 1.0 / 60.0;

/// The cell that holds a point.
#[inline]
pub fn cell_at(point: Point) -> Pos {
    // Shifted to be positive, a cast rounds down, and is much quicker than `floor`.
    const SHIFT: f64 = 65_536.0;
    let floor = |value: f64| (value + SHIFT).clamp(0.0, 2.0 * SHIFT) as i32 - SHIFT as i32;
    Pos::new(floor(point.x), floor(point.y))
}

/// The middle of a cell.
#[inline]
pub fn middle_of(pos: Pos) -> Point {
    Point::new(pos.x.into(), pos.y.into()) + 0.5
}

/// Units on a map.
pub struct Crowd {
    ground: Ground,
    /// In the order of their ids.
    units: Vec<Unit>,
    spawners: Vec<Spawner>,
    exits: Vec<Pos>,
    planner: Planner,
    changes: Changes,
    avoidance: Avoidance,
    bodies: Vec<Body>,
    departed: Vec<UnitId>,
    ids_given: u64,
    clock: Clock,
}

#[derive(Default)]
struct Clock {
    ticks: u64,
    /// The tick at which some unit last got nearer to its goal than ever before.
    last_headway: u64,
}

impl Clock {
    fn is_deadlocked(&self) -> bool {
        (self.ticks - self.last_headway) as f64 * TICK > 5.0
    }
}

fn place_of(units: &[Unit], id: UnitId) -> Option<usize> {
    // Until a unit is removed, its id is its place.
    let is_unmoved = units.get(id.0 as usize).is_some_and(|unit| unit.id == id);
    if is_unmoved { Some(id.0 as usize) } else { units.binary_search_by_key(&id, |unit| unit.id).ok() }
}

impl Crowd {
    /// An empty crowd on a map.
    pub fn new(map: Grid) -> Self {
        Self {
            ground: Ground::new(map),
            units: Vec::new(),
            spawners: Vec::new(),
            exits: Vec::new(),
            planner: Planner::new(),
            changes: Changes::default(),
            avoidance: Avoidance::default(),
            bodies: Vec::new(),
            departed: Vec::new(),
            ids_given: 0,
            clock: Clock::default(),
        }
    }

    /// Replaces the units, spawners and exits with saved ones.
    pub fn load(&mut self, plan: &Plan) {
        self.retain(|_| false);
        (self.spawners, self.exits, self.clock) = (plan.spawners.clone(), plan.exits.clone(), Clock::default());
        self.planner = Planner::new();
        // Units take turns by their ids, so starting on a round number makes every run the same.
        self.ids_given = self.ids_given.next_multiple_of(64);
        let ids: Vec<UnitId> =
            plan.units.iter().map(|unit| self.add(Point::new(unit.x, unit.y), unit.profile)).collect();
        for (&id, unit) in ids.iter().zip(&plan.units) {
            self.order(id, unit.order.clone().renamed(|number| ids.get(number).copied()));
        }
    }

    /// The crowd as it is now, to be saved.
    pub fn plan(&self) -> Plan {
        let saved = |unit: &Unit| PlannedUnit {
            x: unit.position.x,
            y: unit.position.y,
            profile: unit.profile,
            order: unit.order.clone().renamed(|id| place_of(&self.units, id)),
        };
        Plan {
            exits: self.exits.clone(),
            spawners: self.spawners.clone(),
            units: self.units.iter().map(saved).collect(),
        }
    }

    /// Builds now the tables that the first order to a unit of this radius would build.
    pub fn prepare(&self, radius: f64) {
        for berths in [
            self.ground.obstacles(),
            self.ground.berths(Footprint::of(Profile { radius, ..Profile::default() }.clamped().radius)),
        ] {
            berths.prepare_jumps();
            berths.is_reachable(Pos::default(), Pos::default(), Movement::EIGHT);
        }
    }

    /// The map.
    pub fn map(&self) -> &Grid {
        &self.ground.map
    }

    /// The units, oldest first.
    pub fn units(&self) -> &[Unit] {
        &self.units
    }

    /// One unit, if it still exists.
    pub fn unit(&self, id: UnitId) -> Option<&Unit> {
        place_of(&self.units, id).map(|place| &self.units[place])
    }

    /// The sources of waves.
    pub fn spawners(&self) -> &[Spawner] {
        &self.spawners
    }

    /// The sources of waves, to add, change or remove.
    pub fn spawners_mut(&mut self) -> &mut Vec<Spawner> {
        &mut self.spawners
    }

    /// The cells where units leave.
    pub fn exits(&self) -> &[Pos] {
        &self.exits
    }

    /// The units that left by an exit in the last tick.
    pub fn departed(&self) -> &[UnitId] {
        &self.departed
    }

    /// The seconds that have been simulated.
    pub fn seconds(&self) -> f64 {
        self.clock.ticks as f64 * TICK
    }

    /// Whether nothing will move until something is changed.
    pub fn is_at_rest(&self) -> bool {
        self.planner.is_idle()
            && self.changes.is_empty()
            && self.spawners.iter().all(Spawner::is_spent)
            && self.units.iter().all(|unit| unit.is_at_rest() && unit.escape.is_none())
    }

    /// The places that a unit could reach in so many seconds, with the seconds that each takes.
    pub fn range_of(&self, unit: &Unit, seconds: f64) -> Vec<(Point, f64)> {
        let (footprint, speed) = (unit.footprint(), unit.profile.speed);
        let berth = self.ground.berth_in_sight(unit.position, unit.profile.radius, |_| true);
        let field = berth.and_then(|from| {
            DistanceField::outward(self.ground.berths(footprint), from, seconds * speed, Movement::EIGHT).ok()
        });
        let places = field.iter().flat_map(|field| {
            field.cells().filter_map(move |berth| Some((footprint.centre(berth), field.cost(berth)? / speed)))
        });
        places.collect()
    }

    /// Whether a unit of this radius can cover a cell at all, or finds it too narrow.
    pub fn has_room(&self, cell: Pos, radius: f64) -> bool {
        let footprint = Footprint::of(Profile { radius, ..Profile::default() }.clamped().radius);
        footprint.berths_over(cell).any(|berth| self.ground.berths(footprint).is_open(berth))
    }
}
