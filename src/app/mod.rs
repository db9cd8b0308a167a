//! The window. Each feature is a Bevy plugin, with its egui panel beside its systems.
//!
//! Input and panels only send [`Action`]s. Each feature observes them and changes its own state.

mod action;
mod command;
mod document;
mod explore;
mod feed;
mod files;
mod icons;
mod input;
mod interface;
mod jobs;
mod lessons;
mod map;
mod platform;
mod play;
mod preferences;
mod race;
mod tools;
mod units;
mod window;

pub use action::{Action, Actions};
use bevy::prelude::*;
pub use command::Command;
pub use document::Document;
pub use explore::ActiveSearch;
pub use files::{Drafts, Purpose, Source};
pub use input::Gui;
pub use interface::{Dialog, Interface, draw};
pub use jobs::Jobs;
pub use lessons::{LESSONS, Quiz};
pub use map::{GridCell, MapView};
pub use platform::Store;
pub use play::Arcade;
pub use preferences::Preferences;
pub use tools::Tool;
pub use units::{DEMOS, Sandbox};
pub use window::{run, windowed};

use crate::plugin::{NavigationPlugin, NavigationSystems};

/// One frame, in order. The panels are drawn after it.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Frame {
    /// Mouse, touch and keys become actions.
    Input,
    /// Actions and finished jobs change the scene and the settings.
    Apply,
    /// Searches, carvings, games and crowds move on.
    Step,
    /// Cell entities and map textures follow.
    Recolor,
}

/// Everything but the window itself, so it also runs under `MinimalPlugins`, with no GPU.
/// It needs a [`Store`] resource.
pub fn plugin(app: &mut App) {
    app.configure_sets(Update, (Frame::Input, Frame::Apply, Frame::Step, NavigationSystems, Frame::Recolor).chain())
        .init_resource::<Pace>()
        .add_systems(First, Pace::begin_frame)
        .add_plugins((
            action::plugin,
            preferences::plugin,
            document::plugin,
            files::plugin,
            input::plugin,
            tools::plugin,
        ))
        .add_plugins((
            explore::plugin,
            lessons::plugin,
            play::plugin,
            units::plugin,
            map::plugin,
            interface::plugin,
            NavigationPlugin,
        ))
        .add_systems(
            Update,
            (explore::carve, explore::run_searches, play::advance, units::follow_document, files::keep_draft)
                .chain()
                .in_set(Frame::Step),
        );
}

/// How soon the next frame is needed. An idle window sleeps until there is input.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Wakefulness {
    #[default]
    Asleep,
    /// Something will be due shortly.
    Dozing,
    /// Something is moving.
    Awake,
}

#[derive(Resource, Default)]
struct Pace {
    wanted: Wakefulness,
    /// Whether the window slept before this frame.
    slept: bool,
    frame_began: Option<web_time::Instant>,
}

impl Pace {
    fn begin_frame(mut pace: ResMut<Self>) {
        (pace.wanted, pace.frame_began) = (Wakefulness::Asleep, Some(web_time::Instant::now()));
    }

    /// How long this frame has taken so far. Budgets count from its start, so that they do not add up.
    fn spent(&self) -> std::time::Duration {
        self.frame_began.map_or(default(), |began| began.elapsed())
    }

    fn at_least(&mut self, wakefulness: Wakefulness) {
        self.wanted = self.wanted.max(wakefulness);
    }

    fn stay_awake_if(&mut self, is_moving: bool) {
        self.at_least(if is_moving { Wakefulness::Awake } else { Wakefulness::Asleep });
    }

    /// The seconds to move things on by. Time spent asleep does not count.
    fn seconds(&self, time: &Time) -> f32 {
        if self.slept { time.delta_secs().min(0.017) } else { time.delta_secs() }
    }
}
