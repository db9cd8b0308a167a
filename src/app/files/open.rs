//! Opening. A file is read on another thread, and the scene changes only if that works.

use std::{path::PathBuf, sync::Arc};

use bevy::prelude::*;

use super::{Drafts, Purpose};
use crate::{
    app::{
        Action, Command, Dialog, Document, Jobs, Preferences,
        document::Origin,
        explore::Clock,
        interface::Screen,
        jobs::{Effect, JobKind, effect},
        platform,
    },
    cli::Opening,
    grid::{Cell, Grid, Level, Pos},
    picture::{Shape, Viewport, path_shapes},
    scene::{self, Format, Grade, Grader, ReadError, ReadOptions, Scene, Setup, Tab, link},
};

/// Something to open.
#[derive(Clone)]
pub enum Source {
    File(PathBuf),
    /// A file named on the command line, with the options that came with it.
    Launch(PathBuf, Box<Opening>),
    Bytes {
        name: String,
        bytes: Arc<[u8]>,
    },
}

impl Source {
    pub fn text(name: &str, text: &str) -> Self {
        Self::Bytes { name: name.into(), bytes: text.as_bytes().into() }
    }

    pub fn pasted(text: &str) -> Self {
        Self::text("Pasted map", text)
    }

    fn path(&self) -> Option<&PathBuf> {
        match self {
            Self::File(path) | Self::Launch(path, _) => Some(path),
            Self::Bytes { .. } => None,
        }
    }

    fn name(&self) -> String {
        match self {
            Self::File(path) | Self::Launch(path, _) => Origin::at(path.clone()).name,
            Self::Bytes { name, .. } => name.clone(),
        }
    }
}

/// A student's answer that was opened, shown for as long as its maze is unchanged.
#[derive(Resource, Default)]
pub struct Answer(Option<Marked>);

struct Marked {
    level: Level,
    grade: Grade,
    walk: Vec<Pos>,
    best: Vec<Pos>,
}

impl Answer {
    fn on(&self, level: &Level) -> Option<&Marked> {
        self.0.as_ref().filter(|marked| {
            marked.level.grid.revision() == level.grid.revision() && marked.level.ends() == level.ends()
        })
    }

    pub fn grade(&self, level: &Level) -> Option<&Grade> {
        self.on(level).map(|marked| &marked.grade)
    }
}

pub fn answer_shapes(screen: &Screen, view: &Viewport, shapes: &mut Vec<Shape>) {
    let palette = screen.palette();
    let Some(marked) = screen.answer.on(screen.stage.document.level()).filter(|_| screen.stage.tab() == Tab::Explore)
    else {
        return;
    };
    // Side by side, so that neither hides the other where they agree.
    for (points, colors, shift) in
        [(&marked.best, [palette.path, palette.path_edge], -0.17), (&marked.walk, [palette.accent, palette.open], 0.17)]
    {
        path_shapes(points, 0.22, colors, &Viewport { origin: view.origin + shift * view.scale, ..*view }, shapes);
    }
    if let Grade::Broken(pos) = marked.grade {
        shapes.push(Shape::Disc {
            centre: view.middle_of(pos),
            radius: (view.scale * 0.36).max(7.0),
            color: palette.goal,
        });
        shapes.push(Shape::label(view.middle_of(pos), (view.scale * 0.6).max(12.0), "×", palette.goal.ink()));
    }
}

pub(super) fn on_action(
    action: On<Action>,
    document: Res<Document>,
    preferences: Res<Preferences>,
    mut jobs: ResMut<Jobs>,
    mut commands: Commands,
) {
    let (source, options) = match &*action {
        Action::Open(source, options) => (source.clone(), options.clone()),
        Action::UsePath(Purpose::Open, path) => (Source::File(path.clone()), default()),
        Action::Do(Command::Open) if !jobs.has(JobKind::Asking) => {
            return platform::ask_for_path(
                Purpose::Open,
                String::new(),
                preferences.recent.first().map(PathBuf::as_path),
                &mut jobs,
            );
        }
        Action::Do(Command::New) => {
            let empty = Level::from(Grid::filled(crate::maze::Recipe::default().size, Cell::OPEN));
            let scene = Scene { setup: carried_over(document.setup()), ..empty.into() };
            return commands.queue(|world: &mut World| replace_scene(world, scene, Origin::named("Untitled")));
        }
        _ => return,
    };
    let current = document.scene();
    let current = Scene { setup: current.setup.clone(), ..current.level.clone().into() };
    jobs.start("Opening…", JobKind::Replacing, move |_| {
        let name = source.name();
        load(source, &options, current)
            .unwrap_or_else(|error| effect(Action::Complain(format!("{name} was not opened: {error:#}"))))
    });
}

