//! Generators of mazes and game-like maps. A recipe gives the same map on every platform.
//!
//! ```
//! use gridwalk::maze::{Maze, Recipe};
//!
//! let level = Recipe { maze: Maze::Wilson, size: "21x11".parse()?, seed: 7, braid: 0.0 }.generate()?;
//! let (start, goal) = level.ends().expect("a generator places both");
//! assert!(level.grid.is_reachable(start, goal, gridwalk::Movement::FOUR));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod canvas;
mod carving;
mod growing;
mod landscape;
mod lattice;
mod rows;
mod sets;
mod walks;

use canvas::Canvas;
pub use carving::Carving;
use lattice::Lattice;
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantArray};

use crate::{
    Progress,
    grid::{Cell, Level, Size},
};

/// A named generator: rand's standard ones may change between its versions.
type Random = Xoshiro256PlusPlus;

/// A way to make a map. [`Maze::summary`] describes each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Display, EnumString, VariantArray)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[expect(missing_docs, reason = "`summary` describes each")]
pub enum Maze {
    #[default]
    Backtracker,
    Prim,
    Kruskal,
    Wilson,
    AldousBroder,
    Eller,
    HuntAndKill,
    GrowingTree,
    Sidewinder,
    BinaryTree,
    Division,
    Caves,
    Rooms,
    Scatter,
    Terrain,
}

impl Maze {
    /// Every generator.
    pub const ALL: &[Self] = Self::VARIANTS;

    /// Whether, without braid, it leaves exactly one way between any two cells.
    pub const fn is_perfect(self) -> bool {
        !matches!(self, Self::Caves | Self::Rooms | Self::Scatter | Self::Terrain)
    }

    /// One line on what it makes.
    pub const fn summary(self) -> &'static str {
        match self {
            Self::Backtracker => "Long winding corridors with few branches.",
            Self::Prim => "Grows outward, with many short dead ends.",
            Self::Kruskal => "Joins pieces at random until one is left.",
            Self::Wilson => "Random walks with their loops erased: every maze is equally likely.",
            Self::AldousBroder => "One random walk: as fair as Wilson's, and slower.",
            Self::Eller => "One row at a time.",
            Self::HuntAndKill => "Winds until stuck, then hunts for a fresh cell.",
            Self::GrowingTree => "A blend of backtracker and Prim.",
            Self::Sidewinder => "Level runs, each with one way up.",
            Self::BinaryTree => "Every cell opens up or left.",
            Self::Division => "Splits chambers with walls, again and again.",
            Self::Caves => "Noise, smoothed into one connected cavern.",
            Self::Rooms => "Rooms joined by corridors.",
            Self::Scatter => "Single walls strewn over open ground.",
            Self::Terrain => "Rolling ground that costs from 1 to 9.",
        }
    }
}

/// Why a map was not made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message documents its variant")]
pub enum MazeError {
    #[error("a generated map is at least {0}×{0}", Recipe::MIN_SIDE)]
    TooSmall,
    #[error("braid must be from 0 to 1")]
    BadBraid,
    #[error("braid opens the dead ends of a perfect maze, and {0} is not one")]
    CannotBraid(Maze),
    #[error("cancelled")]
    Cancelled,
}

/// All that decides a generated map.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recipe {
    /// The generator.
    pub maze: Maze,
    /// In grid cells, walls included. An even side thickens a perfect maze's border.
    pub size: Size,
    /// The random seed.
    pub seed: u64,
    /// The share of a perfect maze's dead ends to open into loops, from 0 to 1.
    pub braid: f64,
}

impl Default for Recipe {
    fn default() -> Self {
        let size = Size::new(25, 25).expect("within the limit");
        Self { maze: Maze::default(), size, seed: 1, braid: 0.0 }
    }
}

impl Recipe {
    /// The shortest side that a generator takes.
    pub const MIN_SIDE: i32 = 5;

    /// A seed from the clock, short enough to read out.
    pub fn fresh_seed() -> u64 {
        web_time::UNIX_EPOCH.elapsed().map_or(0, |time| (time.as_micros() % 999_983) as u64)
    }

    /// Makes the map, with start and goal far apart and connected.
    pub fn generate(&self) -> Result<Level, MazeError> {
        self.generate_with(&Progress::default())
    }

    /// Like [`Recipe::generate`], for a caller that shows progress or may cancel.
    pub fn generate_with(&self, progress: &Progress) -> Result<Level, MazeError> {
        Ok(self.draw(false, progress)?.0)
    }

    /// Makes the map and a recording of how it was carved.
    pub fn record(&self, progress: &Progress) -> Result<(Level, Carving), MazeError> {
        let (level, changes) = self.draw(true, progress)?;
        Ok((level, Carving::new(self.size, self.background(), changes)))
    }

    fn background(&self) -> Cell {
        if matches!(self.maze, Maze::Division | Maze::Scatter | Maze::Terrain) { Cell::OPEN } else { Cell::WALL }
    }

    fn draw(&self, is_recorded: bool, progress: &Progress) -> Result<(Level, Vec<carving::Change>), MazeError> {
        if self.size.width().min(self.size.height()) < Self::MIN_SIDE {
            return Err(MazeError::TooSmall);
        } else if !(0.0..=1.0).contains(&self.braid) {
            return Err(MazeError::BadBraid);
        } else if self.braid > 0.0 && !self.maze.is_perfect() {
            return Err(MazeError::CannotBraid(self.maze));
        }
        let random = &mut Random::seed_from_u64(self.seed);
        let mut canvas = Canvas::new(self.size, self.background(), is_recorded, progress);
        let lattice = &mut Lattice::new(&mut canvas);
        match self.maze {
            Maze::Backtracker => growing::tree(lattice, random, 1.0),
            Maze::GrowingTree => growing::tree(lattice, random, 0.6),
            Maze::Prim => growing::prim(lattice, random),
            Maze::HuntAndKill => growing::hunt_and_kill(lattice, random),
            Maze::Kruskal => sets::kruskal(lattice, random),
            Maze::Eller => sets::eller(lattice, random),
            Maze::Wilson => walks::wilson(lattice, random),
            Maze::AldousBroder => walks::aldous_broder(lattice, random),
            Maze::Sidewinder => rows::sidewinder(lattice, random),
            Maze::BinaryTree => rows::binary_tree(lattice, random),
            Maze::Division => rows::division(lattice, random),
            Maze::Caves => landscape::caves(lattice.canvas, random),
            Maze::Rooms => landscape::rooms(lattice.canvas, random),
            Maze::Scatter => landscape::scatter(lattice.canvas, random),
            Maze::Terrain => landscape::terrain(lattice.canvas, random),
        }
        if progress.is_cancelled() {
            return Err(MazeError::Cancelled);
        } else if self.braid > 0.0 {
            lattice.braid(random, self.braid);
        }
        Ok(canvas.finish(self.maze != Maze::Scatter))
    }
}
