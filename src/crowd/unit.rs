//! One unit: what it is, and what it is doing.

use std::fmt;

use super::{
    Order, Point, Profile, Shortfall,
    body::Contact,
    cell_at,
    ground::Footprint,
    passing::Refuge,
    route::{Route, Stop, Way},
};
use crate::grid::Pos;

/// Names a unit for as long as it exists. Later units get higher ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct UnitId(pub(super) u64);

impl fmt::Display for UnitId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// What a unit is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Activity {
    /// It has no order.
    Idle,
    /// It holds its ground.
    Holding,
    /// It waits for a route.
    Planning,
    /// It is on its way.
    Moving,
    /// It lets another unit pass.
    Yielding,
    /// It is leaving a wall that was drawn on it.
    SteppingOut,
    /// It rests within a cell of its goal, or against the settled group there.
    Arrived,
    /// It rests as near as it can get.
    StoppedShort(Shortfall),
    /// It gave up in a jam.
    Stuck,
}

impl fmt::Display for Activity {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Idle => "Idle: it has no order, and makes way for others",
            Self::Holding => "Holding its ground: others go round it",
            Self::Planning => "Planning: it waits its turn for a route",
            Self::Moving => "Moving",
            Self::Yielding => "Yielding: another unit has the right of way",
            Self::SteppingOut => "Stepping out of a wall by the nearest way",
            Self::Arrived => "Arrived",
            Self::StoppedShort(Shortfall::Unreachable) => "Stopped short: the goal is unreachable",
            Self::StoppedShort(Shortfall::TooWide) => "Stopped short: too wide for the gap that leads to the goal",
            Self::Stuck => "Stuck: it gave up in a jam",
        })
    }
}

/// How far a unit has come with its goal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Phase {
    Travelling,
    /// At rest, having stopped at this point.
    Settled(Point),
    GaveUp,
}

/// How long a unit has gone without getting nearer to its goal than ever before.
#[derive(Clone, Copy)]
pub(super) struct Patience {
    pub nearest_ever: f64,
    pub seconds_spent: f64,
    /// Only a newcomer asks its group for room, so that the group comes to rest.
    pub is_newcomer: bool,
}

impl Patience {
    pub const FRESH: Self = Self { nearest_ever: f64::INFINITY, seconds_spent: 0.0, is_newcomer: true };
}

/// A disc that moves on the map.
#[derive(Clone)]
pub struct Unit {
    pub(super) id: UnitId,
    pub(super) position: Point,
    pub(super) velocity: Point,
    pub(super) profile: Profile,
    pub(super) order: Order,
    /// Where the order points now.
    pub(super) goal: Option<Point>,
    pub(super) route: Option<Route>,
    pub(super) wants_route: bool,
    pub(super) phase: Phase,
    /// The stop that it is heading for; `None` to pick one at once.
    pub(super) aim: Option<Stop>,
    /// The effort left to the route's end, and the least that has ever been left.
    pub(super) remaining: f64,
    pub(super) least_remaining: f64,
    /// Seconds without headway or, once settled, out of place.
    pub(super) stalled: f64,
    /// Like `stalled`, but it is not forgiven when the unit is pushed from its goal and starts again.
    pub(super) patience: Patience,
    /// How far from its goal the settled units of its group need to reach.
    pub(super) group_radius: f64,
    /// Whether it follows another unit, and is near enough to it.
    pub(super) is_in_range: bool,
    /// What its neighbours did to it in the last tick.
    pub(super) contact: Contact,
    pub(super) refuge: Option<Box<Refuge>>,
    /// Where it is going to get out of a wall.
    pub(super) escape: Option<Point>,
    /// The cells that it blocks while it holds its ground.
    pub(super) held: Vec<Pos>,
}

impl Unit {
    pub(super) fn new(id: UnitId, position: Point, profile: Profile) -> Self {
        Self {
            id,
            position,
            velocity: Point::ZERO,
            profile,
            order: Order::Idle,
            goal: None,
            route: None,
            wants_route: false,
            phase: Phase::Settled(position),
            aim: None,
            remaining: 0.0,
            least_remaining: f64::INFINITY,
            stalled: 0.0,
            patience: Patience::FRESH,
            group_radius: 0.0,
            is_in_range: false,
            contact: Contact::NONE,
            refuge: None,
            escape: None,
            held: Vec::new(),
        }
    }

