//! Two searches that take turns, one from each end.
//!
//! Their first meeting need not lie on the cheapest path. They go on until the priorities they are
//! taking prove that no cheaper meeting remains (Pohl, "Bi-directional Search", 1971).

use super::{
    Side,
    cost::{BEYOND, Fixed},
    expand::{Report, Successors, expand},
    frontier::Frontier,
    nodes::{Nodes, Way},
};
use crate::grid::Index;

/// The best path through a cell that both sides have reached.
#[derive(Clone, Copy)]
pub(super) struct Meeting {
    pub cell: Option<Index>,
    cost: Fixed,
    /// The last priority that each side took.
    bounds: [Fixed; 2],
    /// With a heuristic, one priority bounds a whole path; without, it bounds one side's share.
    is_guided: bool,
}

impl Meeting {
    pub fn new(start: Index, goal: Index, is_guided: bool) -> Self {
        let cell = Some(start).filter(|_| start == goal);
        Self { cell, cost: if cell.is_some() { 0 } else { BEYOND }, bounds: [0; 2], is_guided }
    }

    /// Expands one cell on one side. Returns it, or `None` if that side has run out.
    #[inline(always)]
    pub fn step(
        &mut self,
        side: Side,
        (nodes, frontier): (&mut Nodes, &mut impl Frontier),
        other: &Nodes,
        successors: &impl Successors,
        report: &mut impl Report,
    ) -> Option<Index> {
        let cell = expand(nodes, frontier, successors, None, &mut Lookout { meeting: self, other, report })?;
        self.bounds[side as usize] = frontier.priority(cell, nodes.at(cell).cost());
        Some(cell)
    }

    #[inline]
    pub fn is_proven(&self) -> bool {
        let [forward, backward] = self.bounds;
        let cheapest_remaining = if self.is_guided { forward.max(backward) } else { forward + backward };
        self.cell.is_some() && cheapest_remaining >= self.cost
    }
}

/// Watches for cells that the other side has reached.
struct Lookout<'a, R> {
    meeting: &'a mut Meeting,
    other: &'a Nodes,
    report: &'a mut R,
}

impl<R: Report> Report for Lookout<'_, R> {
    #[inline]
    fn took(&mut self, cell: Index) {
        self.report.took(cell);
    }

    #[inline]
    fn added(&mut self, way: Way, nodes: &Nodes) {
        let through = way.cost.saturating_add(self.other.at(way.to).cost());
        if through < self.meeting.cost {
            (self.meeting.cell, self.meeting.cost) = (Some(way.to), through);
        }
        self.report.added(way, nodes);
    }
}
