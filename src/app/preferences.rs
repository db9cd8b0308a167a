//! What is remembered from one run to the next, apart from scenes.

use std::{collections::BTreeMap, path::PathBuf};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::{Action, Command, Store, play::Difficulty};
use crate::picture::Theme;

const KEY: &str = "preferences.toml";

pub(super) fn plugin(app: &mut App) {
    let preferences = Preferences::load(app.world().resource::<Store>());
    app.insert_resource(preferences).add_observer(on_action);
}

#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub theme: Theme,
    pub interface_zoom: f32,
    /// Where the user's copy of the browser build is, for links.
    pub address: String,
    /// The latest first.
    pub recent: Vec<PathBuf>,
    pub rival: Difficulty,
    /// The highest level of Play that is open.
    pub level: u32,
    /// The best time in seconds, by a fingerprint of the maze.
    pub records: BTreeMap<String, f32>,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            theme: default(),
            interface_zoom: 1.0,
            address: default(),
            recent: default(),
            rival: default(),
            level: 1,
            records: default(),
        }
    }
}

impl Preferences {
    fn load(store: &Store) -> Self {
        let stored: Self = store.read(KEY).and_then(|text| toml::from_str(&text).ok()).unwrap_or_default();
        stored.zoomed_by(0.0)
    }

    fn zoomed_by(self, change: f32) -> Self {
        let zoom = if self.interface_zoom.is_finite() { self.interface_zoom + change } else { 1.0 };
        Self { interface_zoom: (zoom.clamp(0.7, 2.5) * 10.0).round() / 10.0, ..self }
    }

    pub(super) fn with_recent(&self, path: PathBuf) -> Self {
        let others = self.recent.iter().filter(|&other| *other != path).take(7).cloned().collect();
        // A path that is not Unicode cannot be written as TOML.
        Self { recent: [Vec::from_iter(path.to_str().map(PathBuf::from)), others].concat(), ..self.clone() }
    }

    /// Keeps the progress that another window has stored meanwhile.
    fn with_progress_of(mut self, stored: Self) -> Self {
        for (maze, seconds) in stored.records {
            self.records.entry(maze).and_modify(|own| *own = own.min(seconds)).or_insert(seconds);
        }
        Self { level: self.level.max(stored.level), ..self }
    }
}

/// The value after this one among its type's, going round.
pub(super) fn next<T: VariantArray + PartialEq + Copy>(value: T, steps: isize) -> T {
    let place = T::VARIANTS.iter().position(|&other| other == value).unwrap_or(0);
    T::VARIANTS[(place as isize + steps).rem_euclid(T::VARIANTS.len() as isize) as usize]
}

fn on_action(action: On<Action>, mut commands: Commands, mut preferences: ResMut<Preferences>, store: Res<Store>) {
    let old = || preferences.clone();
    let new = match &*action {
        Action::Prefer(new) => (**new).clone(),
        Action::Do(Command::NextTheme) => Preferences { theme: next(preferences.theme, 1), ..old() },
        Action::Do(Command::LargerInterface) => old().zoomed_by(0.1),
        Action::Do(Command::SmallerInterface) => old().zoomed_by(-0.1),
        _ => return,
    };
    *preferences = new.with_progress_of(Preferences::load(&store));
    if let Err(error) = store.write(KEY, &toml::to_string(&*preferences).unwrap_or_default()) {
        commands.trigger(Action::Say(format!("Your preferences could not be stored: {error}")));
    }
}
