//! Times every other feature of the library on a small map and on the largest.
//!
//! `cargo bench --no-default-features --features files --bench features`

use std::{
    hint::black_box,
    io::Cursor,
    time::{Duration, Instant},
};

use gridwalk::{
    Algorithm, Cell, Grid, Movement, Pos, Progress, Size,
    maze::{Maze, Recipe},
    picture::{Export, ExportFormat, Theme},
    scene::{self, Area, Format, Grader, History, ReadOptions, Scene, Spelling},
    teach::{Question, Replay},
};

const SIDES: [usize; 3] = [31, 1023, 4095];

/// Prints the time of some work at each size. `prepare` is not timed.
fn row<Work: FnOnce() -> T, T>(name: &str, scenes: &[Scene], prepare: impl Fn(&Scene) -> Work) {
    let time = |scene: &Scene| {
        let once = |_| {
            let (work, began) = (prepare(scene), Instant::now());
            let _kept_until_timed = black_box(work());
            began.elapsed()
        };
        (0..if scene.level.grid.size().area() < 10_000 { 9 } else { 1 }).map(once).min().unwrap_or(Duration::ZERO)
    };
    println!(
        "| {name} | {} |",
        scenes.iter().map(|scene| format!("{:.1?}", time(scene))).collect::<Vec<_>>().join(" | ")
    );
}

fn reading(bytes: Vec<u8>) -> impl FnOnce() -> Scene {
    move || scene::read(&bytes, &ReadOptions::default()).unwrap().scene
}

fn as_png(grid: &Grid) -> Vec<u8> {
    let shade = |x: u32, y: u32| image::Luma([if grid.is_open(Pos::new(x as i32, y as i32)) { 255_u8 } else { 0 }]);
    let mut bytes = Cursor::new(Vec::new());
    image::ImageBuffer::from_fn(grid.size().width() as u32, grid.size().height() as u32, shade)
        .write_to(&mut bytes, image::ImageFormat::Png)
        .unwrap();
    bytes.into_inner()
}

fn as_tiled(scene: &Scene) -> Vec<u8> {
    let (side, tiles) = (scene.level.grid.size().width(), Format::Csv.write(scene).replace('\n', ","));
    let size = format!(r#"width="{side}" height="{side}""#);
    format!(r#"<map {size}><layer name="walls" {size}><data encoding="csv">{tiles}</data></layer></map>"#).into_bytes()
}

fn main() {
    let recipe = |maze, size| Recipe { maze, size, seed: 21, braid: 0.0 };
    let scenes =
        &SIDES.map(|side| Scene::from(recipe(Maze::GrowingTree, Size::new(side, side).unwrap()).generate().unwrap()));
    println!("| | {} |", SIDES.map(|side| format!("{side}×{side}")).join(" | "));
    for &maze in Maze::ALL {
        row(&format!("generate `{maze}`"), scenes, |scene| {
            let recipe = recipe(maze, scene.level.grid.size());
            move || recipe.generate()
        });
    }
    for (format, extension) in Format::EXTENSIONS.into_iter().filter(|(format, _)| *format != Format::Env) {
        row(&format!("write `.{extension}`"), scenes, |scene| {
            let scene = scene.clone();
            move || format.write(&scene)
        });
        row(&format!("read `.{extension}`"), scenes, |scene| reading(format.write(scene).into_bytes()));
    }
    row("read `.png`", scenes, |scene| reading(as_png(&scene.level.grid)));
    row("read `.tmx`", scenes, |scene| reading(as_tiled(scene)));
    for format in [ExportFormat::Png, ExportFormat::Svg, ExportFormat::Gif, ExportFormat::Csv] {
        row(&format!("export `.{format}`"), scenes, |scene| {
            let scene = scene.clone();
            move || {
                Export { scene: &scene, theme: Theme::Light, step: None }.render(format, &Progress::default()).unwrap()
            }
        });
    }
    row("seek to the end", scenes, |Scene { level, .. }| {
        let (grid, (start, goal)) = (level.grid.clone(), level.ends().unwrap());
        move || {
            Replay::new(&grid, Question { start, goal, settings: Algorithm::AStar.into() })
                .map(|mut replay| replay.seek(&grid, usize::MAX))
        }
    });
    row("grade an answer", scenes, |Scene { level, .. }| {
        let (start, goal) = level.ends().unwrap();
        let path = gridwalk::solve(&level.grid, start, goal, Algorithm::Bfs).unwrap().path.unwrap();
        let (answer, level) = (Spelling::plain(level).with_path(level, &path), level.clone());
        move || {
            Grader::new(level, Movement::FOUR).map(|grader| (grader.is_unique(), grader.mark(answer.as_bytes()))).ok()
        }
    });
    row("undo a fill", scenes, |scene| {
        let mut history = History::new(scene.clone());
        history.replace_level(Area::Fill(Pos::new(1, 1)).painted(&scene.level, Cell::MUD));
        move || {
            history.undo(|_| {});
            history
        }
    });
}
