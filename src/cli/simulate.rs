//! `gridwalk simulate`

use std::{
    collections::BTreeMap,
    fs::File,
    io::{self, BufWriter, Write},
    path::PathBuf,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use clap::Args;
use serde::Serialize;

use super::{Answer, MapOptions, bench::TextOrJson, note, orders, write_json};
use crate::{
    crowd::{Activity, Crowd, TICK},
    scene::read_file,
};

/// Run a scene's units until they rest
#[derive(Args)]
#[command(after_help = "Examples:
  gridwalk simulate doorway.gridwalk
  gridwalk simulate map.txt --orders orders.csv --trace trace.csv --output json")]
pub(super) struct Simulate {
    /// The scene or map, in any format, or - for standard input
    file: PathBuf,
    /// Units in place of the scene's: columns x,y,goal_x,goal_y, and optionally radius and speed
    #[arg(long, value_name = "FILE.csv")]
    orders: Option<PathBuf>,
    /// Stop after this much simulated time, even if units are still moving
    #[arg(long, value_name = "N", default_value_t = 3600.0, allow_negative_numbers = true)]
    seconds: f64,
    /// Write time,unit,x,y for every tick
    #[arg(long, value_name = "FILE.csv")]
    trace: Option<PathBuf>,
    /// What to print
    #[arg(short, long, value_enum, default_value_t, ignore_case = true)]
    output: TextOrJson,
    #[command(flatten)]
    map: MapOptions,
}

#[derive(Serialize)]
struct Report {
    units: usize,
    arrived: usize,
    seconds: f64,
    mean_tick_ms: f64,
}

impl Simulate {
    pub fn run(self, out: &mut impl Write) -> Result<Answer> {
        ensure!(self.seconds >= 0.0 && self.seconds.is_finite(), "--seconds must be a number from 0 up");
        let mut scene = self.map.load(Some(&self.file))?.scene;
        if let Some(path) = &self.orders {
            let units = read_file(path).map_err(Into::into).and_then(|bytes| orders::read(&bytes, &scene.level.grid));
            scene.crowd.units = units.with_context(|| path.display().to_string())?;
        }
        ensure!(
            !scene.crowd.units.is_empty() || !scene.crowd.spawners.is_empty(),
            "there are no units: pass --orders FILE.csv, or save a scene from the Units tab"
        );
        let mut crowd = Crowd::new(std::sync::Arc::unwrap_or_clone(scene.level.grid));
        crowd.load(&scene.crowd);
        let create = |path: &PathBuf| File::create(path).with_context(|| format!("cannot write {}", path.display()));
        let mut trace = self.trace.as_ref().map(create).transpose()?.map(BufWriter::new);
        trace
            .iter_mut()
            .try_for_each(|trace| writeln!(trace, "time,unit,x,y").and_then(|()| write_positions(trace, &crowd)))?;

        let (mut ticking, mut ticks, mut departed) = (Duration::ZERO, 0, 0);
        while crowd.seconds() + TICK / 2.0 < self.seconds && (ticks == 0 || !crowd.is_at_rest()) {
            let began = Instant::now();
            crowd.tick();
            (ticking, ticks, departed) = (ticking + began.elapsed(), ticks + 1, departed + crowd.departed().len());
            trace.iter_mut().try_for_each(|trace| write_positions(trace, &crowd))?;
        }
        trace.iter_mut().try_for_each(Write::flush)?;

        let mut late: BTreeMap<Activity, usize> = BTreeMap::new();
        let activities = crowd.units().iter().map(|unit| unit.activity());
        for activity in
            activities.filter(|activity| !matches!(activity, Activity::Arrived | Activity::Idle | Activity::Holding))
        {
            *late.entry(activity).or_default() += 1;
        }
        let units = crowd.units().len() + departed;
        let report = Report {
            units,
            arrived: units - late.values().sum::<usize>(),
            seconds: (crowd.seconds() * 1e3).round() / 1e3,
            mean_tick_ms: ticking.as_secs_f64() * 1e3 / f64::from(ticks.max(1)),
        };
        match self.output {
            TextOrJson::Json => write_json(out, &report)?,
            TextOrJson::Text => {
                let Report { arrived, seconds, mean_tick_ms, .. } = report;
                writeln!(
                    out,
                    "units         {units}\narrived       {arrived}\nseconds       {seconds}\nmean_tick_ms  {mean_tick_ms:.3}"
                )?;
            }
        }
        for (activity, count) in &late {
            note(format_args!("{count} did not arrive. {activity}"));
        }
        Ok(late.is_empty().into())
    }
}

fn write_positions(trace: &mut impl Write, crowd: &Crowd) -> io::Result<()> {
    let time = format!("{:.6}", crowd.seconds());
    crowd
        .units()
        .iter()
        .try_for_each(|unit| writeln!(trace, "{time},{},{:.6},{:.6}", unit.id(), unit.position().x, unit.position().y))
}
