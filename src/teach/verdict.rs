//! How a finished search's path compares with the true optimum.

use std::fmt;

use super::Question;
use crate::{
    grid::{Grid, Pos},
    search::{Algorithm, Path, cost_text},
};

/// The most overestimated cells that a verdict lists.
const MAX_SHOWN: usize = 5_000;

/// How a path compares with the cheapest under the same movement rule.
#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    /// There is no path.
    NoPath,
    /// No path costs less.
    Cheapest,
    /// An any-angle path that costs no more than the cheapest of grid steps.
    AnyAngle {
        /// How much less it costs.
        saves: f64,
    },
    /// A cheaper path exists.
    Dearer {
        /// How much more this one costs.
        by: f64,
        /// What the cheapest costs.
        optimum: f64,
        /// Why the search missed it.
        reason: String,
        /// The cells of a cheapest path at which the heuristic overestimates.
        overestimated: Vec<Pos>,
    },
}

impl Verdict {
    pub(super) fn new(grid: &Grid, question: &Question, cost: Option<f64>, best: Option<&Path>) -> Self {
        let Some((cost, best)) = cost.zip(best) else { return Self::NoPath };
        let (algorithm, optimum) = (question.settings.algorithm, best.cost());
        if algorithm == Algorithm::Theta && cost <= optimum + 1e-2 {
            return Self::AnyAngle { saves: (optimum - cost).max(0.0) };
        } else if cost <= optimum {
            return Self::Cheapest;
        }
        let mut overestimated = Vec::new();
        let reason = match algorithm {
            Algorithm::Dfs => "DFS keeps the first path it stumbles on".into(),
            Algorithm::Greedy => "greedy search ignores the cost so far".into(),
            _ if algorithm.counts_steps() && grid.cheapest() != grid.dearest() => {
                "BFS counts steps and ignores costs".into()
            }
            _ if algorithm.counts_steps() => "BFS counts a diagonal as one step and ignores its cost".into(),
            _ => match overestimates(grid, question, best, &mut overestimated) {
                Some(worst) => format!("the heuristic overestimates (marked !). {worst}"),
                None => "the heuristic overestimates".into(),
            },
        };
        Self::Dearer { by: cost - optimum, optimum, reason, overestimated }
    }

    /// Whether the path is the cheapest on this map, or rightly missing. `None` for any-angle paths.
    pub fn is_optimal(&self) -> Option<bool> {
        match self {
            Self::NoPath | Self::Cheapest => Some(true),
            Self::AnyAngle { .. } => None,
            Self::Dearer { .. } => Some(false),
        }
    }
}

/// Lists where `h` is above what is left of the best path, and describes the worst place.
fn overestimates(grid: &Grid, question: &Question, best: &Path, cells: &mut Vec<Pos>) -> Option<String> {
    let estimate = question.settings.estimate_to(grid, question.goal);
    let (mut left, mut worst) = (0.0, None::<(f64, Pos, f64)>);
    for pair in best.points().windows(2).rev() {
        left += grid.line_cost(pair[0], pair[1])?;
        let excess = estimate(pair[0]) - left;
        if excess > 1e-3 {
            cells.extend((cells.len() < MAX_SHOWN).then_some(pair[0]));
            worst = worst.filter(|&(most, ..)| most >= excess).or(Some((excess, pair[0], left)));
        }
    }
    worst.map(|(excess, pos, left)| {
        format!("At ({pos}) it says {}, but {} is left", cost_text(left + excess), cost_text(left))
    })
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NoPath => f.write_str("There is no path: nothing joins the start to the goal."),
            Self::Cheapest => f.write_str("Cheapest possible."),
            Self::AnyAngle { saves } if *saves < 5e-4 => f.write_str("As cheap as the cheapest path of grid steps."),
            Self::AnyAngle { saves } => {
                write!(f, "{} cheaper than the cheapest path of grid steps.", cost_text(*saves))
            }
            Self::Dearer { by, optimum, reason, .. } => {
                write!(f, "{} dearer than the cheapest ({}): {reason}.", cost_text(*by), cost_text(*optimum))
            }
        }
    }
}
