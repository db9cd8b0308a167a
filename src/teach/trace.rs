//! The marks that a search has left on the map, kept for drawing.

use crate::{
    grid::{Pos, Size},
    search::{Observer, Side},
};

/// Changes are tracked in squares of this many cells a side.
pub const BLOCK: i32 = 64;

/// A cell's entry has a bit for each side's frontier and visit, and above them its step number.
const WAITING: [u32; 2] = [0b0001, 0b0010];
const VISITED: [u32; 2] = [0b0100, 0b1000];
const STEP_SHIFT: u32 = 4;

/// How far a search has got with a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mark {
    /// Not reached.
    #[default]
    Unseen,
    /// Waiting in this side's frontier.
    Frontier(Side),
    /// Taken from it.
    Visited(Side),
}

impl Mark {
    /// The side that left the mark.
    pub fn side(self) -> Option<Side> {
        match self {
            Self::Unseen => None,
            Self::Frontier(side) | Self::Visited(side) => Some(side),
        }
    }
}

/// What the latest step did.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LastStep {
    /// The cell it took; `None` before the first step.
    pub took: Option<(Pos, Side)>,
    /// The cells it added to the frontier.
    pub added: Vec<Pos>,
    /// The waiting cells that it gave a new parent.
    pub updated: Vec<Pos>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Block {
    Blank,
    Changed,
    Reported,
}

/// The marks that a search has left so far.
#[derive(Clone, Debug)]
pub struct Trace {
    size: Size,
    cells: Vec<u32>,
    blocks: Vec<Block>,
    steps: u32,
    waiting: [usize; 2],
    dearest: f64,
    last: LastStep,
}

impl Trace {
    /// A trace of a search that has only its ends in the frontier.
    pub(super) fn new(size: Size, sources: impl Iterator<Item = (Pos, Side)>) -> Self {
        let blocks = vec![Block::Blank; Self::block_of(size, Pos::new(size.width() - 1, size.height() - 1)) + 1];
        let last = LastStep::default();
        let mut trace =
            Self { size, cells: vec![0; size.area()], blocks, steps: 0, waiting: [0; 2], dearest: 0.0, last };
        sources.for_each(|(pos, side)| trace.added(pos, side, 0.0));
        trace
    }

    #[inline]
    fn block_of(size: Size, pos: Pos) -> usize {
        pos.y as usize / BLOCK as usize * (size.width() as usize).div_ceil(BLOCK as usize)
            + pos.x as usize / BLOCK as usize
    }

    #[inline]
    fn entry(&self, pos: Pos) -> u32 {
        if self.size.contains(pos) { self.cells[self.size.offset(pos)] } else { 0 }
    }

    #[inline]
    fn entry_mut(&mut self, pos: Pos) -> &mut u32 {
        self.blocks[Self::block_of(self.size, pos)] = Block::Changed;
        &mut self.cells[self.size.offset(pos)]
    }

    /// How far the search has got with a cell. Where two sides overlap, a visit shows.
    #[inline]
    pub fn mark(&self, pos: Pos) -> Mark {
        const BY_HIGHEST_BIT: [Mark; 5] = [
            Mark::Unseen,
            Mark::Frontier(Side::Start),
            Mark::Frontier(Side::Goal),
            Mark::Visited(Side::Start),
            Mark::Visited(Side::Goal),
        ];
        BY_HIGHEST_BIT[(u32::BITS - (self.entry(pos) % (1 << STEP_SHIFT)).leading_zeros()) as usize]
    }

    /// The step, from 1, at which a cell was first visited.
    pub fn visit_number(&self, pos: Pos) -> Option<u32> {
        Some(self.entry(pos) >> STEP_SHIFT).filter(|&step| step > 0)
    }

    /// The steps taken, which is also the number of cells visited.
    pub fn steps(&self) -> usize {
        self.steps as usize
    }

    /// The number of cells in one side's frontier.
    pub fn waiting(&self, side: Side) -> usize {
        self.waiting[side as usize]
    }

    /// What the latest step did.
    pub fn last(&self) -> &LastStep {
        &self.last
    }

    /// The top of the heat map's scale. It rises in jumps, so that the colours mostly hold still.
    pub fn heat_scale(&self) -> f64 {
        ((self.dearest.max(1.0).log2() * 4.0).ceil() / 4.0).exp2()
    }

    /// The top left cell of each block that has changed since this was last called.
    pub(super) fn take_changes(&mut self) -> impl Iterator<Item = Pos> {
        let across = (self.size.width() + BLOCK - 1) / BLOCK;
        (0..).zip(&mut self.blocks).filter(|(_, block)| **block == Block::Changed).map(move |(place, block)| {
            *block = Block::Reported;
            Pos::new(place % across * BLOCK, place / across * BLOCK)
        })
    }

    /// Takes over from an older trace, whose marks now have to be wiped from the picture.
    pub(super) fn replace(&mut self, mut newer: Self) {
        for (old, new) in self.blocks.iter().zip(&mut newer.blocks) {
            if *old != Block::Blank {
                *new = Block::Changed;
            }
        }
        *self = newer;
    }
}

impl PartialEq for Trace {
    fn eq(&self, other: &Self) -> bool {
        (self.steps, self.waiting, self.dearest, &self.last, &self.cells)
            == (other.steps, other.waiting, other.dearest, &other.last, &other.cells)
    }
}

impl Observer for Trace {
    #[inline]
    fn took(&mut self, pos: Pos, side: Side) {
        self.steps += 1;
        self.waiting[side as usize] -= 1;
        let step = self.steps << STEP_SHIFT;
        let entry = self.entry_mut(pos);
        *entry = *entry & !WAITING[side as usize]
            | VISITED[side as usize]
            | if *entry >> STEP_SHIFT == 0 { step } else { 0 };
        self.last.took = Some((pos, side));
        self.last.added.clear();
        self.last.updated.clear();
    }

    #[inline]
    fn added(&mut self, pos: Pos, side: Side, g: f64) {
        self.waiting[side as usize] += 1;
        self.dearest = self.dearest.max(g);
        let entry = self.entry_mut(pos);
        *entry = *entry & !VISITED[side as usize] | WAITING[side as usize];
        self.last.added.push(pos);
    }

    #[inline]
    fn updated(&mut self, pos: Pos, _side: Side, g: f64) {
        self.dearest = self.dearest.max(g);
        self.last.updated.push(pos);
    }
}
