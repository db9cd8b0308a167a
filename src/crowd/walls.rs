//! Discs among square walls.

use super::{Point, cell_at};
use crate::grid::{Grid, Pos};

/// A disc that only touches a wall is clear of it.
const TOUCH: f64 = 1e-9;

fn nearest_point(wall: Pos, to: Point) -> Point {
    let corner = Point::new(wall.x.into(), wall.y.into());
    to.max(corner).min(corner + 1.0)
}

/// The nearest point of any wall that a disc overlaps.
#[inline]
fn deepest_contact(grid: &Grid, centre: Point, radius: f64) -> Option<Point> {
    let (first, last) = (cell_at(centre - radius), cell_at(centre + radius));
    let mut deepest = (None, (radius - TOUCH).powi(2));
    for y in first.y..last.y + 1 {
        for wall in (first.x..last.x + 1).map(|x| Pos::new(x, y)).filter(|&pos| !grid.is_open(pos)) {
            let point = nearest_point(wall, centre);
            if point.distance_squared(centre) < deepest.1 {
                deepest = (Some(point), point.distance_squared(centre));
            }
        }
    }
    deepest.0
}

/// Whether a disc overlaps no wall.
pub fn fits(grid: &Grid, centre: Point, radius: f64) -> bool {
    deepest_contact(grid, centre, radius).is_none()
}

/// Whether the cell that holds `centre` has neither a wall nor other ground beside it.
#[inline]
pub(super) fn is_in_the_open(grid: &Grid, centre: Point) -> bool {
    let pos = cell_at(centre);
    grid.is_open(pos) && grid.cells_around(grid.layout().index(pos)) == [grid.get(pos); 8]
}

/// Where a disc ends up if the walls push it out, unless it is buried or wedged.
#[inline]
pub(super) fn pushed_out(grid: &Grid, mut centre: Point, radius: f64) -> Option<Point> {
    for _ in 0..4 {
        let Some(contact) = deepest_contact(grid, centre, radius) else { return Some(centre) };
        centre = contact + (centre - contact).try_normalize()? * radius;
    }
    None
}

pub(super) fn distance_to_segment(point: Point, from: Point, to: Point) -> f64 {
    let along = (point - from).dot(to - from) / from.distance_squared(to).max(f64::MIN_POSITIVE);
    point.distance(from.lerp(to, along.clamp(0.0, 1.0)))
}

/// Whether a disc can slide in a straight line without overlapping a wall.
pub(super) fn is_clear(grid: &Grid, from: Point, to: Point, radius: f64) -> bool {
    let travel = to - from;
    let hits = |wall: Pos| {
        // The line is nearest to a square at a corner of the square or at an end of the line,
        // unless it passes through, and then it passes near the middle.
        let middle = super::middle_of(wall);
        let corners = [[-0.5, -0.5], [0.5, -0.5], [-0.5, 0.5], [0.5, 0.5]].map(|offset| middle + Point::from(offset));
        let to_middle = distance_to_segment(middle, from, to);
        let overlaps = |distance: f64| distance < radius - 1e-6;
        let sides = corners.map(|corner| travel.perp_dot(corner - from) > 0.0);
        let passes_through = sides.contains(&true) && sides.contains(&false) && {
            let (low, high) = (from.min(to), from.max(to));
            low.cmplt(middle + 0.5).all() && high.cmpgt(middle - 0.5).all()
        };
        to_middle < radius + 0.71
            && (passes_through
                || corners.into_iter().any(|corner| overlaps(distance_to_segment(corner, from, to)))
                || [from, to].into_iter().any(|end| overlaps(end.distance(nearest_point(wall, end)))))
    };
    let (first, last) = (cell_at(from.min(to) - radius), cell_at(from.max(to) + radius));
    let slope = travel.x / travel.y;
    (first.y..last.y + 1).all(|y| {
        // Only the stretch of the line that is within `radius` of this row matters.
        let x_at = |edge: f64| from.x + (edge - from.y) * slope;
        let (one, other) = (x_at(f64::from(y) - radius), x_at(f64::from(y) + 1.0 + radius));
        let columns = if travel.y.abs() < 1e-6 {
            first.x..last.x + 1
        } else {
            let span = cell_at(Point::new(one.min(other) - radius, one.max(other) + radius));
            span.x.max(first.x)..span.y.min(last.x) + 1
        };
        columns.map(|x| Pos::new(x, y)).all(|pos| grid.is_open(pos) || !hits(pos))
    })
}

/// What the ground at a point divides a unit's speed by.
#[inline]
pub(super) fn drag_at(grid: &Grid, point: Point) -> f64 {
    grid.get(cell_at(point)).drag().into()
}

/// The length of a straight line, with each part multiplied by its drag.
pub(super) fn effort(grid: &Grid, from: Point, to: Point) -> f64 {
    let length = from.distance(to);
    if grid.dearest() <= grid.cheapest().max(1) {
        return length * f64::from(grid.dearest().max(1));
    }
    let samples = (length * 4.0) as u32 + 1;
    let drags = (0..samples).map(|sample| drag_at(grid, from.lerp(to, (f64::from(sample) + 0.5) / f64::from(samples))));
    drags.sum::<f64>() / f64::from(samples) * length
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

    use super::*;
    use crate::grid::{Cell, Size};

    #[test]
    fn a_sweep_agrees_with_many_discs_along_it() {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(3);
        let size = Size::new(12, 12).unwrap();
        let grid = Grid::from_fn(size, |_| if random.random_ratio(1, 14) { Cell::WALL } else { Cell::OPEN });
        for round in 0..3_000 {
            let [from, mut to] =
                [(); 2].map(|()| Point::new(random.random_range(1.0..11.0), random.random_range(1.0..11.0)));
            to.y = if round % 5 == 0 { from.y } else { to.y };
            let radius = random.random_range(0.05..1.0);
            let discs_fit = |radius| (0..=400).all(|step| fits(&grid, from.lerp(to, f64::from(step) / 400.0), radius));
            if is_clear(&grid, from, to, radius) {
                assert!(discs_fit(radius - 1e-5));
            } else {
                assert!(!discs_fit(radius + 0.02));
            }
        }
    }
}
