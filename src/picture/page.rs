//! A figure laid out on a page of its own, with captions.

use glam::Vec2;
use image::RgbImage;

use super::{Color, Figure, Shape, Viewport};
use crate::grid::Pos;

const MARGIN: f32 = 24.0;
const TEXT: f32 = 16.0;
/// Below this many pixels a cell, the map is one bitmap and not a square for each cell.
const SMALLEST_TILE: f32 = 8.0;

pub(super) struct Page {
    pub width: u32,
    pub height: u32,
    pub paper: Color,
    /// Drawn first, into the pixels between two corners.
    pub bitmap: Option<(RgbImage, Vec2, Vec2)>,
    pub shapes: Vec<Shape>,
}

/// What goes round the map.
#[derive(Default)]
pub(super) struct Captions {
    pub title: String,
    pub above: Vec<String>,
    pub below: String,
    pub has_coordinates: bool,
}

/// How large a page's map is drawn.
#[derive(Clone, Copy)]
pub(super) struct Room {
    /// The pixels that its longer side should take.
    pub side: i32,
    /// Whether a larger map is scaled down to that, or keeps a pixel a cell.
    pub may_shrink: bool,
}

impl Page {
    pub fn new(figure: &Figure, captions: &Captions, room: Room) -> Self {
        let (size, palette) = (figure.grid.size(), figure.palette);
        let longest = size.width().max(size.height());
        let span = if room.may_shrink { (longest + room.side - 1) / room.side } else { 1 };
        let scale = (room.side / longest).clamp(1, 64) as f32 / span as f32;
        let map = (Vec2::new(size.width() as f32, size.height() as f32) * scale).ceil();
        let gutter = if captions.has_coordinates && scale >= 14.0 { 18.0 } else { 0.0 };
        let width = (map.x + gutter).max(480.0) + 2.0 * MARGIN;

        let mut shapes = Vec::new();
        let mut top = MARGIN;
        let mut write = |text: &str, size: f32, top: &mut f32| {
            for line in wrap(text, ((width - 2.0 * MARGIN) / (0.53 * size)) as usize) {
                let at = Vec2::new(MARGIN, *top + size / 2.0);
                shapes.push(Shape::Text { at, is_centred: false, size, text: line, color: palette.text });
                *top += size * 1.4;
            }
            *top += if text.is_empty() { 0.0 } else { size / 2.0 };
        };
        write(&captions.title, TEXT * 1.5, &mut top);
        for paragraph in &captions.above {
            write(paragraph, TEXT, &mut top);
        }
        let origin = Vec2::new((width - map.x + gutter) / 2.0, top + gutter).round();
        let mut bottom = origin.y + map.y + 14.0;
        write(&captions.below, TEXT, &mut bottom);

        let view = Viewport { origin, scale, min: origin, max: origin + map };
        let bitmap = (scale < SMALLEST_TILE).then(|| {
            let [across, down] = [size.width(), size.height()].map(|cells| (cells as u32).div_ceil(span as u32));
            let texel = |x: u32, y: u32| figure.texel(Pos::new(x as i32 * span, y as i32 * span), span).0.into();
            (RgbImage::from_fn(across, down, texel), view.min, view.max)
        });
        if bitmap.is_none() {
            shapes.push(Shape::Box { min: view.min - 1.0, max: view.max, rounding: 0.0, color: palette.grid_line });
            let tiles = size.positions().map(|pos| figure.tile(pos, &view));
            shapes.extend(tiles.map(|tile| Shape::Box {
                min: tile.min,
                max: tile.max,
                rounding: 0.0,
                color: tile.color,
            }));
            size.positions().for_each(|pos| figure.cell_marks(pos, &view, &mut shapes));
        }
        figure.strokes(&view, &mut shapes);
        size.positions().take_while(|_| bitmap.is_none()).for_each(|pos| figure.cell_numbers(pos, &view, &mut shapes));
        if gutter > 0.0 {
            let columns = (0..size.width()).map(|x| (x, view.middle_of(Pos::new(x, 0)).with_y(origin.y - 10.0)));
            let rows = (0..size.height()).map(|y| (y, view.middle_of(Pos::new(0, y)).with_x(origin.x - 12.0)));
            shapes.extend(
                columns
                    .chain(rows)
                    .map(|(number, at)| Shape::label(at, 11.0, number.to_string(), palette.faint_text())),
            );
        }
        let paper = if palette.is_dark { palette.backdrop } else { palette.open };
        Self { width: width as u32, height: (bottom + 4.0) as u32, paper, bitmap, shapes }
    }
}

/// Breaks text into at most twelve lines, and drops the characters that cannot be printed.
fn wrap(text: &str, columns: usize) -> Vec<String> {
    let printable = |found: char| !found.is_control() && !matches!(found, '\u{fffe}' | '\u{ffff}');
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace().map(|word| word.chars().filter(|&found| printable(found)).collect::<String>()) {
        match lines.last_mut() {
            Some(line) if line.chars().count() + word.chars().count() < columns => *line += &format!(" {word}"),
            _ => lines.push(word),
        }
    }
    lines.truncate(12);
    lines
}
