//! The command line: one file a subcommand.
//!
//! Results go to standard output, and everything else to standard error.

mod bench;
mod check;
mod compare;
mod convert;
mod generate;
mod options;
mod orders;
mod render;
mod simulate;
mod solve;
mod table;

use std::{
    io::{self, BufWriter, Write},
    path::PathBuf,
    process::ExitCode,
};

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};
use options::{MapOptions, SearchOptions};

use crate::scene::{ReadOptions, Scene};

const EXAMPLES: &str = "Examples:
  gridwalk                                 open the window
  gridwalk level.tmx                       open a file in it
  gridwalk solve maze.txt                  print the maze with its path
  gridwalk generate --maze wilson --size 61x41 --seed 7 | gridwalk solve --output cost
  gridwalk compare maze.txt                run every search and compare them
  gridwalk check maze.txt answers/*.txt    grade students' answers
  gridwalk render maze.txt search.gif      export an animation

Exit status: 0 done, 1 a negative answer (such as no path), 2 bad input.";

/// A grid pathfinding playground. With no subcommand, it opens the window.
#[derive(Parser)]
#[command(name = "gridwalk", version, args_conflicts_with_subcommands = true, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    opening: Opening,
}

/// What the window opens with.
#[derive(clap::Args, Clone, Default)]
pub struct Opening {
    /// A map, scene, Tiled level, picture or student's answer to open
    pub file: Option<PathBuf>,
    #[command(flatten)]
    map: MapOptions,
    #[command(flatten)]
    search: SearchOptions,
}

impl Opening {
    pub fn read_options(&self) -> ReadOptions {
        self.map.read_options()
    }

    /// Lays the markers and search options over a scene.
    pub fn apply(&self, scene: &mut Scene) -> Result<()> {
        scene.setup.search = self.search.over(scene.setup.search)?;
        self.map.place_markers(&mut scene.level)
    }
}

#[derive(Subcommand)]
enum Command {
    Solve(solve::Solve),
    Generate(generate::Generate),
    Convert(convert::Convert),
    Compare(compare::Compare),
    Check(check::Check),
    Render(render::Render),
    Simulate(simulate::Simulate),
    Bench(bench::Bench),
    /// Print a completion script for a shell
    #[command(
        after_help = "Example:\n  gridwalk completions bash > ~/.local/share/bash-completion/completions/gridwalk"
    )]
    Completions {
        shell: clap_complete::Shell,
    },
}

/// How a subcommand that ran to its end turned out.
#[derive(Clone, Copy)]
enum Answer {
    Yes,
    No,
}

impl From<bool> for Answer {
    fn from(is_positive: bool) -> Self {
        if is_positive { Self::Yes } else { Self::No }
    }
}

/// Runs the program. Subcommands never start any of the window's code.
pub fn run(open_window: fn(Opening) -> Result<()>) -> ExitCode {
    let Arguments { command, opening } = Arguments::parse();
    let result = match command {
        Some(command) => run_command(command),
        None => open_window(opening).map(|()| Answer::Yes),
    };
    match result {
        Ok(Answer::Yes) => ExitCode::SUCCESS,
        Ok(Answer::No) => ExitCode::from(1),
        // A reader such as `head` has all that it wants.
        Err(error)
            if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            note(format_args!("{error:#}"));
            ExitCode::from(2)
        }
    }
}

fn run_command(command: Command) -> Result<Answer> {
    let out = &mut BufWriter::new(io::stdout().lock());
    let answer = match command {
        Command::Solve(solve) => solve.run(out),
        Command::Generate(generate) => generate.run(out),
        Command::Convert(convert) => convert.run(),
        Command::Compare(compare) => compare.run(out),
        Command::Check(check) => check.run(out),
        Command::Render(render) => render.run(),
        Command::Simulate(simulate) => simulate.run(out),
        Command::Bench(bench) => bench.run(out),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "gridwalk", &mut script);
            out.write_all(&script)?;
            Ok(Answer::Yes)
        }
    }?;
    out.flush()?;
    Ok(answer)
}

/// Tells the user something that is not a result. A closed standard error is no reason to fail.
fn note(message: impl std::fmt::Display) {
    _ = writeln!(io::stderr(), "gridwalk: {message}");
}

fn write_json(out: &mut impl Write, value: &impl serde::Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out)
}

/// A cost for JSON: a whole number where it is one.
fn json_cost(cost: Option<f64>) -> serde_json::Value {
    cost.map(|cost| if cost.fract() == 0.0 { serde_json::Value::from(cost as u64) } else { cost.into() }).into()
}

fn save(path: &std::path::Path, bytes: &[u8]) -> Result<()> {
    use anyhow::Context;
    crate::scene::save_bytes(path, bytes).with_context(|| format!("cannot write {}", path.display()))
}
