//! The shapes that the drawing tools paint.

use std::collections::VecDeque;

use crate::grid::{Cell, Direction, Grid, Level, Pos, Size, cells_on_line};

/// A set of cells to paint. Its corners may lie off the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Area {
    /// What a round brush covers as it moves in a straight line.
    Stroke {
        /// Where the brush goes down.
        from: Pos,
        /// Where it lifts.
        to: Pos,
        /// Its width in cells.
        width: u8,
    },
    /// A solid rectangle between two corners.
    Rectangle(Pos, Pos),
    /// The patch of cells like this one that it belongs to.
    Fill(Pos),
}

impl Area {
    /// No fewer than the cells that [`Area::each_cell`] names.
    pub fn most_cells(self, size: Size) -> usize {
        let span = |from: i32, to: i32| from.abs_diff(to) as usize + 1;
        match self {
            Self::Stroke { from, to, width } => (span(from.x, to.x) + span(from.y, to.y)) * usize::from(width).pow(2),
            Self::Rectangle(one, other) => (span(one.x, other.x) * span(one.y, other.y)).min(size.area()),
            Self::Fill(_) => size.area(),
        }
    }

    /// Names each cell of the area that is on the map, some of them more than once.
    pub fn each_cell(self, grid: &Grid, mut visit: impl FnMut(Pos)) {
        let size = grid.size();
        match self {
            Self::Stroke { from, to, width } => {
                let mut last = from;
                for centre in [from].into_iter().chain(cells_on_line(from, to)) {
                    // Filling the corner of a diagonal step leaves no gap for any movement rule.
                    let corner = Some(Pos::new(centre.x, last.y)).filter(|&corner| corner != last && corner != centre);
                    let dabs = corner.into_iter().chain([centre]).flat_map(|centre| dab(centre, width));
                    dabs.filter(|&pos| size.contains(pos)).for_each(&mut visit);
                    last = centre;
                }
            }
            Self::Rectangle(one, other) => {
                let nearly_on = |pos: Pos| Pos::new(pos.x.clamp(-1, size.width()), pos.y.clamp(-1, size.height()));
                nearly_on(one).box_to(nearly_on(other)).filter(|&pos| size.contains(pos)).for_each(visit);
            }
            Self::Fill(origin) => {
                let mut seen = vec![false; size.area()];
                let mut is_new = |pos: Pos| {
                    size.contains(pos)
                        && grid.get(pos) == grid.get(origin)
                        && !std::mem::replace(&mut seen[size.offset(pos)], true)
                };
                let mut queue = VecDeque::from_iter(is_new(origin).then_some(origin));
                while let Some(pos) = queue.pop_front() {
                    visit(pos);
                    queue.extend(Direction::STRAIGHT.map(|way| pos.step(way)).into_iter().filter(|&next| is_new(next)));
                }
            }
        }
    }

    /// A copy of the level with this area painted. For a large area, this is quicker than edits.
    pub fn painted(self, level: &Level, cell: Cell) -> Level {
        let size = level.grid.size();
        let mut is_painted = vec![false; size.area()];
        self.each_cell(&level.grid, |pos| is_painted[size.offset(pos)] = may_paint(level, pos, cell));
        let grid = Grid::from_fn(size, |pos| if is_painted[size.offset(pos)] { cell } else { level.grid.get(pos) });
        Level { grid: grid.into(), ..*level }
    }
}

/// A wall never buries a marker.
pub(super) fn may_paint(level: &Level, pos: Pos, cell: Cell) -> bool {
    !cell.is_wall() || level.marker_at(pos).is_none()
}

/// The cells under a round brush.
fn dab(centre: Pos, width: u8) -> impl Iterator<Item = Pos> {
    let width = i32::from(width);
    let first = Pos::new(centre.x - (width - 1) / 2, centre.y - (width - 1) / 2);
    let off_middle = move |place: i32| (2 * place - (width - 1)).pow(2);
    let square = first.box_to(first.ahead(Direction::DownRight, width - 1));
    square.filter(move |pos| off_middle(pos.x - first.x) + off_middle(pos.y - first.y) <= width * width)
}

/// A level cut or extended with open ground at the right and bottom. Markers cut off are dropped.
pub fn resized(level: &Level, size: Size) -> Level {
    let old = &level.grid;
    let grid = Grid::from_fn(size, |pos| if old.size().contains(pos) { old.get(pos) } else { Cell::OPEN });
    let kept = |marker: Option<Pos>| marker.filter(|&pos| size.contains(pos));
    Level { grid: grid.into(), start: kept(level.start), goal: kept(level.goal) }
}
