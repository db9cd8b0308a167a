//! The eight ways out of a cell, singly and as sets.

use std::ops::{BitAnd, BitOr};

use strum::{Display, EnumString};

use super::Pos;

/// One of the eight ways out of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumString)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
    UpLeft,
    UpRight,
    DownLeft,
    DownRight,
}

use Direction::*;

impl Direction {
    /// Every direction, in the order in which searches try them by default.
    pub const ALL: [Self; 8] = [Up, Down, Left, Right, UpLeft, UpRight, DownLeft, DownRight];
    /// The four that are not diagonal.
    pub const STRAIGHT: [Self; 4] = [Up, Down, Left, Right];

    /// Names the first 4 or all 8, written out so that each compiles to its own few instructions.
    #[inline(always)]
    pub(crate) fn each<const WAYS: usize>(mut visit: impl FnMut(Self)) {
        visit(Up);
        visit(Down);
        visit(Left);
        visit(Right);
        if WAYS == 8 {
            visit(UpLeft);
            visit(UpRight);
            visit(DownLeft);
            visit(DownRight);
        }
    }

    /// The change of column.
    #[inline]
    pub const fn dx(self) -> i32 {
        [0, 0, -1, 1, -1, 1, -1, 1][self as usize]
    }

    /// The change of row.
    #[inline]
    pub const fn dy(self) -> i32 {
        [-1, 1, 0, 0, -1, -1, 1, 1][self as usize]
    }

    /// Whether a step changes both column and row.
    #[inline]
    pub const fn is_diagonal(self) -> bool {
        self as u8 >= 4
    }

    /// The way back.
    #[inline]
    pub const fn opposite(self) -> Self {
        [Down, Up, Right, Left, DownRight, DownLeft, UpRight, UpLeft][self as usize]
    }

    /// The direction with the signs of `dx` and `dy`, unless both are zero.
    #[inline]
    pub const fn from_signs(dx: i32, dy: i32) -> Option<Self> {
        const COMPASS: [[Option<Direction>; 3]; 3] = [
            [Some(UpLeft), Some(Up), Some(UpRight)],
            [Some(Left), None, Some(Right)],
            [Some(DownLeft), Some(Down), Some(DownRight)],
        ];
        COMPASS[(dy.signum() + 1) as usize][(dx.signum() + 1) as usize]
    }

    /// The general direction from one cell to another.
    #[inline]
    pub const fn between(from: Pos, to: Pos) -> Option<Self> {
        Self::from_signs(to.x - from.x, to.y - from.y)
    }

    /// The vertical and horizontal halves of a diagonal.
    #[inline]
    pub(crate) const fn halves(self) -> [Self; 2] {
        [if self.dy() < 0 { Up } else { Down }, if self.dx() < 0 { Left } else { Right }]
    }

    /// The two directions at right angles to a straight one.
    #[inline]
    pub(crate) const fn sides(self) -> [Self; 2] {
        if self.dx() == 0 { [Left, Right] } else { [Up, Down] }
    }

    /// The diagonal between this straight direction and one of its sides.
    #[inline]
    pub(crate) const fn veer(self, side: Self) -> Self {
        let down = self.dy() + side.dy() > 0;
        let right = self.dx() + side.dx() > 0;
        Self::ALL[4 + 2 * down as usize + right as usize]
    }
}

/// A set of directions, a bit each. It iterates in the order of [`Direction::ALL`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Directions(pub u8);

impl Directions {
    pub const NONE: Self = Self(0);

    #[inline]
    pub const fn of(direction: Direction) -> Self {
        Self(1 << direction as u8)
    }

    /// Those of `candidates` that pass `test`, found without a branch.
    #[inline(always)]
    pub fn matching(candidates: &[Direction], test: impl Fn(Direction) -> bool) -> Self {
        let mut bits = 0;
        for &direction in candidates {
            bits |= u8::from(test(direction)) << direction as u8;
        }
        Self(bits)
    }

    #[inline]
    pub const fn has(self, direction: Direction) -> bool {
        self.0 & Self::of(direction).0 != 0
    }
}

impl Iterator for Directions {
    type Item = Direction;

    #[inline]
    fn next(&mut self) -> Option<Direction> {
        // Written as a match, this compiles to nothing, where a table would cost a load.
        let first = match self.0.trailing_zeros() {
            0 => Up,
            1 => Down,
            2 => Left,
            3 => Right,
            4 => UpLeft,
            5 => UpRight,
            6 => DownLeft,
            7 => DownRight,
            _ => return None,
        };
        self.0 &= self.0 - 1;
        Some(first)
    }
}

impl BitAnd for Directions {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Directions {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
