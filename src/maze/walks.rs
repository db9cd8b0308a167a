//! Mazes made by random walks. Both make every possible maze equally likely, and both can take
//! long, so they watch for a cancel.

use rand::Rng;

use super::{Random, lattice::Lattice};
use crate::grid::{Direction, Pos, Size};

/// Random steps among the rooms, 32 to each random number.
struct Walker<'a> {
    random: &'a mut Random,
    rooms: Size,
    bits: u64,
    steps_left: u32,
}

impl<'a> Walker<'a> {
    fn new(random: &'a mut Random, rooms: Size) -> Self {
        Self { random, rooms, bits: 0, steps_left: 0 }
    }

    #[inline]
    fn way_from(&mut self, room: Pos) -> Direction {
        loop {
            if self.steps_left == 0 {
                (self.bits, self.steps_left) = (self.random.next_u64(), 32);
            }
            let direction = Direction::STRAIGHT[self.bits as usize % 4];
            (self.bits, self.steps_left) = (self.bits >> 2, self.steps_left - 1);
            if self.rooms.contains(room.step(direction)) {
                return direction;
            }
        }
    }
}

/// From each uncarved room, walks until it meets the maze, then carves the walk without its loops.
pub(super) fn wilson(lattice: &mut Lattice, random: &mut Random) {
    let rooms = lattice.rooms;
    lattice.carve(lattice.random_room(random));
    let mut walker = Walker::new(random, rooms);
    // Remembering only the last way out of each room is what erases the loops.
    let mut way_out = vec![Direction::Up; rooms.area()];
    for first in rooms.positions().take_while(|_| !lattice.canvas.progress.is_cancelled()) {
        let mut room = first;
        while !lattice.is_carved(room) {
            way_out[rooms.offset(room)] = walker.way_from(room);
            room = room.step(way_out[rooms.offset(room)]);
        }
        let (last, mut room) = (room, first);
        while room != last {
            room = lattice.tunnel(room, way_out[rooms.offset(room)]);
        }
    }
}

/// Walks at random, and tunnels whenever it steps into a room for the first time.
pub(super) fn aldous_broder(lattice: &mut Lattice, random: &mut Random) {
    let mut room = lattice.random_room(random);
    lattice.carve(room);
    let mut walker = Walker::new(random, lattice.rooms);
    let mut uncarved = lattice.rooms.area() - 1;
    while uncarved > 0 && !lattice.canvas.progress.is_cancelled() {
        let direction = walker.way_from(room);
        if !lattice.is_carved(room.step(direction)) {
            lattice.tunnel(room, direction);
            uncarved -= 1;
        }
        room = room.step(direction);
    }
}
