//! Public files with published answers, in the folder that `GRIDWALK_CORPUS` names.

#[path = "../library/crowd/judge.rs"]
mod judge;

use std::{fs, path::PathBuf};

use gridwalk::{
    Algorithm, Grid, Movement, Search, Settings,
    crowd::Profile,
    scene::{self, ReadOptions, Scenario},
};

use crate::run_in;

fn corpus(folder: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("GRIDWALK_CORPUS").expect("set GRIDWALK_CORPUS to the corpus folder")).join(folder)
}

fn scenarios(folder: &str) -> Vec<(Scenario, Grid)> {
    let paths = corpus(folder).read_dir().unwrap().map(|entry| entry.unwrap().path());
    let read = |path: PathBuf| {
        let scenario = Scenario::read(&fs::read(&path).unwrap()).unwrap();
        let level = scene::open(scenario.map_path(&path), &ReadOptions::default()).unwrap().scene.level;
        (scenario, (*level.grid).clone())
    };
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "scen")).map(read).collect()
}

#[test]
#[ignore = "needs the corpus"]
fn course_mazes_are_solved_and_their_answers_pass() {
    let expected = fs::read_to_string(corpus("env/expected.tsv")).unwrap();
    assert_eq!(expected.lines().count(), 57);
    for row in expected.lines().skip(1) {
        let [name, steps, unique] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("bad row: {row}") };
        let run = |arguments: String| run_in(corpus("env"), &arguments, "");
        for algorithm in ["bfs", "dijkstra", "astar", "jps"] {
            assert_eq!(run(format!("solve {name}.env -a {algorithm} -o cost")).out.trim(), steps, "{name}");
        }
        let answer = fs::read_to_string(corpus("env").join(format!("{name}.out"))).unwrap();
        assert!(
            unique == "no" || run(format!("solve {name}.env")).out.split_whitespace().eq(answer.split_whitespace()),
            "{name}"
        );
        let graded = run(format!("check {name}.env {name}.out -o json"));
        assert_eq!((graded.status, graded.json()[0]["unique"].as_bool()), (0, Some(unique == "yes")), "{name}");
    }
}

#[test]
#[ignore = "needs the corpus"]
fn published_lengths_match() {
    let scenarios = scenarios("movingai");
    assert_eq!(scenarios.len(), 12);
    for (scenario, grid) in scenarios {
        for (algorithm, every) in [(Algorithm::Jps, 1), (Algorithm::AStar, 20), (Algorithm::BidirectionalAStar, 100)] {
            let mut search = Search::new(Settings { movement: Movement::EIGHT, ..algorithm.into() }).unwrap();
            for query in scenario.queries.iter().step_by(every) {
                assert!(
                    query.matches(search.solve(&grid, query.start, query.goal).unwrap().cost()),
                    "{} {query:?}",
                    scenario.map
                );
            }
        }
    }
}

#[test]
#[ignore = "needs the corpus"]
fn pictures_are_solved_between_their_gaps() {
    for (name, steps) in [("tiny", "15"), ("normal", "308"), ("braid200", "596"), ("rgba101", "1010")] {
        assert_eq!(run_in(corpus("pictures"), &format!("solve {name}.png -o cost"), "").out.trim(), steps, "{name}");
    }
}

#[test]
#[ignore = "needs the corpus"]
fn tiled_levels_give_their_walls_or_list_their_layers() {
    let open =
        |path: &str, walls: Vec<String>| scene::open(corpus("tiled").join(path), &ReadOptions { walls, matrix: None });
    for (path, walls, area) in [("manaworld/maps/011-3.tmx", 3_215, 3_600), ("tuxemon/tuxemon-town.tmx", 691, 1_600)] {
        let level = open(path, Vec::new()).unwrap().scene.level;
        assert_eq!(
            (level.grid.size().area(), area - level.grid.open_cells(), level.markers().count()),
            (area, walls, 0)
        );
    }
    let encodings = ["csv", "base64_gzip", "base64_zstandard", "base64_zlib_infinite"]
        .map(|name| format!("rs-tiled/tiled_{name}.tmx"));
    for path in encodings.iter().map(String::as_str).chain(["desert/desert.tmx", "outside/orthogonal-outside.tmx"]) {
        let Err(scene::ReadError::UnmarkedWalls { layers }) = open(path, Vec::new()) else {
            panic!("{path} marks no walls")
        };
        let grid = open(path, layers[..1].to_vec()).unwrap().scene.level.grid;
        assert!(grid.open_cells() < grid.size().area(), "{path}");
    }
}

#[test]
#[ignore = "needs the corpus"]
fn a_hundred_units_arrive_on_each_multi_agent_map() {
    let scenarios = scenarios("mapf");
    assert_eq!(scenarios.len(), 2);
    for (scenario, grid) in scenarios {
        for hundred in scenario.queries.chunks(100) {
            let profile = Profile { radius: 0.2, ..Profile::default() };
            let trips: Vec<_> =
                hundred.iter().map(|query| judge::Trip { from: query.start, to: query.goal, profile }).collect();
            judge::Run::new(&grid, &trips).finish_within(120.0);
        }
    }
}
