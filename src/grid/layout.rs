//! How cells lie in memory: row by row, inside a ring of walls, so that every cell of the map has
//! eight neighbours and no search tests for the edge.

use super::{Direction, Pos, Size};

/// A cell's place in memory. Indices are ordered by row, then column.
pub(crate) type Index = u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Layout {
    size: Size,
    stride: u32,
    /// 2⁴⁰ / stride, rounded up: multiplying by it is a quick, exact division for any index.
    reciprocal: u64,
    offsets: [i32; 8],
}

impl Layout {
    pub fn new(size: Size) -> Self {
        let stride = size.width() + 2;
        Self {
            size,
            stride: stride as u32,
            reciprocal: (1_u64 << 40).div_ceil(stride as u64),
            offsets: Direction::ALL.map(|direction| direction.dy() * stride + direction.dx()),
        }
    }

    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// The number of indices, the ring's included.
    pub fn len(&self) -> usize {
        self.stride as usize * (self.size.height() as usize + 2)
    }

    /// Whether a search's memory for the whole map is far more than a processor's cache holds.
    pub fn is_huge(&self) -> bool {
        self.len() > 1 << 21
    }

    #[inline]
    pub fn index(&self, pos: Pos) -> Index {
        (pos.y + 1) as u32 * self.stride + (pos.x + 1) as u32
    }

    #[inline]
    pub fn pos(&self, index: Index) -> Pos {
        let row = ((u64::from(index) * self.reciprocal) >> 40) as u32;
        Pos::new((index - row * self.stride) as i32 - 1, row as i32 - 1)
    }

    #[inline]
    pub fn step(&self, index: Index, direction: Direction) -> Index {
        self.ahead(index, direction, 1)
    }

    #[inline]
    pub fn ahead(&self, index: Index, direction: Direction, steps: i32) -> Index {
        index.wrapping_add_signed(self.offsets[direction as usize] * steps)
    }

    /// The indices of the map's own cells, row by row.
    pub fn indices(&self) -> impl DoubleEndedIterator<Item = Index> + use<> {
        let (stride, width) = (self.stride, self.size.width() as u32);
        (1..=self.size.height() as u32).flat_map(move |row| row * stride + 1..row * stride + 1 + width)
    }

    /// What `values` holds for the eight neighbours of `index`, in the order of [`Direction::ALL`].
    #[inline(always)]
    pub fn around<T: Copy>(&self, values: &[T], index: Index) -> [T; 8] {
        // One slice holds all eight, so its bounds are checked once.
        let stride = self.stride as usize;
        let block = &values[index as usize - stride - 1..][..2 * stride + 3];
        let at = |row: usize, column: usize| block[row * stride + column];
        [at(0, 1), at(2, 1), at(1, 0), at(1, 2), at(0, 0), at(0, 2), at(2, 0), at(2, 2)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quick_division_is_exact_at_the_ends_of_every_width() {
        for width in 1..=Size::MAX_SIDE {
            let layout = Layout::new(Size::new(width, Size::MAX_SIDE).unwrap());
            for pos in [[-1, -1], [-1, 4096], [width as i32, 4096], [width as i32, 4095]] {
                assert_eq!(layout.pos(layout.index(pos.into())), pos.into());
            }
        }
    }
}
