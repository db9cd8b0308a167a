//! The levels. Each number is always the same maze, so that records mean something.

use std::sync::Arc;

use super::{Difficulty, game::Game};
use crate::{
    grid::{Cell, Grid, Size},
    maze::{Maze, Recipe},
};

struct Theme {
    name: &'static str,
    maze: Maze,
    rooms: [usize; 2],
    braid: f64,
    has_fog: bool,
    has_mud: bool,
}

const fn plain(name: &'static str, maze: Maze, rooms: [usize; 2]) -> Theme {
    Theme { name, maze, rooms, braid: 0.0, has_fog: false, has_mud: false }
}

/// After the last, they come round again, larger.
const THEMES: [Theme; 10] = [
    plain("First steps", Maze::Wilson, [7, 5]),
    plain("Winding ways", Maze::GrowingTree, [11, 8]),
    Theme { braid: 0.5, ..plain("Loops", Maze::Kruskal, [14, 10]) },
    Theme { has_fog: true, ..plain("Into the fog", Maze::Prim, [11, 8]) },
    Theme { has_mud: true, braid: 0.8, ..plain("Mind the mud", Maze::Wilson, [15, 10]) },
    Theme { has_fog: true, ..plain("The caves", Maze::Caves, [24, 16]) },
    plain("The long way", Maze::Backtracker, [20, 13]),
    Theme { has_fog: true, ..plain("The dungeon", Maze::Rooms, [22, 15]) },
    Theme { has_mud: true, ..plain("The marsh", Maze::Scatter, [26, 17]) },
    Theme { has_fog: true, has_mud: true, braid: 0.4, ..plain("All at once", Maze::HuntAndKill, [20, 14]) },
];

fn theme(number: u32) -> &'static Theme {
    &THEMES[number.saturating_sub(1) as usize % THEMES.len()]
}

pub(super) fn name(number: u32) -> &'static str {
    theme(number).name
}

pub(super) fn game(number: u32, rival: Difficulty) -> Game {
    let (theme, lap) = (theme(number), (number.saturating_sub(1) as usize / THEMES.len()).min(8));
    let [width, height] = theme.rooms.map(|rooms| 2 * (rooms + rooms * lap / 2) + 1);
    let size = Size::new(width, height).expect("the laps are bounded");
    let make =
        |maze, braid| Recipe { maze, size, seed: number.into(), braid }.generate().expect("the recipes are valid");
    let mut level = make(theme.maze, theme.braid);
    if theme.has_mud {
        let wetness = make(Maze::Terrain, 0.0).grid;
        let is_mud =
            |pos| level.grid.is_open(pos) && level.marker_at(pos).is_none() && wetness.get(pos).cost() >= Some(6);
        level.grid = Arc::new(Grid::from_fn(size, |pos| if is_mud(pos) { Cell::MUD } else { level.grid.get(pos) }));
    }
    Game::new(level, theme.has_fog, rival).expect("a generator joins start and goal")
}