    /// Its name.
    pub fn id(&self) -> UnitId {
        self.id
    }

    /// Its centre.
    pub fn position(&self) -> Point {
        self.position
    }

    /// How it moved in the last tick, in cells a second.
    pub fn velocity(&self) -> Point {
        self.velocity
    }

    /// Its size and way of moving.
    pub fn profile(&self) -> &Profile {
        &self.profile
    }

    /// What is left of its order.
    pub fn order(&self) -> &Order {
        &self.order
    }

    /// Why its route ends short of its goal, if it does.
    pub fn shortfall(&self) -> Option<Shortfall> {
        self.route.as_ref()?.shortfall
    }

    /// What it is doing.
    pub fn activity(&self) -> Activity {
        match self.phase {
            _ if self.escape.is_some() => Activity::SteppingOut,
            _ if self.order == Order::Hold => Activity::Holding,
            _ if self.refuge.is_some() => Activity::Yielding,
            _ if self.order == Order::Idle => Activity::Idle,
            Phase::GaveUp => Activity::Stuck,
            Phase::Travelling if self.route.is_none() => Activity::Planning,
            Phase::Travelling if self.contact.presser.is_some() => Activity::Yielding,
            Phase::Travelling => Activity::Moving,
            Phase::Settled(_) if self.route.is_none() => Activity::StoppedShort(Shortfall::Unreachable),
            Phase::Settled(_) => self.shortfall().map_or(Activity::Arrived, Activity::StoppedShort),
        }
    }

    /// The points of its route that lie ahead, about a cell apart.
    pub fn route(&self) -> impl Iterator<Item = Point> {
        self.route
            .iter()
            .filter(|_| self.phase == Phase::Travelling)
            .flat_map(|route| route.ahead(self.footprint()))
            .map(|stop| stop.point)
    }

    /// If it follows a flow field, the arrow of that field that is nearest to a point: from, to.
    pub fn flow_at(&self, point: Point) -> Option<[Point; 2]> {
        let Way::Flow { field, .. } = &self.route.as_ref()?.way else { return None };
        let berth = self.footprint().berth(point);
        Some([berth, field.next(berth)?].map(|berth| self.footprint().centre(berth)))
    }

    #[inline]
    pub(super) fn footprint(&self) -> Footprint {
        Footprint::of(self.profile.radius)
    }

    /// The goal cell, which the units of a group share.
    #[inline]
    pub(super) fn group(&self) -> Option<Pos> {
        self.route.as_ref().map(|route| cell_at(route.goal))
    }

    /// Sets off on a new errand.
    pub(super) fn set_off(&mut self) {
        self.patience = Patience::FRESH;
        self.resume();
    }

    /// Goes on with the same errand.
    pub(super) fn resume(&mut self) {
        (self.phase, self.aim, self.least_remaining, self.stalled) = (Phase::Travelling, None, f64::INFINITY, 0.0);
    }

    pub(super) fn settle(&mut self) {
        (self.phase, self.stalled, self.patience.is_newcomer) = (Phase::Settled(self.position), 0.0, false);
    }

    /// Takes the planner's answer. With no route at all, the unit stays where it is.
    pub(super) fn take_route(&mut self, route: Option<Route>) {
        let has_same_end = route.as_ref().zip(self.route.as_ref()).is_some_and(|(new, old)| new.end == old.end);
        let is_longer = |route: &Route| {
            route.ahead(self.footprint()).next().is_some_and(|stop| stop.remaining > self.remaining + 2.0)
        };
        match &route {
            None => self.settle(),
            // Replanning the same way must not reset the patience of a unit in a jam.
            Some(route) if has_same_end && !is_longer(route) => self.aim = None,
            Some(_) => self.set_off(),
        }
        (self.route, self.wants_route) = (route, false);
    }
}
