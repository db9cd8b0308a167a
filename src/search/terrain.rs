//! The map as a search sees it: the grid itself, or the grid through a caller's own rule.

use crate::grid::{Cell, Direction, Directions, Grid, Index, Pos};

pub(crate) trait Terrain {
    fn grid(&self) -> &Grid;
    fn cell(&self, index: Index) -> Cell;
    fn cells_around(&self, index: Index) -> [Cell; 8];
    fn open_around(&self, index: Index) -> Directions;
    /// No ground costs less.
    fn cheapest(&self) -> u16;
    /// The cost of all ground, if it is known to be the same everywhere.
    fn uniform_cost(&self) -> Option<u16>;

    /// The cell at a position on the map or just beside it.
    #[inline]
    fn cell_at(&self, pos: Pos) -> Cell {
        self.cell(self.grid().layout().index(pos))
    }
}

impl Terrain for Grid {
    #[inline]
    fn grid(&self) -> &Grid {
        self
    }

    #[inline]
    fn cell(&self, index: Index) -> Cell {
        Grid::cell(self, index)
    }

    #[inline(always)]
    fn cells_around(&self, index: Index) -> [Cell; 8] {
        Grid::cells_around(self, index)
    }

    #[inline]
    fn open_around(&self, index: Index) -> Directions {
        Grid::open_around(self, index)
    }

    fn cheapest(&self) -> u16 {
        Grid::cheapest(self)
    }

    fn uniform_cost(&self) -> Option<u16> {
        Some(self.dearest()).filter(|&cost| cost == Grid::cheapest(self))
    }
}

/// A map seen through the caller's own rule for each cell, without a copy.
///
/// ```
/// use gridwalk::{Cell, Grid, Pos, Search, Settings, search::Overlay};
///
/// let grid = Grid::from_walls(&[[0, 1, 0]])?;
/// let flying = Overlay::new(&grid, |_pos, _cell| Cell::OPEN);
/// let outcome = Search::new(Settings::default())?.solve_with(&flying, Pos::new(0, 0), Pos::new(2, 0))?;
/// assert_eq!(outcome.cost(), Some(2.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Overlay<'a, Rule> {
    grid: &'a Grid,
    rule: Rule,
    floor: u16,
}

impl<'a, Rule: Fn(Pos, Cell) -> Cell> Overlay<'a, Rule> {
    /// `rule` gets a position and the map's own cell, and returns the cell that the search sees.
    pub fn new(grid: &'a Grid, rule: Rule) -> Self {
        Self { grid, rule, floor: 0 }
    }

    /// Makes all ground cost at least `floor`. Without one, any cell might be free, so the
    /// heuristic cannot guide the search and A* visits as many cells as Dijkstra.
    pub fn with_floor(self, floor: u16) -> Self {
        Self { floor: floor.min(Cell::MAX_COST), ..self }
    }
}

impl<Rule: Fn(Pos, Cell) -> Cell> Terrain for Overlay<'_, Rule> {
    fn grid(&self) -> &Grid {
        self.grid
    }

    #[inline]
    fn cell(&self, index: Index) -> Cell {
        let pos = self.grid.layout().pos(index);
        if !self.grid.size().contains(pos) {
            return Cell::WALL;
        }
        let cost = (self.rule)(pos, self.grid.cell(index)).cost();
        cost.map_or(Cell::WALL, |cost| Cell::ground_capped(cost.max(self.floor)))
    }

    fn cells_around(&self, index: Index) -> [Cell; 8] {
        Direction::ALL.map(|direction| self.cell(self.grid.layout().step(index, direction)))
    }

    fn open_around(&self, index: Index) -> Directions {
        let around = self.cells_around(index);
        Directions::matching(&Direction::ALL, |direction| !around[direction as usize].is_wall())
    }

    fn cheapest(&self) -> u16 {
        self.floor
    }

    fn uniform_cost(&self) -> Option<u16> {
        None
    }
}
