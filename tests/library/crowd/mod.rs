//! What single units and their orders do.

pub mod judge;

use gridwalk::{
    Cell, Pos,
    crowd::{Activity, Crowd, Order, Point, Profile, Routing, Shortfall, Spawner, TICK, UnitId},
};
use judge::overlaps_a_wall;

fn crowd_on(map: &str) -> Crowd {
    Crowd::new((*crate::level(map).grid).clone())
}

fn open(width: usize, height: usize) -> Crowd {
    crowd_on(&(".".repeat(width) + "\n").repeat(height))
}

fn send(crowd: &mut Crowd, from: [f64; 2], order: Order, profile: Profile) -> UnitId {
    let unit = crowd.add(from.into(), profile);
    crowd.order(unit, order);
    unit
}

/// Runs until rest, and returns where one unit was after each tick.
fn track(crowd: &mut Crowd, unit: UnitId) -> Vec<Point> {
    let mut track = vec![crowd.unit(unit).unwrap().position()];
    while track.len() == 1 || !crowd.is_at_rest() {
        assert!(track.len() < 9_000, "it never rests");
        crowd.tick();
        track.push(crowd.unit(unit).unwrap().position());
    }
    track
}

fn length(track: &[Point]) -> f64 {
    track.windows(2).map(|pair| pair[0].distance(pair[1])).sum()
}

#[test]
fn a_path_across_open_ground_is_one_straight_line() {
    let mut crowd = open(40, 20);
    let unit = send(&mut crowd, [1.5, 1.5], Order::to(Point::new(37.2, 14.9)), Profile::default());
    let track = track(&mut crowd, unit);
    assert!((length(&track) - track[0].distance(Point::new(37.2, 14.9))).abs() < 0.05);
}

#[test]
fn smoothing_does_not_cut_across_mud() {
    for routing in [Routing::Path, Routing::Flow] {
        let mut crowd = crowd_on(".........\n..99999..\n..99999..\n..99999..\n..99999..");
        let unit =
            send(&mut crowd, [0.5, 4.5], Order::to(Point::new(8.5, 4.5)), Profile { routing, ..Profile::default() });
        let track = track(&mut crowd, unit);
        let in_mud = track.iter().filter(|point| (2.1..6.9).contains(&point.x) && point.y > 1.1);
        assert_eq!(in_mud.count(), 0, "{routing}");
    }
}

#[test]
fn an_unreachable_solid_or_too_narrow_goal_stops_short_and_says_why() {
    let map = "....#...\n....#.#.\n......#.\n....#.#.\n....###.";
    for (goal, radius, end_x, expected) in [
        ([4.5, 0.5], 0.3, 3.7, Shortfall::Unreachable),
        ([7.5, 2.5], 0.9, 3.1, Shortfall::TooWide),
        ([-5.0, 2.5], 0.3, 0.3, Shortfall::Unreachable),
    ] {
        let mut crowd = crowd_on(map);
        let unit = send(&mut crowd, [1.5, 2.5], Order::to(goal.into()), Profile { radius, ..Profile::default() });
        let end = track(&mut crowd, unit).pop().unwrap();
        assert!((end.x - end_x).abs() < 0.05 || (goal[0] == 4.5 && (end.x - 5.3).abs() < 0.05), "{end}");
        assert_eq!(crowd.unit(unit).unwrap().activity(), Activity::StoppedShort(expected));
    }
}

#[test]
fn a_unit_steps_out_of_a_new_wall_by_the_nearest_way() {
    let mut crowd = open(9, 9);
    let unit = crowd.add(Point::new(5.4, 4.5), Profile::default());
    Pos::new(2, 2).box_to(Pos::new(5, 6)).for_each(|pos| crowd.set_cell(pos, Cell::WALL));
    let track = track(&mut crowd, unit);
    assert!(track.windows(2).all(|pair| pair[0].distance(pair[1]) <= 4.0 * TICK + 1e-6));
    assert!(track[track.len() - 1].distance(Point::new(6.35, 4.5)) < 0.01);
    assert!(!overlaps_a_wall(crowd.map(), track[track.len() - 1], 0.35));
}

