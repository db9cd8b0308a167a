//! Jump Point Search: A* that skips the cells where no shortest path needs to turn.
//!
//! Many paths across uniform ground cost the same. Of those, JPS follows only the one that takes
//! its diagonal steps first (Harabor and Grastien, "Online Graph Pruning for Pathfinding on Grid
//! Maps", 2011). So a jump is a *sweep* along a diagonal, then a straight *run*, and only the cell
//! where a run must stop is queued. Moving 4-way, the sweeps are vertical.
//!
//! Beside a change of cost the ground is *rough*: jumps stop there and set off in every direction.

use super::{
    cost::{Fixed, ONE, step_length},
    expand::Successors,
    neighbours::Steps,
    nodes::{Link, Nodes, Way},
    terrain::Terrain,
};
use crate::grid::{Direction, Directions, Grid, Index, Jumps, Pos, forced_turns, is_rough};

pub(super) struct JumpPoints<'a> {
    steps: Steps<'a, Grid>,
    jumps: &'a Jumps,
    goal: Pos,
    /// The cost of all ground, when none of it is rough.
    uniform_cost: Option<u16>,
}

/// A point along a jump, and the distance travelled to it.
#[derive(Clone, Copy)]
struct Point {
    cell: Index,
    pos: Pos,
    distance: Fixed,
}

impl<'a> JumpPoints<'a> {
    pub fn new(steps: Steps<'a, Grid>, goal: Pos) -> Self {
        let grid = steps.terrain;
        Self { steps, jumps: grid.jumps(), goal, uniform_cost: grid.uniform_cost().filter(|&cost| cost > 0) }
    }

    #[inline(always)]
    fn is_rough(&self, cell: Index) -> bool {
        self.uniform_cost.is_none() && is_rough(self.steps.terrain, cell)
    }

    /// The directions worth trying from a cell that a jump from `parent` ended on.
    #[inline(always)]
    fn onward(&self, cell: Index, pos: Pos, parent: Option<Index>) -> Directions {
        let legal = self.steps.legal(cell);
        let Some(parent) = parent.filter(|_| !self.is_rough(cell)) else { return legal };
        let from = self.steps.layout.pos(parent);
        let (dx, dy) = (pos.x - from.x, pos.y - from.y);
        let ran_across = !self.steps.has_diagonals | (dx.abs() > dy.abs());
        let heading = Direction::STRAIGHT[if ran_across { 2 + usize::from(dx > 0) } else { usize::from(dy > 0) }];
        legal & (Directions::of(heading) | forced_turns(self.steps.terrain.open_around(cell), heading))
    }

    /// Runs straight to the goal or the next jump point, if either comes before a wall.
    #[inline(always)]
    fn run(&self, from: Point, heading: Direction, found: &mut impl FnMut(Index, Fixed)) {
        let run = self.jumps.run(&self.steps.layout, from.cell, heading);
        let (dx, dy) = (self.goal.x - from.pos.x, self.goal.y - from.pos.y);
        let (ahead, aside) = if heading.dx() == 0 { (dy * heading.dy(), dx) } else { (dx * heading.dx(), dy) };
        let steps = match run {
            _ if aside == 0 && (0..=run.steps).contains(&ahead) => ahead,
            run if run.ends_at_jump_point => run.steps,
            _ => return,
        };
        found(self.steps.layout.ahead(from.cell, heading, steps), from.distance + steps as Fixed * ONE);
    }

    /// Sweeps along `heading`, with a run in both directions of `runs` from each cell on the way.
    #[inline(always)]
    fn sweep(&self, mut at: Point, heading: Direction, runs: [Direction; 2], found: &mut impl FnMut(Index, Fixed)) {
        loop {
            at = Point {
                cell: self.steps.layout.step(at.cell, heading),
                pos: at.pos.step(heading),
                distance: at.distance + step_length(heading.is_diagonal()),
            };
            let is_in_line = at.pos.x == self.goal.x || at.pos.y == self.goal.y;
            if (is_in_line && at.pos == self.goal) || self.is_rough(at.cell) {
                return found(at.cell, at.distance);
            }
            let here = self.jumps.at(at.cell);
            if is_in_line || !here.is_dead_end(runs[0]) {
                self.run(at, runs[0], found);
            }
            if is_in_line || !here.is_dead_end(runs[1]) {
                self.run(at, runs[1], found);
            }
            if !self.steps.legal(at.cell).has(heading) {
                return;
            }
        }
    }

    #[inline(always)]
    fn jump(&self, origin: Point, heading: Direction, found: &mut impl FnMut(Index, Fixed)) {
        if heading.is_diagonal() {
            self.sweep(origin, heading, heading.halves(), found);
        } else if !self.steps.has_diagonals && heading.dx() == 0 {
            self.sweep(origin, heading, heading.sides(), found);
        } else {
            self.run(origin, heading, found);
        }
    }

    #[inline(always)]
    fn jump_each(&self, origin: Point, headings: Directions, mut found: impl FnMut(Index, Fixed)) {
        use Direction::*;
        for heading in self.steps.order.arrange(headings) {
            // Each arm is compiled for its own heading.
            match heading {
                Up => self.jump(origin, Up, &mut found),
                Down => self.jump(origin, Down, &mut found),
                Left => self.jump(origin, Left, &mut found),
                Right => self.jump(origin, Right, &mut found),
                UpLeft => self.jump(origin, UpLeft, &mut found),
                UpRight => self.jump(origin, UpRight, &mut found),
                DownLeft => self.jump(origin, DownLeft, &mut found),
                DownRight => self.jump(origin, DownRight, &mut found),
            }
        }
    }
}

impl Successors for JumpPoints<'_> {
    #[inline(always)]
    fn each(&self, cell: Index, cost: Fixed, nodes: &mut Nodes, mut add: impl FnMut(&mut Nodes, Way)) {
        let origin = Point { cell, pos: self.steps.layout.pos(cell), distance: 0 };
        let onward = self.onward(cell, origin.pos, nodes.parent(&self.steps.layout, cell));
        self.jump_each(
            origin,
            onward,
            #[inline(always)]
            |to, distance| {
                // A jump stops before the cost can change, so all of it costs what its last cell does.
                let rate = self.uniform_cost.map_or_else(|| self.steps.terrain.cell(to).price(), Fixed::from);
                let way = Way { from: cell, to, link: Link::FAR, cost: cost + distance * rate };
                // A visited cell is opened again if need be: the pruning counts on the cheapest way in.
                if nodes.at(to).is_dearer_than(way.cost) {
                    nodes.note_parent(way);
                    add(nodes, way);
                }
            },
        );
    }
}

/// Where a jump between two cells turns from its sweep into its run.
#[inline]
pub(super) fn bend(from: Pos, to: Pos, has_diagonals: bool) -> Pos {
    let (dx, dy) = (to.x - from.x, to.y - from.y);
    if has_diagonals {
        let diagonal_steps = dx.abs().min(dy.abs());
        Pos::new(from.x + dx.signum() * diagonal_steps, from.y + dy.signum() * diagonal_steps)
    } else {
        Pos::new(from.x, to.y)
    }
}
