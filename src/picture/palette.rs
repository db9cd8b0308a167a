//! Every colour.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantArray};

use crate::grid::Cell;

/// Red, green and blue, in sRGB.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Color(pub [u8; 3]);

impl Color {
    /// From `0xRRGGBB`.
    pub const fn hex(code: u32) -> Self {
        let [_, red, green, blue] = code.to_be_bytes();
        Self([red, green, blue])
    }

    /// This colour, `share` of the way to another.
    #[inline]
    pub fn mix(self, other: Self, share: f32) -> Self {
        let part = (share.clamp(0.0, 1.0) * 256.0) as u32;
        Self([0, 1, 2].map(|i| ((u32::from(self.0[i]) * (256 - part) + u32::from(other.0[i]) * part) >> 8) as u8))
    }

    /// Near black or white, whichever reads better on this colour.
    pub fn ink(self) -> Self {
        let [red, green, blue] = self.0.map(u32::from);
        Self::hex(if 299 * red + 587 * green + 114 * blue > 140_000 { 0x1d2433 } else { 0xffffff })
    }
}

/// A set of colours for the map and the interface.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Display, EnumString, VariantArray)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Theme {
    /// White ground and dark walls.
    #[default]
    Light,
    /// Dark ground and pale walls.
    Dark,
    /// Light, in hues that stay apart with any colour blindness (after Okabe and Ito).
    ColourBlind,
}

/// A theme's colours. Pairs are for the start's side, then the goal's.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs, reason = "each is named for what it paints")]
pub struct Palette {
    pub is_dark: bool,
    pub panel: Color,
    pub backdrop: Color,
    pub text: Color,
    pub accent: Color,
    pub grid_line: Color,
    pub fog: Color,
    pub wall: Color,
    pub open: Color,
    pub free_ground: Color,
    pub mud: Color,
    pub dearest_ground: Color,
    pub visited: [Color; 2],
    pub frontier: [Color; 2],
    pub current: Color,
    /// From cheap to dear.
    pub heat: [Color; 3],
    pub path: Color,
    pub path_edge: Color,
    pub start: Color,
    pub goal: Color,
    /// For things that must be told apart: racers, groups of units.
    pub series: [Color; 4],
}

const LIGHT: Palette = Palette {
    is_dark: false,
    panel: Color::hex(0xfbfcfe),
    backdrop: Color::hex(0xe6eaf1),
    text: Color::hex(0x232a3b),
    accent: Color::hex(0x4f5fe8),
    grid_line: Color::hex(0xe2e6ee),
    fog: Color::hex(0x0c0e16),
    wall: Color::hex(0x2b3247),
    open: Color::hex(0xffffff),
    free_ground: Color::hex(0xdcf7e6),
    mud: Color::hex(0xffd3a0),
    dearest_ground: Color::hex(0xa85a20),
    visited: [Color::hex(0xaed8fa), Color::hex(0xedc3ec)],
    frontier: [Color::hex(0x4fa2f4), Color::hex(0xd77fdc)],
    current: Color::hex(0x4a35d0),
    heat: [Color::hex(0xd9f7e8), Color::hex(0x6cc3ee), Color::hex(0x8a5fd8)],
    path: Color::hex(0xffd12e),
    path_edge: Color::hex(0x946200),
    start: Color::hex(0x17a85f),
    goal: Color::hex(0xe8413f),
    series: [Color::hex(0x4f5fe8), Color::hex(0xee7a1b), Color::hex(0x0fa08f), Color::hex(0xd1439b)],
};

const DARK: Palette = Palette {
    is_dark: true,
    panel: Color::hex(0x1c2030),
    backdrop: Color::hex(0x11141e),
    text: Color::hex(0xe2e6f1),
    accent: Color::hex(0x6f7dfb),
    grid_line: Color::hex(0x171b28),
    wall: Color::hex(0x8791ad),
    open: Color::hex(0x252b3d),
    free_ground: Color::hex(0x21443b),
    mud: Color::hex(0x7a5028),
    dearest_ground: Color::hex(0xd98a3a),
    visited: [Color::hex(0x27517f), Color::hex(0x5c3772)],
    frontier: [Color::hex(0x3f9bf0), Color::hex(0xc06ad8)],
    current: Color::hex(0xe9ecff),
    heat: [Color::hex(0x1c5a52), Color::hex(0x2a72b8), Color::hex(0xa35fd6)],
    path_edge: Color::hex(0x4d3500),
    series: [Color::hex(0x8591ff), Color::hex(0xf79a4a), Color::hex(0x35c9b5), Color::hex(0xef72bd)],
    ..LIGHT
};

const COLOUR_BLIND: Palette = Palette {
    accent: Color::hex(0x0072b2),
    wall: Color::hex(0x23262e),
    free_ground: Color::hex(0xe4e4e4),
    mud: Color::hex(0xf5c978),
    visited: [Color::hex(0xb0daf2), Color::hex(0xdcc3d0)],
    frontier: [Color::hex(0x56b4e9), Color::hex(0xb8628f)],
    current: Color::hex(0x003a5c),
    heat: [Color::hex(0xf3f0c4), Color::hex(0x8fb6d0), Color::hex(0x2f5f9e)],
    path: Color::hex(0xf0e442),
    path_edge: Color::hex(0x3d3a0a),
    start: Color::hex(0x0072b2),
    goal: Color::hex(0xd55e00),
    series: [Color::hex(0x0072b2), Color::hex(0xe69f00), Color::hex(0x009e73), Color::hex(0xcc79a7)],
    ..LIGHT
};

impl Theme {
    /// The theme's colours.
    pub const fn palette(self) -> &'static Palette {
        match self {
            Self::Light => &LIGHT,
            Self::Dark => &DARK,
            Self::ColourBlind => &COLOUR_BLIND,
        }
    }
}

impl Palette {
    /// A bare cell: the dearer the ground, the deeper its colour.
    #[inline]
    pub fn ground(&self, cell: Cell) -> Color {
        match cell.cost() {
            None => self.wall,
            Some(0) => self.free_ground,
            Some(1) => self.open,
            Some(cost @ ..=5) => self.open.mix(self.mud, f32::from(cost) / 5.0),
            Some(cost) => self.mud.mix(self.dearest_ground, 1.0 - (5.0 / f32::from(cost)).sqrt()),
        }
    }

    /// The heat map's colour, for a share from 0 to 1.
    pub fn heat_at(&self, share: f32) -> Color {
        let [cool, middle, hot] = self.heat;
        if share < 0.5 { cool.mix(middle, 2.0 * share) } else { middle.mix(hot, 2.0 * share - 1.0) }
    }

    /// Text that matters less.
    pub fn faint_text(&self) -> Color {
        self.text.mix(self.panel, 0.36)
    }
}
