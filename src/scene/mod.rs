//! What a user saves, and every format that it is read from or written to.
//!
//! ```
//! use gridwalk::scene::{self, Format, ReadOptions};
//!
//! let scene = scene::read(b"S.#\n..G\n", &ReadOptions::default())?.scene;
//! assert_eq!(scene.level.goal, Some(gridwalk::Pos::new(2, 1)));
//! assert_eq!(Format::Csv.write(&scene), "0,0,1\n0,0,0\n");
//! assert_eq!(Format::Csv.losses(&scene.level), ["the start", "the goal"]);
//! # Ok::<(), scene::ReadError>(())
//! ```

mod answer;
mod characters;
mod edit;
mod error;
mod format;
mod gridwalk;
mod history;
#[cfg(feature = "files")]
mod image;
#[cfg(feature = "files")]
pub mod link;
mod matrix;
mod movingai;
mod read;
mod save;
mod setup;
mod spelling;
mod text;
#[cfg(feature = "files")]
mod tiled;

pub use answer::{Grade, Grader, Marking};
pub use edit::{Area, resized};
pub use error::ReadError;
pub use format::Format;
pub use history::History;
pub use matrix::Matrix;
pub use movingai::{Scenario, ScenarioQuery};
#[cfg(feature = "app")]
pub(crate) use read::read_at;
#[cfg(feature = "files")]
pub(crate) use read::read_file;
#[cfg(feature = "cli")]
pub(crate) use read::read_stream;
pub use read::{Loaded, ReadOptions, open, read};
pub use save::save_bytes;
pub use setup::{Challenge, Lesson, Numbers, Overlays, Setup, Tab};
pub use spelling::Spelling;
pub(crate) use text::decode;

use crate::{crowd::Plan, grid::Level};

/// Everything that a `.gridwalk` file holds.
#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    /// The map and its markers.
    pub level: Level,
    /// The units and their orders.
    pub crowd: Plan,
    /// The settings, overlays and notes.
    pub setup: Setup,
}

impl From<Level> for Scene {
    fn from(level: Level) -> Self {
        Self { level, crowd: Plan::default(), setup: Setup::default() }
    }
}
