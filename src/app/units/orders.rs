//! What the user does to the crowd.

use bevy::prelude::*;

use super::Sandbox;
use crate::{
    app::{Action, Command, Document, Gui},
    crowd::{self, Crowd, Order, Plan, Point, Profile, Spawner, Unit, UnitId},
    grid::Pos,
    plugin::NavMap,
    scene::Tab,
};

pub(super) const TIME_SCALES: [f32; 5] = [0.1, 0.25, 0.5, 1.0, 2.0];

#[derive(Clone)]
pub enum UnitsAction {
    /// Adds a unit, or fills a disc of this radius with them.
    Add {
        at: Point,
        spread: f64,
    },
    Select {
        corners: [Point; 2],
        adds: bool,
    },
    /// Sends the selected units, or all of them, to a point or after the unit that is there.
    Send {
        to: Point,
        is_queued: bool,
    },
    /// Makes the selected units go round their waypoints for ever.
    Patrol,
    Tune(Profile),
    FollowRange(f64),
    Queue(bool),
    TimeScale(f32),
    ToggleSpawner(Pos),
    ToggleExit(Pos),
    /// Gives every spawner this one's waves.
    Waves(Spawner),
}

pub(super) fn on_action(
    action: On<Action>,
    mut commands: Commands,
    mut sandbox: ResMut<Sandbox>,
    navigation: Option<ResMut<NavMap>>,
    document: Res<Document>,
    gui: Res<Gui>,
) {
    let Some(mut navigation) = navigation.filter(|_| document.setup().tab == Tab::Units) else { return };
    let notch = TIME_SCALES.partition_point(|&scale| scale < sandbox.time_scale);
    match &*action {
        Action::Do(Command::PlayPause) => sandbox.is_playing ^= true,
        Action::Do(Command::Step) => {
            sandbox.is_playing = false;
            navigation.step();
        }
        Action::Do(Command::Reset) => sandbox.loaded = None,
        Action::Do(Command::Faster) => sandbox.time_scale = TIME_SCALES[(notch + 1).min(TIME_SCALES.len() - 1)],
        Action::Do(Command::Slower) => sandbox.time_scale = TIME_SCALES[notch.saturating_sub(1)],
        Action::Do(Command::SelectAll) => sandbox.selected = navigation.crowd().units().iter().map(Unit::id).collect(),
        Action::Do(Command::Cancel) => sandbox.selected.clear(),
        Action::Do(Command::CopyAsRust) => {
            gui.context.copy_text(as_rust(&sandbox.profile));
            commands.trigger(Action::Say("Copied the settings as Rust.".into()));
        }
        Action::Units(UnitsAction::Select { corners, adds }) => {
            select(&mut sandbox, navigation.crowd(), *corners, *adds)
        }
        Action::Units(UnitsAction::FollowRange(range)) => sandbox.follow_range = *range,
        Action::Units(UnitsAction::Queue(is_on)) => sandbox.is_queueing = *is_on,
        Action::Units(UnitsAction::TimeScale(scale)) => sandbox.time_scale = *scale,
        other => sandbox.is_edited |= edit(other, &mut sandbox, navigation.crowd_mut()),
    }
}

/// Returns whether the action is one that changes the crowd.
fn edit(action: &Action, sandbox: &mut Sandbox, crowd: &mut Crowd) -> bool {
    let selected = &sandbox.selected;
    match action {
        Action::Do(Command::Stop) => selected.iter().for_each(|&unit| crowd.order(unit, Order::Idle)),
        Action::Do(Command::Hold) => selected.iter().for_each(|&unit| crowd.order(unit, Order::Hold)),
        Action::Do(Command::RemoveUnits) => crowd.retain(|unit| !selected.contains(&unit.id())),
        Action::Units(UnitsAction::Add { at, spread }) => add(crowd, *at, *spread, sandbox.profile),
        Action::Units(UnitsAction::Send { to, is_queued }) => {
            send(crowd, sandbox, *to, *is_queued || sandbox.is_queueing)
        }
        Action::Units(UnitsAction::Patrol) => {
            for &id in selected {
                let Some(unit) = crowd.unit(id).filter(|unit| !unit.order().waypoints().is_empty()) else { continue };
                let home = (unit.order().waypoints().len() == 1).then_some(unit.position());
                crowd.order(id, Order::Patrol(unit.order().waypoints().iter().copied().chain(home).collect()));
            }
        }
        Action::Units(UnitsAction::Tune(new)) => {
            let old = std::mem::replace(&mut sandbox.profile, new.clamped());
            for &id in selected {
                let Some(own) = crowd.unit(id).map(|unit| *unit.profile()) else { continue };
                crowd.set_profile(id, with_changes(own, old, sandbox.profile));
            }
            return !selected.is_empty();
        }
        Action::Units(UnitsAction::ToggleSpawner(pos)) => {
            let spawners = crowd.spawners_mut();
            if spawners.extract_if(.., |spawner| spawner.at == *pos).count() == 0 {
                spawners.push(Spawner::new(*pos, sandbox.profile));
            }
        }
        Action::Units(UnitsAction::ToggleExit(pos)) => {
            let others = crowd.exits().iter().copied().filter(|exit| exit != pos);
            crowd.set_exits(others.chain((!crowd.exits().contains(pos)).then_some(*pos)).collect());
        }
        Action::Units(UnitsAction::Waves(Spawner { count, every, waves, .. })) => {
            for spawner in crowd.spawners_mut() {
                (spawner.count, spawner.every, spawner.waves) = (*count, *every, *waves);
            }
        }
        _ => return false,
    }
    true
}

