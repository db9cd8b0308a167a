//! What a search remembers about each cell, packed into one word so that one load fetches it all.

use super::cost::{BEYOND, Fixed, GRAIN};
use crate::grid::{Direction, Index, Layout};

/// Costs are multiples of `GRAIN`, which leaves the low bits of a word for these.
const LINK: u64 = 0b0_1111;
const VISITED: u64 = 0b1_0000;
const FLAGS: u64 = GRAIN - 1;

/// How a cell was reached.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Link(u8);

impl Link {
    /// The search began here.
    pub const SOURCE: Self = Self(8);
    /// From a cell that need not be a neighbour.
    pub const FAR: Self = Self(9);

    /// By a step in this direction.
    pub const fn step(direction: Direction) -> Self {
        Self(direction as u8)
    }
}

/// A way to a cell that is worth recording.
#[derive(Clone, Copy)]
pub(super) struct Way {
    pub from: Index,
    pub to: Index,
    pub link: Link,
    /// The whole cost from the start: `g`.
    pub cost: Fixed,
}

/// What is known about one cell. Its order is that of its cost.
#[derive(Clone, Copy)]
pub(super) struct Known(u64);

impl Known {
    /// The cost of the best way so far; at least `BEYOND` if there is none.
    #[inline]
    pub fn cost(self) -> Fixed {
        self.0 & !FLAGS
    }

    #[inline]
    pub fn is_dearer_than(self, cost: Fixed) -> bool {
        self.0 > cost + FLAGS
    }

    #[inline]
    pub fn is_reached(self) -> bool {
        // An old word lies below the base.
        self.0.cast_signed() >= 0
    }

    #[inline]
    pub fn is_visited(self) -> bool {
        self.is_reached() & (self.0 & VISITED != 0)
    }
}

/// The best way found so far to each cell.
///
/// Nothing is cleared between queries. Words are stored above a `base` that rises past all of them
/// after each query, so an old word minus the new base wraps round to a cost beyond any path.
#[derive(Clone, Default)]
pub(super) struct Nodes {
    words: Vec<u64>,
    /// The parents of cells with a `FAR` link. Other searches never touch this memory.
    far_parents: Vec<Index>,
    base: u64,
    /// A cell's word is this far past its index.
    shift: u32,
    /// No less than any cost stored in this query.
    ceiling: Fixed,
}

impl Nodes {
    /// Forgets the last query. `focus` is the cell that the next one will probably stay close to.
    pub fn reset(&mut self, layout: &Layout, has_far_links: bool, focus: Option<Index>) {
        // On a huge map a short query mostly waits for memory. Sliding the map along the words, so
        // that every focus lands on the same one, keeps them in the processor's cache.
        let slack = if layout.is_huge() && !has_far_links { layout.len() as u32 } else { 0 };
        self.shift = focus.map_or(slack / 2, |focus| slack.saturating_sub(focus));
        self.base += self.ceiling + GRAIN;
        self.ceiling = 0;
        let length = layout.len() + slack as usize;
        if self.words.len() != length || self.base > BEYOND {
            // Zeroed memory costs nothing until it is touched.
            (self.words, self.far_parents, self.base) = (vec![0; length], Vec::new(), GRAIN);
        }
        if has_far_links && self.far_parents.is_empty() {
            self.far_parents = vec![0; length];
        }
    }

    /// Touches the memory for the whole map now. Any stale value will do.
    pub fn touch(&mut self, layout: &Layout) {
        self.words[self.shift as usize..][..layout.len()].fill(self.base - 1);
        self.far_parents.fill(1);
    }

    #[inline]
    fn place(&self, cell: Index) -> usize {
        (cell + self.shift) as usize
    }

    #[inline]
    pub fn at(&self, cell: Index) -> Known {
        Known(self.words[self.place(cell)].wrapping_sub(self.base))
    }

    #[inline(always)]
    pub fn around(&self, layout: &Layout, cell: Index) -> [Known; 8] {
        layout.around(&self.words, cell + self.shift).map(|word| Known(word.wrapping_sub(self.base)))
    }

    /// The cell before a reached cell, unless it is a source.
    #[inline]
    pub fn parent(&self, layout: &Layout, cell: Index) -> Option<Index> {
        match Link((self.words[self.place(cell)] & LINK) as u8) {
            Link::SOURCE => None,
            Link::FAR => Some(self.far_parents[cell as usize]),
            Link(direction) => Some(layout.ahead(cell, Direction::ALL[usize::from(direction) % 8], -1)),
        }
    }

    #[inline]
    pub fn reach(&mut self, way: Way) {
        let place = self.place(way.to);
        self.words[place] = self.base + way.cost + u64::from(way.link.0);
        self.ceiling |= way.cost;
    }

    /// For a way with a `FAR` link.
    #[inline]
    pub fn note_parent(&mut self, way: Way) {
        self.far_parents[way.to as usize] = way.from;
    }

    /// Marks a reached cell as visited, and returns its cost, unless it was visited already.
    #[inline]
    pub fn visit(&mut self, cell: Index) -> Option<Fixed> {
        let place = self.place(cell);
        let word = &mut self.words[place];
        let before = std::mem::replace(word, *word | VISITED);
        (before & VISITED == 0).then(|| Known(before - self.base).cost())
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
            nodes.reset(&layout, false, None);
            assert!((0..25).all(|cell| !nodes.at(cell).is_reached() && !nodes.at(cell).is_visited()));
            let cost = (BEYOND >> (query % 3)) - GRAIN;
            nodes.reach(Way { from: 0, to: query % 25, link: Link::FAR, cost });
            assert_eq!(nodes.visit(query % 25), Some(cost));
        }
    }
}
