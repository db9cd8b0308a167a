//! `gridwalk compare`

use std::{io::Write, path::PathBuf};

use anyhow::{Result, ensure};
use clap::Args;
use serde::Serialize;

use super::{
    Answer, MapOptions, SearchOptions, json_cost,
    options::ends,
    table::{Output, cell, write_csv, write_table},
    write_json,
};
use crate::{
    search::{Algorithm, Settings, cost_text},
    teach::{Question, Summary},
};

/// Run every search that offers the movement rule, and compare them
#[derive(Args)]
#[command(mut_arg("algorithm", |algorithm| algorithm.hide(true)))]
#[command(after_help = "Example:\n  gridwalk compare maze.txt --moves 8 --output csv")]
pub(super) struct Compare {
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

#[derive(Serialize)]
struct Row {
    algorithm: Algorithm,
    cost: serde_json::Value,
    steps: Option<usize>,
    visited: usize,
    peak_frontier: usize,
    time_us: f64,
    optimal: Option<bool>,
}

impl Compare {
    pub fn run(self, out: &mut impl Write) -> Result<Answer> {
        ensure!(self.search.algorithm.is_none(), "compare runs every algorithm: for one, use solve");
        let scene = self.map.load(self.file.as_deref())?.scene;
        let (start, goal) = ends(&scene.level)?;
        let shared: Settings = self.search.unchecked_over(scene.setup.search);
        shared.for_algorithm(Algorithm::AStar).check()?;
        let applicable = Algorithm::ALL
            .iter()
            .map(|&algorithm| shared.for_algorithm(algorithm))
            .filter(|settings| settings.check().is_ok());
        let mut rows = Vec::new();
        for settings in applicable {
            let summary = Summary::of(&scene.level.grid, Question { start, goal, settings })?;
            rows.push(Row {
                algorithm: settings.algorithm,
                cost: json_cost(summary.cost),
                steps: summary.steps,
                visited: summary.visited,
                peak_frontier: summary.peak_frontier,
                time_us: (summary.time.as_nanos() / 100) as f64 / 10.0,
                optimal: summary.verdict.is_optimal().filter(|_| settings.algorithm != Algorithm::Theta),
            });
        }
        let header = ["algorithm", "cost", "steps", "visited", "peak_frontier", "time_us", "optimal"].map(String::from);
        let cells = rows.iter().map(|row| {
            let (cost, time) = (cell(row.cost.as_f64().map(cost_text)), format!("{:.1}", row.time_us));
            [
                row.algorithm.to_string(),
                cost,
                cell(row.steps),
                row.visited.to_string(),
                row.peak_frontier.to_string(),
                time,
                cell(row.optimal),
            ]
        });
        let table: Vec<_> = [header].into_iter().chain(cells).collect();
        match self.output {
            Output::Table => write_table(out, &table)?,
            Output::Csv => write_csv(out, &table)?,
            Output::Json => write_json(out, &rows)?,
        }
        let is_found = rows.iter().any(|row| row.steps.is_some());
        if !is_found {
            super::note(format_args!("no path from {start} to {goal}"));
        }
        Ok(is_found.into())
    }
}
