//! What a search remembers about each cell, in 12 bytes.

use super::cost::{BEYOND, Fixed};
use crate::grid::{Index, Layout};

const VISITED: u32 = 1 << 31;

/// The best way found so far to each cell.
///
/// Nothing is cleared between queries. Costs are stored above a `base` that rises past all of them
/// after each query, so an old entry minus the new base wraps round to a cost beyond any path.
#[derive(Clone, Default)]
pub(super) struct Nodes {
    costs: Vec<u64>,
    /// The parent's index, and the `VISITED` bit.
    parents: Vec<u32>,
    base: u64,
    /// No less than any cost stored in this query.
    ceiling: Fixed,
}

impl Nodes {
    pub fn reset(&mut self, layout: &Layout) {
        self.base += self.ceiling + 1;
        self.ceiling = 0;
        if self.costs.len() != layout.len() || self.base > BEYOND {
            // Zeroed memory costs nothing until it is touched.
            *self = Self::default();
            (self.costs, self.parents, self.base) = (vec![0; layout.len()], vec![0; layout.len()], 1);
        }
    }

    pub fn reserve(&mut self, layout: &Layout) {
        self.reset(layout);
        // Any stale value will do, as long as it is written.
        self.costs.fill(self.base - 1);
        self.parents.fill(VISITED);
    }

    /// The cost of the best known way to `cell`; at least `BEYOND` if there is none.
    #[inline]
    pub fn cost(&self, cell: Index) -> Fixed {
        self.costs[cell as usize].wrapping_sub(self.base)
    }

    #[inline(always)]
    pub fn costs_around(&self, layout: &Layout, cell: Index) -> [Fixed; 8] {
        layout.around(&self.costs, cell).map(|stored| stored.wrapping_sub(self.base))
    }

    #[inline]
    pub fn is_reached(&self, cell: Index) -> bool {
        self.cost(cell) < BEYOND
    }

    #[inline]
    pub fn is_visited(&self, cell: Index) -> bool {
        self.is_reached(cell) & (self.parents[cell as usize] & VISITED != 0)
    }

    /// The cell before a reached cell. A source is its own parent.
    #[inline]
    pub fn parent(&self, cell: Index) -> Index {
        self.parents[cell as usize] & !VISITED
    }

    #[inline]
    pub fn reach(&mut self, cell: Index, parent: Index, cost: Fixed) {
        self.costs[cell as usize] = self.base + cost;
        self.parents[cell as usize] = parent;
        self.ceiling |= cost;
    }

    /// Marks a reached cell as visited. False if it already was.
    #[inline]
    pub fn visit(&mut self, cell: Index) -> bool {
        let parent = &mut self.parents[cell as usize];
        let is_first = *parent & VISITED == 0;
        *parent |= VISITED;
        is_first
    }

    /// A reached cell, its parent, and so on back to the source.
    pub fn ancestry(&self, cell: Index) -> impl Iterator<Item = Index> {
        std::iter::successors(Some(cell), |&cell| Some(self.parent(cell)).filter(|&parent| parent != cell))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Size;

    #[test]
    fn the_dearest_queries_leave_nothing_behind() {
        let layout = Layout::new(Size::new(3, 3).unwrap());
        let mut nodes = Nodes::default();
        for query in 0..40 {
            nodes.reset(&layout);
            assert!((0..25).all(|cell| !nodes.is_reached(cell)));
            let cost = (BEYOND - 1) >> (query % 3);
            nodes.reach(query % 25, 0, cost);
            assert_eq!(nodes.cost(query % 25), cost);
        }
    }
}
