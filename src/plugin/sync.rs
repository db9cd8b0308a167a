//! The systems that keep entities and the crowd's units alike.

use bevy::{platform::collections::HashSet, prelude::*};

use super::{Agent, AgentState, Arrived, Destination, NavMap, StoppedShort, VelocityOnly};
use crate::crowd::{Activity, Order, TICK};

/// After a long frame the crowd falls behind, and does not make the next frame longer still.
const MOST_TICKS_A_FRAME: f64 = 4.0;

/// An entity that the plugin spawned for a unit of the crowd's own. It lasts as long as that unit.
#[derive(Component)]
pub(super) struct StandIn;

pub(super) fn forget_agents(mut map: ResMut<NavMap>, mut removed: RemovedComponents<Agent>) {
    let removed: HashSet<Entity> = removed.read().collect();
    if !removed.is_empty() {
        let NavMap { crowd, entities, .. } = &mut *map;
        crowd.retain(|unit| entities.get(&unit.id()).is_none_or(|entity| !removed.contains(entity)));
        entities.retain(|_, entity| !removed.contains(entity));
    }
}

#[expect(clippy::type_complexity, reason = "a query reads best where it is used")]
pub(super) fn read_agents(
    mut commands: Commands,
    mut map: ResMut<NavMap>,
    mut agents: Query<(Entity, Ref<Agent>, &Transform, &mut AgentState, Has<VelocityOnly>, Has<StandIn>)>,
) {
    for (entity, agent, transform, mut state, is_driven_outside, is_stand_in) in &mut agents {
        let position = map.to_map(transform.translation);
        match state.unit.filter(|unit| map.entities.get(unit) == Some(&entity)) {
            None if is_stand_in => commands.entity(entity).despawn(),
            None => {
                let unit = map.crowd.add(position, agent.0);
                map.entities.insert(unit, entity);
                *state = AgentState { unit: Some(unit), needs_order: true, ..default() };
            }
            Some(unit) => {
                if agent.is_changed() && !agent.is_added() {
                    map.crowd.set_profile(unit, agent.0);
                }
                if is_driven_outside || position != map.to_map(state.translation) {
                    map.crowd.place(unit, position);
                }
            }
        }
    }
}

pub(super) fn read_destinations(
    mut map: ResMut<NavMap>,
    mut removed: RemovedComponents<Destination>,
    destinations: Query<(Entity, Ref<Destination>)>,
    mut states: Query<&mut AgentState>,
) {
    for entity in removed.read().filter(|&entity| !destinations.contains(entity)) {
        if let Some(unit) = states.get(entity).ok().and_then(AgentState::unit) {
            map.crowd.order(unit, Order::Idle);
        }
    }
    for (entity, destination) in &destinations {
        let Ok(&AgentState { unit: Some(unit), needs_order, .. }) = states.get(entity) else { continue };
        if !needs_order && !destination.is_changed() {
            continue;
        }
        let on_map = |points: &[Vec3]| points.iter().map(|&point| map.to_map(point)).collect();
        let order = match *destination {
            Destination::Point(point) => Order::Go(on_map(&[point])),
            Destination::Waypoints(ref points) => Order::Go(on_map(points)),
            Destination::Patrol(ref points) => Order::Patrol(on_map(points)),
            Destination::Follow { agent, range } => {
                Order::Follow { unit: agent, range }.renamed(|agent| states.get(agent).ok()?.unit)
            }
            Destination::Hold => Order::Hold,
        };
        let Ok(mut state) = states.get_mut(entity) else { continue };
        // A game may well set the same destination in every frame.
        if map.crowd.unit(unit).is_some_and(|unit| *unit.order() != order) {
            map.crowd.order(unit, order);
            state.reported = None;
        }
        state.needs_order = false;
    }
}

pub(super) fn tick(mut map: ResMut<NavMap>, time: Res<Time>, mut arrivals: MessageWriter<Arrived>) {
    let passed = time.delta_secs_f64() * f64::from(map.time_scale.max(0.0)) / TICK;
    map.ticks_due = (map.ticks_due + passed).min(MOST_TICKS_A_FRAME);
    while map.ticks_due >= 1.0 {
        map.ticks_due -= 1.0;
        map.crowd.tick();
        arrivals.write_batch(
            map.crowd.departed().iter().filter_map(|unit| Some(Arrived { entity: *map.entities.get(unit)? })),
        );
    }
}

pub(super) fn write_agents(
    mut commands: Commands,
    mut map: ResMut<NavMap>,
    mut agents: Query<(Entity, &mut Agent, &mut Transform, &mut AgentState, Has<VelocityOnly>)>,
    mut arrivals: MessageWriter<Arrived>,
    mut stops: MessageWriter<StoppedShort>,
) {
    for (entity, mut agent, mut transform, mut state, is_driven_outside) in &mut agents {
        let Some(unit) = state.unit.and_then(|unit| map.crowd.unit(unit)) else {
            if let Some(gone) = state.unit {
                map.entities.remove(&gone);
            }
            commands.entity(entity).despawn();
            continue;
        };
        // Frames fall between ticks, so show the unit that far along its latest step.
        let position = unit.position() - unit.velocity() * TICK * (1.0 - map.ticks_due);
        let translation =
            if is_driven_outside { transform.translation } else { map.moved_to(transform.translation, position) };
        transform.reborrow().map_unchanged(|transform| &mut transform.translation).set_if_neq(translation);
        agent.bypass_change_detection().0 = *unit.profile();

        let activity = unit.activity();
        (state.translation, state.velocity, state.activity) =
            (translation, map.vector_to_world(unit.velocity()), Some(activity));
        if matches!(activity, Activity::Arrived | Activity::StoppedShort(_) | Activity::Stuck)
            && state.reported.replace(activity) != Some(activity)
        {
            if activity == Activity::Arrived {
                arrivals.write(Arrived { entity });
            } else {
                stops.write(StoppedShort { entity, why: activity });
            }
        }
    }
    if map.entities.len() < map.crowd.units().len() {
        let unknown = map.crowd.units().iter().filter(|unit| !map.entities.contains_key(&unit.id()));
        let spawn = |unit: &crate::crowd::Unit| {
            let translation = map.to_world(unit.position());
            let state = AgentState { unit: Some(unit.id()), translation, ..default() };
            (
                unit.id(),
                commands.spawn((Agent(*unit.profile()), Transform::from_translation(translation), state, StandIn)).id(),
            )
        };
        let spawned: Vec<_> = unknown.map(spawn).collect();
        map.entities.extend(spawned);
    }
}
