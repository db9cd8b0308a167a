//! Gathering a group round its goal.
//!
//! If each unit stopped against the first settled one that it met, the group would grow a tail back
//! the way it came. So a newcomer that is further out than the group needs to reach asks for room.

use std::collections::{HashMap, HashSet};

use super::{Crowd, Unit, cell_at, steering::NEAR_ENOUGH, unit::Phase};
use crate::grid::{Grid, Movement, Pos};

/// The share of the ground that settled units cover, at the least.
const PACKING: f64 = 0.5;
/// Where walls stretch a group by more than this, asking for room would only crush it.
const CONFINED: f64 = 1.3;

impl Crowd {
    /// Tells the newcomers that are among their group how far its settled units need to reach.
    pub(super) fn measure_groups(&mut self) {
        let is_asking = |unit: &Unit| unit.patience.is_newcomer && unit.contact.is_crowded;
        if !self.units.iter().any(is_asking) {
            return;
        }
        let mut areas = HashMap::new();
        for unit in self.units.iter().filter(|unit| matches!(unit.phase, Phase::Settled(_))) {
            *areas.entry(unit.group()).or_insert(0.0) += std::f64::consts::PI * unit.profile.radius.powi(2);
        }
        let mut radii = HashMap::new();
        for unit in self.units.iter_mut().filter(|unit| is_asking(unit)) {
            if let Some((route, area)) = unit.route.as_ref().zip(areas.get(&unit.group())) {
                let measure = || steps_to_cover(self.ground.obstacles(), cell_at(route.end), area / PACKING);
                unit.group_radius = radii.entry(unit.group()).or_insert_with(measure).unwrap_or(f64::INFINITY);
            }
        }
    }
}

impl Unit {
    #[inline]
    pub(super) fn needs_room(&self, drag: f64) -> bool {
        self.patience.is_newcomer && self.remaining > drag * (self.group_radius + NEAR_ENOUGH + self.profile.radius)
    }
}

/// The steps from `centre` within which there are so many open cells, unless walls confine them.
fn steps_to_cover(map: &Grid, centre: Pos, cells: f64) -> Option<f64> {
    let (mut seen, mut ring, mut steps) = (HashSet::from([centre]), vec![centre], 0.0);
    while (seen.len() as f64) < cells && !ring.is_empty() {
        let beside = ring.iter().flat_map(|&pos| map.steps_from(pos, Movement::EIGHT).map(move |way| pos.step(way)));
        ring = beside.filter(|&next| seen.insert(next)).collect();
        steps += 1.0;
    }
    let on_open_ground = cells.sqrt() / 2.0;
    (steps <= CONFINED * on_open_ground + 1.0).then_some(steps)
}
