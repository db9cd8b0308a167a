//! Reading and writing text formats.

use gridwalk::{
    Algorithm, Cell, Grid, Level, Movement, Pos,
    crowd::{Order, Point},
    scene::{self, Format, Matrix, Numbers, ReadOptions, Scenario, Scene, Tab},
};
use proptest::prelude::*;

use crate::{
    level,
    reference::{cases, settings},
    seeded,
};

const SAMPLE_V1: &str = include_str!("../samples/version-1.gridwalk");

fn error(text: &str) -> String {
    scene::read(text.as_bytes(), &ReadOptions::default()).unwrap_err().to_string()
}

/// Overwrites, cuts and repeats parts of a file.
pub fn damaged(sample: Vec<u8>) -> impl Strategy<Value = Vec<u8>> {
    let byte = prop_oneof![any::<u8>(), prop::sample::select(&b"0159-.,;[]{}\"'<>/=# \t\r\n"[..])];
    prop::collection::vec((0..sample.len(), 0..4, byte), 1..5).prop_map(move |changes| {
        let mut bytes = sample.clone();
        for (place, kind, byte) in changes {
            let place = place.min(bytes.len());
            let end = bytes.len().min(place + 1);
            match kind {
                0 => _ = bytes.splice(place..end, [byte]),
                1 => _ = bytes.splice(place..place, vec![byte; 1 + usize::from(byte) % 12]),
                2 => _ = bytes.drain(place..bytes.len().min(place + usize::from(byte) % 9)),
                _ => bytes.truncate(place.max(bytes.len() / 2)),
            }
        }
        bytes
    })
}

