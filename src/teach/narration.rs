//! A search in words.

use std::io::{self, Write};

use super::Replay;
use crate::{
    Progress,
    grid::Grid,
    search::{Algorithm, Node, Side, Status, Structure, cost_text},
};

/// "BFS: Path length 24, Visited: 317", with the cost too where it is not the length.
pub fn status_line(replay: &Replay, grid: &Grid) -> String {
    let settings = replay.question().settings;
    let (title, visited) = (settings.algorithm.title(), replay.trace().steps());
    match (replay.status(), replay.path()) {
        (Status::Found, Some(path)) => {
            let cost_matters =
                grid.is_weighted() || !settings.algorithm.counts_steps() || settings.movement.has_diagonals();
            let cost = if cost_matters { format!("Cost {}, ", cost_text(path.cost())) } else { String::new() };
            format!("{title}: {cost}Path length {}, Visited: {visited}", path.steps())
        }
        (Status::NoPath, _) => format!("{title}: No path found. Visited: {visited}"),
        _ => format!("{title}: Searching. Visited: {visited}"),
    }
}

/// "f = 12 (g 5 + h 7)", or the part of that which the algorithm ranks cells by.
pub(super) fn priority_text(node: &Node, algorithm: Algorithm) -> String {
    let [f, g, h] = [node.f, node.g, node.h].map(cost_text);
    match algorithm {
        Algorithm::Greedy => format!("h = {h}"),
        _ if algorithm.has_heuristic() => format!("f = {f} (g {g} + h {h})"),
        _ => format!("g = {g}"),
    }
}

fn count(number: usize, noun: &str) -> String {
    let words = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight"];
    let amount = words.get(number).map_or(number.to_string(), |&word| word.to_owned());
    format!("{amount} {noun}{}", if number == 1 { "" } else { "s" })
}

impl Replay {
    /// What the latest step did, and why.
    pub fn sentence(&self) -> String {
        let (algorithm, last) = (self.question().settings.algorithm, self.trace().last());
        let Some((node, side)) = last.took.and_then(|(pos, side)| Some((self.search()?.node(pos, side)?, side))) else {
            return match self.status() {
                _ if last.took.is_some() => "Catching up…",
                Status::NoPath => "The start or the goal is on a wall, so there is nothing to search.",
                _ if algorithm.is_bidirectional() => {
                    "Nothing is taken yet. One frontier holds the start, the other the goal."
                }
                _ => "Nothing is taken yet. The frontier holds only the start.",
            }
            .into();
        };
        let opening = match (algorithm.is_bidirectional(), side) {
            (false, _) => "Took",
            (true, Side::Start) => "The start's side took",
            (true, Side::Goal) => "The goal's side took",
        };
        let reason = match algorithm.structure() {
            Structure::Queue => "first in the queue".into(),
            Structure::Stack => "top of the stack".into(),
            Structure::PriorityQueue => format!("lowest {}", priority_text(&node, algorithm)),
        };
        let mut effect = format!(
            "Added {}",
            count(last.added.len(), if algorithm == Algorithm::Jps { "jump point" } else { "neighbour" })
        );
        if !last.updated.is_empty() {
            let how = if algorithm == Algorithm::Dfs { "stacked again" } else { "found a cheaper way to" };
            effect += &format!(", and {how} {}", count(last.updated.len(), "waiting cell"));
        }
        let effect = match self.status() {
            Status::Found if algorithm.is_bidirectional() => {
                format!("{effect}. The sides have met, and no better meeting is left")
            }
            Status::Found => "It is the goal, so the parents lead back along the path".into(),
            Status::NoPath => format!("{effect}. The frontier is empty, so there is no path"),
            Status::Searching => effect,
        };
        format!("{opening} ({}): {reason}. {effect}.", node.pos)
    }
}

/// Writes a row of CSV for each step from the first to `last_step`, or to the end.
pub fn steps_csv(
    replay: &mut Replay,
    grid: &Grid,
    last_step: usize,
    progress: &Progress,
    out: &mut impl Write,
) -> io::Result<()> {
    writeln!(out, "step,side,x,y,parent_x,parent_y,g,h,f,added,updated,frontier")?;
    for step in (1..=last_step).take_while(|_| !progress.is_cancelled()) {
        progress.report(step, grid.open_cells());
        replay.seek(grid, step);
        let (trace, last) = (replay.trace(), replay.trace().last());
        let taken = last.took.filter(|_| trace.steps() == step);
        let Some((node, side)) = taken.and_then(|(pos, side)| Some((replay.search()?.node(pos, side)?, side))) else {
            break;
        };
        let side = if side == Side::Start { "start" } else { "goal" };
        let parent = node.parent.map_or(",".into(), |parent| parent.to_string());
        let [g, h, f] = [node.g, node.h, node.f].map(cost_text);
        let waiting = trace.waiting(Side::Start) + trace.waiting(Side::Goal);
        writeln!(
            out,
            "{step},{side},{},{parent},{g},{h},{f},{},{},{waiting}",
            node.pos,
            last.added.len(),
            last.updated.len()
        )?;
    }
    Ok(())
}
