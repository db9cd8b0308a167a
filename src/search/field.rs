//! Distance fields: Dijkstra with no goal to stop at.

use super::{
    Algorithm, Settings, Side,
    cost::{BEYOND, Fixed, step_length, to_fixed, to_float},
    expand::{Successors, expand},
    neighbours::{Cheaper, Steps},
    nodes::{Nodes, Way},
    wave::Wave,
};
use crate::grid::{Direction, Grid, GridError, Index, Layout, Movement, Pos};

/// The cheapest cost between some sources and every cell that they reach.
///
/// A step costs what the cell it *enters* costs, so on weighted terrain the way out of a cell and
/// the way back to it cost different amounts.
///
/// ```
/// use gridwalk::{DistanceField, Grid, Movement, Pos};
///
/// let grid = Grid::from_costs(&[[1, 1, 9]])?;
/// let (home, swamp) = (Pos::new(0, 0), Pos::new(2, 0));
/// let way_home = DistanceField::toward(&grid, &[home], Movement::FOUR)?;
/// assert_eq!(way_home.cost(swamp), Some(2.0));
/// assert_eq!(way_home.next(swamp), Some(Pos::new(1, 0)));
/// let range = DistanceField::outward(&grid, home, 5.0, Movement::FOUR)?;
/// assert_eq!(range.cost(swamp), None);
/// # Ok::<(), gridwalk::GridError>(())
/// ```
#[derive(Clone)]
pub struct DistanceField {
    layout: Layout,
    nodes: Nodes,
    /// The cells in the field, cheapest first.
    cells: Vec<Index>,
}

impl DistanceField {
    /// The cost from every cell to the cheapest of `goals`. A goal on a wall is ignored.
    pub fn toward(grid: &Grid, goals: &[Pos], movement: Movement) -> Result<Self, GridError> {
        Ok(Spread::new(grid, goals, movement, Side::Goal)?.finish(grid))
    }

    /// The cost from `origin` to every cell within `limit`: a unit's movement range.
    pub fn outward(grid: &Grid, origin: Pos, limit: f64, movement: Movement) -> Result<Self, GridError> {
        Ok(Spread { limit: to_fixed(limit), ..Spread::new(grid, &[origin], movement, Side::Start)? }.finish(grid))
    }

    fn reached(&self, pos: Pos) -> Option<Index> {
        let cell = self.layout.size().contains(pos).then(|| self.layout.index(pos));
        cell.filter(|&cell| self.nodes.at(cell).is_reached())
    }

    /// The cost at a cell, or `None` if it is out of reach.
    pub fn cost(&self, pos: Pos) -> Option<f64> {
        self.reached(pos).map(|cell| to_float(self.nodes.at(cell).cost()))
    }

    /// The neighbour that is one step nearer the source. `None` at a source or out of reach.
    pub fn next(&self, pos: Pos) -> Option<Pos> {
        Some(self.layout.pos(self.nodes.parent(&self.layout, self.reached(pos)?)?))
    }

    /// In a field toward goals, whether a legal step lies on a cheapest path. This is exact.
    pub(crate) fn is_downhill(&self, grid: &Grid, from: Pos, direction: Direction) -> bool {
        let [here, there] = [from, from.step(direction)].map(|pos| self.layout.index(pos));
        let step_cost = grid.cell(there).price() * step_length(direction.is_diagonal());
        self.nodes.at(there).cost().saturating_add(step_cost) == self.nodes.at(here).cost()
    }

    /// The cells in the field, cheapest first.
    pub fn cells(&self) -> impl DoubleEndedIterator<Item = Pos> + ExactSizeIterator {
        self.cells.iter().map(|&cell| self.layout.pos(cell))
    }
}

/// A field in the making, for callers that cannot wait for all of it.
pub(crate) struct Spread {
    wave: Wave,
    settings: Settings,
    side: Side,
    limit: Fixed,
    cells: Vec<Index>,
}

impl Spread {
    pub fn new(grid: &Grid, sources: &[Pos], movement: Movement, side: Side) -> Result<Self, GridError> {
        let mut sources = sources.iter().map(|&pos| grid.check(pos)).collect::<Result<Vec<_>, _>>()?;
        sources.retain(|&pos| grid.is_open(pos));
        let settings = Settings { movement, ..Algorithm::Dijkstra.into() };
        let mut wave = Wave::default();
        wave.begin(grid, &settings, &sources, Pos::default());
        Ok(Self { wave, settings, side, limit: BEYOND, cells: Vec::with_capacity(grid.open_cells().min(4096)) })
    }

    /// Expands up to `steps` cells. Returns how many it did, which is fewer once it is complete.
    pub fn advance(&mut self, grid: &Grid, steps: usize) -> usize {
        let ways = Steps::new(grid, &self.settings, self.side);
        match ways.plain::<8>() {
            Some(plain) => self.advance_by(Cheaper(plain), steps),
            None => self.advance_by(Cheaper(ways), steps),
        }
    }

    fn advance_by(&mut self, all: impl Successors, steps: usize) -> usize {
        let successors = Within { limit: self.limit, all };
        // As a local, its fields can stay in the processor's registers.
        let (mut nodes, before) = (std::mem::take(&mut self.wave.nodes), self.cells.len());
        while self.cells.len() - before < steps
            && let Some(cell) = expand(&mut nodes, &mut self.wave.ranked, &successors, None, &mut ())
        {
            self.cells.push(cell);
        }
        self.wave.nodes = nodes;
        self.cells.len() - before
    }

    pub fn finish(mut self, grid: &Grid) -> DistanceField {
        self.advance(grid, usize::MAX);
        DistanceField { layout: *grid.layout(), nodes: self.wave.nodes, cells: self.cells }
    }
}

/// The successors that cost no more than a limit.
struct Within<S> {
    limit: Fixed,
    all: S,
}

impl<S: Successors> Successors for Within<S> {
    #[inline(always)]
    fn each(&self, cell: Index, cost: Fixed, nodes: &mut Nodes, mut add: impl FnMut(&mut Nodes, Way)) {
        self.all.each(
            cell,
            cost,
            nodes,
            #[inline(always)]
            |nodes, way| {
                if way.cost <= self.limit {
                    add(nodes, way);
                }
            },
        );
    }
}
