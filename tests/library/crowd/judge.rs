//! Runs a crowd and judges it from the units' positions alone.

use gridwalk::{
    Grid, Pos,
    crowd::{Crowd, Order, Point, Profile, TICK},
};

#[derive(Clone)]
pub struct Trip {
    pub from: Pos,
    pub to: Pos,
    pub profile: Profile,
}

pub struct Run {
    pub crowd: Crowd,
    trips: Vec<Trip>,
    /// Each unit's position after every tick.
    pub tracks: Vec<Vec<Point>>,
    /// As a share of two units' summed radii.
    pub deepest_overlap: f64,
}

fn middle(pos: Pos) -> Point {
    Point::new(f64::from(pos.x) + 0.5, f64::from(pos.y) + 0.5)
}

fn cell(point: Point) -> Pos {
    Pos::new(point.x.floor() as i32, point.y.floor() as i32)
}

pub fn overlaps_a_wall(grid: &Grid, centre: Point, radius: f64) -> bool {
    let mut walls = cell(centre - radius).box_to(cell(centre + radius)).filter(|&pos| !grid.is_open(pos));
    walls.any(|wall| ((centre - middle(wall)).abs() - 0.5).max(Point::ZERO).length() < radius - 1e-6)
}

impl Run {
    pub fn new(grid: &Grid, trips: &[Trip]) -> Self {
        let mut crowd = Crowd::new(grid.clone());
        for trip in trips {
            let unit = crowd.add(middle(trip.from), trip.profile);
            crowd.order(unit, Order::to(middle(trip.to)));
        }
        Self {
            crowd,
            trips: trips.to_vec(),
            tracks: trips.iter().map(|trip| vec![middle(trip.from)]).collect(),
            deepest_overlap: 0.0,
        }
    }

    pub fn tick_for(&mut self, seconds: f64) {
        for _ in 0..(seconds / TICK).round() as u32 {
            self.crowd.tick();
            for ((unit, trip), track) in self.crowd.units().iter().zip(&self.trips).zip(&mut self.tracks) {
                let (from, to) = (track[track.len() - 1], unit.position());
                let cost = |point| f64::from(self.crowd.map().get(cell(point)).cost().unwrap_or(1).max(1));
                assert!(
                    from.distance(to) <= trip.profile.speed * TICK / cost(from).max(cost(to)) + 1e-9,
                    "too fast at {to}"
                );
                assert!(!overlaps_a_wall(self.crowd.map(), to, trip.profile.radius), "in a wall at {to}");
                track.push(to);
            }
        }
        self.deepest_overlap = self.deepest_overlap.max(self.overlap());
    }

    /// The gap between two units' rims.
    fn gap(&self, one: usize, other: usize) -> f64 {
        let units = self.crowd.units();
        units[one].position().distance(units[other].position()) - self.radii(one, other)
    }

    fn radii(&self, one: usize, other: usize) -> f64 {
        self.trips[one].profile.radius + self.trips[other].profile.radius
    }

    fn overlap(&self) -> f64 {
        let pairs = (0..self.trips.len()).flat_map(|one| (0..one).map(move |other| (one, other)));
        pairs.map(|(one, other)| -self.gap(one, other) / self.radii(one, other)).fold(0.0, f64::max)
    }

    /// Runs until the crowd rests, then checks that it stays so and that every unit has arrived.
    #[track_caller]
    pub fn finish_within(&mut self, seconds: f64) {
        while !self.crowd.is_at_rest() && self.crowd.seconds() < seconds {
            self.tick_for(0.1);
        }
        let places = |run: &Self| run.crowd.units().iter().map(|unit| unit.position()).collect::<Vec<_>>();
        let resting = places(self);
        let mut arrived: Vec<usize> =
            (0..resting.len()).filter(|&unit| resting[unit].distance(middle(self.trips[unit].to)) <= 1.0).collect();
        let mut next = 0;
        while let Some(&settled) = arrived.get(next) {
            let touches =
                |unit: &usize| self.trips[*unit].to == self.trips[settled].to && self.gap(*unit, settled) < 0.15;
            arrived
                .extend((0..resting.len()).filter(touches).filter(|unit| !arrived.contains(unit)).collect::<Vec<_>>());
            next += 1;
        }
        println!(
            "{} units, {} arrived, {:.1} s, deepest overlap {:.2}",
            resting.len(),
            arrived.len(),
            self.crowd.seconds(),
            self.deepest_overlap
        );
        assert_eq!(arrived.len(), resting.len(), "not all arrived");
        assert!(self.overlap() <= 0.1, "at rest, two overlap by {}", self.overlap());
        self.tick_for(2.0);
        assert!(places(self) == resting, "they do not keep still");
    }
}
