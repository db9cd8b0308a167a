//! Each lesson's claim is checked by running it.

use gridwalk::{
    Pos,
    app::{ActiveSearch, Command, LESSONS, Quiz},
    scene::{self, ReadOptions, Scene, Tab, link},
    teach::{Mark, Question, Replay, Summary, Verdict},
};

use crate::harness::Harness;

fn scene(number: usize) -> Scene {
    scene::read(LESSONS[number - 1].1.as_bytes(), &ReadOptions::default()).unwrap().scene
}

/// The lesson's two racers, once its answer is seen to hold the figures that `claim` makes of them.
#[track_caller]
fn race(number: usize, claim: impl Fn(&Summary, &Summary) -> Vec<String>) -> [Summary; 2] {
    let Scene { level, setup, .. } = scene(number);
    let (start, goal) = level.ends().unwrap();
    let [one, other] =
        [0, 1].map(|racer| Summary::of(&level.grid, Question { start, goal, settings: setup.racers[racer] }).unwrap());
    let answer = setup.lesson.unwrap().answer;
    claim(&one, &other).iter().for_each(|words| assert!(answer.contains(words), "{answer:?} lacks {words:?}"));
    assert!(setup.racers.contains(&setup.search));
    [one, other]
}

#[test]
fn bfs_makes_a_diamond() {
    let Scene { level, setup, .. } = scene(1);
    let (start, goal) = level.ends().unwrap();
    let mut replay = Replay::new(&level.grid, Question { start, goal, settings: setup.search }).unwrap();
    for radius in 0..6 {
        replay.seek(&level.grid, (2 * radius * (radius + 1) + 1) as usize);
        let is_in_diamond = |pos: Pos| (pos.x - start.x).abs() + (pos.y - start.y).abs() <= radius;
        assert!(
            level
                .grid
                .size()
                .positions()
                .all(|pos| is_in_diamond(pos) == matches!(replay.trace().mark(pos), Mark::Visited(_)))
        );
    }
}

#[test]
fn the_figures_in_each_answer_are_the_real_ones() {
    let (steps, cost) = (|run: &Summary| run.steps.unwrap(), |run: &Summary| run.cost.unwrap());
    race(2, |bfs, dfs| vec![format!("the {}-step one", steps(bfs)), format!("has {} steps", steps(dfs))]);
    race(3, |bfs, dijkstra| {
        [bfs, dijkstra].map(|run| format!("{} steps that cost {}", steps(run), cost(run))).to_vec()
    });
    let [dijkstra, astar] =
        race(4, |one, other| [one, other].map(|run| format!("both paths cost {}", cost(run))).to_vec());
    assert!(4 * astar.visited < dijkstra.visited);
    race(5, |greedy, astar| vec![format!("pays {}, where the way round costs {}", cost(greedy), cost(astar))]);
    let [weighted, exact] =
        race(6, |weighted, exact| vec![format!("pays {}, where the way round costs {}", cost(weighted), cost(exact))]);
    assert!(
        weighted.visited < exact.visited
            && matches!(weighted.verdict, Verdict::Dearer { overestimated, .. } if !overestimated.is_empty())
    );
    race(7, |oldest, newest| {
        vec![
            format!("cost {}", cost(oldest)),
            format!("cost {}", cost(newest)),
            format!("all {}", oldest.visited),
            format!("the {} on", newest.visited),
        ]
    });
    let [plain, both_ends] =
        race(8, |one, other| [one, other].map(|run| format!("find {} steps", steps(run))).to_vec());
    assert!(2 * both_ends.visited < plain.visited);
    let [astar, jps] = race(9, |_, _| vec!["Six".into()]);
    assert!(jps.visited == 6 && astar.visited > 60 && astar.cost == jps.cost);
    let [astar, _] =
        race(10, |astar, both_ends| vec![format!("All {}", astar.visited), format!("after {}", both_ends.visited / 2)]);
    assert_eq!(astar.verdict, Verdict::NoPath);
}

#[test]
fn each_lesson_has_its_title_and_a_short_link() {
    for (number, (title, _)) in (1..).zip(LESSONS) {
        assert_eq!(scene(number).setup.lesson.unwrap().title, title);
        assert!(link::write("https://example.org/gridwalk/", &scene(number)).unwrap().len() < 2_000);
    }
}

#[test]
fn the_quiz_moves_on_only_for_a_right_guess() {
    let mut harness = Harness::new();
    harness.send(Command::GoTo(Tab::Lessons));
    ["1.  The BFS diamond", "Quiz"].into_iter().for_each(|label| harness.click_on(label));
    harness.click([8, 7]);
    assert!(harness.shows("another cell has waited longer"));
    harness.click([7, 6]);
    let quiz = harness.get::<Quiz>();
    assert_eq!((quiz.right, quiz.guesses, harness.get::<ActiveSearch>().shown_step()), (1, 2, 2));
    assert!(!harness.map().contains('#'));
}
