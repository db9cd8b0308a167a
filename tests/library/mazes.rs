//! Generators.

use gridwalk::{
    Grid, Movement, Pos, Progress, Size,
    maze::{Maze, MazeError, Recipe},
    scene::Format,
};
use proptest::prelude::*;

use crate::{
    reference::{costs_from, steps},
    seeded,
};

fn recipes() -> impl Strategy<Value = Recipe> {
    (5..34_usize, 5..34_usize, any::<u64>()).prop_map(|(width, height, seed)| Recipe {
        size: Size::new(width, height).unwrap(),
        seed,
        ..Recipe::default()
    })
}

fn exits(grid: &Grid) -> impl Iterator<Item = usize> {
    grid.size().positions().filter(|&pos| grid.is_open(pos)).map(|pos| steps(grid, Movement::FOUR, pos).len())
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn perfect_mazes_are_spanning_trees(recipe in recipes()) {
        for &maze in Maze::ALL.iter().filter(|maze| maze.is_perfect()) {
            let level = Recipe { maze, ..recipe }.generate().unwrap();
            let rooms = ((recipe.size.width() - 1) / 2 * ((recipe.size.height() - 1) / 2)) as usize;
            prop_assert_eq!(level.grid.open_cells(), 2 * rooms - 1, "{}", maze);
            prop_assert_eq!(costs_from(&level.grid, Movement::FOUR, Pos::new(1, 1)).len(), 2 * rooms - 1);
            prop_assert_eq!(exits(&level.grid).sum::<usize>() / 2, 2 * rooms - 2);
            let braided = Recipe { maze, braid: 1.0, ..recipe }.generate().unwrap();
            prop_assert!(exits(&braided.grid).all(|count| count > 1));
        }
    }

    #[test]
    fn markers_are_connected_and_far_apart(recipe in recipes()) {
        for &maze in Maze::ALL {
            let level = Recipe { maze, ..recipe }.generate().unwrap();
            let (start, goal) = level.ends().unwrap();
            let flat = Grid::from_fn(recipe.size, |pos| if level.grid.is_open(pos) { gridwalk::Cell::OPEN } else { gridwalk::Cell::WALL });
            let distances = costs_from(&flat, Movement::FOUR, start);
            prop_assert!(start != goal && distances.values().all(|&other| other <= 3.0 * distances[&goal]));
            prop_assert!(Format::Text.losses(&level).is_empty());
        }
    }

    #[test]
    fn a_carving_runs_both_ways_and_ends_on_the_map(recipe in recipes(), maze in prop::sample::select(Maze::ALL)) {
        let recipe = Recipe { maze, ..recipe };
        let (level, mut carving) = recipe.record(&Progress::default()).unwrap();
        prop_assert_eq!(&level, &recipe.generate().unwrap());
        carving.seek(carving.steps() / 2, |_| {});
        let halfway = carving.grid().clone();
        carving.seek(usize::MAX, |_| {});
        prop_assert_eq!(carving.grid(), &*level.grid);
        carving.seek(carving.steps() / 2, |_| {});
        prop_assert_eq!(carving.grid(), &halfway);
    }
}

/// People share seeds, so a change to any generator or to `rand` that alters a map must show here.
#[test]
fn a_seed_always_gives_the_same_map() {
    let maps = Maze::ALL.iter().map(|&maze| {
        let level = Recipe { maze, size: Size::new(31, 15).unwrap(), seed: 7, braid: 0.0 }.generate().unwrap();
        format!("{maze}\n{}", Format::Text.write(&level.into()))
    });
    assert_eq!(maps.collect::<String>(), include_str!("../samples/seed-7.txt"));
}

#[test]
fn bad_recipes_and_cancelled_work_are_errors() {
    let usual = Recipe::default();
    assert_eq!(Recipe { size: Size::new(4, 9).unwrap(), ..usual }.generate(), Err(MazeError::TooSmall));
    assert_eq!(Recipe { braid: f64::NAN, ..usual }.generate(), Err(MazeError::BadBraid));
    assert_eq!(Recipe { maze: Maze::Caves, braid: 0.5, ..usual }.generate(), Err(MazeError::CannotBraid(Maze::Caves)));
    let progress = Progress::default();
    progress.cancel();
    assert_eq!(Recipe { maze: Maze::AldousBroder, ..usual }.generate_with(&progress), Err(MazeError::Cancelled));
}
