//! What one square of the map is.

use std::fmt;

use super::GridError;

/// A wall, or ground with the cost of stepping onto it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Cell(u16);

impl Cell {
    /// The dearest that ground can be.
    pub const MAX_COST: u16 = 9_999;
    /// A cell that nothing enters.
    pub const WALL: Self = Self(u16::MAX);
    /// Plain ground, cost 1.
    pub const OPEN: Self = Self(1);
    /// Mud, cost 5.
    pub const MUD: Self = Self(5);

    /// Ground that costs from 0 to [`Cell::MAX_COST`].
    pub const fn ground(cost: u32) -> Result<Self, GridError> {
        if cost <= Self::MAX_COST as u32 { Ok(Self(cost as u16)) } else { Err(GridError::TooDear(cost)) }
    }

    /// Ground at `cost`, or at the greatest cost if that is less.
    pub const fn ground_capped(cost: u16) -> Self {
        Self(if cost < Self::MAX_COST { cost } else { Self::MAX_COST })
    }

    /// The cost of stepping onto the cell, or `None` for a wall.
    #[inline]
    pub const fn cost(self) -> Option<u16> {
        if self.is_wall() { None } else { Some(self.0) }
    }

    /// Whether the cell is a wall.
    #[inline]
    pub const fn is_wall(self) -> bool {
        self.0 == Self::WALL.0
    }

    /// What the ground divides a walker's speed by: its cost, but never less than 1.
    #[inline]
    pub(crate) fn drag(self) -> u16 {
        self.cost().map_or(1, |cost| cost.max(1))
    }

    /// The cost without a branch, for callers that rule walls out in another way.
    #[inline]
    pub(crate) const fn price(self) -> u64 {
        self.0 as u64
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.cost() {
            Some(cost) => write!(f, "cost {cost}"),
            None => f.write_str("wall"),
        }
    }
}
