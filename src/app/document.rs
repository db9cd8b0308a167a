//! The scene that is open, and the edits to it.

use std::{path::PathBuf, sync::Arc};

use bevy::prelude::*;

use super::{
    Action, Command, Jobs,
    explore::Carver,
    jobs::{JobKind, effect},
    preferences::next,
};
use crate::{
    crowd::Plan,
    grid::{Cell, Grid, Level, Pos},
    maze::Recipe,
    scene::{self, Area, History, Lesson, ReadOptions, Scene, Setup, Tab},
};

/// A map up to this size can be rebuilt within a frame.
pub(super) const SMALL_MAP: usize = 256 * 256;

pub(super) fn plugin(app: &mut App) {
    let origins = vec![Origin::named("Untitled")];
    app.insert_resource(Document { history: History::new(welcome()), origins, changed_cells: None });
    app.add_observer(edit).add_observer(configure);
    app.add_systems(Last, |mut document: ResMut<Document>| document.changed_cells = Some(Vec::new()));
}

/// The scene that the window opens on.
pub(super) fn welcome() -> Scene {
    scene::read(include_bytes!("../../assets/welcome.gridwalk"), &ReadOptions::default())
        .expect("the tests open it")
        .scene
}

/// Where a scene came from.
#[derive(Clone)]
pub(super) struct Origin {
    pub name: String,
    /// The file that Save may overwrite.
    pub path: Option<PathBuf>,
    /// The edition that opening it made.
    opened_as: u64,
    /// The edition and notes that are safe in a file, if any are.
    saved: Option<(u64, Option<Lesson>)>,
}

impl Origin {
    pub fn named(name: &str) -> Self {
        Self { name: name.into(), path: None, opened_as: 0, saved: Some((0, None)) }
    }

    pub fn at(path: PathBuf) -> Self {
        Self { path: Some(path.clone()), ..Self::named(&path.file_name().unwrap_or_default().to_string_lossy()) }
    }

    pub fn unsaved(self) -> Self {
        Self { saved: None, ..self }
    }
}

#[derive(Resource)]
pub struct Document {
    history: History,
    /// One for each opening, so that undoing across one also brings back the right file.
    origins: Vec<Origin>,
    /// The cells edited in this frame, or `None` if the whole map was replaced.
    changed_cells: Option<Vec<Pos>>,
}

impl Document {
    pub fn scene(&self) -> &Scene {
        self.history.scene()
    }

    pub fn level(&self) -> &Level {
        &self.scene().level
    }

    pub fn setup(&self) -> &Setup {
        &self.scene().setup
    }

    pub(super) fn history(&self) -> &History {
        &self.history
    }

    pub(super) fn setup_mut(&mut self) -> &mut Setup {
        self.history.setup_mut()
    }

    pub(super) fn changed_cells(&self) -> Option<&[Pos]> {
        self.changed_cells.as_deref()
    }

    pub(super) fn origin(&self) -> &Origin {
        self.origins.iter().rfind(|origin| origin.opened_as <= self.history.edition()).unwrap_or(&self.origins[0])
    }

    /// A number that changes when another scene is opened.
    pub(super) fn opening(&self) -> u64 {
        self.origin().opened_as
    }

    pub fn has_unsaved_work(&self) -> bool {
        self.origin()
            .saved
            .as_ref()
            .is_none_or(|(edition, lesson)| *edition != self.history.edition() || *lesson != self.setup().lesson)
    }

    pub fn title(&self) -> String {
        format!("{}{} – gridwalk", self.origin().name, if self.has_unsaved_work() { " •" } else { "" })
    }

    /// Returns what to call once the scene, as it is now, is safe in a file.
    pub(super) fn receipt(&self, file: Origin) -> impl FnOnce(&mut Self) + use<> {
        let saved = Origin {
            opened_as: self.opening(),
            saved: Some((self.history.edition(), self.setup().lesson.clone())),
            ..file
        };
        move |document| {
            let same_opening = document.origins.iter_mut().find(|origin| origin.opened_as == saved.opened_as);
            if let Some(origin) = same_opening {
                *origin = saved;
            }
        }
    }

    /// Runs a change that names the cells it touches.
    fn track(&mut self, change: impl FnOnce(&mut History, &mut dyn FnMut(Pos))) {
        let before = Arc::as_ptr(&self.level().grid);
        change(&mut self.history, &mut |pos| self.changed_cells.iter_mut().for_each(|cells| cells.push(pos)));
        if Arc::as_ptr(&self.level().grid) != before {
            self.changed_cells = None;
        }
    }

    fn edit(&mut self, change: impl FnOnce(&mut History, &mut dyn FnMut(Pos))) {
        let before = self.history.edition();
        self.track(change);
        if self.history.edition() != before {
            // Those openings were undone, and now cannot be redone.
            self.origins.retain(|origin| origin.opened_as <= before);
        }
    }

    /// Makes a change that is an undo step of its own.
    pub(super) fn edit_whole(&mut self, change: impl FnOnce(&mut History)) {
        self.edit(|history, _| {
            history.commit();
            change(history);
            history.commit();
        });
    }

    pub(super) fn open(&mut self, scene: Scene, origin: Origin) {
        self.edit_whole(|history| history.replace_scene(scene));
        let opened_as = self.history.edition();
        let saved = origin.saved.map(|_| (opened_as, self.setup().lesson.clone()));
        self.origins.push(Origin { opened_as, saved, ..origin });
    }

    /// Makes the scene as it is now the first that undo can reach.
    pub(super) fn forget_history(&mut self) {
        self.history.forget();
    }

