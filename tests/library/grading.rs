//! Judging students' answers.

use gridwalk::{
    Algorithm, Level, Movement, Pos, Settings,
    scene::{Format, Grade, Grader, Spelling},
    solve,
};
use proptest::prelude::*;

use crate::{
    level,
    reference::{self, cases},
    seeded,
};

#[test]
fn each_kind_of_answer() {
    let grader = Grader::new(level("S...\n.#..\n...G"), Movement::FOUR).unwrap();
    for (answer, expected) in [
        ("S>>v\n.#.v\n...G", "shortest"),
        ("s...\r\nV#..\r\n>>>g\r\n\r\n", "shortest"),
        ("S>>v \n.#.v \n...G ", "shortest"),
        ("```text\nS>>v\n.#.v\n...G\n```\n", "shortest"),
        ("v...\n↓#..\n→→→G", "shortest"),
        ("S...\nv#>v\n>>^G", "valid but 2 steps too long"),
        ("S>>.\n.#..\n...G", "broken at 3,0"),
        ("Sv..\n.v..\n.>>G", "broken at 1,0"),
        ("S>>v\n.#^<\n...G", "broken at 2,0"),
        ("S>>v\n.#.v\n.>.G", "broken at 1,2"),
        ("S...\n.#..\n...G", "broken at 0,0"),
        ("S>>v\n...v\n...G", "map altered: cell 1,1 differs"),
        ("S>>v\n.#.G", "map altered: it is 4×2, not 4×3"),
    ] {
        assert_eq!(grader.mark(answer.as_bytes()).grade.to_string(), expected, "{answer:?}");
    }
}

#[test]
fn detours_beside_the_start_mud_and_sealed_mazes() {
    let grade =
        |maze: &str, answer: &str| Grader::new(level(maze), Movement::FOUR).unwrap().mark(answer.as_bytes()).grade;
    assert_eq!(grade("SG\n..", "SG\n.."), Grade::Shortest);
    assert_eq!(grade("SG\n..", "SG\n>^"), Grade::TooLong(2));
    assert_eq!(grade("S.G\n...", "S>G\n>^."), Grade::TooLong(2));
    assert_eq!(grade("S9G\n...", "S>G\n..."), Grade::TooDear(6.0));
    assert_eq!(grade("S#G", "S#G"), Grade::Shortest);
    assert_eq!(grade("S#G", "S>G"), Grade::Broken(Pos::new(0, 0)));
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn printed_paths_get_their_true_grade(case in cases(), movement in prop::sample::select(&reference::MOVEMENTS)) {
        let drawn = Level { start: Some(case.start), goal: Some(case.goal), ..case.grid.into() };
        let maze = level(&Format::Text.write(&drawn.into()));
        let Some((start, goal)) = maze.ends() else { return Ok(()) };
        let grader = Grader::new(maze.clone(), movement).unwrap();
        let best = reference::costs_from(&maze.grid, movement, start).get(&goal).copied();
        for algorithm in [Algorithm::AStar, Algorithm::Dfs] {
            let Some(path) = solve(&maze.grid, start, goal, Settings { movement, ..algorithm.into() }).unwrap().path else { continue };
            let marking = grader.mark(Spelling::plain(&maze).with_path(&maze, &path).as_bytes());
            prop_assert_eq!(&marking.walk, path.points());
            prop_assert_eq!(marking.grade == Grade::Shortest, path.cost() < best.unwrap() + 1e-6);
        }
        let successors = |&pos: &Pos| reference::steps(&maze.grid, movement, pos).into_iter().map(|(to, cost)| (to, exact(cost)));
        let paths = pathfinding::prelude::astar_bag(&start, successors, |_| 0, |&pos| pos == goal);
        prop_assert_eq!(grader.is_unique(), paths.is_some_and(|(paths, _)| paths.take(2).count() == 1));
    }
}

/// A step's cost as a whole number, in which equal sums of diagonals are exactly equal.
fn exact(cost: f64) -> u64 {
    if cost.fract() == 0.0 { cost as u64 * 1_000_000_000 } else { (cost / 2_f64.sqrt()).round() as u64 * 1_414_213_562 }
}
