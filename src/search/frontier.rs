//! The frontier: cells that have been reached and wait for their turn.

use super::{cost::Fixed, heuristic::Estimate, nodes::Nodes, priority_queue::PriorityQueue};
use crate::grid::{Index, Layout};

pub(super) trait Frontier {
    fn add(&mut self, cell: Index, cost: Fixed);
    fn take(&mut self) -> Option<Index>;
    /// The cell that `take` would give.
    fn peek(&self) -> Option<Index>;

    /// Whether every cell in it has been visited already. It drops those on the way.
    fn is_spent(&mut self, nodes: &Nodes) -> bool {
        while self.peek().is_some_and(|cell| nodes.at(cell).is_visited()) {
            self.take();
        }
        self.peek().is_none()
    }

    /// What the frontier is ordered by.
    fn priority(&self, _cell: Index, cost: Fixed) -> Fixed {
        cost
    }
}

/// First in, first out. No cell is added twice, so a list as long as the map never has to grow or
/// wrap round, which is quickest. The part that a query does not touch costs no memory.
#[derive(Clone, Default)]
pub(super) struct Queue {
    cells: Vec<Index>,
    added: usize,
    taken: usize,
}

impl Queue {
    pub fn reset(&mut self, layout: &Layout) {
        (self.added, self.taken) = (0, 0);
        if self.cells.len() != layout.len() {
            self.cells = vec![0; layout.len()];
        }
    }

    pub fn waiting(&self) -> &[Index] {
        &self.cells[self.taken..self.added]
    }
}

impl Frontier for Queue {
    #[inline]
    fn add(&mut self, cell: Index, _cost: Fixed) {
        self.cells[self.added] = cell;
        self.added += 1;
    }

    #[inline]
    fn take(&mut self) -> Option<Index> {
        let cell = self.peek()?;
        self.taken += 1;
        Some(cell)
    }

    #[inline]
    fn peek(&self) -> Option<Index> {
        (self.taken < self.added).then(|| self.cells[self.taken])
    }
}

/// Last in, first out.
#[derive(Clone, Default)]
pub(super) struct Stack(pub Vec<Index>);

impl Frontier for Stack {
    #[inline]
    fn add(&mut self, cell: Index, _cost: Fixed) {
        self.0.push(cell);
    }

    #[inline]
    fn take(&mut self) -> Option<Index> {
        self.0.pop()
    }

    fn peek(&self) -> Option<Index> {
        self.0.last().copied()
    }
}

/// Lowest priority first: cost so far plus estimate, either of which may be left out.
#[derive(Clone, Default)]
pub(super) struct Ranked {
    pub queue: PriorityQueue,
    pub estimate: Estimate,
    pub ignores_cost: bool,
}

impl Frontier for Ranked {
    #[inline(always)]
    fn add(&mut self, cell: Index, cost: Fixed) {
        self.queue.push(cell, self.priority(cell, cost));
    }

    #[inline(always)]
    fn take(&mut self) -> Option<Index> {
        self.queue.pop()
    }

    fn peek(&self) -> Option<Index> {
        self.queue.peek()
    }

    #[inline(always)]
    fn priority(&self, cell: Index, cost: Fixed) -> Fixed {
        self.estimate.at(cell) + if self.ignores_cost { 0 } else { cost }
    }
}
