//! Straight lines between cell centres: which cells they cross, and what they cost.

use super::{Cell, Direction, Grid, Pos};

/// A line entering a cell.
struct Crossing {
    pos: Pos,
    /// Diagonal only where the line passes exactly through a corner.
    direction: Direction,
    /// How far along the line this is, in the units of `duration`.
    time: i64,
}

/// A whole line, in units that make every crossing time an integer.
fn duration(from: Pos, to: Pos) -> i64 {
    2 * i64::from(from.x.abs_diff(to.x).max(1)) * i64::from(from.y.abs_diff(to.y).max(1))
}

fn crossings(from: Pos, to: Pos) -> impl Iterator<Item = Crossing> {
    let (dx, dy) = (i64::from(to.x) - i64::from(from.x), i64::from(to.y) - i64::from(from.y));
    let (column_time, row_time) = (2 * dy.abs().max(1), 2 * dx.abs().max(1));
    let first = |cells: i64, time: i64| if cells == 0 { i64::MAX } else { time / 2 };
    let (mut next_column, mut next_row) = (first(dx, column_time), first(dy, row_time));
    let mut pos = from;
    std::iter::from_fn(move || {
        if pos == to {
            return None;
        }
        let time = next_column.min(next_row);
        let (across, down) = (i64::from(next_column == time), i64::from(next_row == time));
        next_column += across * column_time;
        next_row += down * row_time;
        let direction = Direction::from_signs((across * dx.signum()) as i32, (down * dy.signum()) as i32)?;
        pos = pos.step(direction);
        Some(Crossing { pos, direction, time })
    })
}

/// The cells that the line between two cell centres enters, in order: not `from`, but `to`.
pub fn cells_on_line(from: Pos, to: Pos) -> impl Iterator<Item = Pos> {
    crossings(from, to).map(|crossing| crossing.pos)
}

/// Each stretch of the line is charged at the cost of the cell it lies in, except that the stretch
/// inside `from` is charged at the cost of `to`. So a line of grid steps costs what those steps do.
pub(crate) fn line_cost(cell_at: impl Fn(Pos) -> Cell, from: Pos, to: Pos) -> Option<f64> {
    let mut rate = i64::from(cell_at(to).cost()?);
    let (mut total, mut since) = (0, 0);
    for Crossing { pos, direction, time } in crossings(from, to) {
        let wall_behind = |half: Direction| cell_at(pos.step(half.opposite())).is_wall();
        if direction.is_diagonal() && direction.halves().into_iter().any(wall_behind) {
            return None;
        }
        total += rate * (time - since);
        (rate, since) = (i64::from(cell_at(pos).cost()?), time);
    }
    let duration = duration(from, to);
    total += rate * (duration - since);
    Some(total as f64 / duration as f64 * from.distance(to))
}

impl Grid {
    /// The cost of walking straight between two cell centres, or `None` if the line touches a wall.
    pub fn line_cost(&self, from: Pos, to: Pos) -> Option<f64> {
        self.get(from).cost()?;
        line_cost(|pos| self.get(pos), from, to)
    }
}
