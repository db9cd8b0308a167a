//! Which steps are allowed.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantArray};

use super::{Direction, Directions};

/// Whether diagonal steps exist.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Display, EnumString, VariantArray)]
#[serde(try_from = "u8", into = "u8")]
pub enum Moves {
    /// Up, down, left and right.
    #[default]
    #[strum(serialize = "4")]
    Four,
    /// The diagonals too.
    #[strum(serialize = "8")]
    Eight,
}

impl TryFrom<u8> for Moves {
    type Error = &'static str;

    fn try_from(count: u8) -> Result<Self, Self::Error> {
        count.to_string().parse().map_err(|_| "moves must be 4 or 8")
    }
}

impl From<Moves> for u8 {
    fn from(moves: Moves) -> Self {
        if moves == Moves::Four { 4 } else { 8 }
    }
}

/// When a diagonal step may cut past the corner of a wall.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Display, EnumString, VariantArray)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Corners {
    /// Both cells beside the step must be open.
    #[default]
    Never,
    /// One of them must be open.
    One,
    /// It may squeeze between two walls.
    Always,
}

/// A movement rule.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Movement {
    /// Whether diagonal steps exist.
    pub moves: Moves,
    /// What they need, if they do.
    pub corners: Corners,
}

impl Movement {
    /// Up, down, left and right.
    pub const FOUR: Self = Self { moves: Moves::Four, corners: Corners::Never };
    /// Eight ways, without cutting corners.
    pub const EIGHT: Self = Self::eight(Corners::Never);

    /// Eight ways, with the given rule for corners.
    pub const fn eight(corners: Corners) -> Self {
        Self { moves: Moves::Eight, corners }
    }

    /// Whether diagonal steps exist.
    #[inline]
    pub const fn has_diagonals(self) -> bool {
        matches!(self.moves, Moves::Eight)
    }

    /// Whether a diagonal step may pass a wall's corner.
    pub const fn cuts_corners(self) -> bool {
        self.has_diagonals() && !matches!(self.corners, Corners::Never)
    }

    /// For each set of open neighbours, the steps that this rule allows.
    pub(crate) fn legal_steps(self) -> &'static [Directions; 256] {
        // Indexed by how many of the two cells beside a diagonal must be open; 3 forbids it.
        static TABLES: [[Directions; 256]; 4] = [table(0), table(1), table(2), table(3)];
        &TABLES[match (self.moves, self.corners) {
            (Moves::Eight, Corners::Always) => 0,
            (Moves::Eight, Corners::One) => 1,
            (Moves::Eight, Corners::Never) => 2,
            (Moves::Four, _) => 3,
        }]
    }
}

const fn table(sides_needed: u8) -> [Directions; 256] {
    let mut table = [Directions::NONE; 256];
    let mut bits = 0;
    while bits < 256 {
        let open = Directions(bits as u8);
        table[bits] = open;
        let mut diagonal = 4;
        while diagonal < 8 {
            let [vertical, horizontal] = Direction::ALL[diagonal].halves();
            if (open.has(vertical) as u8 + open.has(horizontal) as u8) < sides_needed {
                table[bits].0 &= !(1 << diagonal);
            }
            diagonal += 1;
        }
        bits += 1;
    }
    table
}
