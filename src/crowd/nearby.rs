//! Finding the pairs of points that are close together, in time that grows with the points and not
//! with the map: sort them into bands from top to bottom, then sweep along each band and the next.

use super::Point;

/// Sort keys hold a band, then a place along it, then the point's number.
const NUMBER_BITS: u32 = 20;
const ALONG_BITS: u32 = 24;
const STEPS_PER_CELL: f64 = 256.0;

#[derive(Default)]
pub(super) struct Sweep {
    keys: Vec<u64>,
    /// The greatest distance between a pair, as a difference of keys.
    reach: u64,
}

impl Sweep {
    /// Sorts points for finding those within `reach` of each other.
    pub fn sort(&mut self, points: impl Iterator<Item = Point>, reach: f64) {
        // The margin keeps every key's neighbourhood positive.
        let key = |(number, point): (usize, Point)| {
            let (band, along) = ((point.y / reach) as u32, ((point.x + 2.0 * reach + 1.0) * STEPS_PER_CELL) as u32);
            (u64::from(band) << ALONG_BITS | u64::from(along)) << NUMBER_BITS | number as u64
        };
        self.keys.clear();
        self.keys.extend(points.enumerate().map(key));
        self.keys.sort_unstable();
        self.reach = ((reach * STEPS_PER_CELL) as u64 + 2) << NUMBER_BITS;
    }

    /// The points' numbers, in sorted order.
    pub fn order(&self) -> impl Iterator<Item = usize> {
        self.keys.iter().map(|key| (key % (1 << NUMBER_BITS)) as usize)
    }

    /// For each place in the sorted order, two ranges of later places that may be within reach.
    #[inline]
    pub fn candidates(&self) -> impl Iterator<Item = (usize, [std::ops::Range<usize>; 2])> {
        const BAND: u64 = 1 << (ALONG_BITS + NUMBER_BITS);
        let mut ends = [0; 3];
        self.keys.iter().enumerate().map(move |(place, &key)| {
            for (end, bound) in
                ends.iter_mut().zip([key + self.reach, key + BAND - self.reach, key + BAND + self.reach])
            {
                // An end moves on by about one each time, so a count beats a loop that must guess when to stop.
                loop {
                    let passed = match self.keys.get(*end..*end + 4) {
                        Some(next) => next.iter().filter(|&&other| other < bound).count(),
                        None => self.keys[*end..].iter().filter(|&&other| other < bound).count(),
                    };
                    *end += passed;
                    if passed < 4 {
                        break;
                    }
                }
            }
            (place, [place + 1..ends[0], ends[1]..ends[2]])
        })
    }
}
