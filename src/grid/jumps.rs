//! How far a straight jump runs from each cell, for Jump Point Search.
//!
//! This is the straight half of JPS+ (Harabor and Grastien, "Improving Jump Point Search", 2014).
//! Diagonals are left out and distances are capped, so an edit only touches entries near it.

use super::{Direction, Directions, Grid, Index, Layout};

/// Set when a run ends at a jump point, clear when it ends at a wall. The rest is its length.
const AT_JUMP_POINT: u8 = 0x80;
const LONGEST: u8 = 126;
/// The run is longer than `LONGEST`: go that far and look again.
const FURTHER: u8 = u8::MAX;

/// A straight run of open cells.
#[derive(Clone, Copy)]
pub(crate) struct Run {
    pub steps: i32,
    /// Otherwise it ends against a wall.
    pub ends_at_jump_point: bool,
}

/// A cell's four runs, in the order of [`Direction::STRAIGHT`]. A wall's are all zero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Runs([u8; 4]);

impl Runs {
    #[inline]
    pub fn is_dead_end(self, direction: Direction) -> bool {
        self.0[direction as usize % 4] & AT_JUMP_POINT == 0
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Jumps(Vec<Runs>);

impl Jumps {
    pub(super) fn new(grid: &Grid) -> Self {
        use Direction::*;
        let layout = grid.layout();
        let mut jumps = Self(vec![Runs::default(); layout.len()]);
        let mut rough = vec![false; layout.len()];
        if grid.cheapest() != grid.dearest() || grid.cheapest() == 0 {
            layout.indices().for_each(|index| rough[index as usize] = is_rough(grid, index));
        }
        // Each entry builds on the one ahead of it, so sweep against the direction of travel.
        let mut fill = |index: Index, directions: [Direction; 2]| {
            for direction in directions {
                let entry = jumps.measure(grid, index, direction, |next| rough[next as usize]);
                jumps.0[index as usize].0[direction as usize] = entry;
            }
        };
        layout.indices().for_each(|index| fill(index, [Up, Left]));
        layout.indices().rev().for_each(|index| fill(index, [Down, Right]));
        jumps
    }

    /// Repairs the runs that lead into the 3×3 block around an edited cell.
    pub(super) fn update(&mut self, grid: &Grid, edited: Index) {
        let layout = grid.layout();
        let block = Direction::ALL.map(|direction| layout.step(edited, direction));
        for direction in Direction::STRAIGHT {
            let back = direction.opposite();
            let behind = block.iter().chain([&edited]).filter(|&&cell| layout.size().contains(layout.pos(cell)));
            for mut index in [edited].into_iter().chain(behind.map(|&cell| layout.step(cell, back))) {
                loop {
                    let entry = self.measure(grid, index, direction, |next| is_rough(grid, next));
                    let stored = &mut self.0[index as usize].0[direction as usize];
                    if std::mem::replace(stored, entry) == entry {
                        break;
                    }
                    index = layout.step(index, back);
                }
            }
        }
    }

    #[inline(always)]
    fn measure(&self, grid: &Grid, index: Index, direction: Direction, is_rough: impl Fn(Index) -> bool) -> u8 {
        if grid.cell(index).is_wall() || !grid.open_around(index).has(direction) {
            return 0;
        }
        let next = grid.layout().step(index, direction);
        if forced_turns(grid.open_around(next), direction) != Directions::NONE || is_rough(next) {
            return AT_JUMP_POINT | 1;
        }
        match self.0[next as usize].0[direction as usize] {
            LONGEST | FURTHER => FURTHER,
            shorter => shorter + 1,
        }
    }

    #[inline]
    pub fn at(&self, index: Index) -> Runs {
        self.0[index as usize]
    }

    #[inline(always)]
    pub fn run(&self, layout: &Layout, from: Index, direction: Direction) -> Run {
        let mut steps = 0;
        loop {
            let entry = self.at(layout.ahead(from, direction, steps)).0[direction as usize % 4];
            if entry != FURTHER {
                steps += i32::from(entry & !AT_JUMP_POINT);
                return Run { steps, ends_at_jump_point: entry & AT_JUMP_POINT != 0 };
            }
            steps += i32::from(LONGEST);
        }
    }
}

/// The turns that a wall forces on a straight mover: an open side that was closed a step ago can
/// be entered no sooner than here. Each comes with the diagonal toward it.
#[inline(always)]
pub(crate) fn forced_turns(open: Directions, heading: Direction) -> Directions {
    let turn = |side: Direction| {
        let is_forced = open.has(side) & !open.has(heading.opposite().veer(side));
        Directions((Directions::of(side) | Directions::of(heading.veer(side))).0 * u8::from(is_forced))
    };
    let [one, other] = heading.sides();
    turn(one) | turn(other)
}

/// Whether the ground changes cost beside this cell, or is free. The symmetry that lets a jump
/// skip cells holds in neither case.
#[inline]
pub(crate) fn is_rough(grid: &Grid, index: Index) -> bool {
    let own = grid.cell(index);
    let differs = |rough, other: &super::Cell| rough | (!other.is_wall() & (*other != own));
    grid.cells_around(index).iter().fold(own.price() == 0, differs)
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

    use super::*;
    use crate::grid::{Cell, Pos, Size};

    #[test]
    fn edits_leave_the_table_equal_to_a_fresh_one() {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        for (width, height) in [(1, 1), (7, 6), (300, 3), (2, 300)] {
            let mut grid = Grid::filled(Size::new(width, height).unwrap(), Cell::OPEN);
            grid.prepare_jumps();
            for _ in 0..300 {
                let pos = Pos::new(random.random_range(0..width as i32), random.random_range(0..height as i32));
                let kinds = [Cell::WALL, Cell::OPEN, Cell::OPEN, Cell::MUD, Cell::ground_capped(0)];
                grid.set(pos, kinds[random.random_range(0..kinds.len())]);
                assert_eq!(*grid.jumps(), Jumps::new(&grid));
            }
        }
    }
}
