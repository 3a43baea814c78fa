//! The choices that fix how a game is drawn.

use std::fmt;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

/// How the board and the pegs are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Style {
    /// Shaded circles and compass arrows, one frame for each position.
    Diagram,
    /// A wooden board and clay pegs, with each jump animated.
    Wood,
}

impl fmt::Display for Style {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// How a game is drawn. Start from the default and change fields.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Look {
    /// How the board and the pegs are drawn.
    pub style: Style,
    /// The width and the height in pixels.
    pub size: u32,
    /// A multiple of the usual pace.
    pub speed: f32,
    /// Whether the animation starts again after its last frame.
    pub looping: bool,
}

/// Why a game could not be drawn.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RenderError {
    /// The size is outside [`Look::SIZES`].
    #[error("the size is {0}, but must be from {least} to {most} pixels", least = Look::SIZES.start(), most = Look::SIZES.end())]
    Size(u32),
    /// The speed is outside [`Look::SPEEDS`].
    #[error("the speed is {0}, but must be from {least} to {most}", least = Look::SPEEDS.start(), most = Look::SPEEDS.end())]
    Speed(f32),
    /// An image encoder refused the picture.
    #[error("the picture could not be encoded: {0}")]
    Encoding(String),
}

impl RenderError {
    pub(super) fn encoding(error: impl std::error::Error) -> Self {
        Self::Encoding(error.to_string())
    }
}

impl Look {
    /// The sizes that can be drawn.
    pub const SIZES: RangeInclusive<u32> = 64..=4096;
    /// The speeds that can be played.
    pub const SPEEDS: RangeInclusive<f32> = 0.05..=20.0;

    /// Checks the limits.
    pub fn check(&self) -> Result<(), RenderError> {
        if !Self::SIZES.contains(&self.size) {
            Err(RenderError::Size(self.size))
        } else if !Self::SPEEDS.contains(&self.speed) {
            Err(RenderError::Speed(self.speed))
        } else {
            Ok(())
        }
    }

    /// A time at the usual pace as a delay at this one, both in hundredths of a second.
    pub(super) fn delay(&self, usual: f32) -> u16 {
        // Browsers play anything shorter as a tenth of a second.
        ((usual / self.speed).round() as u16).max(2)
    }

    /// The last frame's delay, which stays long enough to read at any speed.
    pub(super) fn last_delay(&self) -> u16 {
        self.delay(300.0).max(200)
    }
}

impl Default for Look {
    fn default() -> Self {
        Self { style: Style::Diagram, size: 480, speed: 1.0, looping: true }
    }
}
