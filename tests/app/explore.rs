//! Drawing a map and watching a search on it.

use bevy::prelude::*;
use bevy_egui::egui::{self, Event, Key, PointerButton, TouchPhase};
use gridwalk::{
    Algorithm, Cell, Pos,
    app::{Action, Actions, ActiveSearch, Command, GridCell, MapView, Tool},
    maze::{Maze, Recipe},
    picture::Theme,
    scene::Tab,
    teach::Mark,
};

use crate::harness::Harness;

#[test]
fn space_shows_a_search_at_fifty_steps_a_second_on_cell_entities() {
    let mut harness = Harness::new();
    harness.press(Key::Space);
    let before = harness.get::<ActiveSearch>().shown_step();
    harness.frames(50);
    assert!((49..=51).contains(&(harness.get::<ActiveSearch>().shown_step() - before)));
    harness.press(Key::End);
    assert!(harness.shows("A*: Cost 42, Path length 42, Visited: 98") && harness.shows("Cheapest possible."));

    harness.frames(20);
    let world = harness.app.world_mut();
    let cells: Vec<_> =
        world.query::<(&GridCell, &Sprite)>().iter(world).map(|(cell, sprite)| (cell.mark, sprite.color)).collect();
    let [red, green, blue] = Theme::Light.palette().visited[0].0;
    let visited = cells
        .iter()
        .filter(|&&(mark, color)| matches!(mark, Mark::Visited(_)) && color == Color::srgb_u8(red, green, blue));
    assert_eq!((cells.len(), visited.count()), (625, 98));
}

#[test]
fn a_click_toggles_and_a_drag_goes_on_as_it_began() {
    let mut harness = Harness::showing(".#....\n......");
    harness.drag([0, 0], [5, 0]);
    assert_eq!(harness.map(), "######\n......\n");
    harness.drag([2, 0], [4, 0]);
    harness.click([5, 1]);
    assert_eq!(harness.map(), "##...#\n.....#\n");
    harness.frame_with([Event::PointerMoved(harness.point_of([0, 1]))]);
    harness.press(Key::W);
    assert_eq!(harness.level().grid.get(Pos::new(0, 1)), Cell::MUD);
    (0..3).for_each(|_| harness.send(Command::Undo));
    assert_eq!(harness.map(), "######\n......\n");
}

#[test]
fn right_clicks_place_the_start_then_the_goal_then_move_the_nearer() {
    let mut harness = Harness::showing("......");
    assert!(harness.shows("No start: right-click"));
    harness.right_click([0, 0]);
    assert!(harness.shows("No goal: right-click"));
    [[5, 0], [4, 0], [1, 0]].into_iter().for_each(|cell| harness.right_click(cell));
    assert_eq!(harness.map(), ".S..G.\n");
}

#[test]
fn the_search_follows_edits_and_reset_keeps_the_map() {
    let mut harness = Harness::showing("S...G\n.....");
    harness.configure(|setup| setup.search = Algorithm::Bfs.into());
    harness.send(Command::Finish);
    harness.drag([4, 0], [2, 0]);
    assert_eq!(harness.status(), "BFS: Path length 2, Visited: 5");
    harness.drag([1, 0], [1, 1]);
    assert_eq!(harness.status(), "BFS: No path found. Visited: 2");
    harness.send(Command::Reset);
    assert_eq!((harness.get::<ActiveSearch>().shown_step(), harness.map().as_str()), (0, "S#G..\n.#...\n"));
    harness.click_on("Clear All");
    assert_eq!(harness.map(), ".....\n.....\n");
}

#[test]
fn input_over_a_panel_or_a_menu_never_reaches_the_map() {
    let mut harness = Harness::new();
    (0..6).for_each(|_| harness.send(Command::ZoomIn));
    let (before, middle) = (harness.map(), egui::pos2(640.0, 360.0));
    harness.drag_through(PointerButton::Primary, &[egui::pos2(120.0, 620.0), middle]);
    harness.drag_through(PointerButton::Secondary, &[egui::pos2(1200.0, 600.0)]);
    harness.click_on("View");
    harness.drag_through(PointerButton::Primary, &[middle]);
    assert_eq!(harness.map(), before);
}

