//! Everything that the user can ask for.

use std::{
    path::PathBuf,
    sync::{Mutex, PoisonError},
};

use bevy::prelude::*;

use super::{Command, Dialog, Frame, Preferences, Purpose, Source, jobs, units::UnitsAction};
use crate::{
    grid::{Cell, Direction, Marker, Pos, Size},
    scene::{Area, ReadOptions, Setup},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Actions>().init_resource::<jobs::Jobs>();
    app.add_systems(Update, (jobs::finish, apply).chain().in_set(Frame::Apply));
}

/// A request from the user.
#[derive(Event, Clone)]
pub enum Action {
    /// Anything that has a button and a key.
    Do(Command),
    /// Paints cells. It joins the undo step that is being gathered, as `Place` does.
    Paint(Area, Cell),
    Place(Marker, Pos),
    /// Ends an undo step.
    Commit,
    /// Takes back the undo step that is being gathered, unless the scene is still at this edition.
    Retract(u64),
    Resize(Size),
    /// Changes the settings, overlays or notes.
    Configure(Box<Setup>),
    Prefer(Box<Preferences>),
    Seek(usize),
    RunUntil(Pos),
    Guess(Pos),
    /// Chooses what the drawing tools paint.
    Ink(Cell),
    BrushWidth(u8),
    /// Moves the map by so many points.
    Pan(Vec2),
    /// Scales the map by a factor, keeping the cell under a point in place.
    Zoom(f32, Vec2),
    Open(Source, ReadOptions),
    /// The path that a file dialog was opened for.
    UsePath(Purpose, PathBuf),
    /// Writes a format that cannot hold the whole scene.
    SaveLossy(PathBuf),
    Recover(String),
    Discard(String),
    Steer(Direction),
    PlayLevel(u32),
    Units(UnitsAction),
    Show(Option<Dialog>),
    /// Tells the user something, briefly.
    Say(String),
    /// Tells the user what went wrong, until they close it.
    Complain(String),
}

impl From<Command> for Action {
    fn from(command: Command) -> Self {
        Self::Do(command)
    }
}

/// The actions that wait to be applied, in order. Sending needs only shared access, so panels can.
#[derive(Resource, Default)]
pub struct Actions(Mutex<Vec<Action>>);

impl Actions {
    pub fn send(&self, action: impl Into<Action>) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).push(action.into());
    }

    pub fn is_empty(&self) -> bool {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).is_empty()
    }
}

fn apply(world: &mut World) {
    let waiting = std::mem::take(&mut *world.resource_mut::<Actions>());
    for action in waiting.0.into_inner().unwrap_or_else(PoisonError::into_inner) {
        world.trigger(action);
        world.flush();
    }
}
