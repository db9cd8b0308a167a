//! Estimates of the cost from a cell to the goal.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantArray};

use super::{
    Algorithm, Settings,
    cost::{Fixed, ONE, SQRT_2, to_float},
    terrain::Terrain,
};
use crate::grid::{Grid, Index, Layout, Pos};

/// How the distance to the goal is measured. Each is scaled by the map's cheapest cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Display, EnumString, VariantArray)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Heuristic {
    /// The tightest that never overestimates for the movement rule.
    #[default]
    Auto,
    /// Columns plus rows. It overestimates once diagonals are allowed.
    Manhattan,
    /// The length of the shortest 8-way walk on an empty map.
    Octile,
    /// The straight line.
    Euclidean,
    /// Columns or rows, whichever is more.
    Chebyshev,
    /// No estimate, which turns A* into Dijkstra.
    Zero,
}

/// A heuristic aimed at one goal, with its scale multiplied in.
#[derive(Clone, Copy, Default)]
pub(super) enum Estimate {
    #[default]
    Zero,
    /// So much for each step along the longer axis, and so much more along the shorter.
    Axes {
        layout: Layout,
        goal: Pos,
        longer: Fixed,
        shorter: Fixed,
    },
    Line {
        layout: Layout,
        goal: Pos,
        rate: f64,
    },
}

impl Estimate {
    pub fn new(terrain: &impl Terrain, settings: &Settings, goal: Pos) -> Self {
        let layout = *terrain.grid().layout();
        // Greedy only compares estimates, so free ground must not flatten them.
        let cheapest = terrain.cheapest().max((settings.algorithm == Algorithm::Greedy).into());
        let scale = f64::from(cheapest) * settings.weight;
        let scaled = |rate: Fixed| (rate as f64 * scale) as Fixed;
        let axes = |shorter| Self::Axes { layout, goal, longer: scaled(ONE), shorter: scaled(shorter) };
        match settings.heuristic_in_use() {
            Heuristic::Manhattan => axes(ONE),
            Heuristic::Octile => axes(SQRT_2 - ONE),
            Heuristic::Chebyshev => axes(0),
            // A hair short, so that rounding never lifts it above a true cost.
            Heuristic::Euclidean => Self::Line { layout, goal, rate: (ONE - 1) as f64 * scale },
            Heuristic::Zero | Heuristic::Auto => Self::Zero,
        }
    }

    #[inline(always)]
    pub fn at(&self, cell: Index) -> Fixed {
        match self {
            Self::Zero => 0,
            Self::Axes { layout, goal, longer, shorter } => {
                let pos = layout.pos(cell);
                let (dx, dy) = (pos.x.abs_diff(goal.x), pos.y.abs_diff(goal.y));
                Fixed::from(dx.max(dy)) * longer + Fixed::from(dx.min(dy)) * shorter
            }
            Self::Line { layout, goal, rate } => (layout.pos(cell).distance(*goal) * rate) as Fixed,
        }
    }
}

impl Settings {
    /// The search's `h` toward `goal`, for any cell of the map.
    pub(crate) fn estimate_to(&self, grid: &Grid, goal: Pos) -> impl Fn(Pos) -> f64 {
        let estimate = Estimate::new(grid, self, goal);
        move |pos| to_float(estimate.at(grid.layout().index(pos)))
    }
}