#[test]
fn each_tool_paints_its_shape() {
    let mut harness = Harness::showing(&".......\n".repeat(4));
    harness.click_on("Rectangle");
    harness.drag([1, 1], [3, 2]);
    harness.click_on("Line");
    harness.drag([5, 0], [5, 3]);
    harness.send(Action::Ink(Cell::MUD));
    harness.click_on("Fill");
    harness.click([6, 0]);
    harness.click_on("Eraser");
    harness.click([2, 2]);
    assert_eq!(harness.map(), ".....#5\n.###.#5\n.#.#.#5\n.....#5\n");
}

#[test]
fn the_timeline_steps_back_and_runs_to_a_cell() {
    let mut harness = Harness::showing("S.....G");
    harness.send(Command::Use(Tool::RunUntil));
    harness.click([4, 0]);
    assert_eq!(harness.get::<ActiveSearch>().shown_step(), 5);
    harness.press(Key::PageUp);
    assert!(harness.shows("Took (3,0): lowest f = 6 (g 3 + h 3). Added one neighbour."));
}

#[test]
fn zooming_keeps_the_cell_under_the_pointer_and_a_pinch_draws_nothing() {
    let mut harness = Harness::new();
    let (point, before) = (harness.point_of([3, 3]), harness.map());
    harness.frame_with([Event::PointerMoved(point), Event::Zoom(2.0)]);
    assert!(harness.point_of([3, 3]).distance(point) < 2.5);

    let scale = |harness: &Harness| harness.get::<MapView>().viewports().next().unwrap().scale;
    let finger = |id, phase, pos| Event::Touch {
        device_id: egui::TouchDeviceId(0),
        id: egui::TouchId(id),
        phase,
        pos,
        force: None,
    };
    let press =
        Event::PointerButton { pos: point, button: PointerButton::Primary, pressed: true, modifiers: default() };
    let before_pinch = scale(&harness);
    harness.frame_with([finger(0, TouchPhase::Start, point), press]);
    harness.frame_with([finger(1, TouchPhase::Start, point + egui::vec2(50.0, 0.0))]);
    harness.frame_with([finger(1, TouchPhase::Move, point + egui::vec2(100.0, 0.0))]);
    assert_eq!((harness.map(), scale(&harness)), (before, 2.0 * before_pinch));
}

#[test]
fn a_carving_is_watched_with_the_same_controls_and_undone_as_one_edit() {
    let mut harness = Harness::new();
    let (before, recipe) = (harness.map(), Recipe { maze: Maze::Prim, ..default() });
    harness.configure(|setup| setup.generator = recipe);
    harness.send(Command::WatchGenerate);
    harness.send(Action::Seek(10));
    harness.send(Command::StepBack);
    assert!(harness.shows("Carving: 9 of 287 cells"));
    harness.send(Command::Finish);
    assert!(harness.shows("Ready") && *harness.level() == recipe.generate().unwrap());
    harness.send(Command::Undo);
    assert_eq!(harness.map(), before);
}

#[test]
fn long_work_can_be_cancelled() {
    let mut harness = Harness::new();
    let before = harness.map();
    harness.configure(|setup| {
        setup.generator = Recipe { maze: Maze::AldousBroder, size: "4096x4096".parse().unwrap(), ..default() }
    });
    harness.get::<Actions>().send(Command::Generate);
    harness.frames(2);
    harness.press(Key::Escape);
    assert_eq!(harness.map(), before);
}

#[test]
fn racers_share_one_clock_and_follow_one_edit() {
    let mut harness = Harness::showing("S...G\n.....");
    harness.send(Command::GoTo(Tab::Race));
    harness.click_on("Add a racer");
    harness.send(Action::Seek(3));
    let steps = |harness: &Harness| {
        harness
            .get::<ActiveSearch>()
            .lanes
            .iter()
            .map(|lane| (lane.replay.trace().steps(), lane.replay.path().map(|path| path.steps())))
            .collect::<Vec<_>>()
    };
    assert_eq!(steps(&harness), [(3, None); 3]);
    harness.send(Command::Finish);
    harness.click([2, 0]);
    assert!(steps(&harness).iter().all(|lane| lane.1 == Some(6)) && harness.shows("cheapest"));
}
