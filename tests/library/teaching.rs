//! The timeline, its words and its verdicts.

use gridwalk::{
    Algorithm, Cell, Pos, Settings,
    search::Side,
    teach::{Question, Replay, Summary, Verdict, status_line, steps_csv},
};
use proptest::prelude::*;

use crate::{
    level,
    reference::{cases, costs_from, settings},
    seeded,
};

fn replay(map: &str, settings: impl Into<Settings>, step: usize) -> Replay {
    let level = level(map);
    let (start, goal) = level.ends().unwrap();
    let mut replay = Replay::new(&level.grid, Question { start, goal, settings: settings.into() }).unwrap();
    replay.seek(&level.grid, step);
    replay
}

#[track_caller]
fn assert_same(one: &Replay, other: &Replay) {
    assert_eq!((one.trace(), one.status(), one.path()), (other.trace(), other.status(), other.path()));
    assert_eq!((one.sentence(), one.pseudocode()), (other.sentence(), other.pseudocode()));
    for side in [Side::Start, Side::Goal] {
        assert!(one.search().unwrap().frontier(side).eq(other.search().unwrap().frontier(side)));
        assert_eq!(one.trace().waiting(side), one.search().unwrap().frontier(side).count());
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn stepping_back_gives_the_state_of_stepping_forward(case in cases(), settings in settings(), step in 0..60_usize, beyond in 1..300_usize) {
        let question = Question { start: case.start, goal: case.goal, settings };
        let [mut forward, mut back] = [(); 2].map(|()| Replay::new(&case.grid, question).unwrap());
        (0..=step).for_each(|step| forward.seek(&case.grid, step));
        back.seek(&case.grid, step + beyond);
        back.seek(&case.grid, step);
        assert_same(&forward, &back);
        for pos in case.grid.size().positions() {
            prop_assert_eq!(forward.node(pos), back.node(pos));
        }

        let mut edited = case.grid.clone();
        edited.set(Pos::new(1, 1), Cell::MUD);
        let mut fresh = Replay::new(&edited, question).unwrap();
        [&mut fresh, &mut back].into_iter().for_each(|replay| replay.seek(&edited, step));
        assert_same(&fresh, &back);
    }

    #[test]
    fn the_verdict_knows_the_true_optimum(case in cases(), settings in settings()) {
        let summary = Summary::of(&case.grid, Question { start: case.start, goal: case.goal, settings }).unwrap();
        let best = costs_from(&case.grid, settings.movement, case.start).get(&case.goal).copied();
        let excess = summary.cost.zip(best).map(|(cost, best)| cost - best);
        match summary.verdict {
            Verdict::NoPath => prop_assert_eq!(best, None),
            Verdict::Cheapest => prop_assert!(excess.unwrap().abs() < 1e-5),
            Verdict::AnyAngle { saves } => prop_assert!((excess.unwrap() + saves).abs() < 0.05),
            Verdict::Dearer { by, .. } => prop_assert!(by > 0.0 && (excess.unwrap() - by).abs() < 1e-5),
        }
        prop_assert_eq!(summary.frontier_sizes.iter().map(|sample| sample[1]).max(), Some(summary.peak_frontier));
    }
}

#[test]
fn sentences_come_from_the_real_state() {
    assert_eq!(
        replay("S..\n..G", Algorithm::AStar, 2).sentence(),
        "Took (1,0): lowest f = 3 (g 1 + h 2). Added two neighbours."
    );
    assert_eq!(
        replay("S#G", Algorithm::Dfs, 1).sentence(),
        "Took (0,0): top of the stack. Added no neighbours. The frontier is empty, so there is no path."
    );
    let lit: Vec<_> = replay("SG", Algorithm::Bfs, 2)
        .pseudocode()
        .into_iter()
        .filter(|line| line.is_lit)
        .map(|line| line.text.trim())
        .collect();
    assert_eq!(
        lit,
        ["while the frontier has cells:", "cell = front of the queue", "if cell is the goal:", "return the path"]
    );
}

#[test]
fn status_lines() {
    let status = |map: &str, algorithm: Algorithm| status_line(&replay(map, algorithm, usize::MAX), &level(map).grid);
    assert_eq!(status("S.G", Algorithm::Bfs), "BFS: Path length 2, Visited: 3");
    assert_eq!(status("S5G", Algorithm::Bfs), "BFS: Cost 6, Path length 2, Visited: 3");
    assert_eq!(status("S.G", Algorithm::AStar), "A*: Cost 2, Path length 2, Visited: 3");
    assert_eq!(status("S.#G", Algorithm::Bfs), "BFS: No path found. Visited: 2");
}

#[test]
fn the_quiz_accepts_ties() {
    let replay = replay("....\n.S..\n....\n...G", Algorithm::AStar, 1);
    let judged = [(2, 1), (1, 2), (0, 1), (1, 1), (3, 0)].map(|(x, y)| replay.judge(Pos::new(x, y)).unwrap());
    assert_eq!(judged.each_ref().map(|guess| guess.is_right), [true, true, false, false, false]);
    assert!(judged[2].explanation.contains("f = 6 (g 1 + h 5), but another cell has f = 4"));
}

#[test]
fn an_overestimate_is_shown_where_it_is() {
    let level = level("S.4G\n....");
    let (start, goal) = level.ends().unwrap();
    let settings = Settings { weight: 4.0, ..Settings::default() };
    let Verdict::Dearer { overestimated, reason, .. } =
        Summary::of(&level.grid, Question { start, goal, settings }).unwrap().verdict
    else {
        panic!("a weight of 4 should miss the cheapest path here");
    };
    assert!(overestimated.contains(&start) && reason.contains("At (1,1) it says 12, but 3 is left"), "{reason}");
}

#[test]
fn the_steps_as_csv() {
    let mut csv = Vec::new();
    steps_csv(&mut replay("S5G", Algorithm::AStar, 0), &level("S5G").grid, usize::MAX, &Default::default(), &mut csv)
        .unwrap();
    let rows = "1,start,0,0,,,0,2,2,1,0,1\n2,start,1,0,0,0,5,1,6,1,0,1\n3,start,2,0,1,0,6,0,6,0,0,0\n";
    assert_eq!(String::from_utf8(csv).unwrap().split_once('\n').unwrap().1, rows);
}
