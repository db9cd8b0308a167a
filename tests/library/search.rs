//! Every search keeps its promise under every setting.

use std::collections::HashSet;

use gridwalk::{
    Algorithm, Cell, Corners, Grid, Movement, Pos, Search, Settings, Size,
    search::{Heuristic, Observer, Promise, Side, Status, Ties},
    solve,
};
use proptest::prelude::*;

use crate::{
    level,
    reference::{self, Case, MOVEMENTS, TIES, assert_close, cases, costs_from, settings, walk_cost},
    seeded,
};

#[derive(Default, Debug, PartialEq)]
struct Taken(Vec<Pos>);

impl Observer for Taken {
    fn took(&mut self, pos: Pos, _: Side) {
        self.0.push(pos);
    }
}

fn taken(Case { grid, start, goal }: &Case, settings: Settings) -> Vec<Pos> {
    let (mut search, mut taken) = (Search::new(settings).unwrap(), Taken::default());
    search.begin(grid, *start, *goal).unwrap();
    search.advance(grid, usize::MAX, &mut taken);
    taken.0
}

/// Checks one search's answer. Sharing `search` between calls also tests that its memory is reused safely.
fn check(search: &mut Search, Case { grid, start, goal }: &Case, settings: Settings, best: Option<f64>) {
    search.set_settings(settings).unwrap();
    let outcome = search.solve(grid, *start, *goal).unwrap();
    assert_eq!(outcome.path.is_some(), best.is_some(), "{settings:?}");
    let Some(path) = &outcome.path else { return };
    let points = path.points();
    assert_eq!((points[0], points[path.steps()]), (*start, *goal));
    if settings.algorithm == Algorithm::Theta {
        assert_close(
            outcome.cost(),
            Some(points.windows(2).map(|pair| sampled_line_cost(grid, pair[0], pair[1])).sum()),
        );
    } else {
        assert_close(outcome.cost(), Some(walk_cost(grid, settings.movement, points)));
    }
    match settings.promise(grid) {
        Promise::Cheapest => assert_close(outcome.cost(), best),
        Promise::FewestSteps => {
            assert_eq!(outcome.steps(), reference::fewest_steps(grid, settings.movement, *start, *goal))
        }
        Promise::AnyAngle => assert!(path.cost() <= best.unwrap() + 1e-4),
        Promise::SomePath => {}
    }
}

