//! The cells that a shape on a Tiled object layer covers.

use glam::{Affine2, Vec2};
use roxmltree::Node;

use super::{ReadError, children, error_at, number, tiles::spend};
use crate::grid::{Pos, Size, cells_on_line};

/// Names the cells whose centres the object covers. A shape too thin to cover any, or an open
/// line, marks the cells that it runs through.
pub(super) fn each_cell(
    map: Node,
    object: Node,
    (origin, size): (Pos, Size),
    budget: &mut usize,
    mut visit: impl FnMut(Pos),
) -> Result<(), ReadError> {
    let corners = outline(map, object)?;
    let edges = || corners.iter().zip(corners.iter().cycle().skip(1));
    let is_inside = |point: Vec2| {
        let is_to_the_right = |(from, to): &(&Vec2, &Vec2)| {
            (from.y > point.y) != (to.y > point.y)
                && point.x < from.x + (point.y - from.y) / (to.y - from.y) * (to.x - from.x)
        };
        edges().filter(is_to_the_right).count() % 2 == 1
    };
    let cell_at = |point: Vec2| {
        let near_map = |place: f32, low: i32, length: i32| (place.floor() as i32).clamp(low - 1, low + length);
        Pos::new(near_map(point.x, origin.x, size.width()), near_map(point.y, origin.y, size.height()))
    };
    let [low, high] =
        [Vec2::min, Vec2::max].map(|pick| cell_at(corners.iter().copied().reduce(pick).unwrap_or_default()));
    spend(budget, ((high.x - low.x + 1) * (high.y - low.y + 1)) as usize * corners.len().div_ceil(8), object)?;

    let is_open_line = children(object, "polyline").next().is_some();
    let covered =
        low.box_to(high).filter(|pos| !is_open_line && is_inside(Vec2::new(pos.x as f32, pos.y as f32) + 0.5));
    if covered.map(&mut visit).count() == 0 && corners.iter().any(|&corner| corner != corners[0]) {
        // A corner on the line between two cells belongs to the one that the shape is in.
        let middle = corners.iter().sum::<Vec2>() / corners.len() as f32;
        for pair in corners.windows(2) {
            let [from, to] = [pair[0], pair[1]].map(|corner| cell_at(corner.move_towards(middle, 0.001)));
            cells_on_line(from, to).chain([from]).for_each(&mut visit);
        }
    }
    Ok(())
}

/// The object's corners, measured in tiles.
fn outline(map: Node, object: Node) -> Result<Vec<Vec2>, ReadError> {
    let pair = |node, x, y| Ok::<_, ReadError>(Vec2::new(number(node, x)?, number(node, y)?));
    let extent = pair(object, "width", "height")?;
    let corners: Vec<Vec2> = if let Some(points) = object.children().find_map(|shape| shape.attribute("points")) {
        let point =
            |text: &str| text.split_once(',').and_then(|(x, y)| Some(Vec2::new(x.parse().ok()?, y.parse().ok()?)));
        let points = points.split_whitespace().map(point).collect::<Option<_>>();
        points.ok_or_else(|| error_at(object, "this shape's points are damaged"))?
    } else if children(object, "ellipse").next().is_some() {
        (0..24)
            .map(|step| (Vec2::from_angle(step as f32 * std::f32::consts::TAU / 24.0) + 1.0) / 2.0 * extent)
            .collect()
    } else {
        // A tile object stands on its position, and a rectangle hangs from it.
        let rise = if object.has_attribute("gid") { Vec2::Y } else { Vec2::ZERO };
        [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|corner| (corner - rise) * extent).to_vec()
    };
    let mut position = pair(object, "x", "y")?;
    for layer in object.ancestors() {
        position += pair(layer, "offsetx", "offsety")?;
    }
    let placing = Affine2::from_angle_translation(number::<f32>(object, "rotation")?.to_radians(), position);
    let tile = pair(map, "tilewidth", "tileheight")?;
    let corners: Vec<Vec2> = corners.into_iter().map(|corner| placing.transform_point2(corner) / tile).collect();
    if corners.iter().all(|corner| corner.is_finite()) {
        Ok(corners)
    } else {
        Err(error_at(object, "this shape has no real position"))
    }
}
