//! Pictures, in and out.

use std::io::Cursor;

use gridwalk::{
    Algorithm, Cell, Grid, Level, Pos, Progress, Size,
    maze::{Maze, Recipe},
    picture::{Export, ExportFormat, Theme},
    scene::{self, Lesson, ReadOptions, Scene},
};
use image::{AnimationDecoder, GrayImage, ImageFormat, Luma, RgbImage, imageops};
use proptest::prelude::*;

use crate::{
    formats::{assert_survives, damaged},
    level, seeded,
};

/// A maze with a gap at the top left and another in the right side.
fn maze(maze: Maze) -> Level {
    let level = Recipe { maze, size: Size::new(21, 15).unwrap(), seed: 3, braid: 0.0 }.generate().unwrap();
    let (mut grid, start, goal) = ((*level.grid).clone(), Pos::new(1, 0), Pos::new(20, 13));
    [start, goal].into_iter().for_each(|gap| grid.set(gap, Cell::OPEN));
    Level { grid: grid.into(), start: Some(start), goal: Some(goal) }
}

fn printed(grid: &Grid, wall: u32, passage: u32, margin: u32) -> GrayImage {
    let length = |cells: i32| cells as u32 / 2 * (wall + passage) + wall + 2 * margin;
    let cell = |pixel: u32| {
        pixel
            .checked_sub(margin)
            .map_or(-1, |at| (at / (wall + passage) * 2 + u32::from(at % (wall + passage) >= wall)) as i32)
    };
    GrayImage::from_fn(length(grid.size().width()), length(grid.size().height()), |x, y| {
        let pos = Pos::new(cell(x), cell(y));
        Luma([if grid.size().contains(pos) && !grid.is_open(pos) { 20 } else { 245 }])
    })
}

