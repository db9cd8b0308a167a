//! Which cell is expanded next?

use super::{Replay, narration::priority_text};
use crate::{
    grid::Pos,
    search::{Status, Structure},
};

/// A student's guess, judged.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Guess {
    /// Whether the cell is next, or tied with the one that is.
    pub is_right: bool,
    /// Why.
    pub explanation: String,
}

impl Replay {
    /// Judges a guess at the next cell to be expanded. `None` if there is no next step.
    pub fn judge(&self, pos: Pos) -> Option<Guess> {
        let search = self.search().filter(|search| search.status() == Status::Searching)?;
        let (side, algorithm) = (search.next_side(), search.settings().algorithm);
        let next = search.frontier(side).next()?;
        let priority = |node| priority_text(node, algorithm);
        let (is_right, reason) = match (search.node(pos, side), algorithm.structure()) {
            (None, _) if self.trace().mark(pos).side().is_some() => {
                (false, "belongs to the other side, and it is not that side's turn".into())
            }
            (None, _) => (false, "is not in the frontier: nothing has reached it".into()),
            (Some(node), _) if node.is_visited => (false, "has been visited already".into()),
            (_, Structure::Queue) if pos == next.pos => {
                (true, "has waited longest, so it is first in the queue".into())
            }
            (_, Structure::Queue) => (false, "is in the queue, but another cell has waited longer".into()),
            (_, Structure::Stack) if pos == next.pos => (true, "was added last, so it is on top of the stack".into()),
            (_, Structure::Stack) => (false, "is in the stack, but under a cell that was added later".into()),
            (Some(_), _) if pos == next.pos => (true, format!("has the lowest {}", priority(&next))),
            (Some(node), _) if node.f == next.f => {
                let (tied, ties) = (priority_text(&node, algorithm), search.settings().ties);
                (true, format!("ties for the lowest {tied}. The tie rule, {ties}, takes ({}) first", next.pos))
            }
            (Some(node), _) => {
                (false, format!("has {}, but another cell has {}", priority_text(&node, algorithm), priority(&next)))
            }
        };
        Some(Guess { is_right, explanation: format!("{} ({pos}) {reason}.", if is_right { "Right:" } else { "No:" }) })
    }
}
