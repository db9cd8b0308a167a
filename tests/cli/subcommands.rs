//! The other subcommands.

use std::{fs, process::Stdio};

use serde_json::json;
use tempfile::TempDir;

use crate::{run, run_in};

fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    folder
}

fn text_of(folder: &TempDir, name: &str) -> String {
    fs::read_to_string(folder.path().join(name)).unwrap()
}

#[test]
fn a_generated_maze_is_solved_from_a_pipe_or_a_file() {
    let folder = folder_with(&[]);
    let maze = run("generate --maze wilson --size 61x41 --seed 7", "").out;
    assert_eq!((maze.lines().count(), maze.lines().next().unwrap().len()), (41, 61));
    assert_eq!(run("solve -o cost", &maze).status, 0);
    run_in(&folder, "generate --maze wilson --size 61x41 --seed 7 maze.env", "");
    assert_eq!(text_of(&folder, "maze.env"), maze.replace('#', "="));
    assert_eq!(run("generate --size 5000x5", "").status, 2);
}

#[test]
fn convert_drops_nothing_unless_told_to() {
    let folder = folder_with(&[("in.txt", "S5#\n..G\n")]);
    let refused = run_in(&folder, "convert in.txt out.map", "");
    assert!(refused.status == 2 && refused.errors.contains("the costs (from 1 to 5), the start, the goal"));
    assert!(!folder.path().join("out.map").exists());
    assert_eq!(run_in(&folder, "convert in.txt out.map --lossy", "").status, 0);
    assert_eq!(text_of(&folder, "out.map"), "type octile\nheight 2\nwidth 3\nmap\n..@\n...\n");
    run_in(&folder, "convert in.txt scene.gridwalk", "");
    run_in(&folder, "convert scene.gridwalk back.TXT", "");
    assert_eq!(text_of(&folder, "back.TXT"), "S5#\n..G\n");
}

#[test]
fn compare_marks_the_searches_that_found_the_cheapest_path() {
    let optimal = |options: &str, algorithm: &str| {
        let rows = run(&format!("compare mud-band.txt --output json {options}"), "").json();
        rows.as_array().unwrap().iter().find(|row| row["algorithm"] == algorithm).map(|row| row["optimal"].clone())
    };
    assert_eq!(optimal("", "bfs"), Some(json!(false)));
    assert_eq!(optimal("", "jps"), Some(json!(true)));
    assert_eq!(optimal("", "theta"), None);
    assert_eq!(optimal("--moves 8", "theta"), Some(json!(null)));
    assert_eq!(run("compare mud-band.txt --output csv", "").out.lines().count(), 10);
}

#[test]
fn check_grades_a_class_and_keeps_names_from_running_as_formulas() {
    let folder = folder_with(&[
        ("maze.txt", "S..\n..G"),
        ("a.txt", "S>v\n..G"),
        ("b.txt", "S..\n>>G"),
        ("=1+1.txt", "S>.\n..G"),
    ]);
    let passed = run_in(&folder, "check maze.txt a.txt b.txt", "");
    assert!(passed.status == 0 && passed.out.contains("not unique"));
    let failed = run_in(&folder, "check maze.txt a.txt =1+1.txt --output csv", "");
    assert_eq!((failed.status, failed.out.lines().last()), (1, Some("'=1+1.txt,broken,\"broken at 2,0\",,3,false")));
    assert_eq!(run_in(&folder, "check maze.txt . --output json", "").json().as_array().unwrap().len(), 3);
    let missing = run_in(&folder, "check maze.txt gone.txt a.txt", "");
    assert!(missing.status == 2 && missing.out.contains("shortest"));
}

#[test]
fn render_writes_each_kind_of_file() {
    let folder = folder_with(&[("maze.txt", "S..\n.#G")]);
    for (name, opening) in [("a.png", &b"\x89PNG"[..]), ("a.gif", b"GIF89a"), ("a.svg", b"<svg"), ("a.csv", b"step,")] {
        assert_eq!(run_in(&folder, &format!("render maze.txt {name} -a bfs --step 2"), "").status, 0);
        assert!(fs::read(folder.path().join(name)).unwrap().starts_with(opening));
    }
    assert_eq!(text_of(&folder, "a.csv").lines().count(), 3);
    run_in(&folder, "render maze.txt sheet.svg --worksheet", "");
    assert!(text_of(&folder, "sheet-key.svg").contains("answer key"));
}

#[test]
fn bench_counts_mismatches_only_where_the_lengths_apply() {
    let scenario = "version 1\n0\tmaps/a.map\t3\t2\t0\t0\t2\t1\t2.41\n0 maps/a.map 3 2 0 0 2 0 9\n\n";
    let folder = folder_with(&[("a.map", "type octile\nheight 2\nwidth 3\nmap\n...\n...\n"), ("a.scen", scenario)]);
    let checked = run_in(&folder, "bench a.scen -a jps --output json", "");
    assert_eq!((checked.status, &checked.json()["queries"], &checked.json()["mismatches"]), (1, &json!(2), &json!(1)));
    assert_eq!(run_in(&folder, "bench a.scen --moves 4 --output json", "").json()["mismatches"], json!(null));
}

#[test]
fn simulate_reads_a_spreadsheets_orders_and_writes_a_trace() {
    let orders = "\u{feff}My orders;;;;\r\nX;Y;Goal X;Goal Y;Speed\r\n0;0;4;0;2,5\r\n;;;;\r\n0;2;4;2;\r\n";
    let folder = folder_with(&[
        ("map.txt", ".....\n#####\n...#."),
        ("orders.csv", orders),
        ("bad.csv", "x,y,goal_x,goal_y\n\n0,0,9,0"),
    ]);
    let output = run_in(&folder, "simulate map.txt --orders orders.csv --trace trace.csv --output json", "");
    assert_eq!((output.status, &output.json()["units"], &output.json()["arrived"]), (1, &json!(2), &json!(1)));
    assert!((1.6..2.0).contains(&output.json()["seconds"].as_f64().unwrap()));
    assert!(
        text_of(&folder, "trace.csv")
            .starts_with("time,unit,x,y\n0.000000,0,0.500000,0.500000\n0.000000,1,0.500000,2.500000\n")
    );
    assert!(run_in(&folder, "simulate map.txt --orders bad.csv", "").errors.contains("line 3: 9,0 is outside"));
}

#[test]
fn output_to_a_closed_pipe_ends_quietly() {
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_gridwalk"));
    command.args(["generate", "--size", "999x999", "--seed", "1"]).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &[][..]));
}

#[test]
fn version_and_completions() {
    assert_eq!(run("--version", "").out.trim(), concat!("gridwalk ", env!("CARGO_PKG_VERSION")));
    assert!(run("completions bash", "").out.contains("bidirectional-astar"));
}
