//! The plan of a perfect maze: *rooms* on the odd rows and columns, and a wall between each two.

use rand::{RngExt, seq::IndexedRandom};

use super::{Random, canvas::Canvas};
use crate::grid::{Cell, Direction, Pos, Size};

pub(super) struct Lattice<'a, 'b> {
    pub canvas: &'a mut Canvas<'b>,
    /// How many rooms there are across and down.
    pub rooms: Size,
}

impl<'a, 'b> Lattice<'a, 'b> {
    pub fn new(canvas: &'a mut Canvas<'b>) -> Self {
        let rooms_in = |cells: i32| (cells as usize - 1) / 2;
        let rooms = Size::new(rooms_in(canvas.size.width()), rooms_in(canvas.size.height()));
        Self { canvas, rooms: rooms.expect("the recipe's size was checked") }
    }

    /// The grid cell that is a room.
    #[inline]
    pub fn cell_of(room: Pos) -> Pos {
        Pos::new(2 * room.x + 1, 2 * room.y + 1)
    }

    #[inline]
    pub fn is_carved(&self, room: Pos) -> bool {
        self.canvas.is_open(Self::cell_of(room))
    }

    pub fn carve(&mut self, room: Pos) {
        self.canvas.set(Self::cell_of(room), Cell::OPEN);
    }

    /// Carves a room, the wall on one side of it and the room beyond, which it returns.
    #[inline]
    pub fn tunnel(&mut self, room: Pos, direction: Direction) -> Pos {
        (0..=2).for_each(|steps| self.canvas.set(Self::cell_of(room).ahead(direction, steps), Cell::OPEN));
        room.step(direction)
    }

    pub fn random_room(&self, random: &mut Random) -> Pos {
        Pos::new(random.random_range(0..self.rooms.width()), random.random_range(0..self.rooms.height()))
    }

    /// A random direction to a neighbouring room that is carved, or to one that is not.
    #[inline]
    pub fn random_way(&self, room: Pos, to_carved: bool, random: &mut Random) -> Option<Direction> {
        self.choose(room, random, |direction| self.is_carved(room.step(direction)) == to_carved)
    }

    #[inline]
    fn choose(&self, room: Pos, random: &mut Random, fits: impl Fn(Direction) -> bool) -> Option<Direction> {
        let (mut ways, mut count) = (Direction::STRAIGHT, 0);
        for direction in Direction::STRAIGHT {
            ways[count] = direction;
            count += usize::from(self.rooms.contains(room.step(direction)) && fits(direction));
        }
        ways[..count].choose(random).copied()
    }

    /// Opens a second way out of some of the dead ends.
    pub fn braid(&mut self, random: &mut Random, share: f64) {
        for room in self.rooms.positions() {
            let is_walled = |direction| !self.canvas.is_open(Self::cell_of(room).step(direction));
            let is_dead_end = Direction::STRAIGHT.into_iter().filter(|&direction| is_walled(direction)).count() == 3;
            if is_dead_end
                && random.random_bool(share)
                && let Some(direction) = self.choose(room, random, is_walled)
            {
                self.tunnel(room, direction);
            }
        }
    }
}
