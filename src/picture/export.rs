//! A search as a file to take away: a picture, an animation, a table or a worksheet.

use std::path::{Path, PathBuf};

use strum::{Display, EnumString, VariantArray};

use super::{
    Figure, Palette, Theme,
    animation::Animation,
    page::{Captions, Page, Room},
    raster, vector,
};
use crate::{
    Progress,
    scene::{Numbers, Overlays, Scene},
    search::{SearchError, Status, Structure, Ties},
    teach::{Question, Replay, status_line, steps_csv},
};

const STILL: Room = Room { side: 1000, may_shrink: false };
const MOVING: Room = Room { side: 720, may_shrink: true };
const MAX_FRAMES: usize = 80;

/// A kind of exported file, named as its extension is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantArray)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum ExportFormat {
    /// A picture.
    Png,
    /// A picture that scales.
    Svg,
    /// An animation of the search.
    Gif,
    /// A row for each step.
    Csv,
}

impl ExportFormat {
    /// The format that a file's extension names.
    pub fn of(path: &Path) -> Result<Self, ExportError> {
        path.extension().and_then(|extension| extension.to_str()?.parse().ok()).ok_or(ExportError::UnknownFormat)
    }
}

/// Why nothing was exported.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message documents its variant")]
pub enum ExportError {
    #[error("this needs a search, so the map needs a start and a goal")]
    NoSearch,
    #[error("the name must end in .png, .svg, .gif or .csv")]
    UnknownFormat,
    #[error("a worksheet is a .png or .svg file")]
    NotPrintable,
    #[error("cancelled")]
    Cancelled,
    #[error(transparent)]
    Search(#[from] SearchError),
    #[error(transparent)]
    Gif(#[from] gif::EncodingError),
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

/// Where a worksheet's answer key goes: beside it, with `-key` after its name.
pub fn key_path(worksheet: &Path) -> PathBuf {
    let [stem, extension] =
        [worksheet.file_stem(), worksheet.extension()].map(|part| part.unwrap_or_default().to_string_lossy());
    worksheet.with_file_name(format!("{stem}-key.{extension}"))
}

/// A scene's search, to be written out.
pub struct Export<'a> {
    /// The map, settings and overlays.
    pub scene: &'a Scene,
    /// The colours. A worksheet is always light.
    pub theme: Theme,
    /// The step to stop at, or `None` for the end.
    pub step: Option<usize>,
}

impl Export<'_> {
    /// The file's bytes. A still picture of a map without markers shows just the map.
    pub fn render(&self, format: ExportFormat, progress: &Progress) -> Result<Vec<u8>, ExportError> {
        let (grid, last_step) = (&self.scene.level.grid, self.step.unwrap_or(usize::MAX));
        let mut replay = self.replay()?;
        let bytes = if format == ExportFormat::Csv {
            let mut bytes = Vec::new();
            steps_csv(replay.as_mut().ok_or(ExportError::NoSearch)?, grid, last_step, progress, &mut bytes)?;
            bytes
        } else {
            if let Some(replay) = &mut replay {
                replay.seek(grid, last_step);
            }
            match format {
                ExportFormat::Gif => self.animate(replay.ok_or(ExportError::NoSearch)?, progress)?,
                _ => encode(&self.page(replay.as_ref(), STILL), format)?,
            }
        };
        if progress.is_cancelled() { Err(ExportError::Cancelled) } else { Ok(bytes) }
    }

    fn replay(&self) -> Result<Option<Replay>, SearchError> {
        let question =
            self.scene.level.ends().map(|(start, goal)| Question { start, goal, settings: self.scene.setup.search });
        question.map(|question| Replay::new(&self.scene.level.grid, question)).transpose()
    }

    fn figure<'a>(&'a self, replay: Option<&'a Replay>, overlays: Overlays, palette: &'a Palette) -> Figure<'a> {
        Figure { replay, overlays, ..Figure::bare(&self.scene.level, palette) }
    }

    fn page(&self, replay: Option<&Replay>, room: Room) -> Page {
        let below = replay.map(|replay| status_line(replay, &self.scene.level.grid)).unwrap_or_default();
        let figure = self.figure(replay, self.scene.setup.overlays, self.theme.palette());
        Page::new(&figure, &Captions { below, ..Captions::default() }, room)
    }

    /// At most `MAX_FRAMES` evenly spaced steps in about five seconds, then a pause on the last.
    fn animate(&self, mut replay: Replay, progress: &Progress) -> Result<Vec<u8>, ExportError> {
        let steps = replay.trace().steps();
        let frames = steps.clamp(1, MAX_FRAMES);
        let last = raster::draw(&self.page(Some(&replay), MOVING));
        let mut frame_at = |step: usize| {
            replay.seek(&self.scene.level.grid, step);
            let page = self.page(Some(&replay), MOVING);
            // A caption that wraps must not change the size from frame to frame.
            raster::draw(&Page { height: last.height(), ..page })
        };
        let mut animation = Animation::new(&[last.clone(), frame_at(steps / 2)])?;
        for frame in (0..frames).take_while(|_| !progress.is_cancelled()) {
            progress.report(frame, frames);
            animation.add(frame_at(steps * frame / frames), (500 / frames).min(40) as u16)?;
        }
        animation.add(last, 300)?;
        Ok(animation.finish()?)
    }

    /// A blank worksheet and its answer key.
    pub fn worksheet(&self, format: ExportFormat) -> Result<[Vec<u8>; 2], ExportError> {
        let (grid, settings) = (&self.scene.level.grid, self.scene.setup.search);
        let mut replay = self.replay()?.ok_or(ExportError::NoSearch)?;
        replay.seek(grid, self.step.unwrap_or(usize::MAX));
        let (lesson, algorithm) = (self.scene.setup.lesson.clone().unwrap_or_default(), settings.algorithm.title());
        let title = if lesson.title.is_empty() { format!("Trace {algorithm}") } else { lesson.title };

        let order = &settings.order.directions()[..if settings.movement.has_diagonals() { 8 } else { 4 }];
        let mut rules = format!(
            "Try neighbours in the order {}.",
            order.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ")
        );
        if settings.algorithm.has_heuristic() {
            let weight = if settings.weight == 1.0 { String::new() } else { format!(", times {}", settings.weight) };
            rules += &format!(" The heuristic is {}{weight}.", settings.heuristic_in_use());
        }
        if settings.algorithm.structure() == Structure::PriorityQueue {
            let first = match settings.ties {
                Ties::Newest => "added last",
                Ties::Oldest => "added first",
                Ties::Position => "in the first row, then the first column",
            };
            rules += &format!(" A step costs what the cell it enters costs. Of equal cells, take the one {first}.");
        } else {
            rules +=
                if settings.recursive { " Mark a cell when you take it." } else { " Mark a cell when you add it." };
        }
        let stop = self.step.filter(|_| replay.status() == Status::Searching);
        let task = match stop {
            None if grid.size().width().max(grid.size().height()) > 40 => {
                format!("Draw the path that {algorithm} finds from S to G.")
            }
            Some(step) => format!("Number the first {step} cells that {algorithm} visits. S is 1."),
            None => {
                format!("Number the cells in the order that {algorithm} visits them (S is 1), then draw its path to G.")
            }
        };
        let blank = Captions {
            title: title.clone(),
            above: vec![format!("Name: {}", "_".repeat(32)), format!("{task} {rules}"), lesson.question],
            below: if stop.is_some() { "" } else { "Cost: ________ Path length: ________ Visited: ________" }.into(),
            has_coordinates: true,
        };
        let key = Captions {
            title: format!("{title}: answer key"),
            above: vec![lesson.answer],
            below: status_line(&replay, grid),
            has_coordinates: true,
        };
        // Darker lines than on screen, to survive a photocopier.
        let palette = Palette { grid_line: super::Color::hex(0x9aa3b2), ..Theme::Light.palette().clone() };
        let numbered = Overlays { numbers: Numbers::Order, ..Overlays::default() };
        let print = |replay, captions| {
            encode(&Page::new(&self.figure(replay, numbered, &palette), captions, Room { side: 760, ..STILL }), format)
        };
        Ok([print(None, &blank)?, print(Some(&replay), &key)?])
    }
}

fn encode(page: &Page, format: ExportFormat) -> Result<Vec<u8>, ExportError> {
    match format {
        ExportFormat::Png => Ok(raster::png(&raster::draw(page))),
        ExportFormat::Svg => Ok(vector::svg(page).into_bytes()),
        ExportFormat::Gif | ExportFormat::Csv => Err(ExportError::NotPrintable),
    }
}
