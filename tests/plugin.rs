//! The navigation plugin, as a game uses it.

use std::time::Duration;

use bevy::{prelude::*, time::TimeUpdateStrategy};
use gridwalk::{
    Cell, Grid, Pos,
    crowd::{Activity, Shortfall},
    plugin::{Agent, AgentState, Arrived, Destination, NavMap, NavigationPlugin, Plane, StoppedShort, VelocityOnly},
};

#[derive(Resource, Default)]
struct Heard(Vec<Activity>);

fn detour() -> NavMap {
    NavMap::new(Grid::from_walls(&[[0, 1, 0], [0, 1, 0], [0, 0, 0]]).unwrap())
}

fn game(map: NavMap) -> App {
    let listen =
        |mut arrivals: MessageReader<Arrived>, mut stops: MessageReader<StoppedShort>, mut heard: ResMut<Heard>| {
            heard.0.extend(arrivals.read().map(|_| Activity::Arrived).chain(stops.read().map(|stop| stop.why)));
        };
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, NavigationPlugin))
        .insert_resource(map)
        .init_resource::<Heard>()
        .add_systems(PostUpdate, listen);
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(20)));
    app
}

fn run(app: &mut App, seconds: u32) {
    (0..seconds * 50).for_each(|_| app.update());
}

fn place_of(app: &App, entity: Entity) -> Vec3 {
    app.world().get::<Transform>(entity).unwrap().translation
}

#[test]
fn an_agent_walks_in_either_plane_at_any_scale_and_keeps_its_height() {
    for (plane, start, goal) in
        [(Plane::XY, [116.0, 34.0, 7.0], [180.0, 34.0, 7.0]), (Plane::XZ, [116.0, 7.0, 16.0], [180.0, 7.0, 16.0])]
    {
        let mut app = game(detour().with_cell_size(32.0).with_origin(Vec3::new(100.0, 50.0, 0.0)).with_plane(plane));
        let agent = app
            .world_mut()
            .spawn((Agent::default(), Transform::from_translation(start.into()), Destination::Point(goal.into())))
            .id();
        run(&mut app, 4);
        assert!(place_of(&app, agent).distance(goal.into()) < 1.0, "{plane:?}");
        assert_eq!(app.world().resource::<Heard>().0, [Activity::Arrived]);
    }
}

#[test]
fn an_agent_stops_short_and_goes_on_when_a_way_opens() {
    let mut map = detour();
    map.set_cell(Pos::new(1, 2), Cell::WALL);
    let (start, goal) = (map.middle_of([0, 0]), map.middle_of([2, 0]));
    let mut app = game(map);
    app.world_mut().spawn((Agent::default(), Transform::from_translation(start), Destination::Point(goal)));
    run(&mut app, 2);
    app.world_mut().resource_mut::<NavMap>().set_cell(Pos::new(1, 1), Cell::OPEN);
    run(&mut app, 3);
    assert_eq!(app.world().resource::<Heard>().0, [Activity::StoppedShort(Shortfall::Unreachable), Activity::Arrived]);
}

#[test]
fn velocities_alone_let_the_game_do_the_moving() {
    let map = detour();
    let (start, goal) = (map.middle_of([0, 0]), map.middle_of([2, 0]));
    let mut app = game(map);
    let agent = app
        .world_mut()
        .spawn((Agent::default(), VelocityOnly, Transform::from_translation(start), Destination::Point(goal)))
        .id();
    run(&mut app, 1);
    assert_eq!(place_of(&app, agent), start);
    app.add_systems(PostUpdate, |mut agents: Query<(&mut Transform, &AgentState)>, time: Res<Time>| {
        agents
            .iter_mut()
            .for_each(|(mut transform, state)| transform.translation += state.velocity() * time.delta_secs());
    });
    run(&mut app, 4);
    assert!(place_of(&app, agent).distance(goal) < 0.1);
}

#[test]
fn agents_can_be_teleported_stopped_despawned_and_carried_to_a_new_map() {
    let map = detour();
    let [start, corner, goal] = [[0, 0], [2, 2], [2, 0]].map(|cell| map.middle_of(cell));
    let mut app = game(map);
    let agent = app.world_mut().spawn((Agent::default(), Transform::from_translation(start))).id();
    run(&mut app, 1);
    app.world_mut().entity_mut(agent).insert((Transform::from_translation(corner), Destination::Point(goal)));
    (0..8).for_each(|_| app.update());
    app.world_mut().entity_mut(agent).remove::<Destination>();
    run(&mut app, 2);
    assert!((0.1..1.0).contains(&place_of(&app, agent).distance(corner)));

    app.world_mut().entity_mut(agent).insert(Destination::Point(start));
    app.update();
    app.insert_resource(detour());
    run(&mut app, 3);
    assert!(place_of(&app, agent).distance(start) < 0.1);
    app.world_mut().despawn(agent);
    app.update();
    assert!(app.world().resource::<NavMap>().crowd().units().is_empty());
}
