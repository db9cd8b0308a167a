//! The searches on offer, and what each one is.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantArray};

/// A way to search. `docs/algorithms.md` compares them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Display, EnumString, VariantArray)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Algorithm {
    /// Breadth-first search.
    Bfs,
    /// Depth-first search.
    Dfs,
    /// Dijkstra's algorithm.
    Dijkstra,
    /// A*, or weighted A* with a weight above 1.
    #[default]
    #[serde(rename = "astar")]
    #[strum(serialize = "astar")]
    AStar,
    /// Greedy best-first search.
    Greedy,
    /// BFS from both ends.
    BidirectionalBfs,
    /// Dijkstra from both ends.
    BidirectionalDijkstra,
    /// A* from both ends.
    #[serde(rename = "bidirectional-astar")]
    #[strum(serialize = "bidirectional-astar")]
    BidirectionalAStar,
    /// Jump Point Search.
    Jps,
    /// Theta*, whose paths run at any angle.
    Theta,
}

/// The data structure that holds a search's frontier.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
pub enum Structure {
    /// First in, first out.
    Queue,
    /// Last in, first out.
    Stack,
    /// Lowest priority first.
    #[strum(serialize = "Priority queue")]
    PriorityQueue,
}

use Algorithm::*;

impl Algorithm {
    /// Every algorithm, simplest first.
    pub const ALL: &[Self] = Self::VARIANTS;

    /// The name as it is printed in books.
    pub const fn title(self) -> &'static str {
        match self {
            Bfs => "BFS",
            Dfs => "DFS",
            Dijkstra => "Dijkstra",
            AStar => "A*",
            Greedy => "Greedy",
            BidirectionalBfs => "Bidirectional BFS",
            BidirectionalDijkstra => "Bidirectional Dijkstra",
            BidirectionalAStar => "Bidirectional A*",
            Jps => "JPS",
            Theta => "Theta*",
        }
    }

    /// One line on how it works.
    pub const fn summary(self) -> &'static str {
        match self {
            Bfs => "A queue: the oldest cell goes first, so it spreads in rings.",
            Dfs => "A stack: the newest cell goes first, so it dives down one way.",
            Dijkstra => "A priority queue, by cost so far (g).",
            AStar => "A priority queue, by cost so far plus an estimate of the rest (g + h).",
            Greedy => "A priority queue, by the estimate to the goal (h) alone.",
            BidirectionalBfs => "Two queues, one from each end, that meet in the middle.",
            BidirectionalDijkstra => "Two priority queues by cost (g), one from each end.",
            BidirectionalAStar => "Two priority queues by g + h, each aimed at the other end.",
            Jps => "A*'s priority queue, holding only the cells where a path may have to turn.",
            Theta => "A*'s priority queue, with straight lines between cells that see each other.",
        }
    }

    /// What holds the frontier.
    pub const fn structure(self) -> Structure {
        match self {
            Bfs | BidirectionalBfs => Structure::Queue,
            Dfs => Structure::Stack,
            _ => Structure::PriorityQueue,
        }
    }

    /// Whether it searches from both ends.
    pub const fn is_bidirectional(self) -> bool {
        matches!(self, BidirectionalBfs | BidirectionalDijkstra | BidirectionalAStar)
    }

    /// Whether it is blind to costs, so that its `g` counts steps.
    pub const fn counts_steps(self) -> bool {
        !matches!(self.structure(), Structure::PriorityQueue)
    }

    /// Whether it estimates the cost to the goal.
    pub const fn has_heuristic(self) -> bool {
        matches!(self, Greedy) || self.has_weight()
    }

    /// Whether it adds that estimate to the cost so far, so that a weight on it matters.
    pub const fn has_weight(self) -> bool {
        matches!(self, AStar | BidirectionalAStar | Jps | Theta)
    }
}
