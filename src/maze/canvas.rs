//! What generators draw on.

use std::collections::VecDeque;

use super::carving::Change;
use crate::{
    Progress,
    grid::{Cell, Direction, Grid, Level, Pos, Size},
};

pub(super) struct Canvas<'a> {
    pub size: Size,
    pub progress: &'a Progress,
    cells: Vec<Cell>,
    changed: usize,
    recording: Option<Vec<Change>>,
}

impl<'a> Canvas<'a> {
    pub fn new(size: Size, background: Cell, is_recorded: bool, progress: &'a Progress) -> Self {
        Self { size, progress, cells: vec![background; size.area()], changed: 0, recording: is_recorded.then(Vec::new) }
    }

    #[inline]
    pub fn is_open(&self, pos: Pos) -> bool {
        self.size.contains(pos) && !self.cells[self.size.offset(pos)].is_wall()
    }

    #[inline]
    pub fn set(&mut self, pos: Pos, after: Cell) {
        let before = std::mem::replace(&mut self.cells[self.size.offset(pos)], after);
        if before == after {
            return;
        }
        if let Some(changes) = &mut self.recording {
            changes.push(Change { x: pos.x as u16, y: pos.y as u16, before, after });
        }
        self.changed += 1;
        if self.changed.is_multiple_of(4096) {
            // A perfect maze changes half of the cells, and the others not many more.
            self.progress.report(self.changed, self.size.area() * 5 / 8);
        }
    }

    /// Visits the open cells that `from` reaches and `seen` lacks, with the steps to each.
    fn flood(&self, from: Pos, seen: &mut [bool], mut visit: impl FnMut(Pos, u32)) {
        let mut queue = VecDeque::from([(from, 0)]);
        seen[self.size.offset(from)] = true;
        while let Some((pos, steps)) = queue.pop_front() {
            visit(pos, steps);
            for next in Direction::STRAIGHT.map(|direction| pos.step(direction)) {
                if self.is_open(next) && !std::mem::replace(&mut seen[self.size.offset(next)], true) {
                    queue.push_back((next, steps + 1));
                }
            }
        }
    }

    /// The top left cell of the largest region, which is first made if there is none to walk in.
    fn corner_of_largest_region(&mut self) -> Pos {
        let mut seen = vec![false; self.size.area()];
        let mut largest = (0, Pos::default());
        for pos in self.size.positions() {
            if self.is_open(pos) && !seen[self.size.offset(pos)] {
                let mut region = (0, pos);
                self.flood(pos, &mut seen, |cell, _| {
                    region = (region.0 + 1, std::cmp::min_by_key(region.1, cell, |cell| cell.x + cell.y));
                });
                largest = std::cmp::max_by_key(largest, region, |&(cells, _)| cells);
            }
        }
        if largest.0 >= 3 {
            return largest.1;
        }
        (1..self.size.width() - 1).for_each(|x| self.set(Pos::new(x, self.size.height() / 2), Cell::OPEN));
        self.corner_of_largest_region()
    }

    /// Walls up everything but the largest region.
    pub fn keep_largest_region(&mut self) {
        let mut kept = vec![false; self.size.area()];
        let corner = self.corner_of_largest_region();
        self.flood(corner, &mut kept, |_, _| {});
        for (pos, _) in self.size.positions().zip(kept).filter(|&(_, is_kept)| !is_kept) {
            self.set(pos, Cell::WALL);
        }
    }

    /// Puts the start at the top left, and the goal where it is both a long walk away and looks it.
    pub fn finish(mut self, is_one_region: bool) -> (Level, Vec<Change>) {
        let diagonals =
            (0..self.size.width() + self.size.height()).flat_map(|sum| (0..=sum).map(move |y| Pos::new(sum - y, y)));
        let first_open = diagonals.take_while(|_| is_one_region).find(|&pos| self.is_open(pos));
        let start = first_open.unwrap_or_else(|| self.corner_of_largest_region());
        let mut farthest = (0, start);
        self.flood(start, &mut vec![false; self.size.area()], |pos, steps| {
            let as_it_looks = pos.x.abs_diff(start.x) + pos.y.abs_diff(start.y);
            farthest =
                std::cmp::max_by_key(farthest, (u64::from(steps) * u64::from(as_it_looks), pos), |&(score, _)| score);
        });
        let ends = [start, farthest.1];
        // A character map has no way to write the cost under a marker.
        for end in ends {
            self.set(end, Cell::OPEN);
        }
        let grid = Grid::from_fn(self.size, |pos| self.cells[self.size.offset(pos)]);
        (Level { start: Some(ends[0]), goal: Some(ends[1]), ..grid.into() }, self.recording.unwrap_or_default())
    }
}
