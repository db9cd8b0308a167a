//! A unit as avoidance sees it: small enough for one line of the processor's cache.

use glam::Vec2;

use super::{
    Point, TICK,
    walls::{self, drag_at},
};
use crate::grid::Grid;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Free,
    /// At rest with its group.
    Settled,
    /// Nothing moves it.
    Fixed,
    /// Leaving a wall: nothing moves it, and it passes through walls.
    Ghost,
}

/// What a unit's neighbours did to it in a tick.
#[derive(Clone, Copy)]
pub(super) struct Contact {
    /// The best-ranked unit that pressed it, by its place in the crowd.
    pub presser: Option<u32>,
    pub borrowed_rank: f32,
    /// The velocity that it was asked to back off at.
    pub shove: Vec2,
    /// The gap to its group: the settled units that reach, one against the next, to their goal.
    /// It is infinite unless it touches them.
    pub support_gap: f32,
    /// Whether a unit of its group is near.
    pub is_crowded: bool,
}

impl Contact {
    pub const NONE: Self = Self {
        presser: None,
        borrowed_rank: f32::INFINITY,
        shove: Vec2::ZERO,
        support_gap: f32::INFINITY,
        is_crowded: false,
    };
}

#[derive(Clone, Copy)]
pub(super) struct Body {
    pub position: Point,
    pub velocity: Vec2,
    pub wish: Vec2,
    pub radius: f32,
    /// Its top speed on this ground.
    pub speed: f32,
    pub acceleration: f32,
    pub avoidance: f32,
    /// Lower leads.
    pub rank: f32,
    /// Units with one goal cell share this. It is 0 for those with no goal.
    pub group: u32,
    pub role: Role,
    pub is_pressed: bool,
    /// Whether it has made no headway for a while.
    pub is_jammed: bool,
    /// Whether it is close enough to its goal to count as there, with no help from its group.
    pub is_at_goal: bool,
    /// Whether it asks the settled units of its group to move up.
    pub needs_room: bool,
    /// Whether no step can bring it to a wall or to other ground.
    pub is_in_the_open: bool,
}

/// The nearest `f32` on the safe side, so that rounding never lets a unit speed or clip a wall.
#[inline]
pub(super) fn at_most(value: f64) -> f32 {
    value as f32 * (1.0 - 4.0 * f32::EPSILON)
}

#[inline]
pub(super) fn shorten(vector: Vec2, limit: f32) -> Vec2 {
    vector * (limit / vector.length().max(1e-20)).min(1.0)
}

impl Body {
    /// A body that was pressed in the last tick backs off, with the rank that it borrowed.
    #[inline]
    pub fn after(mut self, contact: &Contact) -> Self {
        if matches!(self.role, Role::Fixed | Role::Ghost) {
            self.rank = -1.0;
        } else if contact.presser.is_some() {
            let away = contact.shove.normalize_or_zero();
            let backing = (contact.shove.length().min(self.speed) - self.wish.dot(away)).max(0.0);
            self.wish = shorten(self.wish + away * backing, self.speed);
            (self.rank, self.is_pressed) = (self.rank.min(contact.borrowed_rank), true);
        }
        self
    }

    /// Where a step takes it, keeping to its speed and sliding along walls. `radius` is its exact one.
    #[inline(always)]
    pub fn stepped(&self, step: Vec2, radius: impl FnOnce() -> f64, map: &Grid) -> Point {
        let limit = if self.role == Role::Fixed { 0.0 } else { self.speed * TICK as f32 };
        let step = shorten(step, limit).as_dvec2();
        if self.is_in_the_open { self.position + step } else { self.slid(step, limit.into(), radius(), map) }
    }

    fn slid(&self, mut step: Point, mut limit: f64, radius: f64, map: &Grid) -> Point {
        let (full_step, here) = (limit * (1.0 + 2.0 * f64::from(f32::EPSILON)), drag_at(map, self.position));
        for _ in 0..3 {
            let wanted = self.position + step;
            let Some(end) =
                (if self.role == Role::Ghost { Some(wanted) } else { walls::pushed_out(map, wanted, radius) })
            else {
                step /= 2.0;
                continue;
            };
            // Dearer ground slows the step that enters it.
            let allowed = full_step * (here / drag_at(map, end)).min(1.0);
            if end.distance_squared(self.position) <= allowed * allowed {
                return end;
            }
            limit = limit.min(allowed) * 0.999;
            step = (end - self.position).clamp_length_max(limit);
        }
        self.position
    }
}
