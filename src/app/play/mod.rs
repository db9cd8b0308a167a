//! The Play tab: walk a maze yourself, against the clock and a rival.

pub(super) mod figures;
mod game;
mod levels;
pub(super) mod panel;
mod rival;
mod walker;

use bevy::prelude::*;
use game::Game;
pub use rival::Difficulty;

use super::{Action, Actions, Command, Document, Pace, Preferences, input::Pointer};
use crate::scene::{Challenge, Scene, Setup, Tab};

/// The largest map that can be played: its best route is worked out within a frame.
const LARGEST: usize = 512 * 512;

pub(super) fn plugin(app: &mut App) {
    let preferences = app.world().resource::<Preferences>();
    let arcade = Arcade {
        game: levels::game(preferences.level, preferences.rival),
        number: Some(preferences.level),
        to_beat: None,
        old_record: None,
        round: 0,
        opening: 0,
    };
    app.insert_resource(arcade).add_observer(on_action);
}

#[derive(Resource)]
pub struct Arcade {
    pub game: Game,
    /// The level's number, unless the maze is the user's own.
    pub number: Option<u32>,
    /// The time that came with a link.
    pub to_beat: Option<f32>,
    /// The record as it was before this game.
    old_record: Option<f32>,
    /// Counts the games.
    pub(super) round: u64,
    opening: u64,
}

impl Arcade {
    fn begin(&mut self, game: Game, number: Option<u32>, to_beat: Option<f32>) {
        (self.game, self.number, self.to_beat, self.round) = (game, number, to_beat, self.round + 1);
    }

    fn play_document(&mut self, document: &Document, rival: Difficulty) -> Result<(), &'static str> {
        let challenge = document.setup().challenge;
        if document.level().grid.size().area() > LARGEST {
            return Err("This map is too large to play: the limit is 512×512 cells.");
        }
        let game = Game::new(document.level().clone(), challenge.is_some_and(|challenge| challenge.fog), rival);
        let to_beat = challenge.map(|challenge| challenge.seconds).filter(|&seconds| seconds > 0.0);
        self.begin(game.ok_or("To be played, a map needs a start, a goal and a way between them.")?, None, to_beat);
        Ok(())
    }

    /// The maze being played, with the user's best time on it, for someone else to try.
    pub(super) fn challenge(&self, preferences: &Preferences) -> Scene {
        let seconds = preferences.records.get(&self.game.fingerprint).copied().or(self.to_beat).unwrap_or(0.0);
        let setup =
            Setup { tab: Tab::Play, challenge: Some(Challenge { seconds, fog: self.game.has_fog() }), ..default() };
        Scene { setup, ..self.game.level.clone().into() }
    }
}

fn on_action(
    action: On<Action>,
    mut commands: Commands,
    mut arcade: ResMut<Arcade>,
    document: Res<Document>,
    preferences: Res<Preferences>,
) {
    let rival = preferences.rival;
    match *action {
        Action::Steer(direction) => arcade.game.steer(direction),
        Action::Do(Command::Hint) => arcade.game.ask_for_hint(),
        Action::PlayLevel(number) => arcade.begin(levels::game(number, rival), Some(number), None),
        Action::Do(Command::NextLevel)
            if arcade.game.is_won() || arcade.number.is_none_or(|number| number < preferences.level) =>
        {
            commands
                .trigger(Action::PlayLevel(arcade.number.map_or(preferences.level, |number| number.saturating_add(1))));
        }
        Action::Do(Command::Retry) => {
            let (again, number, to_beat) =
                (Game::new(arcade.game.level.clone(), arcade.game.has_fog(), rival), arcade.number, arcade.to_beat);
            if let Some(game) = again {
                arcade.begin(game, number, to_beat);
            }
        }
        Action::Do(Command::PlayMyMap) => {
            arcade
                .play_document(&document, rival)
                .unwrap_or_else(|problem| commands.trigger(Action::Say(problem.into())));
        }
        _ => {}
    }
}

pub(super) fn advance(
    mut arcade: ResMut<Arcade>,
    mut pace: ResMut<Pace>,
    document: Res<Document>,
    preferences: Res<Preferences>,
    pointer: Res<Pointer>,
    actions: Res<Actions>,
    time: Res<Time>,
) {
    let is_newly_opened = std::mem::replace(&mut arcade.opening, document.opening()) != document.opening();
    if document.setup().tab != Tab::Play {
        return;
    } else if is_newly_opened && document.setup().challenge.is_some() {
        arcade
            .play_document(&document, preferences.rival)
            .unwrap_or_else(|problem| actions.send(Action::Complain(problem.into())));
    }
    let was_won = arcade.game.is_won();
    arcade.game.advance(pace.seconds(&time), pointer.held.last().copied());
    pace.stay_awake_if(arcade.game.is_running());
    if arcade.game.is_won() && !was_won {
        let mut preferences = preferences.clone();
        arcade.old_record = preferences.records.get(&arcade.game.fingerprint).copied();
        let best = arcade.game.seconds.min(arcade.old_record.unwrap_or(f32::INFINITY));
        preferences.records.insert(arcade.game.fingerprint.clone(), best);
        preferences.level = preferences.level.max(arcade.number.map_or(0, |number| number.saturating_add(1)));
        actions.send(Action::Prefer(preferences.into()));
    }
}
