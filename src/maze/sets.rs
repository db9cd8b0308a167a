//! Mazes that join separate sets of rooms until one is left.

use rand::{RngExt, seq::SliceRandom};

use super::{Random, lattice::Lattice};
use crate::grid::{Direction, DisjointSets, Pos};

/// Opens the walls in random order, except those that would close a loop.
pub(super) fn kruskal(lattice: &mut Lattice, random: &mut Random) {
    let rooms = lattice.rooms;
    let mut walls: Vec<_> = rooms
        .positions()
        .flat_map(|room| [(room, Direction::Right), (room, Direction::Down)])
        .filter(|&(room, direction)| rooms.contains(room.step(direction)))
        .collect();
    walls.shuffle(random);
    let mut sets = DisjointSets::new(rooms.area());
    for (room, direction) in walls {
        if sets.join(rooms.offset(room), rooms.offset(room.step(direction))) {
            lattice.tunnel(room, direction);
        }
    }
}

/// Row by row: joins some neighbours, then carries every set down into the next row.
pub(super) fn eller(lattice: &mut Lattice, random: &mut Random) {
    let rooms = lattice.rooms;
    let mut sets = DisjointSets::new(rooms.area());
    let mut row_carried_from = vec![-1; rooms.area()];
    for y in 0..rooms.height() {
        let is_last = y == rooms.height() - 1;
        let mut row: Vec<Pos> = (0..rooms.width()).map(|x| Pos::new(x, y)).collect();
        for pair in row.windows(2) {
            if (is_last || random.random()) && sets.join(rooms.offset(pair[0]), rooms.offset(pair[1])) {
                lattice.tunnel(pair[0], Direction::Right);
            }
        }
        row.shuffle(random);
        for room in row.into_iter().filter(|_| !is_last) {
            let set = sets.find(rooms.offset(room));
            let is_first_of_set = std::mem::replace(&mut row_carried_from[set], y) != y;
            if is_first_of_set || random.random_ratio(1, 4) {
                sets.join(set, rooms.offset(lattice.tunnel(room, Direction::Down)));
            }
        }
    }
}
