//! What a search finds.

use std::f64::consts::SQRT_2;

use super::{jps::bend, terrain::Terrain};
use crate::grid::{Direction, Pos, cells_on_line, line_cost};

/// The result of a search.
#[derive(Clone, Debug, PartialEq)]
pub struct Outcome {
    /// The path, or `None` if there is none.
    pub path: Option<Path>,
    /// The cells taken from the frontier, start and goal included.
    pub visited: usize,
}

impl Outcome {
    /// The path's cost, if there is a path.
    pub fn cost(&self) -> Option<f64> {
        self.path.as_ref().map(Path::cost)
    }

    /// The path's steps, if there is a path.
    pub fn steps(&self) -> Option<usize> {
        self.path.as_ref().map(Path::steps)
    }
}

/// A way from start to goal.
#[derive(Clone, Debug, PartialEq)]
pub struct Path {
    points: Vec<Pos>,
    cost: f64,
}

impl Path {
    /// Every cell from start to goal, both included. For Theta*, only the corners of its lines.
    pub fn points(&self) -> &[Pos] {
        &self.points
    }

    /// Every cell that the path passes through, also for Theta*.
    pub fn cells(&self) -> impl Iterator<Item = Pos> {
        let entered = self.points.windows(2).flat_map(|pair| cells_on_line(pair[0], pair[1]));
        self.points.iter().copied().take(1).chain(entered)
    }

    /// The number of moves, which is one less than the number of points.
    pub fn steps(&self) -> usize {
        self.points.len() - 1
    }

    /// The true cost: for each step, the cost of the cell it enters, times √2 on a diagonal.
    pub fn cost(&self) -> f64 {
        self.cost
    }

    /// A path of single steps. Whole numbers are summed, so equal costs come out exactly equal.
    pub(crate) fn of_steps(terrain: &impl Terrain, points: Vec<Pos>) -> Self {
        let (mut all, mut diagonal) = (0, 0);
        let uniform = terrain.uniform_cost();
        for pair in points.windows(2) {
            let cost = uniform.map_or_else(|| terrain.cell_at(pair[1]).price(), u64::from);
            all += cost;
            diagonal += cost * u64::from((pair[0].x != pair[1].x) & (pair[0].y != pair[1].y));
        }
        Self { points, cost: (all - diagonal) as f64 + diagonal as f64 * SQRT_2 }
    }

    /// The steps that join a series of jump points.
    pub(super) fn of_jumps(terrain: &impl Terrain, jump_points: &[Pos], has_diagonals: bool) -> Self {
        let span = |from: Pos, to: Pos| (to.x - from.x).abs().max((to.y - from.y).abs());
        let length: i32 = jump_points.windows(2).map(|pair| span(pair[0], pair[1])).sum();
        let mut points = Vec::with_capacity(length as usize + 1);
        points.extend(jump_points.first());
        for pair in jump_points.windows(2) {
            let bend = bend(pair[0], pair[1], has_diagonals);
            for (from, to) in [(pair[0], bend), (bend, pair[1])] {
                if let Some(direction) = Direction::between(from, to) {
                    points.extend((1..span(from, to) + 1).map(|steps| from.ahead(direction, steps)));
                }
            }
        }
        Self::of_steps(terrain, points)
    }

    /// A path of straight lines that are known to be clear.
    pub(super) fn of_lines(terrain: &impl Terrain, points: Vec<Pos>) -> Self {
        let costs = points.windows(2).filter_map(|pair| line_cost(|pos| terrain.cell_at(pos), pair[0], pair[1]));
        Self { cost: costs.fold(0.0, |sum, cost| sum + cost), points }
    }
}
