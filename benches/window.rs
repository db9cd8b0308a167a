//! Frame times of the real window. It needs a display: `xvfb-run cargo bench --bench window`.
//!
//! Each row sends its actions, then measures frames until the app has caught up. A frame's *work*
//! is the main thread's part, without waiting for the GPU.

use std::time::{Duration, Instant};

use bevy::{prelude::*, window::RequestRedraw};
use gridwalk::{
    Algorithm, Cell, Marker, Pos,
    app::{self, Action, Actions, ActiveSearch, Command, Document, Jobs, Source, Store},
    crowd::{Order, PlannedUnit, Profile, middle_of},
    maze::{Maze, Recipe},
    scene::{Area, Format, Scene, Tab},
};

type Script = Box<dyn Fn(usize, &Document) -> Vec<Action> + Send + Sync>;

/// A name, the least frames to measure, and the actions for each frame.
struct Row(String, usize, Script);

fn once(name: &str, frames: usize, actions: impl Into<Vec<Action>>) -> Row {
    let actions = actions.into();
    Row(name.into(), frames, Box::new(move |frame, _| if frame == 0 { actions.clone() } else { Vec::new() }))
}

fn opening(scene: &Scene) -> Action {
    Action::Open(Source::pasted(&Format::Gridwalk.write(scene)), default())
}

fn scene(maze: Maze, side: usize, speed: f64) -> Scene {
    let recipe = Recipe { maze, size: gridwalk::Size::new(side, side).unwrap(), seed: 3, braid: 0.0 };
    let mut scene = Scene::from(recipe.generate().unwrap());
    (scene.setup.search, scene.setup.speed, scene.setup.generator) = (Algorithm::Dijkstra.into(), speed, recipe);
    scene
}

fn rows_for(name: &str, scene: &Scene) -> Vec<Row> {
    let (side, goal) = (scene.level.grid.size().width(), scene.level.goal.unwrap());
    let named = |what: &str| format!("{name}: {what}");
    let each_frame = |what: &str, action: Box<dyn Fn(i32) -> Action + Send + Sync>| {
        Row(
            named(what),
            40,
            Box::new(move |frame, _| if frame < 40 { vec![action(frame as i32), Action::Commit] } else { Vec::new() }),
        )
    };
    let configure = |what: &str, edit: fn(&mut gridwalk::scene::Setup)| {
        let script = move |frame, document: &Document| {
            let mut setup = document.setup().clone();
            edit(&mut setup);
            Vec::from_iter((frame == 0).then(|| Action::Configure(setup.into())))
        };
        Row(named(what), 1, Box::new(script))
    };
    let corner = Pos::new(side / 3, side / 3);
    vec![
        once(&named("load"), 1, [opening(scene)]),
        once(&named("search running"), 120, [Command::PlayPause.into()]),
        once(&named("finish"), 1, [Command::Finish.into()]),
        each_frame(
            "drag the goal",
            Box::new(move |frame| Action::Place(Marker::Goal, Pos::new(goal.x - frame % 20, goal.y - frame % 7))),
        ),
        each_frame(
            "draw",
            Box::new(move |frame| {
                Action::Paint(
                    Area::Stroke { from: corner, to: Pos::new(corner.x + frame, side / 2), width: 3 },
                    Cell::MUD,
                )
            }),
        ),
        once(&named("seek back"), 1, [Action::Seek((side * side / 8) as usize)]),
        once(&named("fill"), 1, [Action::Paint(Area::Fill(goal), Cell::ground_capped(2)), Action::Commit]),
        once(&named("undo"), 1, [Command::Undo.into()]),
        configure("switch to JPS", |setup| setup.search = Algorithm::Jps.into()),
        once(&named("generate"), 1, [Command::Generate.into()]),
        once(&named("race of two"), 1, [Command::GoTo(Tab::Race).into(), Command::Finish.into()]),
    ]
}

