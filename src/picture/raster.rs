//! A page as pixels.

use ab_glyph::{Font, FontRef, OutlineCurve};
use glam::Vec2;
use image::{ImageFormat, Rgb, RgbImage};
use tiny_skia::{FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Rect, Stroke, Transform};

use super::{Color, Shape, page::Page};

pub(super) fn png(image: &RgbImage) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    image.write_to(&mut bytes, ImageFormat::Png).expect("memory takes any write");
    bytes.into_inner()
}

pub(super) fn draw(page: &Page) -> RgbImage {
    let mut pixmap = Pixmap::new(page.width, page.height).expect("a page has margins, so it is never empty");
    let [red, green, blue] = page.paper.0;
    pixmap.fill(tiny_skia::Color::from_rgba8(red, green, blue, 255));
    if let Some((bitmap, min, max)) = &page.bitmap {
        let (corner, extent) = (min.as_uvec2(), (*max - *min).as_uvec2());
        let pixels = pixmap.data_mut().as_chunks_mut::<4>().0;
        for y in 0..extent.y {
            for x in 0..extent.x {
                let texel = bitmap.get_pixel(x * bitmap.width() / extent.x, y * bitmap.height() / extent.y);
                pixels[((corner.y + y) * page.width + corner.x + x) as usize][..3].copy_from_slice(&texel.0);
            }
        }
    }
    let font = FontRef::try_from_slice(damascene_fonts_inter::INTER_VARIABLE).expect("the built-in font is valid");
    for shape in &page.shapes {
        draw_shape(&mut pixmap, shape, &font);
    }
    let pixels = pixmap.data().as_chunks::<4>().0;
    RgbImage::from_fn(page.width, page.height, |x, y| {
        let [red, green, blue, _] = pixels[(y * page.width + x) as usize];
        Rgb([red, green, blue])
    })
}

/// Returns `None` for a shape with no area, which needs no drawing.
fn draw_shape(pixmap: &mut Pixmap, shape: &Shape, font: &FontRef) -> Option<()> {
    let paint = |Color([red, green, blue])| {
        let mut paint = Paint::default();
        paint.set_color_rgba8(red, green, blue, 255);
        paint
    };
    // Each shape is a filled outline, a line with round joins, or both.
    let (path, is_filled, width, color) = match *shape {
        Shape::Box { min, max, rounding: 0.0, color } => {
            let crisp = Paint { anti_alias: false, ..paint(color) };
            pixmap.fill_rect(Rect::from_ltrb(min.x, min.y, max.x, max.y)?, &crisp, Transform::identity(), None);
            return Some(());
        }
        Shape::Box { min, max, rounding, color } => {
            let (min, max) = (min + rounding, max - rounding);
            (PathBuilder::from_rect(Rect::from_ltrb(min.x, min.y, max.x, max.y)?), true, 2.0 * rounding, color)
        }
        Shape::Disc { centre, radius, color } => {
            (PathBuilder::from_circle(centre.x, centre.y, radius)?, true, 0.0, color)
        }
        Shape::Line { ref points, width, color } => (polyline(points)?, false, width, color),
        Shape::Triangle { ref corners, color } => (polyline(corners)?, true, 0.0, color),
        Shape::Text { at, is_centred, size, ref text, color } => {
            (lettering(font, text, at, is_centred, size)?, true, size / 60.0, color)
        }
    };
    if is_filled {
        pixmap.fill_path(&path, &paint(color), FillRule::Winding, Transform::identity(), None);
    }
    if width > 0.0 {
        let stroke = Stroke { width, line_cap: LineCap::Round, line_join: LineJoin::Round, ..Stroke::default() };
        pixmap.stroke_path(&path, &paint(color), &stroke, Transform::identity(), None);
    }
    Some(())
}

fn polyline(points: &[Vec2]) -> Option<Path> {
    let mut builder = PathBuilder::new();
    builder.move_to(points.first()?.x, points.first()?.y);
    for point in &points[1..] {
        builder.line_to(point.x, point.y);
    }
    builder.finish()
}

/// The outlines of a line of text.
fn lettering(font: &FontRef, text: &str, at: Vec2, is_centred: bool, size: f32) -> Option<Path> {
    let mut builder = PathBuilder::new();
    let mut pen = 0.0;
    for glyph in text.chars().map(|character| font.glyph_id(character)) {
        let mut last = None;
        for curve in font.outline(glyph).into_iter().flat_map(|outline| outline.curves) {
            let [from, one, other, to] = match curve {
                OutlineCurve::Line(from, to) => [from, from, to, to],
                OutlineCurve::Quad(from, pull, to) => {
                    let toward_pull = |end: ab_glyph::Point| {
                        ab_glyph::point((end.x + 2.0 * pull.x) / 3.0, (end.y + 2.0 * pull.y) / 3.0)
                    };
                    [from, toward_pull(from), toward_pull(to), to]
                }
                OutlineCurve::Cubic(from, one, other, to) => [from, one, other, to],
            };
            if last.replace(to) != Some(from) {
                builder.move_to(pen + from.x, from.y);
            }
            builder.cubic_to(pen + one.x, one.y, pen + other.x, other.y, pen + to.x, to.y);
        }
        pen += font.h_advance_unscaled(glyph);
    }
    let scale = size / font.units_per_em()?;
    let left = at.x - if is_centred { pen * scale / 2.0 } else { 0.0 };
    builder.finish()?.transform(Transform::from_row(scale, 0.0, 0.0, -scale, left, at.y + 0.35 * size))
}
