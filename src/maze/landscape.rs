//! Maps like those in games.

use std::ops::Range;

use rand::RngExt;

use super::{Random, canvas::Canvas};
use crate::grid::{Cell, Pos};

pub(super) fn scatter(canvas: &mut Canvas, random: &mut Random) {
    for pos in canvas.size.positions().filter(|_| random.random_ratio(1, 4)) {
        canvas.set(pos, Cell::WALL);
    }
}

/// Noise, in which each cell then follows the majority of its 3×3 block a few times.
pub(super) fn caves(canvas: &mut Canvas, random: &mut Random) {
    let size = canvas.size;
    let (width, height) = (size.width(), size.height());
    let inside = (1..height - 1).flat_map(|y| (1..width - 1).map(move |x| Pos::new(x, y)));
    let mut open = vec![0_u8; size.area()];
    for round in 0..5 {
        let before = open.clone();
        inside.clone().for_each(|pos| {
            let row = |dy| before[size.offset(Pos::new(pos.x - 1, pos.y + dy))..][..3].iter().sum::<u8>();
            let is_open = if round == 0 { random.random_ratio(57, 100) } else { row(-1) + row(0) + row(1) >= 5 };
            open[size.offset(pos)] = is_open.into();
            canvas.set(pos, if is_open { Cell::OPEN } else { Cell::WALL });
        });
    }
    canvas.keep_largest_region();
}

pub(super) fn rooms(canvas: &mut Canvas, random: &mut Random) {
    furnish(canvas, random, [1..canvas.size.width(), 1..canvas.size.height()]);
}

/// Splits a plot until it holds one room, and joins the halves with a corridor.
/// Returns the middles of its first and last rooms.
fn furnish(canvas: &mut Canvas, random: &mut Random, plot: [Range<i32>; 2]) -> [Pos; 2] {
    const SMALLEST_PLOT: i32 = 6;
    let axis = usize::from(plot[1].len() > plot[0].len());
    let Range { start, end } = plot[axis];
    if end - start < 2 * SMALLEST_PLOT {
        // The plot's last row and column stay wall, to part it from the next.
        let [columns, rows] = plot.map(|side| {
            let length = random.random_range(3..side.end - side.start);
            let start = random.random_range(side.start..side.end - length);
            [start, start + length - 1]
        });
        open_box(canvas, Pos::new(columns[0], rows[0]), Pos::new(columns[1], rows[1]));
        return [Pos::new(columns[0].midpoint(columns[1]), rows[0].midpoint(rows[1])); 2];
    }
    let margin = SMALLEST_PLOT.max((end - start) / 3);
    let cut = random.random_range(start + margin..=end - margin);
    let [[first, from], [to, last]] = [start..cut, cut..end].map(|part| {
        let mut half = plot.clone();
        half[axis] = part;
        furnish(canvas, random, half)
    });
    let corner = Pos::new(from.x, to.y);
    open_box(canvas, from, corner);
    open_box(canvas, corner, to);
    [first, last]
}

fn open_box(canvas: &mut Canvas, one: Pos, other: Pos) {
    one.box_to(other).for_each(|pos| canvas.set(pos, Cell::OPEN));
}

/// Two layers of value noise, as costs from 1 to 9.
pub(super) fn terrain(canvas: &mut Canvas, random: &mut Random) {
    let size = canvas.size;
    let hill = (size.width().max(size.height()) / 4).clamp(4, 48);
    let [broad, fine] = [hill, hill / 2].map(|spacing| {
        let columns = size.width() / spacing + 2;
        let count = columns * (size.height() / spacing + 2);
        Noise { spacing, columns, heights: (0..count).map(|_| random.random()).collect() }
    });
    for pos in size.positions() {
        let height = 0.7 * broad.at(pos) + 0.3 * fine.at(pos);
        canvas.set(pos, Cell::ground_capped((height * 20.0 - 7.0).clamp(1.0, 9.0) as u16));
    }
}

/// Random heights at evenly spaced posts, blended smoothly between them.
struct Noise {
    spacing: i32,
    columns: i32,
    heights: Vec<f32>,
}

impl Noise {
    fn at(&self, pos: Pos) -> f32 {
        let post =
            |dx, dy| self.heights[((pos.y / self.spacing + dy) * self.columns + pos.x / self.spacing + dx) as usize];
        let blend = |from: f32, to: f32, place: i32| {
            let share = (place % self.spacing) as f32 / self.spacing as f32;
            from + (to - from) * share * share * (3.0 - 2.0 * share)
        };
        blend(blend(post(0, 0), post(1, 0), pos.x), blend(post(0, 1), post(1, 1), pos.x), pos.y)
    }
}
