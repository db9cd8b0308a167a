//! Watching a search, or a generator, step by step.

mod active_search;
mod carver;
pub(super) mod controls;
pub(super) mod frontier;
pub(super) mod inspector;
pub(super) mod transport;

pub use active_search::ActiveSearch;
pub(super) use active_search::{Lane, run_searches};
use bevy::prelude::*;
pub(super) use carver::{Carver, carve};

use super::{Action, Command, Document, command::Scope};

/// The notches of the speed slider, in steps a second.
pub(super) const SPEEDS: [f64; 18] =
    [1.0, 2.0, 5.0, 10.0, 20.0, 50.0, 100.0, 200.0, 500.0, 1e3, 2e3, 5e3, 1e4, 2e4, 5e4, 1e5, 1e6, f64::INFINITY];

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<ActiveSearch>().init_resource::<Carver>().add_observer(on_action);
}

/// The step that a search or a carving should be showing.
#[derive(Default)]
pub struct Clock {
    /// [`Clock::END`] once it is finished, so that it stays finished through edits.
    pub step: usize,
    pub is_playing: bool,
    /// The part of a step that is due.
    fraction: f64,
}

impl Clock {
    /// Beyond the last step of anything, and small enough for any platform to save.
    pub const END: usize = 1_000_000_000;

    fn run(&mut self, seconds: f32, speed: f64) {
        if self.is_playing {
            let due = self.fraction + (f64::from(seconds.max(1e-9)) * speed).min(Self::END as f64);
            (self.step, self.fraction) = ((self.step + due as usize).min(Self::END), due.fract());
        }
    }

    fn pause_at(&mut self, step: usize) {
        *self = Self { step: step.min(Self::END), ..default() };
    }

    fn obey(&mut self, action: &Action, shown: usize, is_over: bool) {
        match *action {
            Action::Do(Command::PlayPause) if is_over => *self = Self { is_playing: true, ..default() },
            // Pausing also stops a long run to the end.
            Action::Do(Command::PlayPause) if self.is_playing || self.step == Self::END => self.pause_at(shown),
            Action::Do(Command::PlayPause) => self.is_playing = true,
            Action::Do(Command::Cancel) if !is_over && self.step > shown => self.pause_at(shown),
            Action::Do(Command::Step) => self.pause_at(self.step + 1),
            Action::Do(Command::StepBack) => {
                self.pause_at(if self.step == Self::END { shown } else { self.step }.saturating_sub(1))
            }
            Action::Do(Command::Finish) => self.pause_at(Self::END),
            Action::Do(Command::Reset | Command::ClearAll) => self.pause_at(0),
            Action::Seek(step) => self.pause_at(step),
            _ => {}
        }
    }
}

fn on_action(
    action: On<Action>,
    mut search: ResMut<ActiveSearch>,
    mut carver: ResMut<Carver>,
    document: Res<Document>,
) {
    if !Scope::Searching.includes(document.setup().tab) {
        return;
    } else if let Some(shown) = carver.carving.as_ref().map(|carving| carving.step()) {
        return carver.clock.obey(&action, shown, false);
    }
    let (shown, is_over) = (search.shown_step(), search.is_over());
    search.clock.obey(&action, shown, is_over);
    match *action {
        Action::RunUntil(pos) => search.run_until(pos),
        Action::Do(Command::PlayPause | Command::Cancel | Command::Reset | Command::Finish) | Action::Seek(_) => {
            search.target = None
        }
        _ => {}
    }
}
