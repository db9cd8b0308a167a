//! The order in which a search tries a cell's neighbours.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::grid::{Direction, Directions};

/// The order in which neighbours are tried. By default: up, down, left, right, then the diagonals.
///
/// ```
/// use gridwalk::{Direction, search::Order};
///
/// let clockwise: Order = "up,right,down,left".parse()?;
/// assert_eq!(clockwise.directions()[1], Direction::Right);
/// # Ok::<(), String>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Order([Direction; 8]);

impl Order {
    /// These directions first, then the others in their default order.
    pub fn starting_with(first: &[Direction]) -> Self {
        let mut all = Direction::ALL;
        all.sort_by_key(|direction| first.iter().position(|named| named == direction).unwrap_or(first.len()));
        Self(all)
    }

    /// All eight directions, in order.
    pub fn directions(self) -> [Direction; 8] {
        self.0
    }

    pub(super) fn reversed(mut self) -> Self {
        self.0.reverse();
        self
    }

    #[inline(always)]
    fn is_default(&self) -> bool {
        let as_number = |directions: [Direction; 8]| u64::from_le_bytes(directions.map(|direction| direction as u8));
        as_number(self.0) == as_number(Direction::ALL)
    }

    /// A set's directions, in this order.
    #[inline(always)]
    pub(super) fn arrange(&self, set: Directions) -> impl Iterator<Item = Direction> {
        let is_default = self.is_default();
        let places = if is_default { set } else { self.places_of(set) };
        places.map(move |place| if is_default { place } else { self.0[place as usize] })
    }

    #[inline(never)]
    fn places_of(&self, set: Directions) -> Directions {
        Directions::matching(&Direction::ALL, |place| set.has(self.0[place as usize]))
    }
}

impl Default for Order {
    fn default() -> Self {
        Self(Direction::ALL)
    }
}

impl FromStr for Order {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut named = Vec::new();
        for name in text.split([',', ' ']).filter(|name| !name.is_empty()) {
            let direction: Direction =
                name.parse().map_err(|_| format!("'{name}' is not one of {}", Self::default()))?;
            if named.contains(&direction) {
                return Err(format!("'{name}' is named twice"));
            }
            named.push(direction);
        }
        Ok(Self::starting_with(&named))
    }
}

impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0.map(|direction| direction.to_string()).join(","))
    }
}

impl TryFrom<String> for Order {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Order> for String {
    fn from(order: Order) -> Self {
        order.to_string()
    }
}
