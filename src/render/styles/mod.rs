//! The ways to draw a board and its pegs. A new one is a file here that gives a `Painter`,
//! as `wood` does, and a variant below. The flags, the page and the tests take it from there.

mod diagram;
mod marbles;
pub(super) mod parts;
mod wood;

use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

use self::parts::Painter;

/// How the board and the pegs are drawn.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, Display, VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Style {
    /// Shaded circles and compass arrows, one frame for each position.
    Diagram,
    /// A wooden board and clay pegs, with each jump animated.
    Wood,
    /// Glass marbles of many colors on wood. Those that are captured collect in the rim.
    Marbles,
}

impl Style {
    /// Every style.
    pub const ALL: &[Self] = Self::VARIANTS;

    pub(super) fn painter(self) -> Painter {
        match self {
            Self::Diagram => diagram::PAINTER,
            Self::Wood => wood::PAINTER,
            Self::Marbles => marbles::PAINTER,
        }
    }
}
