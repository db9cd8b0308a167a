//! A picture reduced to dark and light pixels.

pub(super) struct Bitmap {
    pub width: usize,
    pub height: usize,
    dark: Vec<bool>,
}

/// The first and last column and row of a piece of ink.
#[derive(Clone, Copy)]
struct Bounds {
    low: [usize; 2],
    high: [usize; 2],
}

impl Bounds {
    fn with(self, other: Self) -> Self {
        Self {
            low: [0, 1].map(|axis| self.low[axis].min(other.low[axis])),
            high: [0, 1].map(|axis| self.high[axis].max(other.high[axis])),
        }
    }

    fn extent(self) -> usize {
        (self.high[0] - self.low[0]).max(self.high[1] - self.low[1])
    }
}

impl Bitmap {
    pub fn from_fn(width: usize, height: usize, is_dark: impl Fn(usize, usize) -> bool) -> Self {
        let mut dark = Vec::with_capacity(width * height);
        (0..height).for_each(|y| dark.extend((0..width).map(|x| is_dark(x, y))));
        Self { width, height, dark }
    }

    #[inline]
    pub fn is_dark(&self, x: usize, y: usize) -> bool {
        self.dark[y * self.width + x]
    }

    pub fn rows(&self) -> impl DoubleEndedIterator<Item = &[bool]> + Clone {
        self.dark.chunks(self.width.max(1))
    }

    pub fn transposed(&self) -> Self {
        Self::from_fn(self.height, self.width, |x, y| self.is_dark(y, x))
    }

    /// The part that holds the large pieces of ink, without margin, captions or specks.
    pub fn largest_figure(&self) -> Option<Self> {
        let mut unseen = self.dark.clone();
        let mut pieces: Vec<Bounds> = Vec::new();
        let (mut stack, mut largest) = (Vec::new(), 0);
        for first in 0..unseen.len() {
            if !std::mem::take(&mut unseen[first]) {
                continue;
            }
            let point = [first % self.width, first / self.width];
            let mut piece = Bounds { low: point, high: point };
            stack.push(point.map(|place| place as u16));
            while let Some([x, y]) = stack.pop().map(|point| point.map(usize::from)) {
                piece = piece.with(Bounds { low: [x, y], high: [x, y] });
                for y in y.saturating_sub(1)..self.height.min(y + 2) {
                    for x in x.saturating_sub(1)..self.width.min(x + 2) {
                        if std::mem::take(&mut unseen[y * self.width + x]) {
                            stack.push([x as u16, y as u16]);
                        }
                    }
                }
            }
            largest = piece.extent().max(largest);
            pieces.extend((3 * piece.extent() > largest).then_some(piece));
        }
        let Bounds { low, high } =
            pieces.into_iter().filter(|piece| 3 * piece.extent() > largest).reduce(Bounds::with)?;
        Some(Self::from_fn(high[0] - low[0] + 1, high[1] - low[1] + 1, |x, y| self.is_dark(low[0] + x, low[1] + y)))
    }

    /// Whether a wall runs round most of every side, give or take a ragged pixel.
    pub fn is_framed(&self) -> bool {
        let (right, bottom) = (self.width - 1, self.height - 1);
        let is_wall = |length: usize, at: &dyn Fn(usize, usize) -> bool| {
            let depths = 0..if length > 60 { 2 } else { 1 };
            5 * (0..length).filter(|&along| depths.clone().any(|depth| at(along, depth))).count() >= 3 * length
        };
        right.min(bottom) >= 2
            && is_wall(self.width, &|x, depth| self.is_dark(x, depth))
            && is_wall(self.width, &|x, depth| self.is_dark(x, bottom - depth))
            && is_wall(self.height, &|y, depth| self.is_dark(depth, y))
            && is_wall(self.height, &|y, depth| self.is_dark(right - depth, y))
    }

    /// A picture that was enlarged by a whole factor, back at one pixel a cell.
    pub fn without_enlargement(self) -> Self {
        let is_enlarged = |factor: &usize| {
            let is_like_its_block =
                |x: usize, y: usize| self.is_dark(x, y) == self.is_dark(x - x % factor, y - y % factor);
            self.width.is_multiple_of(*factor)
                && self.height.is_multiple_of(*factor)
                && (0..self.height).all(|y| (0..self.width).all(|x| is_like_its_block(x, y)))
        };
        // Under five cells across, it is more likely a plain picture than an enlarged maze.
        match (2..=self.width.min(self.height) / 5).rev().find(is_enlarged) {
            Some(factor) => {
                Self::from_fn(self.width / factor, self.height / factor, |x, y| self.is_dark(x * factor, y * factor))
            }
            None => self,
        }
    }
}
