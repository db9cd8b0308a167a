//! The map as units of each size can use it.

use std::{collections::HashMap, sync::OnceLock};

use super::{Point, Profile, cell_at, middle_of, walls};
use crate::grid::{Cell, Direction, Grid, Pos};

/// The side of the smallest square of whole cells that holds a unit.
///
/// Units plan on a grid whose cell `x,y` is open if that square fits with its top left at `x,y`.
/// Such a cell is a *berth*. So no plan leads through a gap that is narrower than the unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Footprint(i32);

const FOOTPRINTS: usize = (2.0 * *Profile::RADII.end()) as usize;

impl Footprint {
    pub const SMALLEST: Self = Self(1);

    #[inline]
    pub fn of(radius: f64) -> Self {
        Self((2.0 * radius - 1e-9) as i32 + 1)
    }

    #[inline]
    pub fn side(self) -> i32 {
        self.0
    }

    /// Where a unit stands in a berth.
    #[inline]
    pub fn centre(self, berth: Pos) -> Point {
        middle_of(berth) + f64::from(self.0 - 1) / 2.0
    }

    /// The berth whose centre is nearest to a point.
    #[inline]
    pub fn berth(self, point: Point) -> Pos {
        cell_at(point - f64::from(self.0 - 1) / 2.0)
    }

    /// The berths that cover a cell.
    pub fn berths_over(self, cell: Pos) -> impl Iterator<Item = Pos> {
        cell.box_to(cell.ahead(Direction::UpLeft, self.0 - 1))
    }

    /// The point nearest to `point` at which a disc lies wholly in a berth.
    pub fn fit_into(self, berth: Pos, point: Point, radius: f64) -> Point {
        let slack = (f64::from(self.0) / 2.0 - radius).max(0.0);
        point.clamp(self.centre(berth) - slack, self.centre(berth) + slack)
    }
}

pub(super) struct Ground {
    pub map: Grid,
    /// How many holding units stand on each cell.
    held: HashMap<Pos, u32>,
    /// By footprint, built when first needed.
    berths: [OnceLock<Grid>; FOOTPRINTS],
}

impl Ground {
    pub fn new(map: Grid) -> Self {
        Self { map, held: HashMap::new(), berths: Default::default() }
    }

    pub fn berths(&self, footprint: Footprint) -> &Grid {
        self.berths[footprint.0 as usize - 1]
            .get_or_init(|| Grid::from_fn(self.map.size(), |pos| self.berth_at(pos, footprint)))
    }

    /// The map with holding units as walls.
    pub fn obstacles(&self) -> &Grid {
        self.berths(Footprint::SMALLEST)
    }

    fn berth_at(&self, corner: Pos, Footprint(side): Footprint) -> Cell {
        let is_free = |pos| self.map.is_open(pos) && (self.held.is_empty() || !self.held.contains_key(&pos));
        if !corner.box_to(corner.ahead(Direction::DownRight, side - 1)).all(is_free) {
            return Cell::WALL;
        }
        // The ground under the centre is what slows a unit.
        let middle =
            corner.ahead(Direction::DownRight, (side - 1) / 2).box_to(corner.ahead(Direction::DownRight, side / 2));
        Cell::ground_capped(middle.map(|pos| self.map.get(pos).drag()).fold(1, u16::max))
    }

    pub fn set(&mut self, pos: Pos, cell: Cell) {
        self.map.set(pos, cell);
        self.refresh(pos);
    }

    /// The cells that a holding unit covers.
    pub fn cells_under(&self, centre: Point, radius: f64) -> Vec<Pos> {
        let square = cell_at(centre - radius).box_to(cell_at(centre + radius));
        square.filter(|&pos| pos == cell_at(centre) || middle_of(pos).distance(centre) < radius + 0.3).collect()
    }

    pub fn hold(&mut self, pos: Pos) {
        *self.held.entry(pos).or_default() += 1;
        self.refresh(pos);
    }

    pub fn release(&mut self, pos: Pos) {
        self.held.entry(pos).and_modify(|count| *count -= 1);
        if self.held.get(&pos) == Some(&0) {
            self.held.remove(&pos);
        }
        self.refresh(pos);
    }

    fn refresh(&mut self, changed: Pos) {
        for (place, side) in (0..FOOTPRINTS).zip(1..) {
            if let Some(mut berths) = self.berths[place].take() {
                for corner in Footprint(side).berths_over(changed) {
                    berths.set(corner, self.berth_at(corner, Footprint(side)));
                }
                self.berths[place] = berths.into();
            }
        }
    }

    /// The nearest berth that passes `test` and that a unit can slide straight into.
    pub fn berth_in_sight(&self, position: Point, radius: f64, test: impl Fn(Pos) -> bool) -> Option<Pos> {
        let footprint = Footprint::of(radius);
        let own = footprint.berth(position);
        let is_usable = |&berth: &Pos| self.berths(footprint).is_open(berth) && test(berth);
        if is_usable(&own) {
            return Some(own);
        }
        let around = own.ahead(Direction::UpLeft, 2).box_to(own.ahead(Direction::DownRight, 2)).filter(is_usable);
        let in_sight = around.filter(|&berth| walls::is_clear(&self.map, position, footprint.centre(berth), radius));
        in_sight.min_by(|&one, &other| {
            position.distance(footprint.centre(one)).total_cmp(&position.distance(footprint.centre(other)))
        })
    }

    /// The nearest place where a disc that overlaps a wall would not.
    pub fn way_out(&self, position: Point, radius: f64) -> Option<Point> {
        let footprint = Footprint::of(radius);
        let berths = self.berths(footprint);
        let own = berths.size().clamp(footprint.berth(position));
        let nearest = (berths.open_cells() > 0).then(|| berths.nearest(own, |berth| berths.is_open(berth)))??;
        // Cells are ranked by their centres, but the unit is not at a centre: compare the rivals.
        let reach = own.distance(nearest) as i32 + 2;
        let rivals = own.ahead(Direction::UpLeft, reach).box_to(own.ahead(Direction::DownRight, reach));
        let places =
            rivals.filter(|&berth| berths.is_open(berth)).map(|berth| footprint.fit_into(berth, position, radius));
        places
            .chain(walls::pushed_out(&self.map, position, radius))
            .min_by(|one, other| one.distance(position).total_cmp(&other.distance(position)))
    }
}
