//! Crowds that must get through, judged from their positions alone.

use gridwalk::{
    Cell, Grid, Pos, Size,
    crowd::{Point, Profile, Routing, middle_of},
    maze::{Maze, Recipe},
};

use crate::{
    crowd::judge::{Run, Trip},
    level,
};

fn map(width: usize, height: usize, is_wall: impl Fn(Pos) -> bool) -> Grid {
    Grid::from_fn(Size::new(width, height).unwrap(), |pos| if is_wall(pos) { Cell::WALL } else { Cell::OPEN })
}

fn trip(from: [i32; 2], to: [i32; 2], radius: f64) -> Trip {
    Trip { from: from.into(), to: to.into(), profile: Profile { radius, ..Profile::default() } }
}

/// A block of units with one goal, or with the goals that `goal_of` gives them.
fn block(corners: [[i32; 2]; 2], radius: f64, goal_of: impl Fn(Pos) -> [i32; 2]) -> Vec<Trip> {
    Pos::from(corners[0]).box_to(corners[1].into()).map(|pos| trip(pos.into(), goal_of(pos), radius)).collect()
}

#[test]
fn two_hundred_units_through_a_door_two_cells_wide() {
    let grid = map(50, 24, |pos| pos.x == 22 && !(11..13).contains(&pos.y));
    for routing in [Routing::Flow, Routing::Path] {
        for goal in [[38, 12], [26, 12], [49, 0]] {
            let mut trips = block([[3, 2], [12, 21]], 0.35, |_| goal);
            trips.iter_mut().for_each(|trip| trip.profile.routing = routing);
            Run::new(&grid, &trips).finish_within(120.0);
        }
    }
    Run::new(&grid, &block([[3, 2], [12, 21]], 0.35, |pos| [pos.x + 30, pos.y])).finish_within(180.0);
}

#[test]
fn two_groups_of_fifty_swap_ends_through_a_corridor_three_cells_wide() {
    for (length, radius) in [(10, 0.35), (30, 0.35), (20, 0.45), (20, 0.25)] {
        let right = 28 + length - 1;
        let grid = map(right as usize + 1, 15, |pos| (14..14 + length).contains(&pos.x) && !(6..9).contains(&pos.y));
        let (west, east) = ([[2, 2], [6, 11]], [[right - 6, 2], [right - 2, 11]]);
        let shared = [block(west, radius, |_| [right - 5, 7]), block(east, radius, |_| [5, 7])];
        Run::new(&grid, &shared.concat()).finish_within(180.0);
        let own = [west, east].map(|corners| block(corners, radius, |pos| [right - pos.x, pos.y]));
        Run::new(&grid, &own.concat()).finish_within(240.0);
    }
}

#[test]
fn two_groups_swap_ends_of_a_bare_corridor() {
    let grid = map(60, 3, |_| false);
    let trips = [block([[0, 0], [16, 2]], 0.35, |_| [55, 1]), block([[43, 0], [59, 2]], 0.35, |_| [4, 1])];
    Run::new(&grid, &trips.concat()).finish_within(240.0);
}

#[test]
fn two_units_head_on_use_the_side_bay_wherever_it_is() {
    for length in [9, 20, 41] {
        for bay in 1..length - 1 {
            let grid = map(length as usize, 2, |pos| pos.y == 1 && pos.x != bay);
            let mut run = Run::new(&grid, &[trip([0, 0], [length - 1, 0], 0.4), trip([length - 1, 0], [0, 0], 0.4)]);
            run.finish_within(60.0);
            assert!(run.deepest_overlap < 0.15, "with the bay at {bay} of {length}, they pushed through each other");
        }
    }
}

#[test]
fn units_of_unequal_speed_pass_also_with_the_bay_at_a_goal() {
    for speeds in [[1.0, 12.0], [12.0, 1.0], [1.0, 1.0], [4.0, 4.0], [1.0, 4.0], [4.0, 1.0], [12.0, 12.0]] {
        for (length, bay) in [(12, 1), (60, 35)] {
            let grid = map(length as usize, 2, |pos| pos.y == 0 && pos.x != bay);
            let mut trips = [trip([1, 1], [length - 2, 1], 0.4), trip([length - 2, 1], [1, 1], 0.4)];
            trips.iter_mut().zip(speeds).for_each(|(trip, speed)| trip.profile.speed = speed);
            Run::new(&grid, &trips).finish_within(200.0);
        }
    }
}