fn encoded(picture: &GrayImage, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image::DynamicImage::from(picture.clone()).into_rgb8().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn opened(picture: &GrayImage, format: ImageFormat) -> Level {
    scene::read(&encoded(picture, format), &ReadOptions::default()).unwrap().scene.level
}

#[test]
fn printed_mazes_in_every_format() {
    for expected in [Maze::Backtracker, Maze::BinaryTree, Maze::Division].map(maze) {
        for (wall, passage, margin) in [(1, 1, 0), (1, 1, 3), (6, 6, 10), (1, 9, 7), (2, 14, 20), (3, 5, 0), (8, 20, 5)]
        {
            for format in [ImageFormat::Png, ImageFormat::Bmp, ImageFormat::Gif, ImageFormat::Jpeg] {
                assert_eq!(
                    opened(&printed(&expected.grid, wall, passage, margin), format),
                    expected,
                    "{wall} {passage} {format:?}"
                );
            }
        }
    }
}

#[test]
fn a_rescaled_print_with_a_caption() {
    let expected = maze(Maze::Wilson);
    let mut picture = printed(&expected.grid, 3, 17, 30);
    (40..120).filter(|x| x % 9 < 6).for_each(|x| (8..18).for_each(|y| picture.put_pixel(x, y, Luma([0]))));
    for percent in [61, 87, 133, 250] {
        let scaled = imageops::resize(
            &picture,
            picture.width() * percent / 100,
            picture.height() * percent / 100,
            imageops::Triangle,
        );
        assert_eq!(opened(&scaled, ImageFormat::Jpeg), expected, "{percent}%");
    }
}

#[test]
fn a_pixel_map_with_rooms_keeps_its_distances() {
    let rooms = Grid::from_fn(Size::new(25, 25).unwrap(), |pos| {
        let is_door = (pos.x % 8 == 4 && pos.y % 24 != 0) || (pos.y % 8 == 3 && pos.x % 24 != 0);
        if (pos.x % 8 == 0 || pos.y % 8 == 0) && !is_door { Cell::WALL } else { Cell::OPEN }
    });
    let scatter = Recipe { maze: Maze::Scatter, ..Recipe::default() }.generate().unwrap().grid;
    for grid in [&rooms, &scatter] {
        assert_eq!(opened(&printed(grid, 1, 1, 0), ImageFormat::Png), Level::from(grid.clone()));
    }
}

#[test]
fn a_picture_past_the_limit_is_refused_from_its_header() {
    let mut bytes = encoded(&GrayImage::new(4, 4), ImageFormat::Bmp);
    bytes[18..22].copy_from_slice(&60_000_u32.to_le_bytes());
    assert!(scene::read(&bytes, &ReadOptions::default()).unwrap_err().to_string().contains("limit"));
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn no_damaged_picture_panics(bytes in prop::sample::select(&[ImageFormat::Png, ImageFormat::Bmp, ImageFormat::Gif, ImageFormat::Jpeg][..])
        .prop_flat_map(|format| damaged(encoded(&printed(&level("#.###\n#...#\n###.#").grid, 1, 3, 1), format)))) {
        assert_survives(&bytes);
    }

    #[test]
    fn no_pattern_of_pixels_panics(width in 1..14_u32, dark in prop::collection::vec(prop::bool::weighted(0.7), 14..200)) {
        let picture = GrayImage::from_fn(width, dark.len() as u32 / width, |x, y| Luma([if dark[(y * width + x) as usize] { 0 } else { 255 }]));
        assert_survives(&encoded(&picture, ImageFormat::Png));
    }
}

fn export(scene: &Scene, format: ExportFormat, step: Option<usize>) -> Vec<u8> {
    Export { scene, theme: Theme::Light, step }.render(format, &Progress::default()).unwrap()
}

fn share_of(picture: &RgbImage, color: gridwalk::picture::Color) -> f64 {
    picture.pixels().filter(|pixel| pixel.0 == color.0).count() as f64 / f64::from(picture.width() * picture.height())
}

#[test]
fn a_png_shows_the_search_at_the_step_asked_for() {
    let (scene, palette) = (Scene::from(maze(Maze::Prim)), Theme::Light.palette());
    let [early, done] = [Some(5), None]
        .map(|step| image::load_from_memory(&export(&scene, ExportFormat::Png, step)).unwrap().into_rgb8());
    assert!(share_of(&early, palette.path) == 0.0 && share_of(&done, palette.path) > 0.01);
    assert!(share_of(&early, palette.visited[0]) < share_of(&done, palette.visited[0]));
}

#[test]
fn a_gif_has_a_sensible_size_and_length_on_a_large_map() {
    let mut scene = Scene::from(
        Recipe { maze: Maze::Caves, size: "1500x300".parse().unwrap(), ..Recipe::default() }.generate().unwrap(),
    );
    scene.setup.search = Algorithm::Bfs.into();
    let frames = image::codecs::gif::GifDecoder::new(Cursor::new(export(&scene, ExportFormat::Gif, None)))
        .unwrap()
        .into_frames();
    let frames = frames.collect_frames().unwrap();
    let last = image::DynamicImage::from(frames[frames.len() - 1].buffer().clone()).into_rgb8();
    assert!((20..=100).contains(&frames.len()) && last.width() <= 800);
    assert!(share_of(&last, Theme::Light.palette().visited[0]) > 0.05);
}

#[test]
fn a_worksheet_hides_the_answer_and_keeps_a_teachers_text_as_text() {
    let mut scene = Scene::from(level("S..\n.#G"));
    let title = "<script>a & b</script>";
    scene.setup.lesson = Some(Lesson { title: format!("{title}\u{1}"), answer: "Secret".into(), ..Lesson::default() });
    let pages = Export { scene: &scene, theme: Theme::Dark, step: None }.worksheet(ExportFormat::Svg).unwrap();
    let [blank, key] = pages.map(|bytes| {
        let svg = String::from_utf8(bytes).unwrap();
        let document = roxmltree::Document::parse(&svg).unwrap();
        assert!(!document.descendants().any(|node| node.has_tag_name("script")));
        document.descendants().filter(|node| node.is_text()).filter_map(|node| node.text()).collect::<String>()
    });
    assert!(blank.contains(title) && !blank.contains("Secret") && !blank.contains("Cost 3"));
    assert!(key.contains("Secret") && key.contains("A*: Cost 3, Path length 3"));
}

#[test]
fn a_worksheet_asks_only_what_its_key_answers() {
    let scene = Scene::from(level("S..\n.#G"));
    let blank = |step| {
        let [blank, _] = Export { scene: &scene, theme: Theme::Light, step }.worksheet(ExportFormat::Svg).unwrap();
        String::from_utf8(blank).unwrap()
    };
    assert!(blank(Some(2)).contains("first 2 cells") && !blank(Some(2)).contains("Cost:"));
    assert_eq!(blank(Some(99)), blank(None));
}