/// A bare map is shown with the settings that are in use.
fn carried_over(setup: &Setup) -> Setup {
    let tab = if matches!(setup.tab, Tab::Play | Tab::Lessons) { Tab::Explore } else { setup.tab };
    Setup { tab, step: 0, lesson: None, challenge: None, ..setup.clone() }
}

/// Reads a source. The effect opens it, or asks what the file leaves open.
pub fn load(source: Source, options: &ReadOptions, current: Scene) -> anyhow::Result<Effect> {
    let bytes: Arc<[u8]> = match &source {
        Source::File(path) | Source::Launch(path, _) => scene::read_file(path)?.into(),
        Source::Bytes { bytes, .. } => bytes.clone(),
    };
    let mut origin = Origin::named(&source.name());
    let (mut answer, mut warnings) = (None, Vec::new());
    let mut scene = if let Some(text) = str::from_utf8(&bytes).ok().filter(|text| link::is_link(text)) {
        origin = Origin::named("Shared scene");
        link::read(text)?
    } else {
        match scene::read_at(&bytes, source.path().map(PathBuf::as_path), options) {
            Ok(loaded) if loaded.has_setup => loaded.scene,
            Ok(loaded) => {
                warnings = loaded.warnings;
                Scene { setup: carried_over(&current.setup), ..loaded.scene }
            }
            Err(ReadError::AmbiguousMatrix) => return Ok(effect(Action::Show(Some(Dialog::Matrix(source))))),
            Err(ReadError::UnmarkedWalls { layers }) => {
                let layers = layers.into_iter().map(|name| (name, false)).collect();
                return Ok(effect(Action::Show(Some(Dialog::Layers(source, layers)))));
            }
            Err(error) => {
                let marked = answer.insert(mark(&bytes, &current).ok_or(error)?);
                Scene {
                    setup: Setup { tab: Tab::Explore, ..carried_over(&current.setup) },
                    ..marked.level.clone().into()
                }
            }
        }
    };
    scene.setup.step = scene.setup.step.min(Clock::END);
    if let Source::Launch(_, opening) = &source {
        opening.apply(&mut scene)?;
    }
    let path = source.path().map(|path| std::path::absolute(path).unwrap_or_else(|_| path.clone()));
    // Saving over any other format would drop its titles, tiles or pixels.
    origin.path = path.clone().filter(|path| Format::of(path) == Some(Format::Gridwalk));
    Ok(Box::new(move |world| {
        replace_scene(world, scene, origin);
        world.insert_resource(Answer(answer));
        for warning in warnings {
            world.trigger(Action::Complain(format!("Opened, but {warning}.")));
        }
        if let Some(path) = path {
            world.trigger(Action::Prefer(world.resource::<Preferences>().with_recent(path).into()));
        }
    }))
}

/// Grades an answer against the open maze if it is drawn on that, or else against the one under it.
fn mark(bytes: &[u8], current: &Scene) -> Option<Marked> {
    let own = Grader::for_answer(bytes)?;
    let is_same_size = own.level().grid.size() == current.level.grid.size();
    let open = is_same_size.then(|| Grader::new(current.level.clone(), own.movement()).ok()).flatten();
    let grader = open.filter(|grader| !matches!(grader.mark(bytes).grade, Grade::MapAltered(_))).unwrap_or(own);
    let marking = grader.mark(bytes);
    let best = grader.best().map(|best| best.points().to_vec()).unwrap_or_default();
    Some(Marked { level: grader.level().clone(), grade: marking.grade, walk: marking.walk, best })
}

/// Unsaved work is set aside first, so opening never has to ask.
pub(super) fn replace_scene(world: &mut World, scene: Scene, origin: Origin) {
    Drafts::set_aside(world);
    world.resource_mut::<Document>().open(scene, origin);
}