#[test]
fn a_wide_unit_takes_the_long_way_round_a_gap_that_a_small_one_uses() {
    let grid = map(21, 20, |pos| pos.x == 10 && pos.y != 3 && !(16..18).contains(&pos.y));
    let mut run = Run::new(&grid, &[trip([3, 3], [17, 3], 0.9), trip([6, 3], [14, 6], 0.3)]);
    run.finish_within(60.0);
    let crossing = |unit: usize| run.tracks[unit].iter().find(|point| point.x > 10.5).unwrap().y;
    assert!(crossing(0) > 16.0 && crossing(1) < 4.0);
}

#[test]
fn a_route_that_is_walled_off_and_reopened() {
    let grid = level(&[".".repeat(30), "#".repeat(29) + ".", ".".repeat(30)].join("\n")).grid;
    let mut run = Run::new(&grid, &[trip([0, 0], [2, 2], 0.35)]);
    run.tick_for(2.0);
    run.crowd.set_cell(Pos::new(29, 1), Cell::WALL);
    run.tick_for(8.0);
    assert!(run.tracks[0].last().unwrap().distance(middle_of(Pos::new(2, 0))) < 1.0, "it waits at the nearest point");
    run.crowd.set_cell(Pos::new(29, 1), Cell::OPEN);
    run.tick_for(1.0);
    // A shorter way opens too.
    run.crowd.set_cell(Pos::new(10, 1), Cell::OPEN);
    run.finish_within(20.0);
    assert!(run.tracks[0].iter().all(|point: &Point| point.x < 14.0));
}

#[test]
fn crowds_with_their_own_goals_cross_rooms_and_mazes() {
    use gridwalk::maze::{Maze, Recipe};
    use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::SliceRandom};
    let maps = [
        (Maze::Rooms, 0.2, 100),
        (Maze::Scatter, 0.2, 100),
        (Maze::Caves, 0.35, 100),
        (Maze::Terrain, 0.35, 100),
        (Maze::Rooms, 0.35, 12),
    ];
    for (seed, (maze, radius, count)) in (0..).zip(maps) {
        let level = Recipe { maze, size: Size::new(41, 41).unwrap(), seed, braid: 0.0 }.generate().unwrap();
        let is_joined = |&pos: &Pos| level.grid.is_reachable(level.start.unwrap(), pos, gridwalk::Movement::FOUR);
        let mut cells: Vec<Pos> = level.grid.size().positions().filter(is_joined).collect();
        cells.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(seed));
        let trips: Vec<Trip> =
            cells.chunks(2).take(count).map(|pair| trip(pair[0].into(), pair[1].into(), radius)).collect();
        Run::new(&level.grid, &trips).finish_within(240.0);
    }
}

#[test]
fn a_group_gathers_round_its_goal_and_leaves_no_tail_in_the_door() {
    let grid = map(40, 24, |pos| pos.x == 17 && !(11..13).contains(&pos.y));
    let mut run = Run::new(&grid, &block([[2, 4], [10, 19]], 0.35, |_| [28, 12]));
    run.finish_within(60.0);
    // Packed tight, these 144 would fill a disc of radius 4.4.
    let distances = run.crowd.units().iter().map(|unit| unit.position().distance(middle_of(Pos::new(28, 12))));
    assert!(distances.fold(0.0, f64::max) < 7.5);
}

#[test]
fn a_group_comes_to_rest_in_small_rooms_with_narrow_doors() {
    for seed in 0..16 {
        let level = Recipe { maze: Maze::Rooms, size: "50x40".parse().unwrap(), seed, braid: 0.0 }.generate().unwrap();
        let open = level.grid.size().positions().filter(|&pos| level.grid.is_open(pos));
        let trips: Vec<Trip> = open.step_by(5).map(|pos| trip(pos.into(), level.goal.unwrap().into(), 0.35)).collect();
        Run::new(&level.grid, &trips).finish_within(120.0);
    }
}

#[test]
fn a_wide_unit_gets_out_of_a_funnel_against_the_small_ones_that_fit_through() {
    let grid = map(30, 17, |pos| match pos.x {
        10..14 => !matches!(pos.y, 1..4 | 14..17),
        14..17 => !matches!(pos.y, 2 | 14..17),
        _ => false,
    });
    let small = block([[0, 0], [8, 6]], 0.35, |_| [25, 6]);
    Run::new(&grid, &[small, vec![trip([12, 2], [25, 6], 0.9)]].concat()).finish_within(120.0);
}
