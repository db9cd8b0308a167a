//! `gridwalk check`

use std::{io::Write, path::PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;
use serde::Serialize;

use super::{
    Answer, MapOptions, note,
    options::{MovementOptions, ends},
    table::{Output, cell, write_csv, write_table},
    write_json,
};
use crate::scene::{Grade, Grader, read_file};

/// Grade answers: mazes with a path drawn in arrows. Any shortest path is right
#[derive(Args)]
#[command(after_help = "Example:\n  gridwalk check maze.txt answers/ --output csv > grades.csv")]
pub(super) struct Check {
    /// The maze that was set
    maze: PathBuf,
    /// The answers, or folders of them
    #[arg(required = true, value_name = "ANSWER")]
    answers: Vec<PathBuf>,
    /// What to print
    #[arg(short, long, value_enum, default_value_t, ignore_case = true)]
    output: Output,
    #[command(flatten)]
    map: MapOptions,
    #[command(flatten)]
    movement: MovementOptions,
}

#[derive(Serialize)]
struct Row {
    answer: String,
    verdict: &'static str,
    detail: String,
    steps: Option<usize>,
    shortest_steps: Option<usize>,
    unique: bool,
}

impl Check {
    pub fn run(self, out: &mut impl Write) -> Result<Answer> {
        let scene = self.map.load(Some(&self.maze))?.scene;
        ends(&scene.level)?;
        let grader = Grader::new(scene.level, self.movement.over(scene.setup.search.movement))?;
        let (shortest_steps, unique) = (grader.best().map(|best| best.steps()), grader.is_unique());
        let mut rows = Vec::new();
        for path in self.files()? {
            // One file that cannot be read must not cost the rest of the class their grades.
            let marking = read_file(&path).map(|bytes| grader.mark(&bytes));
            let (verdict, is_valid) = match marking.as_ref().map(|marking| &marking.grade) {
                Ok(Grade::Shortest) => ("shortest", shortest_steps.is_some()),
                Ok(Grade::TooLong(_) | Grade::TooDear(_)) => ("too-long", true),
                Ok(Grade::Broken(_)) => ("broken", false),
                Ok(Grade::MapAltered(_)) => ("map-altered", false),
                Err(_) => ("unreadable", false),
            };
            let steps = marking.as_ref().ok().filter(|_| is_valid).map(|marking| marking.walk.len() - 1);
            let detail =
                marking.map_or_else(|error| format!("unreadable: {error}"), |marking| marking.grade.to_string());
            rows.push(Row { answer: path.display().to_string(), verdict, detail, steps, shortest_steps, unique });
        }
        self.print(&rows, out)?;
        let unreadable =
            rows.iter().filter(|row| row.verdict == "unreadable").map(|row| row.answer.as_str()).collect::<Vec<_>>();
        out.flush()?;
        ensure!(unreadable.is_empty(), "could not read {}", unreadable.join(", "));
        Ok(rows.iter().all(|row| row.verdict == "shortest").into())
    }

    /// The answers, with each folder replaced by the files in it, less hidden ones and the maze.
    fn files(&self) -> Result<Vec<PathBuf>> {
        let mut files = Vec::new();
        for path in &self.answers {
            if !path.is_dir() {
                files.push(path.clone());
                continue;
            }
            let entries = path
                .read_dir()
                .and_then(Iterator::collect::<Result<Vec<_>, _>>)
                .with_context(|| path.display().to_string())?;
            let visible = entries
                .iter()
                .filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'))
                .map(|entry| entry.path());
            let (mut inside, folders): (Vec<_>, Vec<_>) = visible.partition(|file| !file.is_dir());
            for folder in &folders {
                note(format_args!("skipped the folder {}", folder.display()));
            }
            inside.retain(|file| file.canonicalize().ok() != self.maze.canonicalize().ok());
            ensure!(!inside.is_empty(), "{} holds no answers", path.display());
            inside.sort();
            files.extend(inside);
        }
        Ok(files)
    }

    fn print(&self, rows: &[Row], out: &mut impl Write) -> std::io::Result<()> {
        match self.output {
            Output::Json => write_json(out, &rows),
            Output::Csv => {
                let header = ["answer", "verdict", "detail", "steps", "shortest_steps", "unique"].map(String::from);
                let cells = rows.iter().map(|row| {
                    [
                        row.answer.clone(),
                        row.verdict.into(),
                        row.detail.clone(),
                        cell(row.steps),
                        cell(row.shortest_steps),
                        row.unique.to_string(),
                    ]
                });
                write_csv(out, &[header].into_iter().chain(cells).collect::<Vec<_>>())
            }
            Output::Table => {
                write_table(out, &rows.iter().map(|row| [row.answer.clone(), row.detail.clone()]).collect::<Vec<_>>())?;
                match (rows[0].shortest_steps, rows[0].unique) {
                    (Some(steps), true) => writeln!(out, "\nThe shortest path has {steps} steps, and is unique."),
                    (Some(steps), false) => writeln!(out, "\nThe shortest path has {steps} steps, and is not unique."),
                    (None, _) => writeln!(out, "\nThe maze has no path, so the right answer draws none."),
                }
            }
        }
    }
}
