//! `gridwalk bench`

use std::{
    io::Write,
    path::PathBuf,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueEnum};
use indicatif::ProgressBar;
use serde::Serialize;

use super::{Answer, MapOptions, SearchOptions, note, write_json};
use crate::{
    grid::Movement,
    scene::{Scenario, read_file},
    search::{Algorithm, Promise, Search, Settings, cost_text},
};

/// Time a search on a Moving AI scenario, and check it against the published lengths
#[derive(Args)]
#[command(mut_arg("start", |start| start.hide(true)), mut_arg("goal", |goal| goal.hide(true)))]
#[command(after_help = "Example:\n  gridwalk bench arena.map.scen --algorithm jps --output json")]
pub(super) struct Bench {
    /// The .scen file
    file: PathBuf,
    /// The map [default: the one that the scenario names]
    #[arg(long, value_name = "FILE")]
    map: Option<PathBuf>,
    /// What to print
    #[arg(short, long, value_enum, default_value_t, ignore_case = true)]
    output: TextOrJson,
    #[command(flatten)]
    reading: MapOptions,
    #[command(flatten)]
    search: SearchOptions,
}

#[derive(Clone, Copy, Default, ValueEnum)]
pub(super) enum TextOrJson {
    #[default]
    Text,
    Json,
}

#[derive(Serialize)]
struct Report {
    queries: usize,
    mismatches: Option<usize>,
    setup_ms: f64,
    mean_us: f64,
}

impl Bench {
    pub fn run(self, out: &mut impl Write) -> Result<Answer> {
        let settings = self.search.over(Settings { movement: Movement::EIGHT, ..Settings::default() })?;
        let scenario = read_file(&self.file)
            .and_then(|bytes| Scenario::read(&bytes))
            .with_context(|| self.file.display().to_string())?;
        let map = self.map.unwrap_or_else(|| scenario.map_path(&self.file));
        ensure!(map.exists(), "the map {} is not there: name it with --map FILE", map.display());

        let began = Instant::now();
        let grid = self.reading.load(Some(&map))?.scene.level.grid;
        ensure!(
            grid.size() == scenario.size,
            "the scenario is for a {} map, but {} is {}",
            scenario.size,
            map.display(),
            grid.size()
        );
        let mut search = Search::new(settings)?;
        if settings.algorithm == Algorithm::Jps {
            grid.prepare_jumps();
        }
        search.reserve(&grid);
        let setup = began.elapsed();

        let lengths_apply =
            settings.movement == Movement::EIGHT && !grid.is_weighted() && settings.promise(&grid) == Promise::Cheapest;
        let (mut searching, mut mismatches) = (Duration::ZERO, 0);
        let progress = ProgressBar::new(scenario.queries.len() as u64);
        for query in progress.wrap_iter(scenario.queries.iter()) {
            let began = Instant::now();
            let cost = search.solve(&grid, query.start, query.goal)?.cost();
            searching += began.elapsed();
            if lengths_apply && !query.matches(cost) {
                mismatches += 1;
                let found = cost.map_or("no path".into(), cost_text);
                progress.suspend(|| {
                    note(format_args!("{} to {}: found {found}, published {}", query.start, query.goal, query.length))
                });
            }
        }
        progress.finish_and_clear();

        let report = Report {
            queries: scenario.queries.len(),
            mismatches: lengths_apply.then_some(mismatches),
            setup_ms: setup.as_secs_f64() * 1e3,
            mean_us: searching.as_secs_f64() * 1e6 / scenario.queries.len() as f64,
        };
        match self.output {
            TextOrJson::Json => write_json(out, &report)?,
            TextOrJson::Text => {
                let mismatches = report
                    .mismatches
                    .map_or("not checked: the published lengths do not apply".into(), |count| count.to_string());
                let Report { queries, setup_ms, mean_us, .. } = report;
                writeln!(
                    out,
                    "queries     {queries}\nmismatches  {mismatches}\nsetup_ms    {setup_ms:.2}\nmean_us     {mean_us:.2}"
                )?;
            }
        }
        Ok((mismatches == 0).into())
    }
}
