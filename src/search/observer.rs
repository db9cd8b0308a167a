//! Watching a search as it runs.

use super::{
    cost::to_float,
    expand::Report,
    nodes::{Nodes, Way},
};
use crate::grid::{Index, Layout, Pos};

/// The end that a search spreads from. Only bidirectional searches use both.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// Forward, from the start.
    Start,
    /// Backward, from the goal.
    Goal,
}

/// Is told what each step does. `()` is the observer that ignores everything, at no cost.
pub trait Observer {
    /// A cell was taken from the frontier. Every step begins with this.
    fn took(&mut self, _pos: Pos, _side: Side) {}
    /// A cell joined the frontier, with its cost so far.
    fn added(&mut self, _pos: Pos, _side: Side, _g: f64) {}
    /// A cell that was waiting in the frontier got a new parent.
    fn updated(&mut self, _pos: Pos, _side: Side, _g: f64) {}
}

impl Observer for () {}

/// Passes the loop's reports to an observer, as positions.
pub(super) struct Relay<'a, O> {
    pub observer: &'a mut O,
    pub layout: &'a Layout,
    pub side: Side,
}

impl<O: Observer> Report for Relay<'_, O> {
    #[inline(always)]
    fn took(&mut self, cell: Index) {
        self.observer.took(self.layout.pos(cell), self.side);
    }

    #[inline(always)]
    fn added(&mut self, way: Way, nodes: &Nodes) {
        let (pos, g) = (self.layout.pos(way.to), to_float(way.cost));
        if nodes.at(way.to).is_reached() && !nodes.at(way.to).is_visited() {
            self.observer.updated(pos, self.side, g);
        } else {
            self.observer.added(pos, self.side, g);
        }
    }
}
