//! What each unit wants to do, before its neighbours have their say.

use super::{
    Clock, Order, Point, Profile, TICK, Unit,
    body::{Body, Role, at_most},
    ground::Ground,
    planner::Planner,
    unit::Phase,
    walls::is_in_the_open,
};

/// A unit picks a new point to head for once in this many ticks, each on a different one.
const AIM_EVERY: u64 = 16;
/// Seconds in a deadlock before a unit gives up.
const PATIENCE: f64 = 60.0;
/// A unit may rest this far from its own goal, if it cannot get closer.
pub(super) const NEAR_ENOUGH: f64 = 0.95;
/// Units at rest give way to all that travel, but not to those that are only tidying their place.
const RESTING_RANK: f64 = 1e13;

impl Unit {
    /// Follows the order for one tick, and returns the velocity that it calls for.
    #[inline]
    pub(super) fn wish(&mut self, ground: &Ground, planner: &mut Planner, drag: f64, clock: &mut Clock) -> Point {
        if let Some(way_out) = self.escape {
            return self.toward(way_out, 0.0, drag);
        } else if let Some(refuge) = &mut self.refuge {
            let (point, beyond) = refuge.next_point(self.position);
            return self.toward(point, beyond, drag);
        }
        match self.phase {
            Phase::Travelling => self.travel(ground, planner, drag, clock).unwrap_or_default(),
            Phase::Settled(place) => {
                self.keep_place(place);
                Point::ZERO
            }
            Phase::GaveUp => Point::ZERO,
        }
    }

    /// Full speed toward a point, but no faster than lets it stop `beyond` that point.
    #[inline]
    fn toward(&self, point: Point, beyond: f64, drag: f64) -> Point {
        let distance = point.distance(self.position);
        let to_stop = distance + beyond;
        let speed = (self.profile.speed / drag).min((1.5 * self.profile.acceleration * to_stop).sqrt());
        (point - self.position) * (speed.min(to_stop / TICK) / distance.max(1e-9))
    }

    fn travel(&mut self, ground: &Ground, planner: &mut Planner, drag: f64, clock: &mut Clock) -> Option<Point> {
        let route = self.route.as_mut()?;
        let reach = (0.25 + self.profile.speed * TICK).powi(2);
        let is_due = |aim: &super::route::Stop| {
            (clock.ticks + self.id.0).is_multiple_of(AIM_EVERY)
                || (aim.remaining > 0.0 && aim.point.distance_squared(self.position) < reach)
        };
        if self.aim.as_ref().is_none_or(is_due) {
            self.aim = route.aim(ground, self.position, self.profile.radius);
        }
        let Some(aim) = self.aim.filter(|aim| aim.point.distance_squared(self.position) < 100.0) else {
            planner.request(self);
            return None;
        };
        self.remaining = aim.remaining + aim.point.distance(self.position) * drag;
        if self.remaining < self.least_remaining - self.profile.speed * 0.04 {
            (self.least_remaining, self.stalled) = (self.remaining, 0.0);
        } else {
            self.stalled += TICK;
        }

        // Walking back from a long retreat is no jam, and neither is a queue that is moving somewhere.
        let is_walking = self.velocity.dot(aim.point - self.position)
            > 0.3 * self.profile.speed / drag * aim.point.distance(self.position);
        self.patience.seconds_spent += if is_walking || !clock.is_deadlocked() { TICK / 10.0 } else { TICK };
        if self.remaining < self.patience.nearest_ever - self.profile.speed * 0.04 {
            (self.patience.nearest_ever, self.patience.seconds_spent) = (self.remaining, 0.0);
            clock.last_headway = clock.ticks;
        }

        let has_further_waypoints = self.order.waypoints().len() > 1;
        if has_further_waypoints {
            // A crowd cannot all touch one point, so those held up near it cut the corner.
            if self.remaining / drag
                < 0.3 + self.profile.radius + if self.contact.is_crowded { 1.5 + self.stalled.min(4.0) } else { 0.0 }
            {
                self.next_waypoint(planner);
            }
        } else if self.has_arrived(drag) {
            self.settle();
            return None;
        }
        if self.patience.seconds_spent > PATIENCE {
            self.phase = Phase::GaveUp;
        }
        Some(self.toward(aim.point, aim.remaining / drag + f64::from(has_further_waypoints), drag))
    }

