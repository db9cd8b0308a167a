//! The `pathfinding` crate at its best: tuple nodes, integer costs, a padded map, and successors
//! that do not allocate.

use gridwalk::{Grid, Pos};
use pathfinding::prelude::{astar, bfs, dijkstra, dijkstra_all};

type Node = (i32, i32);
const STRAIGHT: u64 = 1_000_000;
const DIAGONAL: u64 = 1_414_214;
const STEPS: [Node; 8] = [(0, -1), (0, 1), (-1, 0), (1, 0), (-1, -1), (1, -1), (-1, 1), (1, 1)];

pub struct Peer {
    /// 0 is a wall.
    costs: Vec<u16>,
    stride: i32,
    cheapest: u64,
}

impl Peer {
    pub fn new(grid: &Grid) -> Self {
        let padded = Pos::new(-1, -1).box_to(Pos::new(grid.size().width(), grid.size().height()));
        let costs = padded.map(|pos| grid.get(pos).cost().unwrap_or(0)).collect();
        Self { costs, stride: grid.size().width() + 2, cheapest: grid.cheapest().into() }
    }

    #[inline]
    fn cost(&self, x: i32, y: i32) -> u64 {
        self.costs[((y + 1) * self.stride + x + 1) as usize].into()
    }

    #[inline]
    fn eight_ways(&self, (x, y): Node) -> impl Iterator<Item = (Node, u64)> + use<'_> {
        STEPS.iter().filter_map(move |&(dx, dy)| {
            let (cost, is_straight) = (self.cost(x + dx, y + dy), dx == 0 || dy == 0);
            let is_legal = cost != 0 && (is_straight || (self.cost(x + dx, y) != 0 && self.cost(x, y + dy) != 0));
            is_legal.then_some(((x + dx, y + dy), cost * if is_straight { STRAIGHT } else { DIAGONAL }))
        })
    }

    pub fn bfs(&self, start: Pos, goal: Pos) -> f64 {
        let four_ways = |&(x, y): &Node| {
            STEPS[..4].iter().map(move |&(dx, dy)| (x + dx, y + dy)).filter(|&(x, y)| self.cost(x, y) != 0)
        };
        bfs(&(start.x, start.y), four_ways, |&node| node == (goal.x, goal.y))
            .map_or(0.0, |path| path.len() as f64 - 1.0)
    }

    pub fn dijkstra(&self, start: Pos, goal: Pos) -> f64 {
        cost_of(dijkstra(&(start.x, start.y), |&node| self.eight_ways(node), |&node| node == (goal.x, goal.y)))
    }

    pub fn astar(&self, start: Pos, goal: Pos) -> f64 {
        let octile = |&(x, y): &Node| {
            let (dx, dy) = (u64::from(x.abs_diff(goal.x)), u64::from(y.abs_diff(goal.y)));
            (dx.max(dy) * STRAIGHT + dx.min(dy) * (DIAGONAL - STRAIGHT)) * self.cheapest
        };
        cost_of(astar(&(start.x, start.y), |&node| self.eight_ways(node), octile, |&node| node == (goal.x, goal.y)))
    }

    /// The number of cells reached.
    pub fn field(&self, origin: Pos) -> f64 {
        dijkstra_all(&(origin.x, origin.y), |&node| self.eight_ways(node)).len() as f64 + 1.0
    }
}

fn cost_of(found: Option<(Vec<Node>, u64)>) -> f64 {
    found.map_or(0.0, |(_, cost)| cost as f64 / STRAIGHT as f64)
}
