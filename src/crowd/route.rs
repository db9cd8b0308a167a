//! A unit's way to its goal: its own smoothed path, or a flow field that it shares.

use std::sync::Arc;

use super::{
    Point,
    ground::{Footprint, Ground},
    walls::{self, drag_at, effort},
};
use crate::{
    grid::{Grid, Pos},
    search::DistanceField,
};

/// How many points of its route a unit looks ahead, about a cell each.
const LOOKAHEAD: usize = 4;

/// Why a unit cannot get to its goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shortfall {
    /// The goal is in a wall, or no way leads there.
    Unreachable,
    /// A smaller unit could get there.
    TooWide,
}

/// A point of a route, and the effort from there to the end.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Stop {
    pub point: Point,
    pub remaining: f64,
}

#[derive(Clone)]
pub(super) enum Way {
    /// Stops at most a cell apart. `next` is the one that the unit is nearest to.
    Path {
        stops: Vec<Stop>,
        next: usize,
    },
    Flow {
        field: Arc<DistanceField>,
        next: Pos,
    },
}

#[derive(Clone)]
pub(super) struct Route {
    pub way: Way,
    /// Where the unit will stop: its goal, or the nearest that it can get.
    pub end: Point,
    /// The goal that this was planned for.
    pub goal: Point,
    pub shortfall: Option<Shortfall>,
}

impl Route {
    /// The route from where the unit last was on it.
    pub fn ahead(&self, footprint: Footprint) -> impl Iterator<Item = Stop> {
        let (path, flow) = match &self.way {
            Way::Path { stops, next } => (&stops[*next..], None),
            Way::Flow { field, next } => (&[][..], Some((field, *next))),
        };
        let flow = flow.into_iter().flat_map(move |(field, first)| {
            std::iter::successors(Some(first), |&berth| field.next(berth)).map(move |berth| match field.cost(berth) {
                Some(remaining) if remaining > 0.0 => Stop { point: footprint.centre(berth), remaining },
                // A field toward several exits does not end at `end`.
                _ if footprint.centre(berth).distance(self.end) < 1.5 => Stop { point: self.end, remaining: 0.0 },
                _ => Stop { point: footprint.centre(berth), remaining: 0.0 },
            })
        });
        path.iter().copied().chain(flow)
    }

    /// The furthest stop, a little way on, that a unit can head straight for. `None` if it has
    /// lost sight of its route.
    pub fn aim(&mut self, ground: &Ground, position: Point, radius: f64) -> Option<Stop> {
        let footprint = Footprint::of(radius);
        // A unit that brushes the cell of a holding unit has only real walls to keep clear of.
        let obstacles =
            if walls::fits(ground.obstacles(), position, radius) { ground.obstacles() } else { &ground.map };
        let is_in_sight = |stop: &Stop| walls::is_clear(obstacles, position, stop.point, radius);
        match &mut self.way {
            Way::Flow { field, next } => {
                *next = ground.berth_in_sight(position, radius, |berth| field.cost(berth).is_some())?
            }
            Way::Path { stops, next } => {
                let distance = |place: usize| stops[place].point.distance_squared(position);
                while *next + 1 < stops.len() && distance(*next + 1) <= distance(*next) {
                    *next += 1;
                }
                while *next > 0 && distance(*next - 1) < distance(*next) {
                    *next -= 1;
                }
            }
        }
        let (mut stops, mut count) = ([Stop::default(); LOOKAHEAD + 1], 0);
        for stop in self.ahead(footprint).take(LOOKAHEAD + 1) {
            stops[count] = stop;
            count += 1;
        }
        let is_no_detour = |place: usize| {
            let by_route =
                || stops[..=place].windows(2).map(|pair| effort(obstacles, pair[0].point, pair[1].point)).sum::<f64>();
            let to_route = || {
                position.distance(stops[0].point) * drag_at(obstacles, position).max(drag_at(obstacles, stops[0].point))
            };
            place <= 1
                || !obstacles.is_weighted()
                || effort(obstacles, position, stops[place].point) <= to_route() + by_route() + 0.3
        };
        let best = (0..count).rev().find(|&place| is_in_sight(&stops[place]) && is_no_detour(place));
        best.map(|place| stops[place]).or_else(|| match &self.way {
            Way::Path { stops, next } => stops[..*next].iter().rev().take(3).copied().find(is_in_sight),
            // The berth that a unit is in is always a way back, even from a tight corner.
            Way::Flow { next, .. } => Some(Stop { point: footprint.centre(*next), ..stops[0] }),
        })
    }
}

/// Pulls a chain of points taut: a straight line replaces each stretch where a disc fits along it
/// and the ground makes it no slower. Returns stops along those lines.
pub(super) fn smooth(obstacles: &Grid, points: &[Point], radius: f64) -> Vec<Stop> {
    let mut efforts = vec![0.0];
    for pair in points.windows(2) {
        efforts.push(efforts[efforts.len() - 1] + effort(obstacles, pair[0], pair[1]));
    }
    let mut stops = vec![Stop { point: points[0], remaining: 0.0 }];
    let mut from = 0;
    while from + 1 < points.len() {
        let is_shortcut = |to: usize| {
            to < points.len()
                && walls::is_clear(obstacles, points[from], points[to], radius)
                && effort(obstacles, points[from], points[to]) <= efforts[to] - efforts[from] + 1e-6
        };
        // Doubling the reach, then halving it, finds a long line in a few tries.
        let (mut to, mut reach) = (from + 1, 1);
        while is_shortcut(to + reach) {
            (to, reach) = (to + reach, reach * 2);
        }
        while reach > 1 {
            reach /= 2;
            to += if is_shortcut(to + reach) { reach } else { 0 };
        }
        let pieces = points[from].distance(points[to]).ceil();
        let along = (1..=pieces as u32).map(|piece| points[from].lerp(points[to], f64::from(piece) / pieces));
        stops.extend(along.map(|point| Stop { point, remaining: 0.0 }));
        from = to;
    }
    for place in (1..stops.len()).rev() {
        stops[place - 1].remaining =
            stops[place].remaining + effort(obstacles, stops[place - 1].point, stops[place].point);
    }
    stops
}
