//! `gridwalk solve`

use serde_json::json;

use crate::run;

#[test]
fn every_case_holds_for_every_exact_algorithm() {
    for row in include_str!("../cases/expected.tsv").lines().skip(1) {
        let [file, options, cost, why] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("bad row: {row}") };
        for algorithm in ["dijkstra", "astar", "bidirectional-dijkstra", "bidirectional-astar", "jps"] {
            let output = run(&format!("solve {file} {options} --algorithm {algorithm} --output cost"), "");
            let is_refused =
                algorithm == "jps" && (options.contains("corners one") || options.contains("corners always"));
            let expected = match cost {
                _ if is_refused => (2, ""),
                "error" => (2, ""),
                "-1" => (1, cost),
                _ => (0, cost),
            };
            assert_eq!((output.status, output.out.trim()), expected, "{file} {options} {algorithm}: {why}");
        }
    }
}

#[test]
fn messages_name_the_cause() {
    for (arguments, words) in [
        ("ragged.txt", "line 3 is 4 cells wide, but line 1 is 5"),
        ("two-starts.txt", "line 1, column 1 and at line 1, column 3"),
        ("no-goal.txt", "mark a G or pass --goal"),
        ("stray.txt", "line 1, column 3: '?'"),
        ("empty.txt", "the map is empty"),
        ("zero-costs.csv --start 0,0 --goal 3,0", "--matrix costs"),
        ("one-wall.txt --goal 2,0", "the goal, 2,0, is on a wall"),
        ("one-wall.txt --goal -1,0", "outside the map"),
        ("missing.txt", "missing.txt"),
    ] {
        let errors = run(&format!("solve {arguments}"), "").errors;
        assert!(errors.contains(words) && errors.lines().count() == 1, "{arguments}: {errors}");
    }
}

#[test]
fn the_grid_keeps_its_own_characters() {
    assert_eq!(run("solve", "=====\r\n=s 2=\r\n===.=\r\n=e..=\r\n=====").out, "=====\n=s>v=\n===v=\n=e<<=\n=====\n");
    assert_eq!(run("solve --moves 8", "S...\n....\n....\n...G").out, "S...\n.↘..\n..↘.\n...G\n");
    assert_eq!(run("solve --start 0,0 --goal 2,1", "0;0;0\n1;1;0").out, "S;>;v\n1;1;G\n");
    assert_eq!(run("solve --goal 2,0", "S..G").out, "S>G.\n");
    let sealed = run("solve sealed.txt", "");
    assert_eq!((sealed.status, sealed.out.as_str()), (1, "S..#G\n"));
    assert!(sealed.errors.contains("no path"));
}

#[test]
fn json_with_and_without_a_path() {
    let found = json!({"found": true, "cost": 6, "steps": 2, "visited": 3, "path": [[0, 0], [1, 0], [2, 0]]});
    assert_eq!(run("solve --output json", "S5G").json(), found);
    assert_eq!(
        run("solve --output json", "S#G").json(),
        json!({"found": false, "cost": null, "steps": null, "visited": 1, "path": []})
    );
}

#[test]
fn the_neighbour_order_decides_among_equal_paths() {
    assert_eq!(run("solve -a bfs", "S.\n.G").out, "S.\n>G\n");
    assert_eq!(run("solve -a bfs --order right,down", "S.\n.G").out, "Sv\n.G\n");
}

#[test]
fn a_scene_brings_its_own_settings() {
    let cost = |options: &str| run(&format!("solve ../samples/version-1.gridwalk -o cost {options}"), "").out;
    assert_eq!(cost("--goal 3,1 --start 2,0"), "1.414\n");
    assert_eq!(cost("--goal 3,1 --start 2,0 --moves 4 -a dijkstra"), "2\n");
}

#[test]
#[cfg(all(feature = "app", target_os = "linux"))]
fn with_no_display_the_window_says_what_is_missing() {
    let output = run("", "");
    assert_eq!(output.status, 2);
    assert!(output.errors.contains("no display") && !output.errors.contains("panicked"), "{}", output.errors);
}
