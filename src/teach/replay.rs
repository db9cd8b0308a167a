//! A search that can be shown at any step.
//!
//! A search is a pure function of its map, its question and a step number. So to go back, or to
//! follow an edit, it simply runs again.

use super::{Question, Trace, advance_to};
use crate::{
    grid::{Grid, Pos},
    search::{Node, Path, Search, SearchError, Side, Status},
};

/// A search, and the picture of it at one step.
///
/// ```
/// use gridwalk::{Algorithm, Grid, Pos, teach::{Question, Replay}};
///
/// let grid = Grid::from_walls(&[[0, 0, 0]])?;
/// let question = Question { start: Pos::new(0, 0), goal: Pos::new(2, 0), settings: Algorithm::Bfs.into() };
/// let mut replay = Replay::new(&grid, question)?;
/// replay.seek(&grid, 3);
/// replay.seek(&grid, 1);
/// assert_eq!(replay.sentence(), "Took (0,0): first in the queue. Added one neighbour.");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Replay {
    search: Search,
    question: Question,
    revision: u64,
    /// The last complete picture, which stays up while a new run catches up in `rerun`.
    trace: Trace,
    rerun: Option<Trace>,
    status: Status,
    path: Option<Path>,
}

impl Replay {
    /// A search at step 0.
    pub fn new(grid: &Grid, question: Question) -> Result<Self, SearchError> {
        let mut search = Search::new(question.settings)?;
        let trace = Self::begin(&mut search, grid, &question)?;
        let status = search.status();
        Ok(Self { search, question, revision: grid.revision(), trace, rerun: None, status, path: None })
    }

    fn begin(search: &mut Search, grid: &Grid, question: &Question) -> Result<Trace, SearchError> {
        question.put_to(search, grid)?;
        let sources = search.sides().iter().flat_map(|&side| search.frontier(side).map(move |node| (node.pos, side)));
        Ok(Trace::new(grid.size(), sources))
    }

    /// Goes to a step, or to the end if that comes first.
    pub fn seek(&mut self, grid: &Grid, step: usize) {
        // Only a map that has shrunk past the markers is refused, and then the picture stays.
        _ = self.work_toward(grid, self.question, step, || true);
    }

    /// Works toward a step of a question, perhaps a new one on an edited map, for as long as
    /// `has_time` agrees. Returns whether it got there.
    pub fn work_toward(
        &mut self,
        grid: &Grid,
        question: Question,
        step: usize,
        mut has_time: impl FnMut() -> bool,
    ) -> Result<bool, SearchError> {
        let is_other_search = self.revision != grid.revision() || self.question.settings != question.settings;
        // While a marker is dragged, finishing each run shows more than starting ever new ones.
        let has_moved = self.question != question && self.rerun.is_none();
        if is_other_search || has_moved || step < self.search.visited() {
            self.rerun = None;
            self.rerun = Some(Self::begin(&mut self.search, grid, &question)?);
            (self.question, self.revision) = (question, grid.revision());
        }
        let trace = self.rerun.as_mut().unwrap_or(&mut self.trace);
        if !advance_to(step, &mut self.search, grid, trace, &mut has_time) {
            return Ok(false);
        }
        if self.rerun.is_some() || self.status != self.search.status() {
            self.status = self.search.status();
            self.path = self.search.outcome(grid).path;
        }
        if let Some(rerun) = self.rerun.take() {
            self.trace.replace(rerun);
        }
        Ok(self.question == question)
    }

    /// What is being searched for.
    pub fn question(&self) -> &Question {
        &self.question
    }

    /// The marks on the map.
    pub fn trace(&self) -> &Trace {
        &self.trace
    }

    /// How far the search in the picture has come.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The path, once it is found.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_ref()
    }

    /// The search itself, unless it is catching up and so differs from the picture.
    pub fn search(&self) -> Option<&Search> {
        self.rerun.is_none().then_some(&self.search)
    }

    /// The steps that the search has taken, also while it is catching up.
    pub fn steps_run(&self) -> usize {
        self.search.visited()
    }

    /// A cell's numbers, from the side whose mark it shows.
    pub fn node(&self, pos: Pos) -> Option<(Node, Side)> {
        let side = self.trace.mark(pos).side()?;
        Some((self.search()?.node(pos, side)?, side))
    }

    /// The top left cell of each block of 64×64 cells whose marks have changed since the last call.
    pub fn take_changes(&mut self) -> impl Iterator<Item = Pos> {
        self.trace.take_changes()
    }
}
