//! `gridwalk generate`

use std::{io::Write, path::PathBuf};

use anyhow::Result;
use clap::Args;

use super::{Answer, convert::write_scene, note, options::named};
use crate::{
    grid::Size,
    maze::{Maze, Recipe},
    scene::{Format, Scene},
};

/// Make a maze or a game-like map
#[derive(Args)]
#[command(after_help = "Examples:
  gridwalk generate --maze wilson --size 61x41 --seed 7
  gridwalk generate --maze caves --size 200x120 cave.gridwalk")]
pub(super) struct Generate {
    /// The file to write: .gridwalk, .txt, .env, .csv or .map [default: print a character map]
    file: Option<PathBuf>,
    /// The generator
    #[arg(long, value_parser = named::<Maze>(), default_value_t, ignore_case = true)]
    maze: Maze,
    /// In grid cells, walls included, from 5x5 to 4096x4096
    #[arg(long, value_name = "WIDTHxHEIGHT", default_value = "25x25")]
    size: Size,
    /// The same seed gives the same map [default: a new one, which is reported]
    #[arg(long)]
    seed: Option<u64>,
    /// The share of dead ends to open into loops, from 0 to 1
    #[arg(long, default_value_t = 0.0, allow_negative_numbers = true)]
    braid: f64,
    /// Drop the costs that the file's format cannot hold
    #[arg(long)]
    lossy: bool,
}

impl Generate {
    pub fn run(self, out: &mut impl Write) -> Result<Answer> {
        let recipe = Recipe {
            maze: self.maze,
            size: self.size,
            seed: self.seed.unwrap_or_else(Recipe::fresh_seed),
            braid: self.braid,
        };
        let mut scene = Scene::from(recipe.generate()?);
        scene.setup.generator = recipe;
        if self.seed.is_none() {
            note(format_args!("--seed {} makes this map again", recipe.seed));
        }
        let Some(file) = self.file else {
            out.write_all(Format::Text.write(&scene).as_bytes())?;
            return Ok(Answer::Yes);
        };
        // Markers that the user never placed are no loss, as long as they are told where they were.
        if let (Some(Format::Csv | Format::MovingAi), Some((start, goal))) = (Format::of(&file), scene.level.ends()) {
            note(format_args!("this format holds no markers: solve it with --start {start} --goal {goal}"));
            (scene.level.start, scene.level.goal) = (None, None);
        }
        write_scene(&scene, &file, self.lossy)
    }
}
