//! Searches made visible: a timeline that runs both ways, each step in words, and a verdict.

mod narration;
mod pseudocode;
mod quiz;
mod replay;
mod survey;
mod trace;
mod verdict;

pub use narration::{status_line, steps_csv};
pub use pseudocode::CodeLine;
pub use quiz::Guess;
pub use replay::Replay;
pub use survey::{Summary, Survey};
#[cfg(feature = "app")]
pub(crate) use trace::BLOCK;
pub use trace::{LastStep, Mark, Trace};
pub use verdict::Verdict;

use crate::{
    grid::{Grid, Pos},
    search::{Algorithm, Observer, Search, SearchError, Settings, Status},
};

/// All that decides what a search does on a map.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Question {
    /// Where it begins.
    pub start: Pos,
    /// Where it should end.
    pub goal: Pos,
    /// How it searches.
    pub settings: Settings,
}

impl Question {
    fn put_to(&self, search: &mut Search, grid: &Grid) -> Result<(), SearchError> {
        search.set_settings(self.settings)?;
        search.begin(grid, self.start, self.goal)
    }
}

/// Steps on to `target` in slices, for as long as `has_time` agrees. True if it got there, or to
/// the search's end.
fn advance_to(
    target: usize,
    search: &mut Search,
    grid: &Grid,
    observer: &mut impl Observer,
    has_time: &mut impl FnMut() -> bool,
) -> bool {
    // A step of these two can cross the whole map.
    let slice = if matches!(search.settings().algorithm, Algorithm::Jps | Algorithm::Theta) { 32 } else { 4096 };
    loop {
        let status = search.advance(grid, slice.min(target - search.visited()), observer);
        if status != Status::Searching || search.visited() == target {
            return true;
        } else if !has_time() {
            return false;
        }
    }
}
