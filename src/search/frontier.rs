//! The frontier: cells that have been reached and wait for their turn.

use std::collections::VecDeque;

use super::{cost::Fixed, heuristic::Estimate, priority_queue::PriorityQueue};
use crate::grid::Index;

pub(super) trait Frontier {
    fn add(&mut self, cell: Index, cost: Fixed);
    fn take(&mut self) -> Option<Index>;
    /// What the frontier is ordered by.
    fn priority(&self, _cell: Index, cost: Fixed) -> Fixed {
        cost
    }
}

/// First in, first out.
#[derive(Clone, Default)]
pub(super) struct Queue(pub VecDeque<Index>);

impl Frontier for Queue {
    #[inline]
    fn add(&mut self, cell: Index, _cost: Fixed) {
        self.0.push_back(cell);
    }

    #[inline]
    fn take(&mut self) -> Option<Index> {
        self.0.pop_front()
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

    #[inline(always)]
    fn priority(&self, cell: Index, cost: Fixed) -> Fixed {
        self.estimate.at(cell) + if self.ignores_cost { 0 } else { cost }
    }
}
