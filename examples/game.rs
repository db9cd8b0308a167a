//! A small game on the navigation plugin: collect coins, and keep away from the guards.
//! Click to walk. Right-click to raise or lower a wall.
//!
//! `cargo run --release --example game`

use bevy::prelude::*;
use gridwalk::{
    Cell, Pos,
    crowd::Profile,
    maze::{Maze, Recipe},
    plugin::{Agent, Destination, NavMap, NavigationPlugin},
};

const CELL: f32 = 32.0;

#[derive(Component)]
struct Player;

#[derive(Component)]
struct Guard;

#[derive(Component)]
struct Coin;

#[derive(Component)]
struct Tile(Pos);

fn main() -> Result<AppExit, Box<dyn std::error::Error>> {
    let level = Recipe { maze: Maze::Wilson, size: "31x19".parse()?, seed: 3, braid: 1.0 }.generate()?;
    let map = NavMap::new((*level.grid).clone()).with_cell_size(CELL).with_origin(Vec3::new(-15.5, 9.5, 0.0) * CELL);
    Ok(App::new()
        .add_plugins((DefaultPlugins, NavigationPlugin))
        .insert_resource(map)
        .add_systems(Startup, set_up)
        .add_systems(Update, (click, keep_score, paint_tiles))
        .run())
}

fn square(color: Color, share: f32, at: Vec3, depth: f32) -> impl Bundle {
    (Sprite::from_color(color, Vec2::splat(CELL * share)), Transform::from_translation(at.with_z(depth)))
}

fn set_up(mut commands: Commands, map: Res<NavMap>) {
    commands.spawn(Camera2d);
    for pos in map.grid().size().positions() {
        commands.spawn((Tile(pos), square(Color::WHITE, 1.0, map.middle_of(pos), 0.0)));
        if pos.x % 6 == 3 && pos.y % 6 == 3 {
            commands.spawn((Coin, square(Color::srgb(1.0, 0.75, 0.1), 0.35, map.middle_of(pos), 1.0)));
        }
    }
    let quick = Agent(Profile { speed: 7.0, ..default() });
    let player =
        commands.spawn((Player, quick, square(Color::srgb(0.3, 0.4, 0.9), 0.6, map.middle_of([1, 1]), 2.0))).id();
    for corner in [[29, 1], [1, 17], [29, 17]] {
        let (slow, chase) =
            (Agent(Profile { speed: 2.0, ..default() }), Destination::Follow { agent: player, range: 0.0 });
        commands.spawn((Guard, slow, chase, square(Color::srgb(0.9, 0.25, 0.25), 0.6, map.middle_of(corner), 2.0)));
    }
}

fn click(
    mut commands: Commands,
    mut map: ResMut<NavMap>,
    buttons: Res<ButtonInput<MouseButton>>,
    window: Single<&Window>,
    camera: Single<(&Camera, &GlobalTransform)>,
    player: Single<Entity, With<Player>>,
) {
    let Some(point) = window.cursor_position().and_then(|cursor| camera.0.viewport_to_world_2d(camera.1, cursor).ok())
    else {
        return;
    };
    if buttons.just_pressed(MouseButton::Left) {
        commands.entity(*player).insert(Destination::Point(point.extend(0.0)));
    } else if buttons.just_pressed(MouseButton::Right) {
        let pos = map.cell_at(point.extend(0.0));
        let cell = if map.grid().is_open(pos) { Cell::WALL } else { Cell::OPEN };
        map.set_cell(pos, cell);
    }
}

fn keep_score(
    mut commands: Commands,
    mut window: Single<&mut Window>,
    player: Single<(Entity, &Transform), With<Player>>,
    coins: Query<(Entity, &Transform), With<Coin>>,
    guards: Query<&Transform, With<Guard>>,
) {
    let touches = |other: &Transform| other.translation.xy().distance(player.1.translation.xy()) < CELL;
    coins.iter().filter(|(_, coin)| touches(coin)).for_each(|(coin, _)| commands.entity(coin).despawn());
    window.title = match coins.iter().count() {
        0 => "You win!".into(),
        left if guards.iter().any(touches) => {
            commands.entity(player.0).despawn();
            format!("Caught, with {left} coins to go")
        }
        left => format!("{left} coins to go. Click to walk, right-click for a wall."),
    };
}

fn paint_tiles(map: Res<NavMap>, mut tiles: Query<(&Tile, &mut Sprite)>) {
    for (tile, mut sprite) in &mut tiles {
        sprite.color = if map.grid().is_open(tile.0) { Color::WHITE } else { Color::srgb(0.17, 0.2, 0.28) };
    }
}
