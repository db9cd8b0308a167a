//! Each search as a few lines of pseudocode, lit by what the latest step did.

use super::Replay;
use crate::search::{Algorithm, Settings, Status};

/// One line of pseudocode.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CodeLine {
    /// The line, indented.
    pub text: &'static str,
    /// Whether the latest step ran it.
    pub is_lit: bool,
}

/// When a line runs.
#[derive(Clone, Copy)]
enum When {
    Beginning,
    EveryStep,
    Expanding,
    Adding,
    Found,
    Failed,
}

fn lines(settings: &Settings) -> Vec<(When, &'static str)> {
    use Algorithm::*;
    use When::*;
    let algorithm = settings.algorithm;
    let take = match algorithm {
        Bfs | BidirectionalBfs => "  cell = front of the queue",
        Dfs => "  cell = top of the stack",
        Dijkstra | BidirectionalDijkstra => "  cell = take the lowest g",
        Greedy => "  cell = take the lowest h",
        AStar | BidirectionalAStar | Jps | Theta => "  cell = take the lowest g + h",
    };
    let body: &[_] = match algorithm {
        Dfs if settings.recursive => &[
            (Expanding, "  mark cell as visited"),
            (Expanding, "  for each neighbour, last first:"),
            (Expanding, "    if it is not visited:"),
            (Adding, "      set its parent; push it"),
        ],
        Bfs | Dfs | Greedy | BidirectionalBfs => &[
            (Expanding, "  for each neighbour:"),
            (Expanding, "    if it is not seen yet:"),
            (Adding, "      set its parent; add it"),
        ],
        Dijkstra | AStar | BidirectionalDijkstra | BidirectionalAStar => &[
            (Expanding, "  for each neighbour:"),
            (Expanding, "    if g + step beats its g:"),
            (Adding, "      set g and parent; add it"),
        ],
        Jps => &[
            (Expanding, "  for each way worth trying:"),
            (Expanding, "    jump to a turning point"),
            (Expanding, "    if g + jump beats its g:"),
            (Adding, "      set g and parent; add it"),
        ],
        Theta => &[
            (Expanding, "  for each neighbour:"),
            (Expanding, "    try lines from parent, cell"),
            (Expanding, "    if the best beats its g:"),
            (Adding, "      set g and parent; add it"),
        ],
    };
    let (before, after): (&[_], &[_]) = if algorithm.is_bidirectional() {
        (
            &[
                (Beginning, "add start and goal, a side each"),
                (EveryStep, "while both have a frontier:"),
                (EveryStep, "  change sides"),
                (EveryStep, take),
            ],
            &[
                (Adding, "      note a better meeting"),
                (EveryStep, "  if none better can remain:"),
                (Found, "    return the joined path"),
            ],
        )
    } else {
        (
            &[
                (Beginning, "add start to the frontier"),
                (EveryStep, "while the frontier has cells:"),
                (EveryStep, take),
                (EveryStep, "  if cell is the goal:"),
                (Found, "    return the path"),
            ],
            &[],
        )
    };
    [before, body, after, &[(Failed, "return no path")]].concat()
}

impl Replay {
    /// The algorithm's pseudocode, with the lines of the latest step lit.
    pub fn pseudocode(&self) -> Vec<CodeLine> {
        let (settings, last) = (&self.question().settings, self.trace().last());
        let has_stepped = last.took.is_some();
        let took_the_goal = self.status() == Status::Found && !settings.algorithm.is_bidirectional();
        let is_lit = |when| match when {
            When::Beginning => !has_stepped,
            When::EveryStep => has_stepped,
            When::Expanding => has_stepped && !took_the_goal,
            When::Adding => has_stepped && last.added.len() + last.updated.len() > 0,
            When::Found => self.status() == Status::Found,
            When::Failed => self.status() == Status::NoPath,
        };
        lines(settings).into_iter().map(|(when, text)| CodeLine { text, is_lit: is_lit(when) }).collect()
    }
}