/// A damaged file gives a message, or else a scene that can be saved and opened again.
pub fn assert_survives(bytes: &[u8]) {
    match scene::read(bytes, &ReadOptions::default()) {
        Ok(loaded) => {
            let again = scene::read(Format::Gridwalk.write(&loaded.scene).as_bytes(), &ReadOptions::default());
            assert_eq!(again.unwrap().scene.level, loaded.scene.level);
        }
        Err(error) => assert!(!error.to_string().is_empty()),
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn each_format_round_trips_or_names_its_losses(case in cases(), has_markers: bool, search in settings()) {
        let mut scene = Scene::from(Level::from(case.grid));
        if has_markers {
            (scene.level.start, scene.level.goal) = (Some(case.start), Some(case.goal));
        }
        scene.setup.search = search;
        for (format, _) in Format::EXTENSIONS {
            let has_free_ground = format == Format::Csv && scene.level.grid.cheapest() == 0 && format.losses(&scene.level).iter().all(|loss| !loss.contains("costs"));
            let options = ReadOptions { matrix: has_free_ground.then_some(Matrix::Costs), ..ReadOptions::default() };
            let read = scene::read(format.write(&scene).as_bytes(), &options).unwrap().scene;
            prop_assert_eq!(read.level == scene.level, format.losses(&scene.level).is_empty(), "{:?}", format);
            prop_assert!(format != Format::Gridwalk || read == scene);
        }
    }
}

proptest! {
    #![proptest_config(seeded(4_000))]

    #[test]
    fn no_text_reader_panics(bytes in prop::sample::select(vec![
        SAMPLE_V1.as_bytes(),
        include_bytes!("../cases/typed.txt"),
        include_bytes!("../cases/walls-spreadsheet.csv"),
        include_bytes!("../cases/walls-pasted.txt"),
        include_bytes!("../cases/walls-utf16.txt"),
        b"type octile\nheight 2\nwidth 3\nmap\n.@.\nT..\n",
        b"version 1\n0\ta b.map\t3\t2\t0\t0\t2\t1\t2.4\n",
        ]).prop_flat_map(|sample| damaged(sample.to_vec()))) {
        assert_survives(&bytes);
        prop_assert!(Scenario::read(&bytes).map_or(true, |scenario| !scenario.queries.is_empty()));
    }
}

#[test]
fn the_version_1_sample_opens_whole() {
    let scene = scene::read(SAMPLE_V1.as_bytes(), &ReadOptions::default()).unwrap().scene;
    assert_eq!(scene.level.ends(), Some((Pos::new(0, 0), Pos::new(3, 2))));
    assert_eq!([0, 1, 2].map(|x| scene.level.grid.get(Pos::new(x, 1)).cost()), [Some(0), None, Some(120)]);
    let setup = &scene.setup;
    assert_eq!(
        (setup.tab, setup.step, setup.speed, setup.overlays.numbers),
        (Tab::Race, 3, f64::INFINITY, Numbers::Costs)
    );
    assert_eq!(
        (setup.search.algorithm, setup.search.movement, setup.search.weight),
        (Algorithm::AStar, Movement::EIGHT, 1.5)
    );
    assert_eq!(setup.lesson.as_ref().unwrap().question, "Which way?");
    assert_eq!(scene.crowd.units[0].order, Order::Patrol(vec![Point::new(3.5, 0.5), Point::new(0.5, 0.5)]));
    assert_eq!(scene.crowd.units[1].order, Order::Follow { unit: 0, range: 2.0 });
    assert_eq!(Format::Gridwalk.write(&scene), SAMPLE_V1);
}

#[test]
fn a_scene_that_is_newer_or_mistyped_is_refused_by_name() {
    assert!(error("gridwalk = 2\n[novelty]\n").contains("version 2"));
    assert!(error(&SAMPLE_V1.replace("heuristic", "huristic")).contains("huristic"));
    assert!(error(&SAMPLE_V1.replace("goal = [3, 2]", "goal = [4, 2]")).contains("outside"));
}

#[test]
fn matrices_as_people_save_them() {
    let expected = Level::from(Grid::from_walls(&[[0, 0, 1], [1, 0, 0]]).unwrap());
    for text in [
        "0,0,1\r1,0,0\r",
        "\"0\",\"0\",\"1\"\n\"1\",\"0\",\"0\"",
        "sep=;\nA;B;C\n0; 0; 1;\n\n1; 0; 0;\n",
        ",,,\n,0,0,1\n,1,0,0\n",
        "Maze 1\n0,0,1\n1,0,0",
        "Level 12, exported 2026-01-02\n0|0|1\n1|0|0",
        "0.0 0.0 1.0\n1.0  0.0 0.0",
        "0,0;0,0;1,0\n1,0;0,0;0,0",
        "grid = [[0, 0, 1],\n        [1, 0, 0]]",
        "array([[0, 0, 1],\n       [1, 0, 0]])",
        "[[0 0 1]\n [1 0 0]]",
        "int m[2][3] = {{0,0,1},{1,0,0}};",
        "[\n  [\n    0,\n    0,\n    1\n  ],\n  [\n    1,\n    0,\n    0\n  ]\n]",
        "```json\n[[0, 0, 1], [1, 0, 0]]\n```\n",
        "My maze\n001\n100\n",
    ] {
        assert_eq!(
            scene::read(text.as_bytes(), &ReadOptions::default()).map(|loaded| loaded.scene.level).ok(),
            Some(expected.clone()),
            "{text:?}"
        );
    }
}

#[test]
fn a_slip_is_named_and_never_taken_for_a_title() {
    for (text, expected) in [
        ("0,O,1\n1,0,0\n0,0,0", "line 1, column 3: 'O'"),
        ("0O1\n100\n000", "line 1, column 2: 'O'"),
        ("0,0,1\n1,,0", "line 2, column 3: this cell is empty"),
        ("1,2\n3,10000", "line 2, column 3: '10000'"),
        ("1;2\n3;1.000", "'1.000'"),
        ("1,-1\n1,1", "'-1'"),
        ("0,0,1\n1,0", "line 2 is 2 cells wide, but line 1 is 3"),
        ("My maze\nS.\n.G", "line 1, column 1: 'M'"),
        ("S.0\n11G", "line 1, column 3: '0'"),
        ("type octile\nheight 2000000000\nwidth 9\nmap\n", "limit is 4096×4096"),
        ("type octile\nheight 2\nwidth 2\nmap\n..\n", "header says 2×2"),
    ] {
        assert!(error(text).contains(expected), "{text:?} gave {}", error(text));
    }
    assert!(error(&".\n".repeat(4097)).contains("limit"));
}

#[test]
fn a_valid_character_map_is_one_unless_told_otherwise() {
    assert_eq!(level("1 2\n3 4").grid.size().width(), 3);
    let as_costs = ReadOptions { matrix: Some(Matrix::Costs), ..ReadOptions::default() };
    assert_eq!(
        *scene::read(b"1 2\n3 4", &as_costs).unwrap().scene.level.grid,
        Grid::from_costs(&[[1, 2], [3, 4]]).unwrap()
    );
}

#[test]
fn trailing_spaces_are_cells_only_if_they_line_up() {
    assert_eq!(level("S# \n   \n#G ").grid.size().area(), 9);
    assert_eq!(level("S#  \n#G ").grid.size().area(), 4);
    assert_eq!(level("S# \n#G ").grid.get(Pos::new(2, 1)), Cell::OPEN);
}

#[test]
fn a_failed_save_leaves_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("map.txt");
    scene::save_bytes(&path, b"old").unwrap();
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(&path, permissions).unwrap();
    assert!(scene::save_bytes(&path, b"new").is_err());
    assert_eq!(std::fs::read(&path).unwrap(), b"old");
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}