    fn next_waypoint(&mut self, planner: &mut Planner) {
        match &mut self.order {
            Order::Go(points) => _ = points.remove(0),
            Order::Patrol(points) => points.rotate_left(1),
            _ => {}
        }
        (self.goal, self.route) = (self.order.waypoints().first().copied(), None);
        self.set_off();
        planner.abandon(self.id);
        planner.request(self);
    }

    /// Whether it is close enough to its own goal to count as there.
    #[inline]
    fn is_near_goal(&self) -> bool {
        let point = self.route.as_ref().map(|route| if route.shortfall.is_some() { route.end } else { route.goal });
        point.is_some_and(|point| point.distance_squared(self.position) < NEAR_ENOUGH * NEAR_ENOUGH)
    }

    fn has_arrived(&self, drag: f64) -> bool {
        let is_leaving = self.order == Order::Exit && self.shortfall().is_none();
        let is_blocked = self.stalled > if self.needs_room(drag) { 1.5 } else { 0.3 };
        !is_leaving
            && (self.remaining < 0.02 * drag
                || (is_blocked && (self.is_near_goal() || self.contact.support_gap < 0.04)))
    }

    /// A unit that has been pushed out of its place goes back to it once it is left alone.
    fn keep_place(&mut self, place: Point) {
        if self.route.is_none() || matches!(self.order, Order::Follow { .. }) {
            return;
        }
        self.patience.seconds_spent = (self.patience.seconds_spent - TICK / 4.0).max(0.0);
        let is_supported = self.contact.support_gap.is_finite();
        let is_in_place = if self.is_near_goal() {
            self.contact.is_crowded || place.distance_squared(self.position) < 0.04
        } else {
            is_supported
        };
        self.stalled = if is_in_place { 0.0 } else { self.stalled + TICK };
        if self.stalled > 0.5 && self.contact.presser.is_none() {
            self.resume();
        }
    }

    /// The lower rank has the right of way: the unit that is nearer its goal or, as a small unit
    /// finds room to step aside where a wide one cannot, the wider.
    #[inline]
    pub(super) fn rank(&self) -> f64 {
        self.remaining / f64::from(self.footprint().side().pow(4))
    }

    /// Whether it has nothing left to do.
    pub(super) fn is_at_rest(&self) -> bool {
        let is_done = self.phase == Phase::GaveUp || (self.phase != Phase::Travelling && self.stalled == 0.0);
        is_done && self.velocity == Point::ZERO && self.refuge.is_none()
    }

    #[inline]
    pub(super) fn body(&self, wish: Point, drag: f64, ground: &Ground) -> Body {
        let role = match self.phase {
            _ if self.escape.is_some() => Role::Ghost,
            _ if self.order == Order::Hold => Role::Fixed,
            Phase::Settled(_) if self.refuge.is_none() && self.route.is_some() => Role::Settled,
            _ => Role::Free,
        };
        let own_rank = match (&self.refuge, self.phase) {
            (Some(refuge), _) => refuge.rank,
            (_, Phase::Travelling) if self.route.is_some() && !self.is_near_goal() => self.rank(),
            (_, Phase::Travelling) if self.route.is_some() => 2.0 * RESTING_RANK,
            _ => RESTING_RANK,
        };

        let Profile { radius, speed, acceleration, avoidance, .. } = self.profile;
        let body = Body {
            position: self.position,
            velocity: self.velocity.as_vec2(),
            wish: wish.as_vec2(),
            radius: radius as f32,
            speed: at_most(speed / drag),
            acceleration: acceleration as f32,
            // A unit that is making for a refuge must not be steered off its turning.
            avoidance: if self.refuge.is_some() { 0.0 } else { avoidance as f32 },
            rank: own_rank as f32,

            group: self.group().map_or(0, |goal| 1 << 31 | u32::from(goal.y as u16) << 16 | u32::from(goal.x as u16)),
            role,
            is_pressed: false,
            is_jammed: self.stalled > 1.0,
            is_at_goal: role == Role::Settled && (self.is_near_goal() || self.is_in_range),
            needs_room: self.needs_room(drag),
            is_in_the_open: radius + speed * TICK <= 1.0 && is_in_the_open(&ground.map, self.position),
        };
        body.after(&self.contact)
    }
}