/// Walks a line in steps so small that each lies in one cell, and fails if it touches a wall.
fn sampled_line_cost(grid: &Grid, from: Pos, to: Pos) -> f64 {
    let (dx, dy) = (to.x - from.x, to.y - from.y);
    let pieces = 2 * dx.abs().max(1) * dy.abs().max(1);
    let cell_at = |time: f64, nudge: [f64; 2]| {
        let along = |from: i32, travel: i32, nudge: f64| {
            (f64::from(from) + 0.5 + f64::from(travel) * time / f64::from(pieces) + nudge).floor() as i32
        };
        Pos::new(along(from.x, dx, nudge[0]), along(from.y, dy, nudge[1]))
    };
    let rates = (0..pieces).map(f64::from).map(|time| {
        for nudge in [[1e-9, 1e-9], [1e-9, -1e-9], [-1e-9, 1e-9], [-1e-9, -1e-9]] {
            assert!(grid.is_open(cell_at(time, nudge)), "the line from {from} to {to} touches a wall");
        }
        let cell = cell_at(time + 0.5, [0.0; 2]);
        f64::from(grid.get(if cell == from { to } else { cell }).cost().unwrap())
    });
    rates.sum::<f64>() / f64::from(pieces) * from.distance(to)
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn every_algorithm_movement_and_tie_rule_agrees_with_the_reference(case in cases()) {
        let mut search = Search::new(Settings::default()).unwrap();
        for movement in MOVEMENTS {
            let best = costs_from(&case.grid, movement, case.start).get(&case.goal).copied();
            for (&algorithm, ties) in Algorithm::ALL.iter().flat_map(|algorithm| TIES.map(|ties| (algorithm, ties))) {
                let settings = Settings { movement, ties, ..algorithm.into() };
                if settings.check().is_ok() {
                    check(&mut search, &case, settings, best);
                }
            }
        }
    }

    #[test]
    fn any_mix_of_options_keeps_its_promise(case in cases(), mixes in prop::collection::vec(settings(), 12)) {
        let mut search = Search::new(Settings::default()).unwrap();
        for settings in mixes {
            let best = costs_from(&case.grid, settings.movement, case.start).get(&case.goal).copied();
            check(&mut search, &case, settings, best);
        }
    }

    #[test]
    fn stepping_takes_the_head_of_the_frontier_and_matches_solving(case in cases(), settings in settings()) {
        let (mut search, mut stepped) = (Search::new(settings).unwrap(), Taken::default());
        search.begin(&case.grid, case.start, case.goal).unwrap();
        while search.status() == Status::Searching {
            let frontier: Vec<_> = search.frontier(search.next_side()).collect();
            let before = stepped.0.len();
            search.step(&case.grid, &mut stepped);
            prop_assert_eq!(stepped.0.get(before), frontier.first().map(|node| &node.pos));
            if !settings.algorithm.counts_steps() {
                prop_assert!(frontier.is_sorted_by(|one, other| one.f <= other.f));
            }
        }
        prop_assert_eq!(search.visited(), stepped.0.len());
        prop_assert_eq!(&stepped.0, &taken(&case, settings));
        prop_assert_eq!(search.outcome(&case.grid), solve(&case.grid, case.start, case.goal, settings).unwrap());
    }

    #[test]
    fn dijkstra_visits_in_the_order_of_a_plain_list(case in cases(), ties in prop::sample::select(&TIES)) {
        let mut waiting = vec![(0_u64, 0_i64, case.start)];
        let (mut order, mut added) = (Vec::new(), 0);
        while order.last() != Some(&case.goal) && !waiting.is_empty() {
            waiting.sort_by_key(|&(g, time, pos)| (g, [-time, time, 0][ties as usize], pos.y, pos.x));
            let (g, _, pos) = waiting.remove(0);
            order.push(pos);
            for (to, cost) in reference::steps(&case.grid, Movement::FOUR, pos) {
                if !order.contains(&to) && waiting.iter().all(|entry| entry.2 != to) {
                    added += 1;
                    waiting.push((g + cost as u64, added, to));
                }
            }
        }
        prop_assert_eq!(taken(&case, Settings { ties, ..Algorithm::Dijkstra.into() }), order);
    }

    #[test]
    fn recursive_dfs_visits_as_a_recursive_function_does(case in cases()) {
        fn visit(case: &Case, pos: Pos, order: &mut Vec<Pos>) {
            if !order.contains(&pos) && order.last() != Some(&case.goal) {
                order.push(pos);
                reference::steps(&case.grid, Movement::EIGHT, pos).into_iter().for_each(|(to, _)| visit(case, to, order));
            }
        }
        let mut order = Vec::new();
        visit(&case, case.start, &mut order);
        let settings = Settings { recursive: true, movement: Movement::EIGHT, ..Algorithm::Dfs.into() };
        prop_assert_eq!(taken(&case, settings), order);
    }
}

#[test]
fn the_tutorial_counters() {
    let level = level(include_str!("../cases/tutorial.txt"));
    let (start, goal) = level.ends().unwrap();
    let run = |algorithm: Algorithm| {
        solve(&level.grid, start, goal, Settings { ties: Ties::Position, ..algorithm.into() }).unwrap()
    };
    let counters = [Algorithm::Bfs, Algorithm::Dfs, Algorithm::Dijkstra]
        .map(run)
        .map(|outcome| (outcome.steps(), outcome.visited));
    assert_eq!(counters, [(Some(24), 317), (Some(64), 387), (Some(24), 369)]);
    assert_eq!(run(Algorithm::Dijkstra).cost(), Some(40.0));
}

#[test]
fn jps_jumps_between_patches_of_mud() {
    let is_mud = |pos: Pos| (pos.x + 7 * (pos.y / 20)) % 24 < 9 && pos.y % 20 < 9;
    let grid = Grid::from_fn(Size::new(160, 160).unwrap(), |pos| if is_mud(pos) { Cell::MUD } else { Cell::OPEN });
    for movement in [Movement::FOUR, Movement::EIGHT] {
        let [astar, jps] = [Algorithm::AStar, Algorithm::Jps].map(|algorithm| {
            let outcomes = (0..8).map(|row| {
                solve(
                    &grid,
                    Pos::new(1, 20 * row + 4),
                    Pos::new(158, 144 - 20 * (row / 2 * 2)),
                    Settings { movement, ..algorithm.into() },
                )
                .unwrap()
            });
            outcomes
                .fold((0.0, 0), |(cost, visited), outcome| (cost + outcome.cost().unwrap(), visited + outcome.visited))
        });
        assert_eq!(jps.0, astar.0);
        assert!(2 * jps.1 < astar.1, "{movement:?}: JPS {jps:?}, A* {astar:?}");
    }
}

