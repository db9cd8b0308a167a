//! A whole tick of a crowd, against the avoidance alone of `dodgy_2d` on the same crowd.

use std::{borrow::Cow, time::Duration};

use dodgy_2d::{Agent, AvoidanceOptions, Vec2};
use gridwalk::{
    Cell, Grid, Pos, Size,
    crowd::{Activity, Crowd, Order, Profile, TICK, middle_of},
};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::SliceRandom};

use crate::{best_of, is_wanted, timed};

const SIDE: usize = 512;
const NEIGHBOURS: usize = 8;
/// The peer looks this far for neighbours, which is about as far as we do.
const SIGHT: f32 = 2.0;

/// Units among pillars, in a square that they fill to one cell in `spacing`. Each is sent to a
/// corner of the map or to a goal of its own, so that they cross.
fn moving_crowd(count: usize, spacing: usize, has_own_goals: bool) -> Crowd {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(9);
    let grid = Grid::from_fn(Size::new(SIDE, SIDE).unwrap(), |pos| {
        if pos.x % 16 > 13 && pos.y % 16 > 13 { Cell::WALL } else { Cell::OPEN }
    });
    let half = (count * spacing).isqrt().min(SIDE - 2) as i32 / 2;
    let mut cells: Vec<Pos> = Pos::new(256 - half, 256 - half)
        .box_to(Pos::new(256 + half, 256 + half))
        .filter(|&pos| grid.is_open(pos))
        .collect();
    cells.shuffle(&mut random);
    let mut crowd = Crowd::new(grid);
    // They crawl until all have their routes.
    let units: Vec<_> = cells[..count]
        .iter()
        .map(|&cell| crowd.add(middle_of(cell), Profile { speed: 0.05, ..Profile::default() }))
        .collect();
    for &unit in &units {
        let mut place = || {
            if has_own_goals {
                random.random_range(0..32) * 16 + random.random_range(0..14)
            } else {
                random.random_range(0..2) * 496 + 4
            }
        };
        crowd.order(unit, Order::to(middle_of(Pos::new(place(), place()))));
    }
    while crowd.units().iter().any(|unit| unit.activity() == Activity::Planning) {
        crowd.tick();
    }
    units.into_iter().for_each(|unit| crowd.set_profile(unit, Profile::default()));
    (0..60).for_each(|_| crowd.tick());
    crowd
}

fn tick_time(crowd: &mut Crowd) -> Duration {
    timed(|| (0..16).for_each(|_| crowd.tick())).0 / 16
}

/// One round of avoidance, with neighbours from a grid of buckets. Also returns how many it used.
fn dodgy_time(crowd: &Crowd) -> (Duration, usize) {
    let vector = |point: gridwalk::crowd::Point| Vec2::new(point.x as f32, point.y as f32);
    let agent = |unit: &gridwalk::crowd::Unit| Agent {
        position: vector(unit.position()),
        velocity: vector(unit.velocity()),
        radius: unit.profile().radius as f32,
        avoidance_responsibility: 1.0,
    };
    let agents: Vec<Agent> = crowd.units().iter().map(agent).collect();
    let options = AvoidanceOptions { obstacle_margin: 0.0, time_horizon: 1.0, obstacle_time_horizon: 1.0 };
    let across = SIDE / SIGHT as usize + 3;
    let bucket =
        |agent: &Agent| (agent.position.y / SIGHT + 1.0) as usize * across + (agent.position.x / SIGHT + 1.0) as usize;
    let mut buckets: Vec<Vec<usize>> = vec![Vec::new(); across * across];
    let mut round = || {
        agents.iter().for_each(|agent| buckets[bucket(agent)].clear());
        agents.iter().enumerate().for_each(|(number, agent)| buckets[bucket(agent)].push(number));
        let (mut near, mut used) = (Vec::new(), 0);
        for (number, agent) in agents.iter().enumerate() {
            let rows = [bucket(agent) - across, bucket(agent), bucket(agent) + across];
            let others = rows.into_iter().flat_map(|middle| buckets[middle - 1..=middle + 1].iter().flatten());
            let others = others.filter(|&&other| {
                other != number && agents[other].position.distance_squared(agent.position) < SIGHT * SIGHT
            });
            near.clear();
            near.extend(others.take(NEIGHBOURS).map(|&other| Cow::Borrowed(&agents[other])));
            used += near.len();
            std::hint::black_box(agent.compute_avoiding_velocity(
                &near,
                &[],
                agent.velocity,
                4.0,
                TICK as f32,
                &options,
            ));
        }
        used
    };
    // The first round only gives the buckets their memory.
    round();
    timed(round)
}

pub fn against_dodgy() {
    for (kind, spacing, has_own_goals) in
        [("dense, flow", 2, false), ("dense, paths", 2, true), ("sparse, flow", 25, false)]
    {
        let mut times = Vec::new();
        for count in [1_000, 10_000].into_iter().filter(|_| is_wanted(&format!("crowd, {kind}"))) {
            let mut crowd = moving_crowd(count, spacing, has_own_goals);
            let [ours, theirs] = best_of(5, || [tick_time(&mut crowd), dodgy_time(&crowd).0]);
            let used = dodgy_time(&crowd).1;
            let (ratio, neighbours) = (theirs.div_duration_f64(ours), used as f64 / count as f64);
            println!(
                "crowd, {kind:<13} {count:>6} units  whole tick {ours:>9.2?}   peer {theirs:>9.2?} ({neighbours:.1} neighbours) {ratio:>5.1}×"
            );
            times.push(ours);
        }
        if let [few, many] = times[..] {
            println!("crowd, {kind}: ten times the units cost {:.1} times as much\n", many.div_duration_f64(few));
        }
    }
}
