//! Paths, arrows and markers.

use glam::Vec2;

use super::{Color, Palette, Shape, Viewport};
use crate::grid::{Marker, Pos};

/// A triangle `size` long, centred on a point and facing along a unit vector.
pub fn arrowhead(at: Vec2, heading: Vec2, size: f32, color: Color) -> Shape {
    let (ahead, aside) = (heading * size, heading.perp() * size * 0.52);
    Shape::Triangle { corners: [at + ahead * 0.55, at - ahead * 0.45 + aside, at - ahead * 0.45 - aside], color }
}

/// A green disc for the start, or a red square for the goal. They stay large enough to find.
pub fn marker_shapes(marker: Marker, at: Vec2, scale: f32, palette: &Palette, shapes: &mut Vec<Shape>) {
    let radius = (scale * 0.44).max(7.5);
    let fill = if marker == Marker::Start { palette.start } else { palette.goal };
    let white = Color::hex(0xffffff);
    for (radius, color) in [(radius + (scale * 0.05).clamp(1.0, 3.0), white), (radius, fill)] {
        shapes.push(match marker {
            Marker::Start => Shape::Disc { centre: at, radius, color },
            Marker::Goal => {
                Shape::Box { min: at - radius * 0.95, max: at + radius * 0.95, rounding: radius * 0.35, color }
            }
        });
    }
    shapes.push(Shape::label(at, radius * 1.35, marker.letter(), white));
}

/// A path as an edged ribbon, `share` of a cell wide, with arrowheads along it.
pub fn path_shapes(points: &[Pos], share: f32, [fill, edge]: [Color; 2], view: &Viewport, shapes: &mut Vec<Shape>) {
    let width = (view.scale * share).max((view.scale * 2.0).clamp(1.5, 3.0));
    let pieces = visible_pieces(points, view);
    for (width, color) in [(width + (width * 0.2).clamp(1.0, 3.0), edge), (width, fill)] {
        shapes.extend(pieces.iter().map(|piece| Shape::Line { points: piece.clone(), width, color }));
    }
    if width >= 5.0 && fill != edge {
        for pair in pieces.iter().flat_map(|piece| piece.windows(2)) {
            let count = (pair[0].distance(pair[1]) / view.scale).round().max(1.0);
            let places = (0..count as u32).map(|arrow| pair[0].lerp(pair[1], (arrow as f32 + 0.5) / count));
            let heading = (pair[1] - pair[0]).normalize_or_zero();
            shapes.extend(
                places
                    .filter(|&at| view.distance_outside(at) < width)
                    .map(|at| arrowhead(at, heading, width * 0.62, edge)),
            );
        }
    }
}

/// The stretches of a path that are in view, with no more points than the eye can tell apart.
/// A path may have millions of cells, so this strides over those that cannot matter.
fn visible_pieces(points: &[Pos], view: &Viewport) -> Vec<Vec<Vec2>> {
    const FEW: usize = 4_000;
    let mut pieces = vec![Vec::new()];
    let mut place = 0;
    while let Some(&pos) = points.get(place) {
        let pixel = view.middle_of(pos);
        let cells_outside = if points.len() > FEW { (view.distance_outside(pixel) / view.scale) as usize } else { 0 };
        let piece = pieces.last_mut().expect("there is always a piece to add to");
        if let [.., before, last] = piece[..]
            && Vec2::perp_dot(last - before, pixel - last).abs() < 1e-3 * view.scale * view.scale
            && Vec2::dot(last - before, pixel - last) > 0.0
        {
            piece.pop();
        }
        piece.push(pixel);
        if cells_outside > 2 {
            pieces.push(Vec::new());
        }
        // The more of the map is in view, the more of a winding path is too.
        let detail = if points.len() > FEW {
            (3.0 / view.scale).max(points.len() as f32 / 20_000.0 / view.scale.max(1.0).powi(2))
        } else {
            1.0
        };
        let stride = (detail as usize).max(cells_outside.saturating_sub(1)).max(1);
        place = if place + 1 < points.len() { (place + stride).min(points.len() - 1) } else { points.len() };
    }
    pieces.retain(|piece| piece.len() > 1);
    pieces
}
