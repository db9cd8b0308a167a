//! Why a file could not be read.

use std::fmt::Display;

use crate::grid::GridError;

/// Why a file could not be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The file is not what its format requires. The message says where, if there is a where.
    #[error("{0}")]
    Invalid(String),
    /// A matrix that could be walls or costs. Read it again with [`super::ReadOptions::matrix`].
    #[error(
        "this matrix has both 0 and numbers above 1, so it is ambiguous: pass --matrix walls \
         (0 is open, the rest are walls) or --matrix costs (0 is free ground)"
    )]
    AmbiguousMatrix,
    /// A Tiled level that marks no walls. Read it again with [`super::ReadOptions::walls`].
    #[error("this level marks no walls: name the layers that are walls with --walls LAYER. Its layers: {}", layers.join(", "))]
    UnmarkedWalls {
        /// The layers to choose from.
        layers: Vec<String>,
    },
    /// The map is empty or past a limit.
    #[error(transparent)]
    Grid(#[from] GridError),
    /// The system could not read it.
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

impl ReadError {
    pub(super) fn invalid(problem: impl Display) -> Self {
        Self::Invalid(problem.to_string())
    }
}
