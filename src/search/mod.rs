//! Finding paths. Start reading at `expand.rs`, which holds the loop that every search shares.

mod algorithm;
mod bidirectional;
mod cost;
mod expand;
mod field;
mod frontier;
mod heuristic;
mod inspect;
mod jps;
mod neighbours;
mod nodes;
mod observer;
mod order;
mod path;
mod priority_queue;
mod query;
mod settings;
mod terrain;
mod theta;
mod wave;

pub use algorithm::{Algorithm, Structure};
use bidirectional::Meeting;
pub use cost::cost_text;
pub use field::DistanceField;
pub(crate) use field::Spread;
pub use heuristic::Heuristic;
pub use inspect::Node;
pub use observer::{Observer, Side};
pub use order::Order;
pub use path::{Outcome, Path};
use query::Query;
pub use settings::{Promise, Settings, Ties};
pub use terrain::Overlay;
use terrain::Terrain;
use wave::Wave;

use crate::grid::{Cell, Grid, GridError, Movement, Pos};

/// Why a search could not begin. Finding no path is not an error.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SearchError {
    /// The settings do not go together, for this reason.
    #[error("{0}")]
    NotOffered(String),
    /// The start or the goal is outside the map.
    #[error(transparent)]
    Grid(#[from] GridError),
}

/// How far a search has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// There are more steps to take.
    Searching,
    /// It has its path.
    Found,
    /// There is no path.
    NoPath,
}

/// Finds a path. For many queries, keep a [`Search`], which reuses its memory.
pub fn solve(grid: &Grid, start: Pos, goal: Pos, settings: impl Into<Settings>) -> Result<Outcome, SearchError> {
    Search::new(settings)?.solve(grid, start, goal)
}

/// Whether a wall on `cell` would part a start and a goal that are joined now.
pub fn would_cut(grid: &Grid, cell: Pos, start: Pos, goal: Pos, movement: Movement) -> Result<bool, SearchError> {
    let walled = Overlay::new(grid, |pos, own| if pos == cell { Cell::WALL } else { own });
    // From both ends, a small sealed side gives the answer without a search of the large one.
    let mut search = Search::new(Settings { movement, ..Algorithm::BidirectionalBfs.into() })?;
    Ok(search.solve_with(&walled, start, goal)?.path.is_none() && grid.is_reachable(start, goal, movement))
}

/// A search that can be solved at once or stepped, and that reuses its memory between queries.
///
/// ```
/// use gridwalk::{Algorithm, Grid, Pos, Search, search::Status};
///
/// let grid = Grid::from_walls(&[[0, 0, 0], [1, 1, 0]])?;
/// let mut search = Search::new(Algorithm::Bfs)?;
/// search.begin(&grid, Pos::new(0, 0), Pos::new(2, 1))?;
/// while search.step(&grid, &mut ()) == Status::Searching {
///     println!("{} cells visited", search.visited());
/// }
/// assert_eq!(search.outcome(&grid).steps(), Some(3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Search {
    settings: Settings,
    waves: [Wave; 2],
    query: Option<Query>,
}

impl Search {
    /// A search with these settings, or just this algorithm, if the combination is offered.
    pub fn new(settings: impl Into<Settings>) -> Result<Self, SearchError> {
        let settings = settings.into();
        settings.check()?;
        Ok(Self { settings, waves: Default::default(), query: None })
    }

    /// How it searches.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Changes the settings and drops the query, but keeps the memory.
    pub fn set_settings(&mut self, settings: Settings) -> Result<(), SearchError> {
        settings.check()?;
        (self.settings, self.query) = (settings, None);
        Ok(())
    }

    /// Takes now the memory that queries on this map need: 8 bytes a cell for each direction, or 12
    /// for JPS and Theta*. Otherwise each query takes what it is first to touch.
    pub fn reserve(&mut self, grid: &Grid) {
        self.query = None;
        for side in 0..self.sides().len() {
            self.waves[side].begin(grid, &self.settings, &[], Pos::default());
            self.waves[side].nodes.touch(grid.layout());
        }
    }

    /// Searches to the end.
    pub fn solve(&mut self, grid: &Grid, start: Pos, goal: Pos) -> Result<Outcome, SearchError> {
        self.solve_on(grid, start, goal)
    }

