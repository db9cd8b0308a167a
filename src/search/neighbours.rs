//! The successors of the classic searches: a cell's neighbours, filtered in three ways.

use super::{
    Order, Settings, Side,
    cost::{BEYOND, Fixed, ONE, step_length},
    expand::{Successors, Way},
    nodes::Nodes,
    terrain::Terrain,
};
use crate::grid::{Direction, Directions, Index, Layout};

/// What a step costs.
enum Pricing {
    /// The same everywhere, by direction.
    Flat([Fixed; 8]),
    /// The cost of the cell it enters.
    Entering,
    /// The cost of the cell it leaves: a search from the goal walks each step backward.
    Leaving,
}

/// The steps that a map and a movement rule allow, in order and with their costs.
pub(super) struct Steps<'a, T> {
    pub terrain: &'a T,
    pub layout: Layout,
    pub order: Order,
    pub has_diagonals: bool,
    legal: &'static [Directions; 256],
    pricing: Pricing,
}

impl<'a, T: Terrain> Steps<'a, T> {
    pub fn new(terrain: &'a T, settings: &Settings, side: Side) -> Self {
        let pricing = match (terrain.uniform_cost(), side) {
            _ if settings.algorithm.counts_steps() => Pricing::Flat([ONE; 8]),
            (Some(cost), _) => Pricing::Flat(Direction::ALL.map(|way| Fixed::from(cost) * step_length(way.is_diagonal()))),
            (None, Side::Start) => Pricing::Entering,
            (None, Side::Goal) => Pricing::Leaving,
        };
        Self {
            terrain,
            layout: *terrain.grid().layout(),
            order: settings.order,
            has_diagonals: settings.movement.has_diagonals(),
            legal: settings.movement.legal_steps(),
            pricing,
        }
    }

    #[inline(always)]
    pub fn legal(&self, cell: Index) -> Directions {
        self.legal[self.terrain.open_around(cell).0 as usize]
    }

    /// The legal steps that pass `test`. Testing every direction first and then looping over the
    /// few that pass spares the processor a guess at each one.
    #[inline(always)]
    fn passing(&self, cell: Index, test: impl Fn(usize) -> bool) -> impl Iterator<Item = Direction> {
        let (straight, diagonal) = Direction::ALL.split_at(4);
        let mut passed = Directions::matching(straight, |direction| test(direction as usize));
        if self.has_diagonals {
            passed = passed | Directions::matching(diagonal, |direction| test(direction as usize));
        }
        self.order.arrange(passed & self.legal(cell))
    }

    #[inline(always)]
    fn way(&self, from: Index, cost_so_far: Fixed, direction: Direction) -> Way {
        let to = self.layout.step(from, direction);
        let length = step_length(direction.is_diagonal());
        let cost = match &self.pricing {
            Pricing::Flat(costs) => costs[direction as usize],
            Pricing::Entering => self.terrain.cell(to).price() * length,
            Pricing::Leaving => self.terrain.cell(from).price() * length,
        };
        Way { from, to, cost: cost_so_far + cost }
    }
}

/// Neighbours that nothing has reached yet: a cell is marked when it is added.
pub(super) struct Unseen<'a, T>(pub Steps<'a, T>);

impl<T: Terrain> Successors for Unseen<'_, T> {
    #[inline(always)]
    fn each(&self, cell: Index, nodes: &mut Nodes, mut add: impl FnMut(&mut Nodes, Way)) {
        let (cost, known) = (nodes.cost(cell), nodes.costs_around(&self.0.layout, cell));
        for direction in self.0.passing(cell, |i| known[i] >= BEYOND) {
            add(nodes, self.0.way(cell, cost, direction));
        }
    }
}

/// Neighbours that have not been taken yet, last first, so that a stack visits them in the order of
/// a recursive function.
pub(super) struct Unvisited<'a, T>(pub Steps<'a, T>);

impl<T: Terrain> Successors for Unvisited<'_, T> {
    #[inline(always)]
    fn each(&self, cell: Index, nodes: &mut Nodes, mut add: impl FnMut(&mut Nodes, Way)) {
        let legal = self.0.legal(cell);
        for direction in self.0.order.directions().into_iter().rev().filter(|&direction| legal.has(direction)) {
            let way = self.0.way(cell, nodes.cost(cell), direction);
            if !nodes.is_visited(way.to) {
                add(nodes, way);
            }
        }
    }
}

/// Neighbours to which this cell is the cheapest way so far.
pub(super) struct Cheaper<'a, T>(pub Steps<'a, T>);

impl<T: Terrain> Successors for Cheaper<'_, T> {
    #[inline(always)]
    fn each(&self, cell: Index, nodes: &mut Nodes, mut add: impl FnMut(&mut Nodes, Way)) {
        let steps = &self.0;
        let (cost, known) = (nodes.cost(cell), nodes.costs_around(&steps.layout, cell));
        let step_costs = match steps.pricing {
            Pricing::Flat(costs) => costs,
            Pricing::Entering => {
                let around = steps.terrain.cells_around(cell);
                std::array::from_fn(|i| around[i].price() * step_length(i >= 4))
            }
            Pricing::Leaving => std::array::from_fn(|i| steps.terrain.cell(cell).price() * step_length(i >= 4)),
        };
        for direction in steps.passing(cell, |i| cost + step_costs[i] < known[i]) {
            let way = steps.way(cell, cost, direction);
            // Only an overestimating heuristic finds a cheaper way to a visited cell. Opening that
            // cell again could take exponential time.
            if !nodes.is_visited(way.to) {
                add(nodes, way);
            }
        }
    }
}
