//! One tick of a crowd, from top to bottom.

use super::{Crowd, Order, Point, TICK, UnitId, middle_of, unit::Phase, walls::drag_at};

/// The ticks from one measuring of the groups to the next.
const MEASURE_EVERY: u64 = 16;

impl Crowd {
    /// Moves everything on by [`TICK`] seconds.
    pub fn tick(&mut self) {
        self.clock.ticks += 1;
        self.spawn_waves();
        self.react_to_changes();
        self.planner.work(&self.ground, &self.exits, &mut self.units);
        if self.clock.ticks.is_multiple_of(MEASURE_EVERY) {
            self.measure_groups();
        }

        self.bodies.clear();
        for place in 0..self.units.len() {
            if let Order::Follow { unit: leader, range } = self.units[place].order {
                self.track_leader(place, leader, range);
            }
            self.make_way_in_corridors(place);
            let unit = &mut self.units[place];
            let drag = drag_at(&self.ground.map, unit.position);
            let wish = unit.wish(&self.ground, &mut self.planner, drag, &mut self.clock);
            self.bodies.push(unit.body(wish, drag, &self.ground));
        }
        self.avoidance.step(&self.bodies, |place| self.units[place].profile.radius, &self.ground.map);
        self.move_units();
        self.let_units_leave();
    }

    /// A follower's goal is wherever its leader is, until it is near enough.
    fn track_leader(&mut self, place: usize, leader: UnitId, range: f64) {
        let Some(leader) = self.unit(leader).filter(|leader| leader.id != self.units[place].id) else {
            return self.order(self.units[place].id, Order::Idle);
        };
        let (target, leader_radius) = (leader.position, leader.profile.radius);
        let unit = &mut self.units[place];
        let range = range.max(unit.profile.radius + leader_radius + 0.2);
        let distance = target.distance(unit.position);
        unit.is_in_range = distance <= range;
        let has_moved_off = unit.goal.is_none_or(|goal| goal.distance(target) > (0.5 * range).min(1.0));
        let is_resting_alone = matches!(unit.phase, Phase::Settled(_)) && unit.contact.support_gap.is_infinite();
        if distance < 0.9 * range && unit.route.is_some() {
            unit.settle();
        } else if has_moved_off && (distance > range || unit.phase == Phase::Travelling) {
            unit.goal = Some(target);
            self.planner.request(unit);
        } else if distance > range && is_resting_alone && unit.route.is_some() && unit.shortfall().is_none() {
            unit.set_off();
        }
    }

    fn move_units(&mut self) {
        let mut escaped = Vec::new();
        for (place, (unit, motion)) in self.units.iter_mut().zip(self.avoidance.motions()).enumerate() {
            let step = motion.position - unit.position;
            // What is left of a stop is rounding, and must not keep a crowd awake.
            if step.length_squared() < 1e-18 {
                unit.velocity = Point::ZERO;
            } else {
                (unit.position, unit.velocity) = (motion.position, step * (1.0 / TICK));
            }
            unit.contact = motion.contact;
            if let Some(way_out) = unit.escape.filter(|way_out| way_out.distance(unit.position) < 1e-6) {
                unit.position = way_out;
                escaped.push(place);
            }
        }
        for place in escaped {
            self.check_footing(place);
        }
    }

    fn let_units_leave(&mut self) {
        self.departed.clear();
        let leaving = self.units.iter().take_while(|_| !self.exits.is_empty()).filter(|unit| {
            let is_at = |&exit: &_| middle_of(exit).distance(unit.position) < 0.5 + unit.profile.radius;
            unit.order == Order::Exit && unit.shortfall().is_none() && self.exits.iter().any(is_at)
        });
        let departed: Vec<_> = leaving.map(|unit| unit.id).collect();
        if !departed.is_empty() {
            self.retain(|unit| departed.binary_search(&unit.id).is_err());
            self.departed = departed;
        }
    }
}
