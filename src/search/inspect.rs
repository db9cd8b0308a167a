//! Looking inside a search between steps.

use std::collections::HashSet;

use super::{Algorithm, Path, Search, Side, cost::to_float, frontier::Frontier, terrain::Terrain, wave::Wave};
use crate::grid::{Grid, Index, Layout, Pos};

/// What a search knows about a cell that it has reached.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Node {
    /// The cell.
    pub pos: Pos,
    /// The cell it was reached from, unless the search began here.
    pub parent: Option<Pos>,
    /// The cost so far. BFS and DFS count steps.
    pub g: f64,
    /// The estimate of the rest, times the weight; 0 without a heuristic.
    pub h: f64,
    /// The priority: `g + h`, or `h` alone for greedy search.
    pub f: f64,
    /// Whether it has been taken from the frontier.
    pub is_visited: bool,
}

impl Search {
    fn wave(&self, side: Side) -> Option<(&Wave, &Layout)> {
        let query = self.query.as_ref()?;
        self.sides().contains(&side).then(|| (&self.waves[side as usize], &query.layout))
    }

    /// The ends that this search spreads from.
    pub fn sides(&self) -> &'static [Side] {
        if self.settings.algorithm.is_bidirectional() { &[Side::Start, Side::Goal] } else { &[Side::Start] }
    }

    /// The side that takes the next step.
    pub fn next_side(&self) -> Side {
        match &self.query {
            Some(query) if self.settings.algorithm.is_bidirectional() => query.next_side(),
            _ => Side::Start,
        }
    }

    /// What one side knows about a cell, if it has reached it.
    pub fn node(&self, pos: Pos, side: Side) -> Option<Node> {
        let (Wave { nodes, ranked, .. }, layout) = self.wave(side)?;
        let cell =
            layout.size().contains(pos).then(|| layout.index(pos)).filter(|&cell| nodes.at(cell).is_reached())?;
        let g = nodes.at(cell).cost();
        let (h, f) = if self.settings.algorithm.counts_steps() {
            (0, g)
        } else {
            (ranked.estimate.at(cell), ranked.priority(cell, g))
        };
        Some(Node {
            pos,
            parent: nodes.parent(layout, cell).map(|parent| layout.pos(parent)),
            g: to_float(g),
            h: to_float(h),
            f: to_float(f),
            is_visited: nodes.at(cell).is_visited(),
        })
    }

    /// One side's frontier, in the order in which it would be taken.
    pub fn frontier(&self, side: Side) -> impl Iterator<Item = Node> {
        let mut listed = HashSet::new();
        let waiting = self.wave(side).into_iter().flat_map(|(wave, layout)| {
            let entries = wave.waiting(self.settings.algorithm.structure());
            entries.filter(|&cell| !wave.nodes.at(cell).is_visited()).map(|cell| layout.pos(cell))
        });
        waiting.filter(move |&pos| listed.insert(pos)).filter_map(move |pos| self.node(pos, side))
    }

    /// The best way so far between one side's end and a cell, in the direction of travel.
    pub fn path_to(&self, grid: &Grid, pos: Pos, side: Side) -> Option<Path> {
        self.node(pos, side).filter(|_| self.is_about(grid))?;
        let mut points = self.ancestry(grid.layout().index(pos), side);
        if side == Side::Start {
            points.reverse();
        }
        Some(self.join(grid, points))
    }

    pub(super) fn ancestry(&self, cell: Index, side: Side) -> Vec<Pos> {
        let Some((wave, layout)) = self.wave(side) else { return Vec::new() };
        std::iter::successors(Some(cell), |&cell| wave.nodes.parent(layout, cell))
            .map(|cell| layout.pos(cell))
            .collect()
    }

    /// Turns a chain of parents into a path.
    pub(super) fn join(&self, terrain: &impl Terrain, points: Vec<Pos>) -> Path {
        match self.settings.algorithm {
            Algorithm::Jps => Path::of_jumps(terrain, &points, self.settings.movement.has_diagonals()),
            Algorithm::Theta => Path::of_lines(terrain, points),
            _ => Path::of_steps(terrain, points),
        }
    }

    /// Where the link from a parent to its child turns, if it does. Only a jump can.
    pub fn bend(&self, parent: Pos, child: Pos) -> Option<Pos> {
        let bend = super::jps::bend(parent, child, self.settings.movement.has_diagonals());
        (self.settings.algorithm == Algorithm::Jps && bend != parent && bend != child).then_some(bend)
    }
}
