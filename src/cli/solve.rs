//! `gridwalk solve`

use std::{io::Write, path::PathBuf};

use anyhow::Result;
use clap::{Args, ValueEnum};
use serde::Serialize;

use super::{Answer, MapOptions, SearchOptions, json_cost, note, options::ends, write_json};
use crate::{
    grid::Pos,
    scene::{Loaded, Spelling},
    search::{Path, cost_text, solve},
};

/// Find a path, and print the map with it
#[derive(Args)]
#[command(after_help = "Examples:
  gridwalk solve maze.txt
  gridwalk solve walls.csv --start 0,0 --goal 9,9 --algorithm jps --moves 8 --output json")]
pub(super) struct Solve {
    /// The map, in any format [default: standard input]
    file: Option<PathBuf>,
    /// What to print
    #[arg(short, long, value_enum, default_value_t, ignore_case = true)]
    output: Output,
    #[command(flatten)]
    map: MapOptions,
    #[command(flatten)]
    search: SearchOptions,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum Output {
    /// The map, with the path in arrows
    #[default]
    Grid,
    /// The cost, or -1
    Cost,
    /// found, cost, steps, visited and path
    Json,
}

#[derive(Serialize)]
struct Report<'a> {
    found: bool,
    cost: serde_json::Value,
    steps: Option<usize>,
    visited: usize,
    path: &'a [Pos],
}

impl Solve {
    pub fn run(self, out: &mut impl Write) -> Result<Answer> {
        let Loaded { scene, spelling, .. } = self.map.load(self.file.as_deref())?;
        let (level, settings) = (&scene.level, self.search.over(scene.setup.search)?);
        let (start, goal) = ends(level)?;
        let outcome = solve(&level.grid, start, goal, settings)?;
        match self.output {
            Output::Grid => {
                let spelling = spelling.unwrap_or_else(|| Spelling::plain(level));
                out.write_all(
                    outcome
                        .path
                        .as_ref()
                        .map_or_else(|| spelling.text(), |path| spelling.with_path(level, path))
                        .as_bytes(),
                )?;
            }
            Output::Cost => writeln!(out, "{}", cost_text(outcome.cost().unwrap_or(-1.0)))?,
            Output::Json => {
                let path = outcome.path.as_ref().map_or(&[][..], Path::points);
                let (cost, steps) = (json_cost(outcome.cost()), outcome.steps());
                write_json(out, &Report { found: !path.is_empty(), cost, steps, visited: outcome.visited, path })?;
            }
        }
        if settings.algorithm.has_weight() && settings.may_overestimate() {
            note("this heuristic can overestimate, so the path may not be the cheapest");
        }
        match level.markers().find(|&(_, pos)| !level.grid.is_open(pos)) {
            Some((marker, pos)) => note(format_args!("no path: the {marker}, {pos}, is on a wall")),
            None if outcome.path.is_none() => note(format_args!("no path from {start} to {goal}")),
            None => {}
        }
        Ok(outcome.path.is_some().into())
    }
}