#[test]
fn idle_units_make_way_and_holding_units_do_not() {
    for (order, moves) in [(Order::Idle, true), (Order::Hold, false)] {
        let mut crowd = open(14, 7);
        let line: Vec<_> = (1..7)
            .map(|y| {
                send(
                    &mut crowd,
                    [7.5, f64::from(y) + 0.5],
                    order.clone(),
                    Profile { radius: 0.45, ..Profile::default() },
                )
            })
            .collect();
        let walker = send(&mut crowd, [1.5, 4.5], Order::to(Point::new(12.5, 4.5)), Profile::default());
        let track = track(&mut crowd, walker);
        assert_eq!(crowd.unit(walker).unwrap().activity(), Activity::Arrived);
        assert_eq!(line.iter().any(|&unit| crowd.unit(unit).unwrap().position().x != 7.5), moves);
        assert_eq!(track.iter().any(|point| point.y < 1.0), !moves);
    }
}

#[test]
fn a_unit_in_a_hopeless_jam_gives_up_and_has_not_arrived() {
    let mut crowd = open(12, 1);
    let ends = [[0.5, 0.5], [11.5, 0.5]];
    let units = [0, 1].map(|end| send(&mut crowd, ends[end], Order::to(ends[1 - end].into()), Profile::default()));
    (0..900 * 60).for_each(|_| crowd.tick());
    assert!(crowd.is_at_rest());
    assert!(units.iter().any(|&unit| crowd.unit(unit).unwrap().activity() == Activity::Stuck));
    assert!(crowd.units()[0].position().x < crowd.units()[1].position().x);
}

#[test]
fn waypoints_a_patrol_and_a_follower() {
    let corners = [[10.5, 1.5], [10.5, 10.5], [1.5, 10.5]].map(Point::from).to_vec();
    let mut crowd = open(12, 12);
    let leader = send(&mut crowd, [3.5, 1.5], Order::Go(corners.clone()), Profile::default());
    let follower = send(&mut crowd, [1.5, 1.5], Order::Follow { unit: leader, range: 2.0 }, Profile::default());
    let walked = track(&mut crowd, leader);
    assert!(corners.iter().all(|corner| walked.iter().any(|point| point.distance(*corner) < 0.7)));
    assert!((1.0..=2.0).contains(&crowd.unit(follower).unwrap().position().distance(corners[2])));

    crowd.order(leader, Order::Patrol(corners.clone()));
    let near_first = (0..30 * 60).map(|_| {
        crowd.tick();
        crowd.unit(leader).unwrap().position().distance(corners[0]) < 1.0
    });
    assert!(near_first.collect::<Vec<_>>().windows(2).filter(|pair| pair == &[false, true]).count() >= 3);
}

#[test]
fn waves_leave_by_the_nearest_exit_and_a_saved_crowd_runs_the_same() {
    let mut crowd = open(20, 5);
    crowd.spawners_mut().push(Spawner {
        count: 5,
        waves: 2,
        every: 2.0,
        ..Spawner::new(Pos::new(6, 2), Profile::default())
    });
    crowd.set_exits(vec![Pos::new(19, 2), Pos::new(0, 2)]);
    let plan = crowd.plan();
    let runs = [(); 2].map(|()| {
        crowd.load(&plan);
        let (mut places, mut departed) = (Vec::new(), 0);
        while !crowd.is_at_rest() {
            assert!(crowd.seconds() < 20.0);
            crowd.tick();
            departed += crowd.departed().len();
            places.extend(crowd.units().iter().map(|unit| unit.position()));
        }
        assert_eq!(departed, 10);
        places
    });
    assert!(runs[0] == runs[1] && runs[0].iter().all(|point| point.x < 8.0));
}

#[test]
fn a_mass_order_is_planned_over_many_ticks() {
    let mut crowd = open(300, 300);
    for place in 0..2_000 {
        let from = [f64::from(place % 50) + 0.5, f64::from(place / 50) + 0.5];
        send(&mut crowd, from, Order::to(Point::from(from) + 240.0), Profile::default());
    }
    let planning = |crowd: &Crowd| crowd.units().iter().filter(|unit| unit.activity() == Activity::Planning).count();
    crowd.tick();
    assert!((1_800..2_000).contains(&planning(&crowd)));
    (0..120).for_each(|_| crowd.tick());
    assert_eq!(planning(&crowd), 0);
}
