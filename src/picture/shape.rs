//! The few shapes that everything is drawn with, and where the map lies among the pixels.

use glam::Vec2;

use super::Color;
use crate::grid::{Pos, Size};

/// Something to draw, measured in pixels.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs, reason = "plain geometry")]
pub enum Shape {
    Box {
        min: Vec2,
        max: Vec2,
        rounding: f32,
        color: Color,
    },
    Disc {
        centre: Vec2,
        radius: f32,
        color: Color,
    },
    Line {
        points: Vec<Vec2>,
        width: f32,
        color: Color,
    },
    Triangle {
        corners: [Vec2; 3],
        color: Color,
    },
    /// One line, with its middle or its left end at `at`.
    Text {
        at: Vec2,
        is_centred: bool,
        size: f32,
        text: String,
        color: Color,
    },
}

impl Shape {
    /// Text with its middle at a point.
    pub fn label(at: Vec2, size: f32, text: impl Into<String>, color: Color) -> Self {
        Self::Text { at, is_centred: true, size, text: text.into(), color }
    }
}

/// The middle of a cell, in map units, where cell 0,0 spans 0 to 1.
pub fn centre(pos: Pos) -> Vec2 {
    Vec2::new(pos.x as f32, pos.y as f32) + 0.5
}

/// Where a map lies among the pixels, and which of those can be seen.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Viewport {
    /// The map's top left corner.
    pub origin: Vec2,
    /// Pixels a cell.
    pub scale: f32,
    /// The top left of what can be seen.
    pub min: Vec2,
    /// The bottom right of what can be seen.
    pub max: Vec2,
}

impl Viewport {
    /// The pixel at a point in map units.
    #[inline]
    pub fn pixel(&self, point: Vec2) -> Vec2 {
        self.origin + point * self.scale
    }

    /// The pixel at the middle of a cell.
    #[inline]
    pub fn middle_of(&self, pos: Pos) -> Vec2 {
        self.pixel(centre(pos))
    }

    /// The point in map units at a pixel.
    pub fn point(&self, pixel: Vec2) -> Vec2 {
        (pixel - self.origin) / self.scale
    }

    /// The cell at a pixel. It may be off the map.
    pub fn cell(&self, pixel: Vec2) -> Pos {
        self.point(pixel).floor().clamp(Vec2::splat(-1e5), Vec2::splat(1e5)).as_ivec2().to_array().into()
    }

    /// The first and last cell in view, if any is.
    pub fn visible(&self, size: Size) -> Option<(Pos, Pos)> {
        let (first, last) = (self.cell(self.min), self.cell(self.max));
        let overlaps = last.x >= 0 && last.y >= 0 && first.x < size.width() && first.y < size.height();
        (overlaps && self.min.cmplt(self.max).all()).then(|| (size.clamp(first), size.clamp(last)))
    }

    /// How many pixels a point lies outside what can be seen.
    #[inline]
    pub fn distance_outside(&self, pixel: Vec2) -> f32 {
        (self.min - pixel).max(pixel - self.max).max_element().max(0.0)
    }
}
