//! Searches, against the `pathfinding` crate.

use std::{path::PathBuf, sync::Arc};

use gridwalk::{
    Algorithm, Cell, DistanceField, Grid, Movement, Pos, Search, Settings, Size,
    maze::{Maze, Recipe},
    scene::{self, ReadOptions, Scenario},
};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::{best_of, is_wanted, peer::Peer, timed};

const TIMING_SET: [&str; 8] =
    ["brc202d", "den520d", "Aftershock", "AR0011SR", "maze512-8-0", "random512-10-0", "8room_000", "Berlin_0_1024"];

type Queries = Vec<(Pos, Pos)>;

/// Prints both times a query and their ratio, which it returns. Both sides must agree on the answers.
fn report(
    name: &str,
    queries: &Queries,
    mut ours: impl FnMut(Pos, Pos) -> f64,
    theirs: impl Fn(Pos, Pos) -> f64,
) -> f64 {
    let times = best_of(3, || {
        let (their_time, their_sum) = timed(|| queries.iter().map(|&(start, goal)| theirs(start, goal)).sum::<f64>());
        let (our_time, our_sum) = timed(|| queries.iter().map(|&(start, goal)| ours(start, goal)).sum::<f64>());
        assert!((our_sum - their_sum).abs() <= 1e-6 * their_sum, "{name}: {our_sum} against {their_sum}");
        [our_time, their_time]
    });
    let [ours, theirs] = times.map(|time| time.as_secs_f64() * 1e6 / queries.len() as f64);
    println!("{name:<44} {ours:>10.2} µs   peer {theirs:>10.2} µs {:>8.1}×", theirs / ours);
    theirs / ours
}

fn race(map: &str, grid: &Grid, queries: &Queries, algorithm: Algorithm) -> Option<f64> {
    let name = Some(format!("{algorithm}, {map}")).filter(|name| is_wanted(name))?;
    let is_bfs = algorithm == Algorithm::Bfs;
    let mut search =
        Search::new(Settings { movement: if is_bfs { Movement::FOUR } else { Movement::EIGHT }, ..algorithm.into() })
            .unwrap();
    let ours = |start, goal| search.solve(grid, start, goal).unwrap().cost().unwrap_or(0.0);
    let peer = Peer::new(grid);
    Some(match algorithm {
        Algorithm::Bfs => report(&name, queries, ours, |start, goal| peer.bfs(start, goal)),
        Algorithm::Dijkstra => report(&name, queries, ours, |start, goal| peer.dijkstra(start, goal)),
        _ => report(&name, queries, ours, |start, goal| peer.astar(start, goal)),
    })
}

pub fn timing_set() {
    let Some(corpus) = std::env::var_os("GRIDWALK_CORPUS").map(PathBuf::from) else {
        return println!("The timing set is left out: GRIDWALK_CORPUS is not set.\n");
    };
    let maps = TIMING_SET.map(|name| {
        let path = corpus.join(format!("movingai/{name}.map.scen"));
        let scenario = Scenario::read(&std::fs::read(&path).unwrap()).unwrap();
        let grid = scene::open(scenario.map_path(&path), &ReadOptions::default()).unwrap().scene.level.grid;
        let rows = (0..100).map(|row| scenario.queries[row * scenario.queries.len() / 100]);
        (format!("timing set, {name}"), grid, rows.map(|query| (query.start, query.goal)).collect::<Queries>())
    });
    for algorithm in [Algorithm::Bfs, Algorithm::Dijkstra, Algorithm::AStar, Algorithm::Jps] {
        let ratios: Vec<f64> =
            maps.iter().filter_map(|(name, grid, queries)| race(name, grid, queries, algorithm)).collect();
        if !ratios.is_empty() {
            println!(
                "{algorithm}: geometric mean {:.1}×\n",
                ratios.iter().product::<f64>().powf(1.0 / ratios.len() as f64)
            );
        }
    }
}

/// Connected pairs of cells, at most `reach` apart along each axis.
fn random_queries(grid: &Grid, count: usize, reach: i32) -> Queries {
    let (mut random, size) = (Xoshiro256PlusPlus::seed_from_u64(11), grid.size());
    let pairs = std::iter::repeat_with(|| {
        let start = Pos::new(random.random_range(0..size.width()), random.random_range(0..size.height()));
        (start, Pos::new(start.x + random.random_range(-reach..=reach), start.y + random.random_range(-reach..=reach)))
    });
    pairs.filter(|&(start, goal)| grid.is_reachable(start, goal, Movement::FOUR)).take(count).collect()
}

pub fn other_maps() {
    let size = |side| Size::new(side, side).unwrap();
    let generated = |maze, side| Recipe { maze, size: size(side), seed: 5, braid: 0.0 }.generate().unwrap().grid;
    let noise = |dearest: u32| {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(5);
        Arc::new(Grid::from_fn(size(512), |_| Cell::ground(random.random_range(1..=dearest)).unwrap()))
    };
    let maps: [(_, &dyn Fn() -> _, _, _); 6] = [
        ("25×25 scatter", &|| generated(Maze::Scatter, 25), 5_000, 25),
        ("25×25 maze", &|| generated(Maze::Wilson, 25), 5_000, 25),
        ("512×512 terrain 1–9", &|| generated(Maze::Terrain, 512), 20, 512),
        ("512×512 noise 1–9", &|| noise(9), 20, 512),
        ("512×512 noise 1–9,999", &|| noise(9_999), 20, 512),
        ("4096×4096 scatter, short queries", &|| generated(Maze::Scatter, 4096), 5_000, 20),
    ];
    for (name, make, count, reach) in maps.iter().filter(|map| {
        ["bfs", "dijkstra", "astar", "field"].iter().any(|row| is_wanted(&format!("{row}, other, {}", map.0)))
    }) {
        let grid = &make();
        let queries = random_queries(grid, *count, *reach);
        let unweighted = (!grid.is_weighted()).then_some(Algorithm::Bfs);
        for algorithm in unweighted.into_iter().chain([Algorithm::Dijkstra, Algorithm::AStar]) {
            race(&format!("other, {name}"), grid, &queries, algorithm);
        }
        let name = format!("field, other, {name}");
        if is_wanted(&name) && grid.size().width() <= 512 {
            let ours = |origin, _| {
                DistanceField::outward(grid, origin, f64::INFINITY, Movement::EIGHT).unwrap().cells().len() as f64
            };
            let peer = Peer::new(grid);
            report(&name, &queries[..count / 4].to_vec(), ours, |origin, _| peer.field(origin));
        }
    }
}
