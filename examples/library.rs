//! The library alone: a path, a movement range, and a unit that walks.
//!
//! `cargo run --no-default-features --example library`

use gridwalk::{
    Algorithm, DistanceField, Movement, Settings,
    crowd::{Crowd, Order, Profile, middle_of},
    scene::{self, ReadOptions, Spelling},
};

const MAP: &str = "
S...#.....
..#.#.###.
..#.555.#.
..#.555.#G
";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let level = scene::read(MAP.as_bytes(), &ReadOptions::default())?.scene.level;
    let (start, goal) = level.ends().ok_or("the map needs an S and a G")?;

    let settings = Settings { movement: Movement::EIGHT, ..Algorithm::Jps.into() };
    let path = gridwalk::solve(&level.grid, start, goal, settings)?.path.ok_or("there is no path")?;
    println!("{}costs {:.2} in {} steps", Spelling::plain(&level).with_path(&level, &path), path.cost(), path.steps());

    let range = DistanceField::outward(&level.grid, start, 4.0, Movement::FOUR)?;
    println!("{} cells are within a cost of 4", range.cells().len());

    let mut crowd = Crowd::new((*level.grid).clone());
    let unit = crowd.add(middle_of(start), Profile { speed: 6.0, ..Profile::default() });
    crowd.order(unit, Order::to(middle_of(goal)));
    while !crowd.is_at_rest() {
        crowd.tick();
    }
    println!("a unit walks it in {:.1} seconds", crowd.seconds());
    Ok(())
}
