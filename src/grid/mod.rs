//! The map: cells, their costs, and the rules for moving among them.

mod cell;
mod census;
mod direction;
mod disjoint_sets;
mod jumps;
mod layout;
mod level;
mod line;
mod movement;
mod pos;
mod regions;

use std::sync::{
    OnceLock,
    atomic::{AtomicU64, Ordering},
};

pub use cell::Cell;
use census::Census;
pub use direction::Direction;
pub(crate) use direction::Directions;
pub(crate) use disjoint_sets::DisjointSets;
pub(crate) use jumps::{Jumps, forced_turns, is_rough};
pub(crate) use layout::{Index, Layout};
pub use level::{Level, Marker};
pub use line::cells_on_line;
pub(crate) use line::line_cost;
pub use movement::{Corners, Movement, Moves};
pub use pos::{Pos, Size};
use regions::Regions;

/// Why a map cannot be built, or a position does not fit it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message documents its variant")]
pub enum GridError {
    #[error("the map is empty")]
    Empty,
    #[error("the map is {width}×{height}, and the limit is {0}×{0}", Size::MAX_SIDE)]
    TooLarge { width: usize, height: usize },
    #[error("row {row} has {found} cells, but row 0 has {expected}")]
    Ragged { row: usize, found: usize, expected: usize },
    #[error("{0} is past the greatest cost, {max}", max = Cell::MAX_COST)]
    TooDear(u32),
    #[error("{0} is neither 0 (open) nor 1 (wall)")]
    NotBinary(u8),
    #[error("{pos} is outside the map, which is {size} (positions count from 0,0)")]
    Outside { pos: Pos, size: Size },
}

/// A map of walls and costs.
///
/// ```
/// use gridwalk::{Cell, Grid, Pos};
///
/// let mut grid = Grid::from_costs(&[[1, 1, 1], [1, 5, 1]])?;
/// grid.set(Pos::new(2, 0), Cell::WALL);
/// assert_eq!(grid.get(Pos::new(1, 1)).cost(), Some(5));
/// # Ok::<(), gridwalk::GridError>(())
/// ```
#[derive(Clone)]
pub struct Grid {
    layout: Layout,
    cells: Vec<Cell>,
    /// For each cell, the neighbours that are not walls.
    open_around: Vec<Directions>,
    census: Census,
    revision: u64,
    /// Built when first needed, then kept current by `set`.
    jumps: OnceLock<Jumps>,
    /// Likewise: for rules that cannot squeeze between two walls, and for the one that can.
    regions: [OnceLock<Regions>; 2],
}

impl Grid {
    /// A map made of one kind of cell.
    pub fn filled(size: Size, cell: Cell) -> Self {
        Self::from_fn(size, |_| cell)
    }

    /// A map that asks `cell_at` for each cell, row by row.
    pub fn from_fn(size: Size, mut cell_at: impl FnMut(Pos) -> Cell) -> Self {
        let layout = Layout::new(size);
        let mut cells = vec![Cell::WALL; layout.len()];
        size.positions().for_each(|pos| cells[layout.index(pos) as usize] = cell_at(pos));
        let mut open_around = vec![Directions::NONE; layout.len()];
        // A pass for each direction is a loop that the compiler can vectorise.
        let (first, last) = (layout.index(Pos::new(0, 0)), layout.index(Pos::new(size.width() - 1, size.height() - 1)));
        for direction in Direction::ALL {
            let neighbours = &cells[layout.step(first, direction) as usize..];
            for (open, neighbour) in open_around[first as usize..=last as usize].iter_mut().zip(neighbours) {
                *open = *open | Directions::matching(&[direction], |_| !neighbour.is_wall());
            }
        }
        Self {
            layout,
            census: Census::of(&cells),
            cells,
            open_around,
            revision: new_revision(),
            jumps: OnceLock::new(),
            regions: Default::default(),
        }
    }

    /// A map from rows of 0 (open) and 1 (wall).
    pub fn from_walls(rows: &[impl AsRef<[u8]>]) -> Result<Self, GridError> {
        Self::from_rows(rows, |value| match value {
            0 => Ok(Cell::OPEN),
            1 => Ok(Cell::WALL),
            other => Err(GridError::NotBinary(other)),
        })
    }

    /// A map from rows of costs, each from 0 to [`Cell::MAX_COST`].
    pub fn from_costs(rows: &[impl AsRef<[u32]>]) -> Result<Self, GridError> {
        Self::from_rows(rows, Cell::ground)
    }

    fn from_rows<T: Copy>(
        rows: &[impl AsRef<[T]>],
        to_cell: impl Fn(T) -> Result<Cell, GridError>,
    ) -> Result<Self, GridError> {
        let expected = rows.first().map_or(0, |row| row.as_ref().len());
        let size = Size::new(expected, rows.len())?;
        let mut cells = Vec::with_capacity(size.area());
        for (row, values) in rows.iter().map(AsRef::as_ref).enumerate() {
            if values.len() != expected {
                return Err(GridError::Ragged { row, found: values.len(), expected });
            }
            for &value in values {
                cells.push(to_cell(value)?);
            }
        }
        Ok(Self::from_fn(size, |pos| cells[size.offset(pos)]))
    }

