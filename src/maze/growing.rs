//! Mazes that grow from one room.

use rand::RngExt;

use super::{Random, lattice::Lattice};
use crate::grid::Direction;

/// Tunnels on from the newest room with chance `newest`, and otherwise from any that is still
/// active. Always taking the newest is the backtracker.
pub(super) fn tree(lattice: &mut Lattice, random: &mut Random, newest: f64) {
    let mut active = vec![lattice.random_room(random)];
    while !active.is_empty() {
        let place = if random.random_bool(newest) { active.len() - 1 } else { random.random_range(0..active.len()) };
        match lattice.random_way(active[place], false, random) {
            Some(direction) => active.push(lattice.tunnel(active[place], direction)),
            None => _ = active.swap_remove(place),
        }
    }
}

/// Joins a random room beside the maze to it, until none is left.
pub(super) fn prim(lattice: &mut Lattice, random: &mut Random) {
    let rooms = lattice.rooms;
    let mut beside = vec![lattice.random_room(random)];
    let mut is_listed = vec![false; rooms.area()];
    is_listed[rooms.offset(beside[0])] = true;
    while !beside.is_empty() {
        let room = beside.swap_remove(random.random_range(0..beside.len()));
        match lattice.random_way(room, true, random) {
            Some(direction) => _ = lattice.tunnel(room.step(direction), direction.opposite()),
            None => lattice.carve(room),
        }
        for next in Direction::STRAIGHT.map(|direction| room.step(direction)) {
            if rooms.contains(next) && !std::mem::replace(&mut is_listed[rooms.offset(next)], true) {
                beside.push(next);
            }
        }
    }
}

/// Walks until it is stuck, then joins the first uncarved room to the maze and walks from there.
pub(super) fn hunt_and_kill(lattice: &mut Lattice, random: &mut Random) {
    // In reading order, that room always lies beside a carved one, so the hunt never looks back.
    for mut room in lattice.rooms.positions() {
        if lattice.is_carved(room) {
            continue;
        }
        if let Some(direction) = lattice.random_way(room, true, random) {
            lattice.tunnel(room.step(direction), direction.opposite());
        }
        while let Some(direction) = lattice.random_way(room, false, random) {
            room = lattice.tunnel(room, direction);
        }
    }
}
