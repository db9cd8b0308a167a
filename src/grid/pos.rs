//! Where a cell is, and how big a map is.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use super::{Direction, GridError};

/// A cell's position: column, then row, from 0 at the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "[i32; 2]", into = "[i32; 2]")]
pub struct Pos {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
}

impl Pos {
    /// The cell in column `x` of row `y`.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The cell one step away.
    #[inline]
    pub const fn step(self, direction: Direction) -> Self {
        self.ahead(direction, 1)
    }

    /// The cell `steps` away in a straight line.
    #[inline]
    pub const fn ahead(self, direction: Direction, steps: i32) -> Self {
        Self::new(self.x + direction.dx() * steps, self.y + direction.dy() * steps)
    }

    /// Every cell of the rectangle that has these two corners, row by row.
    pub fn box_to(self, other: Self) -> impl Iterator<Item = Self> + Clone {
        let columns = self.x.min(other.x)..self.x.max(other.x) + 1;
        (self.y.min(other.y)..self.y.max(other.y) + 1).flat_map(move |y| columns.clone().map(move |x| Self::new(x, y)))
    }

    /// The straight-line distance between the two cells' centres.
    #[inline]
    pub fn distance(self, other: Self) -> f64 {
        let dx = f64::from(self.x) - f64::from(other.x);
        let dy = f64::from(self.y) - f64::from(other.y);
        // Unlike `hypot`, `sqrt` gives the same bits on every platform.
        (dx * dx + dy * dy).sqrt()
    }
}

impl From<[i32; 2]> for Pos {
    fn from([x, y]: [i32; 2]) -> Self {
        Self { x, y }
    }
}

impl From<Pos> for [i32; 2] {
    fn from(pos: Pos) -> Self {
        [pos.x, pos.y]
    }
}

impl fmt::Display for Pos {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

impl FromStr for Pos {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (x, y) =
            pair(text.trim_matches(['(', ')']), &[',']).ok_or("write a position as column,row, such as 3,7")?;
        Ok(Self { x, y })
    }
}

/// A map's width and height, each from 1 to [`Size::MAX_SIDE`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Size {
    width: i32,
    height: i32,
}

impl Size {
    /// The most cells along either side of a map.
    pub const MAX_SIDE: usize = 4096;

    /// Checks a size, so that no memory is spent on a map past the limit.
    pub fn new(width: usize, height: usize) -> Result<Self, GridError> {
        if width == 0 || height == 0 {
            Err(GridError::Empty)
        } else if width.max(height) > Self::MAX_SIDE {
            Err(GridError::TooLarge { width, height })
        } else {
            Ok(Self { width: width as i32, height: height as i32 })
        }
    }

    /// The number of columns.
    pub const fn width(self) -> i32 {
        self.width
    }

    /// The number of rows.
    pub const fn height(self) -> i32 {
        self.height
    }

    /// The number of cells.
    pub const fn area(self) -> usize {
        (self.width * self.height) as usize
    }

    /// Whether `pos` is on the map.
    #[inline]
    pub const fn contains(self, pos: Pos) -> bool {
        0 <= pos.x && pos.x < self.width && 0 <= pos.y && pos.y < self.height
    }

    /// The cell of the map that is closest to `pos`.
    pub fn clamp(self, pos: Pos) -> Pos {
        Pos::new(pos.x.clamp(0, self.width - 1), pos.y.clamp(0, self.height - 1))
    }

    /// Every position, row by row.
    pub fn positions(self) -> impl Iterator<Item = Pos> + Clone {
        Pos::new(0, 0).box_to(Pos::new(self.width - 1, self.height - 1))
    }

    /// The place of `pos` among [`Size::positions`].
    #[inline]
    pub const fn offset(self, pos: Pos) -> usize {
        (pos.y * self.width + pos.x) as usize
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}×{}", self.width, self.height)
    }
}

impl FromStr for Size {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (width, height) = pair(text, &['x', 'X', '×']).ok_or("write a size as WIDTHxHEIGHT, such as 61x41")?;
        Self::new(width, height).map_err(|error| error.to_string())
    }
}

impl TryFrom<String> for Size {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Size> for String {
    fn from(size: Size) -> Self {
        format!("{}x{}", size.width, size.height)
    }
}

fn pair<T: FromStr>(text: &str, separators: &[char]) -> Option<(T, T)> {
    let (first, second) = text.split_once(separators)?;
    Some((first.trim().parse().ok()?, second.trim().parse().ok()?))
}
