//! A recording of a generator at work.

use crate::grid::{Cell, Grid, Pos, Size};

/// One cell changing. It is kept to 8 bytes, as a large map has millions.
#[derive(Clone, Copy)]
pub(super) struct Change {
    pub x: u16,
    pub y: u16,
    pub before: Cell,
    pub after: Cell,
}

impl Change {
    fn pos(self) -> Pos {
        Pos::new(self.x.into(), self.y.into())
    }
}

/// A map as it was at any step of being generated. Each step changes one cell.
pub struct Carving {
    grid: Grid,
    changes: Vec<Change>,
    step: usize,
}

impl Carving {
    pub(super) fn new(size: Size, background: Cell, changes: Vec<Change>) -> Self {
        Self { grid: Grid::filled(size, background), changes, step: 0 }
    }

    /// The map at the current step.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The steps taken so far.
    pub fn step(&self) -> usize {
        self.step
    }

    /// The steps in all.
    pub fn steps(&self) -> usize {
        self.changes.len()
    }

    /// The cell that changed last.
    pub fn head(&self) -> Option<Pos> {
        self.changes[..self.step].last().map(|change| change.pos())
    }

    /// Goes forward or back to `step`, and names each cell that changes on the way.
    pub fn seek(&mut self, step: usize, mut changed: impl FnMut(Pos)) {
        let step = step.min(self.steps());
        let done = self.changes[self.step.min(step)..step].iter().map(|change| (change.pos(), change.after));
        let undone = self.changes[step..self.step.max(step)].iter().rev().map(|change| (change.pos(), change.before));
        for (pos, cell) in done.chain(undone) {
            self.grid.set(pos, cell);
            changed(pos);
        }
        self.step = step;
    }
}
