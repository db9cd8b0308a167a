//! The Units tab.

use gridwalk::{
    Pos,
    app::{Action, Command, DEMOS, Document, Sandbox},
    crowd::{Activity, Crowd, cell_at},
    plugin::NavMap,
    scene::{self, ReadOptions, Tab},
};

use crate::harness::Harness;

impl Harness {
    fn unit_cells(&self) -> Vec<Pos> {
        self.get::<NavMap>().crowd().units().iter().map(|unit| cell_at(unit.position())).collect()
    }
}

#[test]
fn units_are_placed_selected_ordered_walled_in_and_undone() {
    let mut harness = Harness::showing(&"..........\n".repeat(3));
    harness.send(Command::GoTo(Tab::Units));
    harness.click_on("Add units");
    [[0, 0], [0, 2]].into_iter().for_each(|cell| harness.click(cell));
    harness.click_on("Select");
    harness.click([0, 0]);
    harness.right_click([9, 0]);
    harness.click_on("Line");
    harness.drag([6, 0], [6, 2]);
    harness.frames(150);
    assert!(harness.shows("Stopped short: the goal is unreachable"));
    assert_eq!(harness.unit_cells(), [Pos::new(5, 0), Pos::new(0, 2)]);

    harness.send(Command::Undo);
    harness.frames(150);
    assert_eq!(harness.unit_cells()[0], Pos::new(9, 0));
    assert_eq!(harness.get::<Document>().scene().crowd.units[0].order.waypoints().len(), 1);
    harness.send(Command::Undo);
    assert_eq!(harness.unit_cells(), [Pos::new(0, 0), Pos::new(0, 2)]);
    harness.send(Command::CopyAsRust);
    assert!(harness.clipboard.contains("radius: 0.35,"));
}

#[test]
fn a_wide_brush_paints_a_crowd_and_pause_stops_it() {
    let mut harness = Harness::showing(&(".".repeat(70) + "\n").repeat(30));
    [Command::GoTo(Tab::Units).into(), Command::PlayPause.into(), Action::BrushWidth(15)]
        .into_iter()
        .for_each(|action| harness.send(action));
    harness.click_on("Add units");
    [8, 24, 40, 56].into_iter().for_each(|x| harness.click([x, 15]));
    harness.send(Command::SelectAll);
    assert!(harness.get::<Sandbox>().selected.len() > 1_000);
    harness.right_click([69, 0]);
    harness.send(Command::Step);
    assert_eq!(harness.get::<NavMap>().crowd().seconds(), gridwalk::crowd::TICK);
}

#[test]
fn every_demo_ends_with_all_its_units_arrived() {
    for (title, text) in DEMOS {
        let scene = scene::read(text.as_bytes(), &ReadOptions::default()).unwrap().scene;
        let mut crowd = Crowd::new((*scene.level.grid).clone());
        crowd.load(&scene.crowd);
        while !crowd.is_at_rest() && crowd.seconds() < 200.0 {
            crowd.tick();
        }
        assert!(crowd.is_at_rest() && crowd.units().iter().all(|unit| unit.activity() == Activity::Arrived), "{title}");
    }
}

#[test]
fn a_quick_drag_adds_units_all_along_it() {
    let mut harness = Harness::showing(&(".".repeat(20) + "\n").repeat(3));
    harness.send(Command::GoTo(Tab::Units));
    harness.click_on("Add units");
    harness.drag([0, 1], [19, 1]);
    assert!(harness.unit_cells().len() >= 18);
}
