//! One tick of a crowd, from top to bottom.

use super::{Crowd, Order, Point, TICK, middle_of, place_of, unit::Phase};

impl Crowd {
    /// Moves everything on by [`TICK`] seconds.
    pub fn tick(&mut self) {
        self.ticks += 1;
        self.spawn_waves();
        self.react_to_changes();
        self.track_leaders();
        self.planner.work(&self.ground, &self.exits, &mut self.units);
        self.make_way_in_corridors();
        self.move_units();
        self.let_units_leave();
    }

    /// A follower's goal is wherever its leader is, until it is near enough.
    fn track_leaders(&mut self) {
        for place in 0..self.units.len() {
            let Order::Follow { unit: leader, range } = self.units[place].order else { continue };
            let Some(leader) =
                place_of(&self.units, leader).filter(|&leader| leader != place).map(|leader| &self.units[leader])
            else {
                self.order(self.units[place].id, Order::Idle);
                continue;
            };
            let (target, leader_radius) = (leader.position, leader.profile.radius);
            let unit = &mut self.units[place];
            let range = range.max(unit.profile.radius + leader_radius + 0.2);
            let distance = target.distance(unit.position);
            let has_moved_off = unit.goal.is_none_or(|goal| goal.distance(target) > (0.5 * range).min(1.0));
            if distance < 0.9 * range && unit.route.is_some() {
                unit.settle();
            } else if has_moved_off && (distance > range || unit.phase == Phase::Travelling) {
                unit.goal = Some(target);
                self.planner.request(unit);
            } else if distance > range
                && unit.shortfall().is_none()
                && unit.route.is_some()
                && unit.contact.support_gap > 0.12
                && matches!(unit.phase, Phase::Settled(_))
            {
                unit.set_off();
            }
        }
    }

    fn move_units(&mut self) {
        self.bodies.clear();
        for unit in &mut self.units {
            let wish = unit.wish(&self.ground, &mut self.planner, self.ticks);
            self.bodies.push(unit.body(wish, &self.ground));
        }
        let mut escaping = Vec::new();
        for (place, motion) in self.avoidance.step(&self.bodies, &self.ground.map) {
            let unit = &mut self.units[place];
            let step = motion.position - unit.position;
            // What is left of a stop is rounding, and must not keep a crowd awake.
            let is_still = step.length_squared() < 1e-20;
            unit.velocity = if is_still { Point::ZERO } else { step / TICK };
            (unit.position, unit.contact) = (motion.position, motion.contact);
            if let (Phase::Settled(_), Some(route), false) = (unit.phase, &unit.route, is_still) {
                unit.remaining += route.end.distance(unit.position) - route.end.distance(unit.position - step);
            }
            escaping.extend(
                unit.escape.filter(|way_out| way_out.distance(unit.position) < 1e-6).map(|way_out| (place, way_out)),
            );
        }
        for (place, way_out) in escaping {
            self.units[place].position = way_out;
            self.check_footing(place);
        }
    }

    fn let_units_leave(&mut self) {
        self.departed.clear();
        let leaving = self.units.iter().filter(|unit| {
            let is_at = |&exit: &_| middle_of(exit).distance(unit.position) < 0.5 + unit.profile.radius;
            !self.exits.is_empty()
                && unit.order == Order::Exit
                && unit.shortfall().is_none()
                && self.exits.iter().any(is_at)
        });
        let departed: Vec<_> = leaving.map(|unit| unit.id).collect();
        if !departed.is_empty() {
            self.retain(|unit| departed.binary_search(&unit.id).is_err());
            self.departed = departed;
        }
    }
}
