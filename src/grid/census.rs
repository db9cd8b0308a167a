//! A running count of the map's costs, so that no query has to scan for the cheapest.

use std::collections::BTreeMap;

use super::Cell;

#[derive(Clone, Debug, Default)]
pub(super) struct Census {
    cells_by_cost: BTreeMap<u16, u64>,
    open_cells: u64,
    total_cost: u64,
}

impl Census {
    pub fn of(cells: &[Cell]) -> Self {
        // Walls land in a spare last slot, which saves a branch that mazes make unpredictable.
        let wall_slot = usize::from(Cell::MAX_COST) + 1;
        let mut counts = vec![0_u32; wall_slot + 1];
        for cell in cells {
            counts[(cell.price() as usize).min(wall_slot)] += 1;
        }
        let mut census = Self::default();
        for (cost, &count) in (0..=Cell::MAX_COST).zip(&counts).filter(|&(_, &count)| count > 0) {
            census.add(cost, count.into());
        }
        census
    }

    pub fn replace(&mut self, old: Cell, new: Cell) {
        if let Some(cost) = old.cost() {
            self.remove(cost);
        }
        if let Some(cost) = new.cost() {
            self.add(cost, 1);
        }
    }

    fn add(&mut self, cost: u16, count: u64) {
        *self.cells_by_cost.entry(cost).or_default() += count;
        self.open_cells += count;
        self.total_cost += u64::from(cost) * count;
    }

    fn remove(&mut self, cost: u16) {
        let count = self.cells_by_cost.entry(cost).or_default();
        *count -= 1;
        if *count == 0 {
            self.cells_by_cost.remove(&cost);
        }
        self.open_cells -= 1;
        self.total_cost -= u64::from(cost);
    }

    pub fn open_cells(&self) -> usize {
        self.open_cells as usize
    }

    pub fn cheapest(&self) -> u16 {
        self.cells_by_cost.first_key_value().map_or(1, |(&cost, _)| cost)
    }

    pub fn dearest(&self) -> u16 {
        self.cells_by_cost.last_key_value().map_or(1, |(&cost, _)| cost)
    }

    pub fn mean(&self) -> u16 {
        self.total_cost.div_ceil(self.open_cells.max(1)) as u16
    }
}
