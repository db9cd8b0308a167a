//! The memory of a search in one direction.

use super::{
    Algorithm, Settings, Structure,
    cost::{Fixed, ONE},
    frontier::{Frontier, Queue, Ranked, Stack},
    heuristic::Estimate,
    nodes::{Link, Nodes, Way},
    terrain::Terrain,
};
use crate::grid::{Index, Pos};

/// A query whose ends are closer than this is a short one.
const NEAR: f64 = 256.0;

/// The cells reached and the frontier. Of the three frontiers, the algorithm uses one.
#[derive(Clone, Default)]
pub(super) struct Wave {
    pub nodes: Nodes,
    pub queue: Queue,
    pub stack: Stack,
    pub ranked: Ranked,
}

impl Wave {
    /// Forgets the last query, and starts from `sources` toward `target`.
    pub fn begin(&mut self, terrain: &impl Terrain, settings: &Settings, sources: &[Pos], target: Pos) {
        let grid = terrain.grid();
        let layout = *grid.layout();
        let structure = settings.algorithm.structure();
        let near = sources.first().filter(|source| source.distance(target) < NEAR);
        if let Some(&source) = near {
            grid.fetch_around(source, source.distance(target) as i32);
        }
        let focus = near.map(|&source| layout.index(source));
        self.nodes.reset(&layout, matches!(settings.algorithm, Algorithm::Jps | Algorithm::Theta), focus);
        match structure {
            Structure::Queue => self.queue.reset(&layout),
            Structure::Stack => self.stack.0.clear(),
            Structure::PriorityQueue => {
                // A step raises g by under 1.5 times its cost, and h likewise. Rare dear cells may overflow.
                let typical_cost = grid.dearest().min(grid.mean_cost().saturating_mul(4)).max(1);
                let estimated = if settings.algorithm.has_heuristic() { grid.cheapest() } else { 0 };
                let steps = if settings.algorithm == Algorithm::Jps { 48 } else { 1 };
                self.ranked.queue.reset(settings.ties, steps * Fixed::from(typical_cost + estimated) * ONE * 3 / 2);
                self.ranked.ignores_cost = settings.algorithm == Algorithm::Greedy;
                self.ranked.estimate = Estimate::new(terrain, settings, target);
            }
        }
        for source in sources.iter().map(|&pos| layout.index(pos)) {
            self.nodes.reach(Way { from: source, to: source, link: Link::SOURCE, cost: 0 });
            match structure {
                Structure::Queue => self.queue.add(source, 0),
                Structure::Stack => self.stack.add(source, 0),
                Structure::PriorityQueue => self.ranked.add(source, 0),
            }
        }
    }

    /// The frontier's entries in the order they will be taken, stale ones included.
    pub fn waiting(&self, structure: Structure) -> Box<dyn Iterator<Item = Index> + '_> {
        match structure {
            Structure::Queue => Box::new(self.queue.waiting().iter().copied()),
            Structure::Stack => Box::new(self.stack.0.iter().rev().copied()),
            Structure::PriorityQueue => Box::new(self.ranked.queue.in_order()),
        }
    }
}