/// Only the slider that moved is applied, so units of two sizes can be given one speed.
fn with_changes(own: Profile, old: Profile, new: Profile) -> Profile {
    let pick = |value: fn(&Profile) -> f64| if value(&old) == value(&new) { value(&own) } else { value(&new) };
    Profile {
        radius: pick(|profile| profile.radius),
        speed: pick(|profile| profile.speed),
        acceleration: pick(|profile| profile.acceleration),
        avoidance: pick(|profile| profile.avoidance),
        routing: if old.routing == new.routing { own.routing } else { new.routing },
    }
}

fn add(crowd: &mut Crowd, centre: Point, spread: f64, profile: Profile) {
    let spacing = 2.2 * profile.radius;
    let reach = (spread / spacing).min(20.0) as i32;
    let is_near = |unit: &&Unit| unit.position().distance(centre) < spread + profile.radius + unit.profile().radius;
    let near: Vec<(Point, f64)> =
        crowd.units().iter().filter(is_near).map(|unit| (unit.position(), unit.profile().radius)).collect();
    for offset in Pos::new(-reach, -reach)
        .box_to(Pos::new(reach, reach))
        .map(|pos| Point::new(pos.x.into(), pos.y.into()) * spacing)
    {
        let at = centre + offset;
        let is_free = near.iter().all(|&(other, radius)| other.distance(at) >= radius + profile.radius);
        // One click beside a wall still adds a unit, which steps clear of it.
        let has_room = crowd::fits(crowd.map(), at, if spread == 0.0 { 0.01 } else { profile.radius });
        if offset.length() <= spread && is_free && has_room && crowd.units().len() < Plan::MAX_UNITS {
            crowd.add(at, profile);
        }
    }
}

fn unit_at(crowd: &Crowd, point: Point) -> Option<&Unit> {
    crowd.units().iter().find(|unit| unit.position().distance(point) <= unit.profile().radius.max(0.3))
}

fn select(sandbox: &mut Sandbox, crowd: &Crowd, [one, other]: [Point; 2], adds: bool) {
    if !adds {
        sandbox.selected.clear();
    }
    let is_boxed = |unit: &&Unit| unit.position().clamp(one.min(other), one.max(other)) == unit.position();
    let clicked = unit_at(crowd, other).filter(|_| one.distance(other) < 0.5);
    sandbox.selected.extend(crowd.units().iter().filter(is_boxed).chain(clicked).map(Unit::id));
    sandbox.profile =
        sandbox.selected.first().and_then(|&unit| crowd.unit(unit)).map_or(sandbox.profile, |unit| *unit.profile());
}

fn send(crowd: &mut Crowd, sandbox: &Sandbox, to: Point, is_queued: bool) {
    let is_ordered = |id: &UnitId| sandbox.selected.is_empty() || sandbox.selected.contains(id);
    let leader = unit_at(crowd, to).map(Unit::id).filter(|id| !is_ordered(id) && !is_queued);
    let orders: Vec<(UnitId, Order)> = (crowd.units().iter().filter(|unit| is_ordered(&unit.id())))
        .map(|unit| {
            let queue = if is_queued { unit.order().waypoints() } else { &[] };
            let order = match leader {
                Some(leader) => Order::Follow { unit: leader, range: sandbox.follow_range },
                // Closing the loop makes a patrol.
                None if queue.len() > 1 && queue.iter().any(|point| point.distance(to) < 0.7) => {
                    Order::Patrol(queue.to_vec())
                }
                None if is_queued && matches!(unit.order(), Order::Patrol(_)) => Order::Patrol([queue, &[to]].concat()),
                None => Order::Go([queue, &[to]].concat()),
            };
            (unit.id(), order)
        })
        .collect();
    for (unit, order) in orders {
        crowd.order(unit, order);
    }
}

fn as_rust(&Profile { radius, speed, acceleration, avoidance, routing }: &Profile) -> String {
    format!(
        "gridwalk::plugin::Agent(gridwalk::crowd::Profile {{\n    radius: {radius:?},\n    speed: {speed:?},\n    acceleration: {acceleration:?},\n    \
         avoidance: {avoidance:?},\n    routing: gridwalk::crowd::Routing::{routing:?},\n}})"
    )
}
