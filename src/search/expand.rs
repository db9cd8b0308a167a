//! The search loop. Every algorithm here is this one step, repeated.
//!
//! | Search   | Frontier                  | Successors                      |
//! |----------|---------------------------|---------------------------------|
//! | BFS      | queue                     | neighbours not seen yet         |
//! | DFS      | stack                     | neighbours not seen yet         |
//! | Greedy   | priority queue by `h`     | neighbours not seen yet         |
//! | Dijkstra | priority queue by `g`     | neighbours reached more cheaply |
//! | A*       | priority queue by `g + h` | neighbours reached more cheaply |
//! | JPS      | priority queue by `g + h` | jump points                     |
//! | Theta*   | priority queue by `g + h` | neighbours, by straight lines   |
//!
//! `g` is the cost from the start, and `h` an estimate of the cost to the goal.

use super::{
    cost::Fixed,
    frontier::Frontier,
    nodes::{Nodes, Way},
};
use crate::grid::Index;

/// Takes one cell from the frontier and, unless it is the goal, adds its successors.
/// Returns that cell, or `None` when the frontier is empty.
#[inline(always)]
pub(super) fn expand(
    nodes: &mut Nodes,
    frontier: &mut impl Frontier,
    successors: &impl Successors,
    goal: Option<Index>,
    report: &mut impl Report,
) -> Option<Index> {
    // A cell that was added twice is still visited only once.
    let (cell, cost) = loop {
        let cell = frontier.take()?;
        if let Some(cost) = nodes.visit(cell) {
            break (cell, cost);
        }
    };
    report.took(cell);

    if Some(cell) != goal {
        successors.each(
            cell,
            cost,
            nodes,
            #[inline(always)]
            |nodes, way| {
                report.added(way, nodes);
                nodes.reach(way);
                frontier.add(way.to, way.cost);
            },
        );
    }
    Some(cell)
}

/// Where a search can go next.
pub(super) trait Successors {
    fn each(&self, cell: Index, cost: Fixed, nodes: &mut Nodes, add: impl FnMut(&mut Nodes, Way));
}

/// Hears what a step does. `()` hears nothing, and compiles to nothing.
pub(super) trait Report {
    fn took(&mut self, _cell: Index) {}
    /// Called before `nodes` records the way.
    fn added(&mut self, _way: Way, _nodes: &Nodes) {}
}

impl Report for () {}
