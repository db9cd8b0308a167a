//! What a user asks of units: how they move, and where to.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

use super::{Point, cell_at, waves::Spawner};
use crate::grid::{Pos, Size};

/// How a unit finds its way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Display, VariantArray)]
#[serde(rename_all = "kebab-case")]
pub enum Routing {
    /// A flow field if eight or more units of its size share its goal, and otherwise a path.
    #[default]
    Auto,
    /// Its own smoothed path.
    Path,
    /// A flow field, shared by every unit of its size with that goal.
    Flow,
}

/// A unit's size and way of moving. Lengths are in cells and times in seconds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Profile {
    /// The radius of its disc.
    pub radius: f64,
    /// Its top speed on ground that costs 1.
    pub speed: f64,
    /// How fast it can change its velocity.
    pub acceleration: f64,
    /// How early it steers round others. At 0 it only stops and slides.
    pub avoidance: f64,
    /// How it finds its way.
    pub routing: Routing,
}

impl Default for Profile {
    fn default() -> Self {
        Self { radius: 0.35, speed: 4.0, acceleration: 24.0, avoidance: 1.0, routing: Routing::Auto }
    }
}

impl Profile {
    /// The radii on offer.
    pub const RADII: RangeInclusive<f64> = 0.05..=4.0;
    /// The speeds on offer. The fastest covers half a cell in a tick, so it cannot skip a wall.
    pub const SPEEDS: RangeInclusive<f64> = 0.05..=30.0;
    /// The accelerations on offer.
    pub const ACCELERATIONS: RangeInclusive<f64> = 1.0..=200.0;
    /// The strengths of avoidance on offer.
    pub const AVOIDANCES: RangeInclusive<f64> = 0.0..=2.0;

    fn limits(&mut self) -> [(&'static str, &mut f64, RangeInclusive<f64>); 4] {
        [
            ("radius", &mut self.radius, Self::RADII),
            ("speed", &mut self.speed, Self::SPEEDS),
            ("acceleration", &mut self.acceleration, Self::ACCELERATIONS),
            ("avoidance", &mut self.avoidance, Self::AVOIDANCES),
        ]
    }

    /// Refuses a value outside its range.
    pub fn check(mut self) -> Result<(), String> {
        match self.limits().into_iter().find(|(_, value, range)| !range.contains(value)) {
            Some((name, value, range)) => {
                Err(format!("{name} is {value}, and must be from {} to {}", range.start(), range.end()))
            }
            None => Ok(()),
        }
    }

    /// With each value moved into its range.
    pub fn clamped(mut self) -> Self {
        for (_, value, range) in self.limits() {
            *value = value.max(*range.start()).min(*range.end());
        }
        self
    }
}

/// What a unit is told to do. `Id` is how the order names another unit.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Order<Id = super::UnitId> {
    /// Stand, but make way for others.
    #[default]
    Idle,
    /// Stand like a wall. Others plan round it.
    Hold,
    /// Go to each point in turn, and stop at the last.
    Go(#[serde(with = "points")] Vec<Point>),
    /// Go to each point in turn, for ever.
    Patrol(#[serde(with = "points")] Vec<Point>),
    /// Stay near another unit.
    Follow {
        /// Which.
        unit: Id,
        /// How near, from centre to centre.
        range: f64,
    },
    /// Go to the exit that is cheapest to reach, and leave the map.
    Exit,
}

impl<Id> Order<Id> {
    /// Go to one point.
    pub fn to(goal: Point) -> Self {
        Self::Go(vec![goal])
    }

    /// The points still to go to, the next one first.
    pub fn waypoints(&self) -> &[Point] {
        match self {
            Self::Go(points) | Self::Patrol(points) => points,
            _ => &[],
        }
    }

    /// The same order with another way of naming units. To follow one that is gone is to stand.
    pub fn renamed<Other>(self, rename: impl FnOnce(Id) -> Option<Other>) -> Order<Other> {
        match self {
            Self::Idle => Order::Idle,
            Self::Hold => Order::Hold,
            Self::Go(points) => Order::Go(points),
            Self::Patrol(points) => Order::Patrol(points),
            Self::Follow { unit, range } => rename(unit).map_or(Order::Idle, |unit| Order::Follow { unit, range }),
            Self::Exit => Order::Exit,
        }
    }
}

/// Points are saved as `[x, y]`.
mod points {
    use serde::{Deserialize, Deserializer, Serializer};

    use super::Point;

    pub fn serialize<S: Serializer>(points: &[Point], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(points.iter().map(Point::to_array))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Point>, D::Error> {
        Ok(Vec::<[f64; 2]>::deserialize(deserializer)?.into_iter().map(Point::from).collect())
    }
}

/// One saved unit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PlannedUnit {
    /// Its centre's column. Cell 0,0 spans 0 to 1.
    pub x: f64,
    /// Its centre's row.
    pub y: f64,
    /// Its size and way of moving.
    #[serde(flatten)]
    pub profile: Profile,
    /// What it is doing. Other units are named by their place in the list.
    #[serde(default)]
    pub order: Order<usize>,
}

/// A crowd as it is saved.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Plan {
    /// The cells where units with [`Order::Exit`] leave.
    pub exits: Vec<Pos>,
    /// The sources of waves.
    pub spawners: Vec<Spawner>,
    /// The units.
    pub units: Vec<PlannedUnit>,
}

impl Plan {
    /// The most units in a crowd.
    pub const MAX_UNITS: usize = 200_000;