    /// The map's width and height.
    #[inline]
    pub fn size(&self) -> Size {
        self.layout.size()
    }

    /// The cell at `pos`. Everything outside the map is wall.
    #[inline]
    pub fn get(&self, pos: Pos) -> Cell {
        if self.size().contains(pos) { self.cell(self.layout.index(pos)) } else { Cell::WALL }
    }

    /// Whether `pos` is on the map and not a wall.
    #[inline]
    pub fn is_open(&self, pos: Pos) -> bool {
        !self.get(pos).is_wall()
    }

    /// Changes one cell. A position outside the map is left alone.
    pub fn set(&mut self, pos: Pos, cell: Cell) {
        let old = self.get(pos);
        if old == cell || !self.size().contains(pos) {
            return;
        }
        let index = self.layout.index(pos);
        self.cells[index as usize] = cell;
        self.census.replace(old, cell);
        self.revision = new_revision();
        if old.is_wall() != cell.is_wall() {
            for direction in Direction::ALL {
                let neighbour = self.layout.step(index, direction);
                self.open_around[neighbour as usize].0 ^= Directions::of(direction.opposite()).0;
            }
            self.update_regions(index);
        }
        if let Some(mut jumps) = self.jumps.take() {
            jumps.update(self, index);
            self.jumps = jumps.into();
        }
    }

    /// The directions in which `movement` allows a step from `pos`.
    pub fn steps_from(&self, pos: Pos, movement: Movement) -> impl Iterator<Item = Direction> + use<> {
        if self.is_open(pos) {
            movement.legal_steps()[self.open_around(self.layout.index(pos)).0 as usize]
        } else {
            Directions::NONE
        }
    }

    /// The number of cells that are not walls.
    pub fn open_cells(&self) -> usize {
        self.census.open_cells()
    }

    /// The lowest cost of any ground.
    pub fn cheapest(&self) -> u16 {
        self.census.cheapest()
    }

    /// The highest cost of any ground.
    pub fn dearest(&self) -> u16 {
        self.census.dearest()
    }

    /// Whether any ground costs something other than 1.
    pub fn is_weighted(&self) -> bool {
        (self.cheapest(), self.dearest()) != (1, 1)
    }

    /// A number that changes with every edit. Two maps that share it are equal.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Refuses a position that is not on the map.
    pub fn check(&self, pos: Pos) -> Result<Pos, GridError> {
        let size = self.size();
        if size.contains(pos) { Ok(pos) } else { Err(GridError::Outside { pos, size }) }
    }

    /// Builds now the table that the first Jump Point Search would build: 4 bytes a cell.
    pub fn prepare_jumps(&self) {
        self.jumps();
    }

    /// Whether that table exists. Once it does, edits keep it current.
    pub fn has_jumps(&self) -> bool {
        self.jumps.get().is_some()
    }

    pub(crate) fn jumps(&self) -> &Jumps {
        self.jumps.get_or_init(|| Jumps::new(self))
    }

    /// On a huge map, a short search waits for each row to come from memory. Asking for the rows
    /// near a cell all at once lets those waits overlap.
    pub(crate) fn fetch_around(&self, pos: Pos, rows: i32) {
        if self.layout.is_huge() {
            let column = (pos.y - rows..=pos.y + rows).map(|y| self.size().clamp(Pos::new(pos.x, y)));
            std::hint::black_box(
                column.fold(Directions::NONE, |all, pos| all | self.open_around(self.layout.index(pos))),
            );
        }
    }

    pub(crate) fn mean_cost(&self) -> u16 {
        self.census.mean()
    }

    #[inline]
    pub(crate) fn layout(&self) -> &Layout {
        &self.layout
    }

    #[inline]
    pub(crate) fn cell(&self, index: Index) -> Cell {
        self.cells[index as usize]
    }

    #[inline(always)]
    pub(crate) fn cells_around(&self, index: Index) -> [Cell; 8] {
        self.layout.around(&self.cells, index)
    }

    #[inline]
    pub(crate) fn open_around(&self, index: Index) -> Directions {
        self.open_around[index as usize]
    }
}

fn new_revision() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

impl PartialEq for Grid {
    fn eq(&self, other: &Self) -> bool {
        self.revision == other.revision || (self.size() == other.size() && self.cells == other.cells)
    }
}

impl std::fmt::Debug for Grid {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        writeln!(f, "Grid {}", self.size())?;
        (0..self.size().height()).try_for_each(|y| {
            for x in 0..self.size().width() {
                match self.get(Pos::new(x, y)).cost() {
                    Some(cost) => write!(f, "{cost:>2} ")?,
                    None => f.write_str(" # ")?,
                }
            }
            writeln!(f)
        })
    }
}
