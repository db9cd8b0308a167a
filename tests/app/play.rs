//! Walking a maze.

use bevy::prelude::*;
use bevy_egui::egui::Key;
use gridwalk::{
    Direction, DistanceField, Movement, Pos,
    app::{Action, Arcade, Command, Preferences, Source},
    scene::Tab,
};

use crate::harness::Harness;

/// Plays as a person would: at each stop, it thinks for a third of a second and presses one key.
fn play_well(harness: &mut Harness) {
    let game = &harness.get::<Arcade>().game;
    let field = DistanceField::toward(&game.level.grid, &[game.goal], Movement::FOUR).unwrap();
    while let Some(next) = field.next(harness.get::<Arcade>().game.player.cell) {
        let direction = Direction::between(harness.get::<Arcade>().game.player.cell, next).unwrap();
        harness.press([Key::W, Key::ArrowDown, Key::A, Key::ArrowRight][direction as usize]);
        while harness.get::<Arcade>().game.player.is_moving() {
            harness.app.update();
        }
        (0..14).for_each(|_| harness.app.update());
    }
    harness.settle();
}

#[test]
fn one_key_runs_round_corners_to_the_next_junction() {
    let mut harness = Harness::showing("S..#.\n##.#.\n##...\n####G");
    [Command::GoTo(Tab::Play), Command::PlayMyMap].into_iter().for_each(|command| harness.send(command));
    harness.press(Key::D);
    harness.frames(60);
    let player = &harness.get::<Arcade>().game.player;
    assert_eq!((player.cell, player.steps), (Pos::new(4, 2), 6));
    harness.click_on("Hint");
    assert_eq!(harness.get::<Arcade>().game.hint(), [Pos::new(4, 2), Pos::new(4, 3)]);
}

#[test]
fn a_careful_player_beats_the_hard_rival_and_the_link_carries_the_time() {
    let mut harness = Harness::new();
    harness.send(Command::GoTo(Tab::Play));
    harness.click_on("Hard");
    for level in 1..=4 {
        play_well(&mut harness);
        let game = &harness.get::<Arcade>().game;
        assert!(game.player.steps == game.best_steps && game.seconds > game.best_seconds);
        assert!(harness.shows("You beat the rival!") && harness.shows("new!"), "level {level}");
        if level < 4 {
            harness.click_on("Next level");
        }
    }
    let (seconds, maze) = (harness.get::<Arcade>().game.seconds, harness.get::<Arcade>().game.level.clone());
    harness.send(Action::Prefer(
        Preferences { address: "https://example.org/".into(), ..harness.get::<Preferences>().clone() }.into(),
    ));
    harness.send(Command::CopyLink);

    let mut friend = Harness::new();
    friend.send(Action::Open(Source::pasted(&harness.clipboard), default()));
    let arcade = friend.get::<Arcade>();
    assert!(arcade.game.level == maze && arcade.game.has_fog() && arcade.game.trail.len() == 1);
    assert_eq!((arcade.to_beat, harness.get::<Preferences>().level), (Some(seconds), 5));
}

#[test]
fn levels_grow_and_change() {
    let mut harness = Harness::new();
    let levels: Vec<_> = (1..=21)
        .map(|number| {
            harness.send(Action::PlayLevel(number));
            let game = &harness.get::<Arcade>().game;
            (game.level.grid.size().area(), game.has_fog(), game.level.grid.is_weighted())
        })
        .collect();
    assert!(levels[0].0 < levels[10].0 && levels[10].0 < levels[20].0);
    assert!(levels.iter().any(|level| level.1) && levels.iter().any(|level| level.2));
}