    /// Whether it has no units, spawners or exits.
    pub fn is_empty(&self) -> bool {
        self.units.is_empty() && self.spawners.is_empty() && self.exits.is_empty()
    }

    /// Refuses anything that is off the map or out of range.
    pub fn check(&self, size: Size) -> Result<(), String> {
        if self.units.len() > Self::MAX_UNITS {
            return Err(format!("there are {} units, and the limit is {}", self.units.len(), Self::MAX_UNITS));
        }
        for (number, unit) in self.units.iter().enumerate() {
            unit.check(size, self.units.len()).map_err(|problem| format!("unit {number}: {problem}"))?;
        }
        let mut places = self.exits.iter().chain(self.spawners.iter().map(|spawner| &spawner.at));
        if let Some(outside) = places.find(|&&pos| !size.contains(pos)) {
            return Err(format!("the spawner or exit at {outside} is outside the {size} map"));
        }
        self.spawners.iter().try_for_each(Spawner::check)
    }

    /// Without whatever is off a map of this size.
    pub fn within(mut self, size: Size) -> Self {
        let is_kept = |unit: &PlannedUnit| size.contains(cell_at(Point::new(unit.x, unit.y)));
        let mut numbers = 0..;
        let renumbered: Vec<Option<usize>> =
            self.units.iter().map(|unit| is_kept(unit).then(|| numbers.next())?).collect();
        self.units.retain(is_kept);
        for unit in &mut self.units {
            unit.order = std::mem::take(&mut unit.order).renamed(|old| *renumbered.get(old)?);
        }
        self.exits.retain(|&pos| size.contains(pos));
        self.spawners.retain(|spawner| size.contains(spawner.at));
        self
    }
}

impl PlannedUnit {
    /// Refuses a unit that is off the map or out of range, in a crowd of `count`.
    pub fn check(&self, size: Size, count: usize) -> Result<(), String> {
        let at = Point::new(self.x, self.y);
        match self.order {
            _ if !at.is_finite() || !size.contains(cell_at(at)) => Err(format!("it is outside the {size} map")),
            _ if !self.order.waypoints().iter().all(|point| point.is_finite()) => {
                Err("a waypoint is not a number".into())
            }
            Order::Follow { unit, .. } if unit >= count => Err(format!("it follows unit {unit}, and there is none")),
            Order::Follow { range, .. } if !(0.0..1e6).contains(&range) => {
                Err("its range must be from 0 to a million".into())
            }
            _ => self.profile.check(),
        }
    }
}
