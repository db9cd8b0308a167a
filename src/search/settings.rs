//! Everything that decides how a search runs, and what it then promises.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantArray};

use super::{Algorithm, Heuristic, Order, SearchError};
use crate::grid::{Corners, Grid, Movement};

/// Which of several cells with the same priority goes first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Display, EnumString, VariantArray)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Ties {
    /// The one added last.
    #[default]
    Newest,
    /// The one added first.
    Oldest,
    /// The one in the first row, then the first column.
    Position,
}

/// What a search guarantees about the path it finds. All of them find one if one exists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
pub enum Promise {
    /// No path costs less.
    #[strum(serialize = "Finds the cheapest path.")]
    Cheapest,
    /// No path has fewer steps.
    #[strum(serialize = "Finds the fewest steps, whatever they cost.")]
    FewestSteps,
    /// No path of grid steps costs less.
    #[strum(serialize = "Finds an any-angle path no dearer than the cheapest 8-way one.")]
    AnyAngle,
    /// It reaches the goal.
    #[strum(serialize = "Finds a path, but not always the cheapest.")]
    SomePath,
}

/// How a search runs.
///
/// ```
/// use gridwalk::{Algorithm, Movement, Settings};
///
/// let settings = Settings { movement: Movement::EIGHT, ..Algorithm::Jps.into() };
/// assert!(settings.check().is_ok());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// Which search.
    pub algorithm: Algorithm,
    /// Which steps it may take.
    #[serde(flatten)]
    pub movement: Movement,
    /// How it estimates the cost to the goal.
    pub heuristic: Heuristic,
    /// What that estimate is multiplied by, within [`Settings::WEIGHTS`].
    pub weight: f64,
    /// Which of equal cells a priority queue gives first.
    pub ties: Ties,
    /// The order in which neighbours are tried.
    pub order: Order,
    /// Makes DFS mark a cell when it takes it, not when it adds it, as a recursive DFS does.
    pub recursive: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Algorithm::default().into()
    }
}

impl From<Algorithm> for Settings {
    /// The defaults: 4-way, except for Theta*, which needs 8.
    fn from(algorithm: Algorithm) -> Self {
        Self {
            algorithm,
            movement: if algorithm == Algorithm::Theta { Movement::EIGHT } else { Movement::FOUR },
            heuristic: Heuristic::Auto,
            weight: 1.0,
            ties: Ties::Newest,
            order: Order::default(),
            recursive: false,
        }
    }
}

impl Settings {
    /// The weights on offer. The bound keeps priorities within 64 bits.
    pub const WEIGHTS: RangeInclusive<f64> = 0.0..=100.0;

    /// Refuses a combination that is not offered, with the reason.
    pub fn check(&self) -> Result<(), SearchError> {
        let (algorithm, title) = (self.algorithm, self.algorithm.title());
        let reason = if !Self::WEIGHTS.contains(&self.weight) {
            format!("the weight must be from {} to {}", Self::WEIGHTS.start(), Self::WEIGHTS.end())
        } else if algorithm == Algorithm::Jps && self.movement.cuts_corners() {
            "JPS does not cut corners: its rules for skipping cells need corners set to never".into()
        } else if algorithm == Algorithm::Theta && self.movement.cuts_corners() {
            "Theta* does not cut corners: its lines never touch a wall, so it needs corners set to never".into()
        } else if algorithm == Algorithm::Theta && !self.movement.has_diagonals() {
            "Theta* moves at any angle, so it needs 8 moves, not 4".into()
        } else if !algorithm.has_heuristic() && !matches!(self.heuristic, Heuristic::Auto | Heuristic::Zero) {
            format!("{title} uses no heuristic; A* does")
        } else if !algorithm.has_weight() && self.weight != 1.0 {
            format!("{title} takes no weight: it does not add an estimate to the cost so far, as A* does")
        } else if self.recursive && algorithm != Algorithm::Dfs {
            format!("only DFS has a recursive order, not {title}")
        } else {
            return Ok(());
        };
        Err(SearchError::NotOffered(reason))
    }

    /// These settings for another algorithm, less the options that it does not have.
    /// The movement rule is kept, so the result may still fail [`Settings::check`].
    pub fn for_algorithm(self, algorithm: Algorithm) -> Self {
        Self {
            algorithm,
            heuristic: if algorithm.has_heuristic() { self.heuristic } else { Heuristic::Auto },
            weight: if algorithm.has_weight() { self.weight } else { 1.0 },
            recursive: self.recursive && algorithm == Algorithm::Dfs,
            ..self
        }
    }

    /// Like [`Settings::for_algorithm`], but also moves to the nearest movement rule it offers.
    pub fn adapted_to(self, algorithm: Algorithm) -> Self {
        let movement = match algorithm {
            Algorithm::Theta => Movement::EIGHT,
            Algorithm::Jps => Movement { corners: Corners::Never, ..self.movement },
            _ => self.movement,
        };
        Self { movement, ..self.for_algorithm(algorithm) }
    }

    /// The heuristic in use, with `auto` decided.
    pub fn heuristic_in_use(&self) -> Heuristic {
        match self.heuristic {
            _ if !self.algorithm.has_heuristic() => Heuristic::Zero,
            Heuristic::Auto if self.algorithm == Algorithm::Theta => Heuristic::Euclidean,
            Heuristic::Auto if self.movement.has_diagonals() => Heuristic::Octile,
            Heuristic::Auto => Heuristic::Manhattan,
            chosen => chosen,
        }
    }

    /// Whether the estimate can be more than the true cost to the goal.
    pub fn may_overestimate(&self) -> bool {
        match self.heuristic_in_use() {
            Heuristic::Zero => false,
            _ if self.weight > 1.0 => true,
            _ if self.weight == 0.0 => false,
            Heuristic::Manhattan => self.movement.has_diagonals(),
            Heuristic::Octile => self.algorithm == Algorithm::Theta,
            _ => false,
        }
    }

    /// What the search guarantees on this map.
    pub fn promise(&self, grid: &Grid) -> Promise {
        let steps_cost_the_same = grid.cheapest() == grid.dearest() && !self.movement.has_diagonals();
        match self.algorithm {
            Algorithm::Dfs | Algorithm::Greedy => Promise::SomePath,
            Algorithm::Bfs | Algorithm::BidirectionalBfs if !steps_cost_the_same => Promise::FewestSteps,
            _ if self.may_overestimate() => Promise::SomePath,
            Algorithm::Theta => Promise::AnyAngle,
            _ => Promise::Cheapest,
        }
    }
}