    /// Replaces the level with one that `make` derives from it: at once, or in a job if it is large.
    fn rework(
        &mut self,
        label: &'static str,
        cells: usize,
        jobs: &mut Jobs,
        make: impl FnOnce(&Level) -> Level + Send + 'static,
    ) {
        let level = self.level().clone();
        let replace = |document: &mut Self, level: Level| document.edit_whole(|history| history.replace_level(level));
        if cells.max(level.grid.size().area()) <= SMALL_MAP {
            return replace(self, make(&level));
        }
        jobs.start(label, JobKind::Replacing, move |_| {
            let level = make(&level);
            Box::new(move |world| replace(&mut world.resource_mut(), level))
        });
    }
}

fn edit(action: On<Action>, mut document: ResMut<Document>, mut jobs: ResMut<Jobs>) {
    let size = document.level().grid.size();
    let is_waiting = jobs.has(JobKind::Replacing);
    match *action {
        Action::Commit => document.history.commit(),
        Action::Do(Command::Undo) if is_waiting => jobs.cancel(|kind| kind == JobKind::Replacing),
        Action::Do(Command::Cancel) => jobs.cancel(|kind| matches!(kind, JobKind::Replacing | JobKind::Reading)),
        Action::Do(command @ (Command::Generate | Command::WatchGenerate)) => {
            generate(document.setup().generator, command == Command::WatchGenerate, &mut jobs);
        }
        // The job's result would overwrite any edit made now.
        _ if is_waiting => {}
        Action::Do(Command::Undo) => document.track(|history, changed| history.undo(changed)),
        Action::Retract(edition) if edition != document.history.edition() => {
            document.track(|history, changed| history.undo(changed))
        }
        Action::Do(Command::Redo) => document.track(|history, changed| history.redo(changed)),
        Action::Paint(area, cell)
            if size.area() > SMALL_MAP && !matches!(area, Area::Stroke { .. }) && area.most_cells(size) > 10_000 =>
        {
            document.rework("Painting…", 0, &mut jobs, move |level| area.painted(level, cell));
        }
        Action::Paint(area, cell) => document.edit(|history, changed| history.paint(area, cell, changed)),
        Action::Place(marker, pos)
            if document.level().grid.is_open(pos) && document.level().marker_at(pos).is_none() =>
        {
            document.edit(|history, _| history.place(marker, Some(pos)));
        }
        Action::Resize(new) if new != size => {
            document.rework("Resizing…", new.area(), &mut jobs, move |level| scene::resized(level, new))
        }
        Action::Do(Command::ClearAll) if size.area() <= SMALL_MAP => {
            clear(&mut document, Grid::filled(size, Cell::OPEN))
        }
        Action::Do(Command::ClearAll) => jobs.start("Clearing…", JobKind::Replacing, move |_| {
            let grid = Grid::filled(size, Cell::OPEN);
            Box::new(|world| clear(&mut world.resource_mut(), grid))
        }),
        _ => {}
    }
}

fn clear(document: &mut Document, empty: Grid) {
    document.edit_whole(|history| {
        history.replace_level(empty.into());
        history.replace_crowd(Plan::default());
    });
}

fn generate(recipe: Recipe, is_watched: bool, jobs: &mut Jobs) {
    jobs.start("Generating…", JobKind::Replacing, move |progress| {
        let recipe = Recipe { braid: if recipe.maze.is_perfect() { recipe.braid } else { 0.0 }, ..recipe };
        let made = match is_watched {
            true => recipe.record(progress).map(|(level, carving)| (level, Some(carving))),
            false => recipe.generate_with(progress).map(|level| (level, None)),
        };
        match made {
            Err(error) => effect(Action::Complain(error.to_string())),
            Ok((level, carving)) => Box::new(move |world| {
                let mut document = world.resource_mut::<Document>();
                document.edit_whole(|history| history.replace_level(level));
                // The panel shows the seed of the next map, so that pressing again gives another.
                document.setup_mut().generator.seed = recipe.seed.wrapping_add(1) % (1 << 53);
                let edition = document.history.edition();
                world.resource_mut::<Carver>().begin(carving, edition);
                world.trigger(Action::Say(format!("Made {} {} from seed {}", recipe.maze, recipe.size, recipe.seed)));
            }),
        }
    });
}

fn configure(action: On<Action>, mut document: ResMut<Document>) {
    let setup = document.setup_mut();
    let mut cycle = |steps| setup.search = setup.search.adapted_to(next(setup.search.algorithm, steps));
    match &*action {
        Action::Do(Command::NextAlgorithm) => cycle(1),
        Action::Do(Command::PreviousAlgorithm) => cycle(-1),
        Action::Configure(new) => *setup = (**new).clone(),
        Action::Do(Command::GoTo(tab)) => setup.tab = *tab,
        Action::Do(Command::NextNumbers) => setup.overlays.numbers = next(setup.overlays.numbers, 1),
        Action::Do(Command::ToggleParents) => setup.overlays.parents ^= true,
        Action::Do(Command::ToggleHeat) => setup.overlays.heat ^= true,
        Action::Do(command @ (Command::Faster | Command::Slower)) if setup.tab != Tab::Units => {
            let notch = super::explore::SPEEDS.partition_point(|&speed| speed < setup.speed);
            let notch = if *command == Command::Faster { notch + 1 } else { notch.saturating_sub(1) };
            setup.speed = super::explore::SPEEDS.get(notch).copied().unwrap_or(f64::INFINITY);
        }
        _ => {}
    }
}