#[test]
fn jumps_longer_than_a_table_entry_are_exact() {
    for length in [126, 127, 128, 129, 253, 254, 255, 600] {
        let mut grid = Grid::filled(Size::new(length, 3).unwrap(), Cell::OPEN);
        grid.set(Pos::new(length as i32 - 2, 1), Cell::WALL);
        grid.set(Pos::new(length as i32 - 2, 2), Cell::WALL);
        let outcome = solve(&grid, Pos::new(0, 0), Pos::new(length as i32 - 1, 2), Algorithm::Jps).unwrap();
        assert_eq!(outcome.steps(), Some(length + 1));
    }
}

#[test]
fn short_and_long_queries_share_memory_on_a_huge_map() {
    let grid = Grid::filled(Size::new(2000, 1100).unwrap(), Cell::OPEN);
    let mut search = Search::new(Algorithm::BidirectionalAStar).unwrap();
    for (start, goal, steps) in
        [([0, 0], [3, 4], 7), ([1999, 1099], [1990, 1099], 9), ([0, 0], [1999, 1099], 3098), ([5, 5], [0, 0], 10)]
    {
        assert_eq!(search.solve(&grid, start.into(), goal.into()).unwrap().steps(), Some(steps));
    }
}

#[test]
fn the_dearest_costs_do_not_overflow() {
    let grid = Grid::filled(Size::new(4096, 2).unwrap(), Cell::ground(9_999).unwrap());
    let mut search = Search::new(Settings { weight: 100.0, ..Settings::default() }).unwrap();
    assert_eq!(search.solve(&grid, Pos::new(0, 0), Pos::new(4095, 0)).unwrap().cost(), Some(4095.0 * 9_999.0));
}

#[test]
fn an_edit_in_mid_search_restarts_it() {
    let mut grid = Grid::from_walls(&[[0, 0, 0], [0, 0, 0]]).unwrap();
    let mut search = Search::new(Algorithm::Bfs).unwrap();
    search.begin(&grid, Pos::new(0, 0), Pos::new(2, 0)).unwrap();
    search.step(&grid, &mut ());
    grid.set(Pos::new(1, 0), Cell::WALL);
    assert_eq!(search.advance(&grid, 100, &mut ()), Status::Found);
    assert_eq!(search.outcome(&grid).steps(), Some(4));
    assert_eq!(search.step(&Grid::from_walls(&[[0]]).unwrap(), &mut ()), Status::NoPath);
}

#[test]
fn ends_on_walls_find_nothing_and_ends_outside_are_errors() {
    let grid = Grid::from_walls(&[[0, 1]]).unwrap();
    for &algorithm in Algorithm::ALL {
        for (start, goal) in [(0, 1), (1, 0), (1, 1)] {
            assert_eq!(solve(&grid, Pos::new(start, 0), Pos::new(goal, 0), algorithm).unwrap().path, None);
        }
        assert!(solve(&grid, Pos::new(0, 0), Pos::new(2, 0), algorithm).unwrap_err().to_string().contains("outside"));
    }
}

#[test]
fn what_is_not_offered_is_refused_with_a_reason() {
    let refused = [
        Settings { movement: Movement::eight(Corners::One), ..Algorithm::Jps.into() },
        Settings { movement: Movement::FOUR, ..Algorithm::Theta.into() },
        Settings { movement: Movement::eight(Corners::Always), ..Algorithm::Theta.into() },
        Settings { weight: 2.0, ..Algorithm::Dijkstra.into() },
        Settings { weight: f64::NAN, ..Settings::default() },
        Settings { heuristic: Heuristic::Octile, ..Algorithm::Bfs.into() },
        Settings { recursive: true, ..Algorithm::Bfs.into() },
    ];
    let reasons: HashSet<String> = refused.iter().map(|settings| settings.check().unwrap_err().to_string()).collect();
    assert_eq!(reasons.len(), refused.len());
}

#[test]
fn rows_that_make_no_map_are_errors() {
    assert!(Grid::from_walls(&[vec![0, 0], vec![0]]).is_err());
    assert!(Grid::from_walls(&[[2]]).is_err());
    assert!(Grid::from_walls(&[[0; 0]]).is_err());
    assert!(Grid::from_walls(&[[0; 4097]]).is_err());
    assert!(Grid::from_costs(&[[10_000]]).is_err());
}
