//! Long random sequences of everything. Nothing panics, and the search on screen is always right.

use bevy::prelude::*;
use bevy_egui::egui::{self, Event, Modifiers, PointerButton};
use gridwalk::{
    Cell, Size,
    app::{Action, Actions, ActiveSearch, Command, DEMOS, Document, LESSONS, Source},
    maze::Maze,
    scene::{self, Format},
    search::Side,
    teach::Replay,
};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

use crate::harness::Harness;

fn random_action(random: &mut Xoshiro256PlusPlus, harness: &Harness) -> Action {
    // The rest open the system's dialogs.
    let is_self_contained = |command: &Command| {
        !matches!(command, Command::Open | Command::Save | Command::SaveAs | Command::Export(_) | Command::Worksheet)
    };
    let size = Size::new(random.random_range(1..40), random.random_range(1..30)).unwrap();
    let scenes = [&LESSONS[..], &DEMOS[..]].concat();
    match random.random_range(0..24) {
        0 => Action::Resize(size),
        1 => Action::Open(Source::pasted(scenes.choose(random).unwrap().1), default()),
        2 => Action::Seek(random.random_range(0..400)),
        3 => Action::Ink(
            *[Cell::WALL, Cell::MUD, Cell::ground_capped(0), Cell::ground_capped(9_999)].choose(random).unwrap(),
        ),
        4 => {
            let mut setup = harness.get::<Document>().setup().clone();
            (setup.generator.maze, setup.generator.size) = (*Maze::ALL.choose(random).unwrap(), size);
            Action::Configure(setup.into())
        }
        5 => Command::Undo.into(),
        6 | 7 => Action::Show(None),
        _ => (*Command::all().filter(is_self_contained).collect::<Vec<_>>().choose(random).unwrap()).into(),
    }
}

fn random_event(random: &mut Xoshiro256PlusPlus, window: egui::Vec2) -> Event {
    // Below the menus, which could open the system's dialogs.
    let pos = egui::pos2(random.random_range(-20.0..window.x + 20.0), random.random_range(45.0..window.y + 60.0));
    let button = *[PointerButton::Primary, PointerButton::Primary, PointerButton::Secondary, PointerButton::Middle]
        .choose(random)
        .unwrap();
    let modifiers = if random.random_ratio(1, 5) { Modifiers::SHIFT } else { Modifiers::NONE };
    match random.random_range(0..9) {
        0 => Event::Zoom(random.random_range(0.2..4.0)),
        1..4 => Event::PointerMoved(pos),
        _ => Event::PointerButton { pos, button, pressed: random.random_ratio(2, 5), modifiers },
    }
}

fn assert_search_is_fresh(harness: &Harness) {
    let (search, document) = (harness.get::<ActiveSearch>(), harness.get::<Document>());
    let (grid, setup) = (&document.level().grid, document.setup());
    for (place, lane) in search.lanes.iter().enumerate().filter(|_| search.is_current) {
        let question = *lane.replay.question();
        assert_eq!(Some((question.start, question.goal)), document.level().ends());
        assert_eq!(question.settings, if search.lanes.len() > 1 { setup.racers[place] } else { setup.search });
        let mut fresh = Replay::new(grid, question).unwrap();
        fresh.seek(grid, search.clock.step);
        assert!(fresh.trace() == lane.replay.trace() && fresh.path() == lane.replay.path());
        assert!(fresh.search().unwrap().frontier(Side::Start).take(9).eq(lane.frontier[0].iter().take(9).copied()));
    }
}

#[test]
fn random_sequences_of_actions() {
    let seeds = std::env::var("GRIDWALK_SHAKES").map_or(4, |count| count.parse().unwrap());
    for seed in 0..seeds {
        let (mut harness, random) = (Harness::new(), &mut Xoshiro256PlusPlus::seed_from_u64(seed));
        for round in 0..1_200 {
            (0..random.random_range(0..3)).for_each(|_| harness.get::<Actions>().send(random_action(random, &harness)));
            if random.random_ratio(1, 40) {
                harness.window =
                    *[[1280.0, 720.0], [1280.0, 720.0], [1024.0, 640.0], [390.0, 800.0], [3.0, 2.0], [0.0, 0.0]]
                        .map(egui::Vec2::from)
                        .choose(random)
                        .unwrap();
            }
            let events: Vec<Event> =
                (0..random.random_range(0..3)).map(|_| random_event(random, harness.window)).collect();
            harness.frame_with(events);
            assert_search_is_fresh(&harness);
            if round % 20 == 0 {
                let scene = harness.get::<Document>().scene();
                assert_eq!(
                    &scene::read(Format::Gridwalk.write(scene).as_bytes(), &default()).unwrap().scene,
                    scene,
                    "seed {seed}"
                );
            }
        }
    }
}
