//! One query in progress: it pairs a frontier with successors, and repeats the loop's step.

use super::{
    Algorithm, Observer, Settings, Side, Status,
    bidirectional::Meeting,
    expand::{Successors, expand},
    frontier::Frontier,
    jps::JumpPoints,
    neighbours::{Cheaper, Steps, Unseen, Unvisited},
    nodes::Nodes,
    observer::Relay,
    terrain::Terrain,
    theta::Shortcuts,
    wave::Wave,
};
use crate::grid::{Layout, Pos};

#[derive(Clone)]
pub(super) struct Query {
    pub layout: Layout,
    /// Of the map that the query began on.
    pub revision: u64,
    pub start: Pos,
    pub goal: Pos,
    pub status: Status,
    pub visited: usize,
    pub meeting: Meeting,
}

impl Query {
    /// Takes steps until `until` cells have been visited or the search is over.
    pub fn advance(
        &mut self,
        terrain: &impl Terrain,
        settings: &Settings,
        [ahead, back]: &mut [Wave; 2],
        until: usize,
        observer: &mut impl Observer,
    ) {
        let steps = Steps::new(terrain, settings, Side::Start);
        let steps_back = || Steps::new(terrain, settings, Side::Goal);
        let Wave { nodes, queue, stack, ranked } = ahead;
        match settings.algorithm {
            Algorithm::Bfs if let Some(plain) = steps.plain::<4>() => {
                self.one_way(nodes, queue, &Unseen(plain), until, observer)
            }
            Algorithm::Dijkstra | Algorithm::AStar if let Some(plain) = steps.plain::<4>() => {
                self.one_way(nodes, ranked, &Cheaper(plain), until, observer)
            }
            Algorithm::Dijkstra | Algorithm::AStar if let Some(plain) = steps.plain::<8>() => {
                self.one_way(nodes, ranked, &Cheaper(plain), until, observer)
            }
            Algorithm::Bfs => self.one_way(nodes, queue, &Unseen(steps), until, observer),
            Algorithm::Dfs if settings.recursive => self.one_way(nodes, stack, &Unvisited(steps), until, observer),
            Algorithm::Dfs => self.one_way(nodes, stack, &Unseen(steps), until, observer),
            Algorithm::Greedy => self.one_way(nodes, ranked, &Unseen(steps), until, observer),
            Algorithm::Dijkstra | Algorithm::AStar => self.one_way(nodes, ranked, &Cheaper(steps), until, observer),
            Algorithm::Theta => self.one_way(nodes, ranked, &Shortcuts(steps), until, observer),
            Algorithm::Jps => {
                let jumps = JumpPoints::new(Steps::new(terrain.grid(), settings, Side::Start), self.goal);
                self.one_way(nodes, ranked, &jumps, until, observer);
            }
            Algorithm::BidirectionalBfs => {
                let successors = [Unseen(steps), Unseen(steps_back())];
                self.two_way([nodes, &mut back.nodes], [queue, &mut back.queue], &successors, until, observer);
            }
            Algorithm::BidirectionalDijkstra | Algorithm::BidirectionalAStar => {
                let successors = [Cheaper(steps), Cheaper(steps_back())];
                self.two_way([nodes, &mut back.nodes], [ranked, &mut back.ranked], &successors, until, observer);
            }
        }
    }

    // Out of line, so that each pairing is compiled as its own tight loop.
    #[inline(never)]
    fn one_way(
        &mut self,
        nodes: &mut Nodes,
        frontier: &mut impl Frontier,
        successors: &impl Successors,
        until: usize,
        observer: &mut impl Observer,
    ) {
        let goal = self.layout.index(self.goal);
        let mut relay = Relay { observer, layout: &self.layout, side: Side::Start };
        let (mut visited, mut last) = (self.visited, None);
        // As a local, its fields can stay in the processor's registers.
        let mut own = std::mem::take(nodes);
        while visited < until && last != Some(goal) {
            last = expand(&mut own, frontier, successors, Some(goal), &mut relay);
            if last.is_none() {
                break;
            }
            visited += 1;
        }
        (self.visited, *nodes) = (visited, own);
        if last == Some(goal) {
            self.status = Status::Found;
        } else if frontier.is_spent(nodes) {
            self.status = Status::NoPath;
        }
    }

    #[inline(never)]
    fn two_way(
        &mut self,
        [ahead, back]: [&mut Nodes; 2],
        frontiers: [&mut impl Frontier; 2],
        successors: &[impl Successors; 2],
        until: usize,
        observer: &mut impl Observer,
    ) {
        loop {
            let side = self.next_side();
            let (own, other) = if side == Side::Start { (&mut *ahead, &*back) } else { (&mut *back, &*ahead) };
            let frontier = &mut *frontiers[side as usize];
            if self.visited == until && !frontier.is_spent(own) {
                return;
            }
            let mut relay = Relay { observer, layout: &self.layout, side };
            let took = self.meeting.step(side, (own, frontier), other, &successors[side as usize], &mut relay);
            self.visited += usize::from(took.is_some());
            if took.is_none() || self.meeting.is_proven() {
                self.status = if self.meeting.cell.is_some() { Status::Found } else { Status::NoPath };
                return;
            }
        }
    }

    /// Whose turn it is in a bidirectional search.
    pub fn next_side(&self) -> Side {
        [Side::Start, Side::Goal][self.visited % 2]
    }
}
