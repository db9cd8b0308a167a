//! The successors of the classic searches: a cell's neighbours, filtered in three ways.

use super::{
    Order, Settings, Side,
    cost::{Fixed, ONE, SQRT_2},
    expand::Successors,
    nodes::{Known, Link, Nodes, Way},
    terrain::Terrain,
};
use crate::grid::{Cell, Direction, Directions, Index, Layout};

/// What a step's length is multiplied by.
#[derive(Clone, Copy, PartialEq)]
enum Pricing {
    /// Nothing: all ground costs the same, and the lengths include that.
    Flat,
    /// The cost of the cell it enters.
    Entering,
    /// The cost of the cell it leaves: a search from the goal walks each step backward.
    Leaving,
}

/// The steps that a map and a movement rule allow, in order and with their costs.
///
/// `PLAIN` is 4 or 8 when it is known, at compile time, that the search moves that many ways over
/// flat ground in the default order. Those common cases then get loops with nothing else in them.
pub(super) struct Steps<'a, T, const PLAIN: usize = 0> {
    pub terrain: &'a T,
    pub layout: Layout,
    pub order: Order,
    pub has_diagonals: bool,
    legal: &'static [Directions; 256],
    /// Of a straight step and of a diagonal one.
    lengths: [Fixed; 2],
    pricing: Pricing,
}

impl<'a, T: Terrain> Steps<'a, T> {
    pub fn new(terrain: &'a T, settings: &Settings, side: Side) -> Self {
        let (pricing, lengths) = match (terrain.uniform_cost(), side) {
            _ if settings.algorithm.counts_steps() => (Pricing::Flat, [ONE; 2]),
            (Some(cost), _) => (Pricing::Flat, [ONE, SQRT_2].map(|length| Fixed::from(cost) * length)),
            (None, Side::Start) => (Pricing::Entering, [ONE, SQRT_2]),
            (None, Side::Goal) => (Pricing::Leaving, [ONE, SQRT_2]),
        };
        Self {
            terrain,
            layout: *terrain.grid().layout(),
            // A stack hands back last what it was given first.
            order: if settings.recursive { settings.order.reversed() } else { settings.order },
            has_diagonals: settings.movement.has_diagonals(),
            legal: settings.movement.legal_steps(),
            lengths,
            pricing,
        }
    }

    /// These same steps, if they are the plain ones in so many ways.
    pub fn plain<const WAYS: usize>(&self) -> Option<Steps<'a, T, WAYS>> {
        let Self { terrain, layout, order, has_diagonals, legal, lengths, pricing } = *self;
        let is_plain = pricing == Pricing::Flat && order == Order::default() && has_diagonals == (WAYS == 8);
        is_plain.then_some(Steps { terrain, layout, order, has_diagonals, legal, lengths, pricing })
    }
}

impl<T: Terrain, const PLAIN: usize> Steps<'_, T, PLAIN> {
    #[inline(always)]
    pub fn legal(&self, cell: Index) -> Directions {
        let open = self.terrain.open_around(cell);
        if PLAIN == 4 { open } else { self.legal[open.0 as usize] }
    }

    /// Adds each legal step that `is_wanted` accepts, given what is known of the neighbour and the
    /// cost of the way to it through this cell.
    #[inline(always)]
    fn offer(
        &self,
        from: Index,
        so_far: Fixed,
        nodes: &mut Nodes,
        is_wanted: impl Fn(Known, Fixed) -> bool,
        mut add: impl FnMut(&mut Nodes, Way),
    ) {
        let legal = self.legal(from);
        let prices = match self.pricing {
            _ if PLAIN > 0 => [1; 8],
            Pricing::Flat => [1; 8],
            Pricing::Entering => self.terrain.cells_around(from).map(Cell::price),
            Pricing::Leaving => [self.terrain.cell(from).price(); 8],
        };
        let cost = |direction: Direction| {
            so_far + prices[direction as usize] * self.lengths[usize::from(direction.is_diagonal())]
        };

        let way = |direction| Way {
            from,
            to: self.layout.step(from, direction),
            link: Link::step(direction),
            cost: cost(direction),
        };
        if PLAIN > 0 {
            // Across flat ground the same directions pass again and again, which a processor predicts.
            Direction::each::<PLAIN>(
                #[inline(always)]
                |direction| {
                    let way = way(direction);
                    if is_wanted(nodes.at(way.to), way.cost) & legal.has(direction) {
                        add(nodes, way);
                    }
                },
            );
        } else {
            // Elsewhere it cannot, so test them all without a branch, then loop over the few that pass.
            let known = nodes.around(&self.layout, from);
            let passes = |direction: Direction| is_wanted(known[direction as usize], cost(direction));
            for direction in self.order.arrange(legal & Directions::matching(&Direction::ALL, passes)) {
                add(nodes, way(direction));
            }
        }
    }
}

/// Neighbours that nothing has reached yet: a cell is marked when it is added.
pub(super) struct Unseen<'a, T, const PLAIN: usize = 0>(pub Steps<'a, T, PLAIN>);

impl<T: Terrain, const PLAIN: usize> Successors for Unseen<'_, T, PLAIN> {
    #[inline(always)]
    fn each(&self, cell: Index, cost: Fixed, nodes: &mut Nodes, add: impl FnMut(&mut Nodes, Way)) {
        self.0.offer(cell, cost, nodes, |known, _| !known.is_reached(), add);
    }
}

/// Neighbours that have not been taken yet, even if they are waiting: a recursive DFS's.
pub(super) struct Unvisited<'a, T>(pub Steps<'a, T>);

impl<T: Terrain> Successors for Unvisited<'_, T> {
    #[inline(always)]
    fn each(&self, cell: Index, cost: Fixed, nodes: &mut Nodes, add: impl FnMut(&mut Nodes, Way)) {
        self.0.offer(cell, cost, nodes, |known, _| !known.is_visited(), add);
    }
}

/// Neighbours to which this cell is the cheapest way so far.
pub(super) struct Cheaper<'a, T, const PLAIN: usize = 0>(pub Steps<'a, T, PLAIN>);

impl<T: Terrain, const PLAIN: usize> Successors for Cheaper<'_, T, PLAIN> {
    #[inline(always)]
    fn each(&self, cell: Index, cost: Fixed, nodes: &mut Nodes, mut add: impl FnMut(&mut Nodes, Way)) {
        self.0.offer(
            cell,
            cost,
            nodes,
            Known::is_dearer_than,
            #[inline(always)]
            |nodes, way| {
                // Only an overestimating heuristic finds a cheaper way to a visited cell. Opening that
                // cell again could take exponential time.
                if !nodes.at(way.to).is_visited() {
                    add(nodes, way);
                }
            },
        );
    }
}
