//! Changing a crowd between ticks: its units, their orders and its map.

use super::{Crowd, Order, Point, Profile, Unit, UnitId, ground::Ground, middle_of, place_of, unit::Phase, walls};
use crate::grid::{Cell, Grid, Pos};

/// The box round the cells that have changed since the last tick.
#[derive(Default)]
pub(super) struct Changes(Option<[Point; 2]>);

impl Changes {
    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    fn add(&mut self, pos: Pos) {
        let [low, high] = self.0.unwrap_or([middle_of(pos); 2]);
        self.0 = Some([low.min(middle_of(pos) - 0.5), high.max(middle_of(pos) + 0.5)]);
    }

    fn add_everything(&mut self) {
        self.0 = Some([Point::splat(-1e9), Point::splat(1e9)]);
    }
}

impl Crowd {
    /// Adds an idle unit. Its position and profile are moved into range if need be.
    pub fn add(&mut self, position: Point, profile: Profile) -> UnitId {
        let id = UnitId(self.ids_given);
        self.ids_given += 1;
        self.units.push(Unit::new(id, Point::ZERO, profile.clamped()));
        self.place(id, position);
        id
    }

    /// Removes the units that fail a test.
    pub fn retain(&mut self, mut keep: impl FnMut(&Unit) -> bool) {
        let count = self.units.len();
        for removed in self.units.extract_if(.., |unit| !keep(unit)) {
            for pos in removed.held {
                self.ground.release(pos);
                self.changes.add(pos);
            }
        }
        if self.units.len() < count {
            // Pressers are named by their places, which have shifted.
            self.units.iter_mut().for_each(|unit| unit.contact.presser = None);
        }
    }

    /// Puts a unit somewhere else at once, as a physics engine or a teleporter would.
    pub fn place(&mut self, id: UnitId, position: Point) {
        let Some(place) = place_of(&self.units, id) else { return };
        let (unit, size) = (&mut self.units[place], self.ground.map.size());
        let position = position.max(Point::ZERO).min(Point::new(size.width().into(), size.height().into()) - 1e-6);
        let has_jumped = position.distance_squared(std::mem::replace(&mut unit.position, position)) > 1.0;
        if has_jumped && unit.goal.is_some() {
            unit.route = None;
            unit.set_off();
            self.planner.abandon(id);
            self.planner.request(unit);
        }
        self.check_footing(place);
    }

    /// Gives a unit a new order.
    pub fn order(&mut self, id: UnitId, order: Order) {
        let Some(place) = place_of(&self.units, id) else { return };
        let unit = &mut self.units[place];
        let is_void = matches!(order, Order::Go(_) | Order::Patrol(_))
            && (order.waypoints().is_empty() || !order.waypoints().iter().all(|point| point.is_finite()));
        (unit.order, unit.is_in_range) = (if is_void { Order::Idle } else { order }, false);
        let goal = unit.order.waypoints().first().copied();
        // Adding a waypoint to a queue does not interrupt the leg that is under way.
        if goal.is_none() || goal != unit.goal {
            (unit.goal, unit.route, unit.refuge) = (goal, None, None);
            self.planner.abandon(id);
        }
        if matches!(unit.order, Order::Idle | Order::Hold) {
            unit.settle();
        } else {
            unit.set_off();
            self.planner.request(unit);
        }
        self.check_footing(place);
    }

    /// Changes a unit's size or way of moving, at once.
    pub fn set_profile(&mut self, id: UnitId, profile: Profile) {
        let Some(place) = place_of(&self.units, id) else { return };
        let unit = &mut self.units[place];
        let (old_footprint, old) = (unit.footprint(), std::mem::replace(&mut unit.profile, profile.clamped()));
        if (old.radius, old.routing) != (unit.profile.radius, unit.profile.routing) && unit.route.is_some() {
            if unit.footprint() != old_footprint {
                unit.route = None;
                unit.set_off();
            }
            self.planner.request(unit);
        }
        self.planner.abandon(id);
        self.check_footing(place);
    }

    /// Sets the cells where units leave.
    pub fn set_exits(&mut self, exits: Vec<Pos>) {
        self.exits = exits;
        self.changes.add_everything();
    }

    /// Changes one cell of the map. The units that it may affect plan again.
    pub fn set_cell(&mut self, pos: Pos, cell: Cell) {
        if self.ground.map.size().contains(pos) && self.ground.map.get(pos) != cell {
            self.ground.set(pos, cell);
            self.changes.add(pos);
        }
    }

    /// Replaces the whole map. Units that are off the new one are moved onto it.
    pub fn set_map(&mut self, map: Grid) {
        self.ground = Ground::new(map);
        self.changes.add_everything();
        for place in 0..self.units.len() {
            let unit = &mut self.units[place];
            let (id, position, order) = (unit.id, unit.position, unit.order.clone());
            (unit.goal, unit.held) = (None, Vec::new());
            self.place(id, position);
            self.order(id, order);
        }
    }

    /// Finds a way out for a unit that overlaps a wall, and marks the cells that a holding one blocks.
    pub(super) fn check_footing(&mut self, place: usize) {
        let unit = &mut self.units[place];
        let (position, radius) = (unit.position, unit.profile.radius);
        unit.escape =
            if walls::fits(&self.ground.map, position, radius) { None } else { self.ground.way_out(position, radius) };
        let is_planted = unit.order == Order::Hold && unit.escape.is_none();
        let held = if is_planted { self.ground.cells_under(position, radius) } else { Vec::new() };
        if held != unit.held {
            for &pos in &unit.held {
                self.ground.release(pos);
            }
            for &pos in &held {
                self.ground.hold(pos);
            }
            unit.held.iter().chain(&held).for_each(|&pos| self.changes.add(pos));
            unit.held = held;
        }
    }

    /// Replans for each unit whose best route could pass through what has changed.
    pub(super) fn react_to_changes(&mut self) {
        let Some([low, high]) = self.changes.0.take() else { return };
        self.planner.map_changed();
        let distance = |point: Point| point.distance(point.clamp(low, high));
        for place in 0..self.units.len() {
            let unit = &self.units[place];
            if distance(unit.position) <= unit.profile.radius || unit.escape.is_some() {
                self.check_footing(place);
            }
            let unit = &mut self.units[place];
            let is_affected = match &unit.route {
                _ if matches!(unit.order, Order::Idle | Order::Hold) => false,
                Some(route)
                    if route.shortfall.is_none() && unit.order != Order::Exit && unit.phase != Phase::GaveUp =>
                {
                    // No way by the change can be shorter than two straight lines.
                    let margin = 4.0 + 4.0 * unit.profile.radius;
                    unit.aim.is_none() || distance(unit.position) + distance(route.end) <= unit.remaining + margin
                }
                _ => true,
            };
            if is_affected {
                if unit.phase == Phase::GaveUp {
                    unit.set_off();
                }
                self.planner.request(unit);
            }
        }
    }
}
