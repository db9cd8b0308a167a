//! Someone who walks from cell to cell, smoothly.

use bevy::math::Vec2;

use crate::{
    grid::{Direction, Grid, Pos},
    picture::centre,
};

pub struct Walker {
    /// The cell that it is on, or has just left.
    pub cell: Pos,
    /// The step under way, and how much of it is done.
    stride: Option<(Direction, f32)>,
    pub facing: Direction,
    pub steps: usize,
}

impl Walker {
    pub(super) fn at(cell: Pos) -> Self {
        Self { cell, stride: None, facing: Direction::Right, steps: 0 }
    }

    pub fn position(&self) -> Vec2 {
        self.stride.map_or(centre(self.cell), |(direction, done)| {
            centre(self.cell).lerp(centre(self.cell.step(direction)), done)
        })
    }

    pub fn is_moving(&self) -> bool {
        self.stride.is_some()
    }

    /// Turns back in mid-step.
    pub(super) fn turn_back(&mut self) {
        if let Some((direction, done)) = self.stride {
            (self.cell, self.facing, self.stride) =
                (self.cell.step(direction), direction.opposite(), Some((direction.opposite(), 1.0 - done)));
        }
    }

    /// Walks `distance` cells of plain ground. At each cell, `choose` says where next, given whether
    /// the walker has only just got there. Returns the distance that was left when it stopped.
    pub(super) fn walk(
        &mut self,
        grid: &Grid,
        mut distance: f32,
        mut choose: impl FnMut(&Self, bool) -> Option<Direction>,
    ) -> f32 {
        let mut has_just_arrived = false;
        loop {
            let Some((direction, done)) = self.stride.or_else(|| Some((choose(self, has_just_arrived)?, 0.0))) else {
                return distance;
            };
            let length = f32::from(grid.get(self.cell.step(direction)).drag());
            self.facing = direction;
            if distance < (1.0 - done) * length {
                self.stride = Some((direction, done + distance / length));
                return 0.0;
            }
            distance -= (1.0 - done) * length;
            (self.cell, self.stride, self.steps, has_just_arrived) =
                (self.cell.step(direction), None, self.steps + 1, true);
        }
    }
}
