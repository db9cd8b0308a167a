//! A map with its start and goal.

use std::sync::Arc;

use strum::Display;

use super::{Grid, Pos};

/// One end of a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
#[strum(serialize_all = "lowercase")]
pub enum Marker {
    /// Where it begins.
    Start,
    /// Where it ends.
    Goal,
}

impl Marker {
    /// The start, then the goal.
    pub const BOTH: [Self; 2] = [Self::Start, Self::Goal];

    /// The letter that stands for it in text and pictures.
    pub const fn letter(self) -> char {
        match self {
            Self::Start => 'S',
            Self::Goal => 'G',
        }
    }
}

/// A map with its markers. Cloning it does not copy the map.
#[derive(Clone, Debug, PartialEq)]
pub struct Level {
    /// The map.
    pub grid: Arc<Grid>,
    /// The start, if it has been placed.
    pub start: Option<Pos>,
    /// The goal, if it has been placed.
    pub goal: Option<Pos>,
}

impl Level {
    /// The start and the goal, if both are placed.
    pub fn ends(&self) -> Option<(Pos, Pos)> {
        self.start.zip(self.goal)
    }

    /// Where a marker is.
    pub fn marker(&self, marker: Marker) -> Option<Pos> {
        match marker {
            Marker::Start => self.start,
            Marker::Goal => self.goal,
        }
    }

    /// Where a marker is, to move or remove it.
    pub fn marker_mut(&mut self, marker: Marker) -> &mut Option<Pos> {
        match marker {
            Marker::Start => &mut self.start,
            Marker::Goal => &mut self.goal,
        }
    }

    /// The markers that are placed.
    pub fn markers(&self) -> impl Iterator<Item = (Marker, Pos)> + use<> {
        Marker::BOTH.map(|marker| Some((marker, self.marker(marker)?))).into_iter().flatten()
    }

    /// The marker on a cell.
    pub fn marker_at(&self, pos: Pos) -> Option<Marker> {
        Marker::BOTH.into_iter().find(|&marker| self.marker(marker) == Some(pos))
    }
}

impl From<Grid> for Level {
    fn from(grid: Grid) -> Self {
        Self { grid: Arc::new(grid), start: None, goal: None }
    }
}
