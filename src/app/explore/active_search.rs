//! The live search: one in Explore and Lessons, and several in Race.

use std::time::Duration;

use bevy::prelude::*;
use web_time::Instant;

use super::Clock;
use crate::{
    app::{Action, Actions, Document, Jobs, Pace, Wakefulness, document::SMALL_MAP, jobs::JobKind},
    grid::{Grid, Pos},
    scene::Tab,
    search::{Algorithm, Node, Side, Status},
    teach::{Question, Replay, Summary, Survey},
};

/// How far into a frame searching may go on.
const BUDGET: Duration = Duration::from_millis(13);
/// The most entries of a frontier that are listed.
const LISTED: usize = 96;
/// On a large map, the verdict waits until the edits have paused for this long.
const SETTLING: Duration = Duration::from_millis(300);

/// One search, and what is known about it.
pub struct Lane {
    pub replay: Replay,
    /// The whole run in figures, once it has been worked out.
    pub summary: Option<Summary>,
    /// The head of each side's frontier.
    pub frontier: [Vec<Node>; 2],
    survey: Option<Survey>,
    /// The map's revision and the question that the summary is for, and since when.
    subject: (u64, Question),
    since: Instant,
    listed_step: Option<usize>,
}

#[derive(Resource, Default)]
pub struct ActiveSearch {
    pub lanes: Vec<Lane>,
    pub clock: Clock,
    /// The cell to run until.
    pub(super) target: Option<Pos>,
    /// Whether every lane shows the clock's step.
    pub is_current: bool,
    /// Changes whenever lanes come or go.
    pub(in crate::app) line_up: u64,
    opening: u64,
}

impl ActiveSearch {
    pub fn shown_step(&self) -> usize {
        self.lanes.iter().map(|lane| lane.replay.steps_run()).max().unwrap_or(0)
    }

    pub fn is_over(&self) -> bool {
        self.is_current
            && !self.lanes.is_empty()
            && self.lanes.iter().all(|lane| lane.replay.status() != Status::Searching)
    }

    /// The last step, if it is known yet.
    pub fn last_step(&self) -> Option<usize> {
        self.lanes.iter().try_fold(0, |last, lane| Some(lane.summary.as_ref()?.visited.max(last)))
    }

    pub(super) fn run_until(&mut self, pos: Pos) {
        self.target = Some(pos);
        self.clock.pause_at(Clock::END);
    }

    fn visit_of(&self, pos: Pos) -> Option<usize> {
        self.lanes.iter().filter_map(|lane| lane.replay.trace().visit_number(pos)).min().map(|step| step as usize)
    }
}

fn questions(document: &Document) -> Vec<Question> {
    let setup = document.setup();
    let all_settings = match setup.tab {
        Tab::Explore | Tab::Lessons => std::slice::from_ref(&setup.search),
        Tab::Race => &setup.racers,
        Tab::Units | Tab::Play => &[],
    };
    let ends = document.level().ends();
    all_settings.iter().filter_map(|&settings| ends.map(|(start, goal)| Question { start, goal, settings })).collect()
}

/// Runs all the ticks that are due, each of which expands one cell, within the frame's budget.
pub fn run_searches(
    mut search: ResMut<ActiveSearch>,
    mut document: ResMut<Document>,
    mut jobs: ResMut<Jobs>,
    mut pace: ResMut<Pace>,
    actions: Res<Actions>,
    time: Res<Time>,
) {
    let search = &mut *search;
    if std::mem::replace(&mut search.opening, document.opening()) != document.opening() {
        search.clock.pause_at(document.setup().step);
        search.target = None;
    }
    let (grid, questions) = (&document.level().grid.clone(), questions(&document));
    let needs_jumps =
        questions.iter().any(|question| question.settings.algorithm == Algorithm::Jps) && !grid.has_jumps();
    let is_preparing = needs_jumps && grid.size().area() > SMALL_MAP;
    let is_other_map = document.changed_cells().is_none() && grid.size().area() > SMALL_MAP;
    if is_preparing || is_other_map || search.lanes.len() != questions.len() {
        search.lanes.clear();
        search.line_up += 1;
    }
    if is_preparing {
        search.is_current = false;
        if !jobs.has(JobKind::Preparing) {
            let grid = grid.clone();
            jobs.start("Preparing jumps…", JobKind::Preparing, move |_| {
                grid.prepare_jumps();
                Box::new(|_| {})
            });
        }
        return pace.at_least(Wakefulness::Dozing);
    } else if search.lanes.is_empty() {
        search.lanes = questions.iter().filter_map(|&question| Lane::new(grid, question)).collect();
        search.clock.is_playing &= !search.lanes.is_empty();
    }

    if search.is_current {
        search.clock.run(pace.seconds(&time), document.setup().speed);
    }
    let (step, count) = (search.clock.step, search.lanes.len() as u32);
    search.is_current = true;
    for ((lane, &question), share) in search.lanes.iter_mut().zip(&questions).zip(1..) {
        let has_time = || pace.spent() < BUDGET * share / count;
        search.is_current &= lane.replay.work_toward(grid, question, step, has_time).unwrap_or(true);
        lane.keep_up(grid, question, search.clock.is_playing);
    }
    if let Some(target) = search.target.filter(|_| search.lanes.iter().all(|lane| lane.replay.search().is_some())) {
        if let Some(step) = search.visit_of(target) {
            (search.target, search.is_current) = (None, false);
            search.clock.pause_at(step);
        } else if search.is_over() {
            search.target = None;
            actions.send(Action::Say(format!("The search never visits {target}.")));
        }
    }
    if search.is_over() {
        search.clock.pause_at(Clock::END);
    }
    let is_surveyed =
        search.is_current && search.lanes.iter_mut().all(|lane| lane.survey(grid, || pace.spent() < BUDGET));
    pace.stay_awake_if(search.clock.is_playing || !is_surveyed);
    document.setup_mut().step = search.clock.step;
}

impl Lane {
    fn new(grid: &Grid, question: Question) -> Option<Self> {
        let (replay, subject) = (Replay::new(grid, question).ok()?, (grid.revision(), question));
        Some(Self {
            replay,
            summary: None,
            frontier: default(),
            survey: None,
            subject,
            since: Instant::now(),
            listed_step: None,
        })
    }

    fn keep_up(&mut self, grid: &Grid, question: Question, is_playing: bool) {
        if std::mem::replace(&mut self.subject, (grid.revision(), question)) != self.subject {
            (self.summary, self.survey, self.listed_step, self.since) = (None, None, None, Instant::now());
        }
        let Some(search) = self.replay.search().filter(|search| self.listed_step != Some(search.visited())) else {
            return;
        };
        // Listing a priority queue takes time in its length, so a vast one is listed only on pause.
        if !is_playing || self.replay.trace().waiting(Side::Start) < 200_000 {
            self.frontier = [Side::Start, Side::Goal].map(|side| search.frontier(side).take(LISTED).collect());
            self.listed_step = Some(search.visited());
        }
    }

    /// Works on the summary. Returns whether it is complete.
    fn survey(&mut self, grid: &Grid, has_time: impl FnMut() -> bool) -> bool {
        if self.summary.is_none() && (grid.size().area() <= SMALL_MAP || self.since.elapsed() > SETTLING) {
            self.survey = self.survey.take().or_else(|| Survey::new(grid, self.subject.1).ok());
            self.summary = self.survey.as_mut().and_then(|survey| survey.work(grid, has_time));
            self.survey.take_if(|_| self.summary.is_some());
        }
        self.summary.is_some()
    }
}