    /// Searches to the end on a map with the caller's own costs and walls laid over it.
    pub fn solve_with(
        &mut self,
        overlay: &Overlay<impl Fn(Pos, Cell) -> Cell>,
        start: Pos,
        goal: Pos,
    ) -> Result<Outcome, SearchError> {
        if self.settings.algorithm == Algorithm::Jps {
            let reason = "JPS jumps over cells without looking at them, so it cannot use an overlay; A* can";
            return Err(SearchError::NotOffered(reason.into()));
        }
        let outcome = self.solve_on(overlay, start, goal);
        // What it found is not true of the bare map.
        self.query = None;
        outcome
    }

    fn solve_on(&mut self, terrain: &impl Terrain, start: Pos, goal: Pos) -> Result<Outcome, SearchError> {
        self.begin_on(terrain, start, goal)?;
        self.advance_on(terrain, usize::MAX, &mut ());
        Ok(self.outcome_on(terrain))
    }

    /// Starts a query, ready for its first step. With an end on a wall, it is over at once.
    pub fn begin(&mut self, grid: &Grid, start: Pos, goal: Pos) -> Result<(), SearchError> {
        self.begin_on(grid, start, goal)
    }

    fn begin_on(&mut self, terrain: &impl Terrain, start: Pos, goal: Pos) -> Result<(), SearchError> {
        self.query = None;
        let grid = terrain.grid();
        let ends = [grid.check(start)?, grid.check(goal)?];
        let is_possible = ends.iter().all(|&end| !terrain.cell_at(end).is_wall());
        for side in 0..self.sides().len() {
            let sources = if is_possible { &ends[side..=side] } else { &[] };
            self.waves[side].begin(terrain, &self.settings, sources, ends[1 - side]);
        }
        let layout = *grid.layout();
        let is_guided = self.settings.heuristic_in_use() != Heuristic::Zero;
        self.query = Some(Query {
            layout,
            revision: grid.revision(),
            start,
            goal,
            status: if is_possible { Status::Searching } else { Status::NoPath },
            visited: 0,
            meeting: Meeting::new(layout.index(start), layout.index(goal), is_guided),
        });
        Ok(())
    }

    /// Expands one cell.
    pub fn step(&mut self, grid: &Grid, observer: &mut impl Observer) -> Status {
        self.advance(grid, 1, observer)
    }

    /// Expands up to `steps` cells. If the map has changed since the query began, it begins again.
    pub fn advance(&mut self, grid: &Grid, steps: usize, observer: &mut impl Observer) -> Status {
        if let Some(&Query { start, goal, .. }) = self.query.as_ref()
            && !self.is_about(grid)
            && self.begin(grid, start, goal).is_err()
        {
            return Status::NoPath;
        }
        self.advance_on(grid, steps, observer);
        self.status()
    }

    fn advance_on(&mut self, terrain: &impl Terrain, steps: usize, observer: &mut impl Observer) {
        if let Some(query) = self.query.as_mut().filter(|query| query.status == Status::Searching) {
            let until = query.visited.saturating_add(steps);
            query.advance(terrain, &self.settings, &mut self.waves, until, observer);
        }
    }

    fn is_about(&self, grid: &Grid) -> bool {
        self.query.as_ref().is_some_and(|query| query.revision == grid.revision())
    }

    /// How far the query has come. Before any has begun, there is no path.
    pub fn status(&self) -> Status {
        self.query.as_ref().map_or(Status::NoPath, |query| query.status)
    }

    /// The cells taken from the frontier so far, which is also the number of steps taken.
    pub fn visited(&self) -> usize {
        self.query.as_ref().map_or(0, |query| query.visited)
    }

    /// The result so far. It has a path once the search has found one on this very map.
    pub fn outcome(&self, grid: &Grid) -> Outcome {
        if self.is_about(grid) { self.outcome_on(grid) } else { Outcome { path: None, visited: self.visited() } }
    }

    fn outcome_on(&self, terrain: &impl Terrain) -> Outcome {
        let path = self.query.as_ref().filter(|query| query.status == Status::Found).map(|query| {
            let middle = query.meeting.cell.unwrap_or(query.layout.index(query.goal));
            let mut points = self.ancestry(middle, Side::Start);
            points.reverse();
            points.extend(self.ancestry(middle, Side::Goal).iter().skip(1));
            self.join(terrain, points)
        });
        Outcome { path, visited: self.visited() }
    }
}
