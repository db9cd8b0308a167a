//! Spawners, which send waves of units to the exits.

use serde::{Deserialize, Serialize};

use super::{Crowd, Order, Plan, Profile, TICK, middle_of};
use crate::grid::Pos;

/// A source of units that head for the exits.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spawner {
    /// Where they appear.
    pub at: Pos,
    /// The units in a wave.
    pub count: u32,
    /// The seconds from one wave to the next.
    pub every: f64,
    /// The waves still to come.
    pub waves: u32,
    /// What the units are like.
    #[serde(flatten)]
    pub profile: Profile,
    /// The seconds until the next wave.
    #[serde(default)]
    pub wait: f64,
    /// The units of earlier waves that have not found room yet.
    #[serde(default)]
    pub backlog: u32,
}

impl Spawner {
    /// Ten waves of twelve units, six seconds apart.
    pub fn new(at: Pos, profile: Profile) -> Self {
        Self { at, count: 12, every: 6.0, waves: 10, profile, wait: 0.0, backlog: 0 }
    }

    /// Whether it has sent its last unit.
    pub fn is_spent(&self) -> bool {
        self.waves == 0 && self.backlog == 0
    }

    pub(super) fn check(&self) -> Result<(), String> {
        if [self.every, self.wait].iter().all(|seconds| (0.0..1e6).contains(seconds)) {
            self.profile.check().map_err(|problem| format!("the spawner at {}: {problem}", self.at))
        } else {
            Err(format!("the spawner at {}: its times must be from 0 to a million seconds", self.at))
        }
    }
}

impl Crowd {
    /// Each spawner lets out one unit, if one is due and there is room for it.
    pub(super) fn spawn_waves(&mut self) {
        for place in 0..self.spawners.len() {
            let spawner = &mut self.spawners[place];
            if spawner.wait <= 0.0 && spawner.waves > 0 {
                spawner.waves -= 1;
                spawner.backlog = spawner.backlog.saturating_add(spawner.count);
                spawner.wait = spawner.every;
            }
            spawner.wait = (spawner.wait - TICK).max(0.0);
            let (at, profile) = (middle_of(spawner.at), spawner.profile);
            let is_in_the_way = |unit: &super::Unit| {
                unit.position.distance_squared(at) < (unit.profile.radius + profile.radius).powi(2)
            };
            if spawner.backlog > 0 && self.units.len() < Plan::MAX_UNITS && !self.units.iter().any(is_in_the_way) {
                spawner.backlog -= 1;
                let unit = self.add(at, profile);
                self.order(unit, Order::Exit);
            }
        }
    }
}
