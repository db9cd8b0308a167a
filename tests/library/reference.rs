//! Random maps, and answers from the `pathfinding` crate under rules written out afresh.

use std::collections::HashMap;

use gridwalk::{
    Algorithm, Cell, Corners, Direction, Grid, Movement, Moves, Pos, Settings, Size,
    search::{Heuristic, Order, Ties},
};
use proptest::{prelude::*, sample::select};

const UNIT: f64 = 1e9;

#[derive(Clone, Debug)]
pub struct Case {
    pub grid: Grid,
    pub start: Pos,
    pub goal: Pos,
}

pub fn cases() -> impl Strategy<Value = Case> {
    let costs = select(vec![
        vec![1],
        vec![1],
        vec![3],
        vec![1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 5],
        vec![1, 2, 9],
        vec![0, 0, 1, 4],
        vec![2, 700, 9_999],
    ]);
    (1..18_usize, 1..18_usize, 0..45_u32, costs, 1..5_i32).prop_flat_map(
        |(width, height, wall_percent, costs, patch)| {
            let size = Size::new(width, height).unwrap();
            let rolls = prop::collection::vec((0..100_u32, select(costs)), size.area());
            let pos = || (0..size.width(), 0..size.height()).prop_map(|(x, y)| Pos::new(x, y));
            (rolls, pos(), pos()).prop_map(move |(rolls, start, goal)| {
                let grid = Grid::from_fn(size, |pos| {
                    let cost = rolls[size.offset(Pos::new(pos.x / patch, pos.y / patch))].1;
                    let is_wall = rolls[size.offset(pos)].0 < wall_percent && pos != start && pos != goal;
                    if is_wall { Cell::WALL } else { Cell::ground(cost).unwrap() }
                });
                Case { grid, start, goal }
            })
        },
    )
}

pub const MOVEMENTS: [Movement; 4] =
    [Movement::FOUR, Movement::EIGHT, Movement::eight(Corners::One), Movement::eight(Corners::Always)];
pub const TIES: [Ties; 3] = [Ties::Newest, Ties::Oldest, Ties::Position];

/// Any offered combination.
pub fn settings() -> impl Strategy<Value = Settings> {
    use Heuristic::*;
    let heuristics = select(vec![Auto, Auto, Manhattan, Octile, Euclidean, Chebyshev, Zero]);
    let order = Just(Direction::ALL.to_vec()).prop_shuffle().prop_map(|directions| Order::starting_with(&directions));
    let parts = (
        select(Algorithm::ALL),
        select(&MOVEMENTS),
        heuristics,
        select(&[1.0, 1.0, 0.5, 1.5, 100.0]),
        select(&TIES),
        order,
        any::<bool>(),
    );
    parts.prop_map(|(algorithm, movement, heuristic, weight, ties, order, recursive)| {
        Settings { algorithm, movement, heuristic, weight, ties, order, recursive }.adapted_to(algorithm)
    })
}

/// The legal steps from a cell, with their costs.
pub fn steps(grid: &Grid, movement: Movement, from: Pos) -> Vec<(Pos, f64)> {
    let offsets = [(0, -1), (0, 1), (-1, 0), (1, 0), (-1, -1), (1, -1), (-1, 1), (1, 1)];
    let step = |&(dx, dy): &(i32, i32)| {
        let to = Pos::new(from.x + dx, from.y + dy);
        let cost = f64::from(grid.get(to).cost()?);
        let beside = [Pos::new(to.x, from.y), Pos::new(from.x, to.y)].map(|pos| grid.is_open(pos));
        match (dx * dy, movement.moves, movement.corners) {
            (0, ..) => Some((to, cost)),
            (_, Moves::Four, _) => None,
            (_, _, Corners::Never) if beside != [true, true] => None,
            (_, _, Corners::One) if beside == [false, false] => None,
            _ => Some((to, cost * 2_f64.sqrt())),
        }
    };
    offsets.iter().filter_map(step).collect()
}

/// The cheapest cost from `start` to every cell that it reaches.
pub fn costs_from(grid: &Grid, movement: Movement, start: Pos) -> HashMap<Pos, f64> {
    let successors =
        |&pos: &Pos| steps(grid, movement, pos).into_iter().map(|(to, cost)| (to, (cost * UNIT).round() as u64));
    let reached = pathfinding::prelude::dijkstra_all(&start, successors).into_iter();
    reached
        .map(|(pos, (_, cost))| (pos, cost as f64 / UNIT))
        .chain([(start, 0.0)])
        .filter(|_| grid.is_open(start))
        .collect()
}

pub fn fewest_steps(grid: &Grid, movement: Movement, start: Pos, goal: Pos) -> Option<usize> {
    let successors = |&pos: &Pos| steps(grid, movement, pos).into_iter().map(|(to, _)| to);
    pathfinding::prelude::bfs(&start, successors, |&pos| pos == goal).map(|path| path.len() - 1)
}

/// The cost of a walk, which must be legal.
pub fn walk_cost(grid: &Grid, movement: Movement, walk: &[Pos]) -> f64 {
    let cost = |pair: &[Pos]| {
        steps(grid, movement, pair[0]).into_iter().find(|&(to, _)| to == pair[1]).expect("a legal step").1
    };
    walk.windows(2).map(cost).sum()
}

#[track_caller]
pub fn assert_close(found: Option<f64>, expected: Option<f64>) {
    let is_close =
        found.zip(expected).is_some_and(|(found, expected)| (found - expected).abs() <= 1e-7 * expected + 1e-6);
    assert!(is_close || found == expected, "found {found:?}, expected {expected:?}");
}
