//! Mazes ruled along rows and columns, which need no memory of where they have been.

use std::ops::Range;

use rand::RngExt;

use super::{Random, lattice::Lattice};
use crate::grid::{Cell, Direction, Pos};

/// Each room opens upward or to the left.
pub(super) fn binary_tree(lattice: &mut Lattice, random: &mut Random) {
    for room in lattice.rooms.positions().skip(1) {
        let goes_up = room.x == 0 || (room.y > 0 && random.random());
        lattice.tunnel(room, if goes_up { Direction::Up } else { Direction::Left });
    }
}

/// Each row is cut into runs, and each run opens upward once.
pub(super) fn sidewinder(lattice: &mut Lattice, random: &mut Random) {
    let mut run_start = 0;
    for room in lattice.rooms.positions() {
        let is_row_end = room.x == lattice.rooms.width() - 1;
        if !is_row_end && (room.y == 0 || random.random()) {
            lattice.tunnel(room, Direction::Right);
            continue;
        }
        if room.y > 0 {
            lattice.tunnel(Pos::new(random.random_range(run_start..=room.x), room.y), Direction::Up);
        }
        run_start = if is_row_end { 0 } else { room.x + 1 };
    }
}

/// Starts from open ground, and splits each chamber with a wall that has one door.
pub(super) fn division(lattice: &mut Lattice, random: &mut Random) {
    let (columns, rows) = (lattice.rooms.width(), lattice.rooms.height());
    let is_inside = |pos: &Pos| (1..2 * columns).contains(&pos.x) && (1..2 * rows).contains(&pos.y);
    for border in lattice.canvas.size.positions().filter(|pos| !is_inside(pos)) {
        lattice.canvas.set(border, Cell::WALL);
    }
    let mut chambers: Vec<[Range<i32>; 2]> = vec![[0..columns, 0..rows]];
    while let Some(chamber) = chambers.pop() {
        let [width, height] = [chamber[0].len(), chamber[1].len()];
        if width < 2 || height < 2 {
            continue;
        }
        let cut_axis = usize::from(if width == height { random.random() } else { height > width });
        let (across, along) = (&chamber[cut_axis], &chamber[1 - cut_axis]);
        let cut = random.random_range(across.start + 1..across.end);
        let door = 2 * random.random_range(along.clone()) + 1;
        for place in (2 * along.start + 1..2 * along.end).filter(|&place| place != door) {
            let mut pos = [place; 2];
            pos[cut_axis] = 2 * cut;
            lattice.canvas.set(pos.into(), Cell::WALL);
        }
        for part in [cut..across.end, across.start..cut] {
            let mut half = chamber.clone();
            half[cut_axis] = part;
            chambers.push(half);
        }
    }
}
