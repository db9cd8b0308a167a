//! Running a search to its end, to sum it up.

use std::time::Duration;

use web_time::Instant;

use super::{Question, Verdict, advance_to};
use crate::{
    grid::{Grid, Pos},
    search::{Algorithm, Observer, Search, SearchError, Settings, Side},
};

/// A whole search in figures.
#[derive(Clone, Debug, PartialEq)]
pub struct Summary {
    /// The path's cost, if there is a path.
    pub cost: Option<f64>,
    /// The path's steps.
    pub steps: Option<usize>,
    /// The cells visited, which is also the search's last step.
    pub visited: usize,
    /// The most cells that the frontier held.
    pub peak_frontier: usize,
    /// The frontier's size at up to a thousand evenly spaced steps: `[step, size]`.
    pub frontier_sizes: Vec<[usize; 2]>,
    /// How long the search took. A quick one is timed several times, and the best counts.
    pub time: Duration,
    /// How the path compares with the cheapest.
    pub verdict: Verdict,
}

impl Summary {
    /// Runs the search, and an exact one to judge it by.
    pub fn of(grid: &Grid, question: Question) -> Result<Self, SearchError> {
        let mut survey = Survey::new(grid, question)?;
        loop {
            if let Some(summary) = survey.work(grid, || true) {
                return Ok(summary);
            }
        }
    }
}

/// A [`Summary`] in the making, for callers that cannot wait for all of it.
pub struct Survey {
    question: Question,
    search: Search,
    gauge: Gauge,
    /// The figures of the search itself, once `search` has moved on to find the optimum.
    unjudged: Option<Summary>,
    time: Duration,
}

impl Survey {
    /// A survey of a question. Every call of [`Survey::work`] must pass this same map.
    pub fn new(grid: &Grid, question: Question) -> Result<Self, SearchError> {
        let mut search = Search::new(question.settings)?;
        question.put_to(&mut search, grid)?;
        if question.settings.algorithm == Algorithm::Jps {
            grid.prepare_jumps();
        }
        let waiting = search.sides().len();
        let gauge = Gauge { steps: 0, waiting, peak: waiting, spacing: 1, sizes: Vec::new() };
        Ok(Self { question, search, gauge, unjudged: None, time: Duration::ZERO })
    }

    /// Works for as long as `has_time` agrees. Returns the summary when it is complete.
    pub fn work(&mut self, grid: &Grid, mut has_time: impl FnMut() -> bool) -> Option<Summary> {
        if self.unjudged.is_none() {
            let began = Instant::now();
            let is_over = advance_to(usize::MAX, &mut self.search, grid, &mut self.gauge, &mut has_time);
            self.time += began.elapsed();
            self.unjudged = Some(is_over.then(|| self.sum_up(grid))?);
            let exact = Settings { movement: self.question.settings.movement, ..Algorithm::AStar.into() };
            Question { settings: exact, ..self.question }.put_to(&mut self.search, grid).ok()?;
        }
        let has_path = self.unjudged.as_ref()?.cost.is_some();
        if has_path && !advance_to(usize::MAX, &mut self.search, grid, &mut (), &mut has_time) {
            return None;
        }
        let summary = self.unjudged.clone()?;
        let verdict = Verdict::new(grid, &self.question, summary.cost, self.search.outcome(grid).path.as_ref());
        Some(Summary { verdict, ..summary })
    }

    fn sum_up(&mut self, grid: &Grid) -> Summary {
        let outcome = self.search.outcome(grid);
        // A quick first run mostly times the fetching of memory.
        for _ in 0..if self.time < Duration::from_micros(500) { 4 } else { 0 } {
            let began = Instant::now();
            _ = self.search.solve(grid, self.question.start, self.question.goal);
            self.time = self.time.min(began.elapsed());
        }
        self.gauge.sizes.push([self.gauge.steps, self.gauge.waiting]);
        Summary {
            cost: outcome.cost(),
            steps: outcome.steps(),
            visited: outcome.visited,
            peak_frontier: self.gauge.peak,
            frontier_sizes: std::mem::take(&mut self.gauge.sizes),
            time: self.time,
            verdict: Verdict::NoPath,
        }
    }
}

/// Follows the frontier's size. When it has too many samples, it drops every other one.
struct Gauge {
    steps: usize,
    waiting: usize,
    peak: usize,
    /// A power of two.
    spacing: usize,
    sizes: Vec<[usize; 2]>,
}

impl Observer for Gauge {
    #[inline]
    fn took(&mut self, _: Pos, _: Side) {
        if self.steps & (self.spacing - 1) == 0 {
            self.sizes.push([self.steps, self.waiting]);
            if self.sizes.len() == 1000 {
                self.spacing *= 2;
                self.sizes.retain(|[step, _]| step % self.spacing == 0);
            }
        }
        self.steps += 1;
        self.waiting -= 1;
    }

    #[inline]
    fn added(&mut self, _: Pos, _: Side, _: f64) {
        self.waiting += 1;
        self.peak = self.peak.max(self.waiting);
    }
}
