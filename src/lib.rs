//! Fast, exact pathfinding on grids.
//!
//! ```
//! # use gridwalk::{Algorithm, Grid, Pos};
//! let grid = Grid::from_walls(&[[0, 0, 0], [1, 1, 0], [0, 0, 0]])?;
//! let outcome = gridwalk::solve(&grid, Pos::new(0, 0), Pos::new(0, 2), Algorithm::AStar)?;
//! assert_eq!(outcome.steps(), Some(6));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Positions are column, then row, from 0 at the top left. A step costs what the cell it enters
//! costs, times √2 on a diagonal. A [`Search`] can be stepped, and reuses its memory.
//!
//! Turn off the default features, which build the program and its window, and add what you need:
//!
//! | Feature | Adds |
//! |---|---|
//! | none | Searches, [`maze`] generators, [`crowd`] movement and text formats in [`scene`] |
//! | `files` | Picture and Tiled import, links, and `picture` exports |
//! | `bevy` | A navigation plugin for Bevy games, with no renderer |

#[cfg(feature = "app")]
#[doc(hidden)]
pub mod app;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
pub mod crowd;
pub mod grid;
pub mod maze;
#[cfg(feature = "files")]
pub mod picture;
#[cfg(feature = "bevy")]
pub mod plugin;
mod progress;
pub mod scene;
pub mod search;
pub mod teach;

pub use grid::{Cell, Corners, Direction, Grid, GridError, Level, Marker, Movement, Moves, Pos, Size};
pub use progress::Progress;
pub use search::{Algorithm, DistanceField, Outcome, Path, Search, SearchError, Settings, solve};