fn rows() -> Vec<Row> {
    let mut wide_frontier = scene(Maze::Scatter, 1024, 1e3);
    (wide_frontier.setup.search, wide_frontier.setup.step) = (Algorithm::Dijkstra.into(), 0);
    let size = wide_frontier.level.grid.size();
    // Dear cells wait in the frontier while the cheap ones round them are visited.
    wide_frontier.level.grid =
        gridwalk::Grid::from_fn(
            size,
            |pos| if pos.x % 2 + pos.y % 2 == 2 { Cell::ground_capped(9_000) } else { Cell::OPEN },
        )
        .into();
    let mut crowd = scene(Maze::Terrain, 512, 50.0);
    crowd.setup.tab = Tab::Units;
    let unit = |pos: Pos| PlannedUnit {
        x: middle_of(pos).x,
        y: middle_of(pos).y,
        profile: Profile::default(),
        order: Order::to(middle_of(Pos::new(500, 500))),
    };
    crowd.crowd.units =
        Pos::new(0, 0).box_to(Pos::new(99, 99)).map(|pos| unit(Pos::new(2 * pos.x, 2 * pos.y))).collect();
    let mut rows = vec![once("warming up", 60, [])];
    rows.extend(rows_for("25×25", &scene(Maze::Caves, 25, 10.0)));
    rows.extend(rows_for("1024×1024", &scene(Maze::Caves, 1024, 1e5)));
    rows.extend([
        once("wide frontier: load", 1, [opening(&wide_frontier)]),
        once("wide frontier: seek", 1, [Action::Seek(330_000)]),
    ]);
    rows.push(once("100,000 in the frontier", 120, [Command::PlayPause.into()]));
    rows.extend([once("10,000 units: load and order", 30, [opening(&crowd)]), once("10,000 units moving", 120, [])]);
    rows.extend(rows_for("4096×4096", &scene(Maze::Caves, 4096, 1e5)));
    rows.reverse();
    rows
}

#[derive(Resource)]
struct Bench {
    rows: Vec<Row>,
    frame_began: Instant,
    row_began: Instant,
    work: Vec<Duration>,
    calm_frames: usize,
}

fn begin_frame(mut bench: ResMut<Bench>, actions: Res<Actions>, document: Res<Document>) {
    bench.frame_began = Instant::now();
    bench
        .rows
        .last()
        .into_iter()
        .flat_map(|row| row.2(bench.work.len(), &document))
        .for_each(|action| actions.send(action));
}

fn end_frame(
    mut bench: ResMut<Bench>,
    search: Res<ActiveSearch>,
    jobs: Res<Jobs>,
    mut redraw: MessageWriter<RequestRedraw>,
    mut exit: MessageWriter<AppExit>,
) {
    let bench = &mut *bench;
    redraw.write(RequestRedraw);
    bench.work.push(bench.frame_began.elapsed());
    let is_calm = jobs.is_empty() && search.is_current && search.last_step().is_some();
    bench.calm_frames = if is_calm { bench.calm_frames + 1 } else { 0 };
    let Some(Row(name, ..)) = bench.rows.pop_if(|row| bench.work.len() >= row.1 && bench.calm_frames >= 3) else {
        return;
    };
    let (total, frames) = (bench.row_began.elapsed(), bench.work.len() as u32);
    let (mean_work, longest) = (bench.work.iter().sum::<Duration>() / frames, bench.work.iter().max().unwrap());
    println!(
        "{name:<32} frame {:>8.1?}   work {mean_work:>8.1?}   longest work {longest:>8.1?}   done in {total:>8.2?}",
        total / frames
    );
    (bench.row_began, bench.work, bench.calm_frames) = (Instant::now(), Vec::new(), 0);
    bench.rows.is_empty().then(|| exit.write(AppExit::Success));
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let bench = Bench {
        rows: rows(),
        frame_began: Instant::now(),
        row_began: Instant::now(),
        work: Vec::new(),
        calm_frames: 0,
    };
    app::windowed(Store::at(folder.path()))
        .insert_resource(bench)
        .add_systems(First, begin_frame)
        .add_systems(Last, end_frame)
        .run();
}
