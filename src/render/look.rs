//! The choices that fix how a game is drawn.

use std::ops::RangeInclusive;

use super::color::Color;
use super::css::{Background, Rgb};
use super::design::Design;
use super::layout::Layout;
use super::styles::Style;
use super::theme::Theme;
use crate::evolution::NotRepeatable;
use crate::rules::Board;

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
    /// How many times the animation plays, if not forever.
    pub loops: Option<u32>,
    /// What lies behind the picture, if not the style's own paper. The other colors adapt to it.
    pub background: Option<Background>,
    /// The pegs' color, if not the style's own.
    pub peg_color: Option<Rgb>,
    /// Whether the caption and the labels are left out.
    pub bare: bool,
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
    /// The number of plays is outside [`Look::LOOPS`].
    #[error("the number of loops is {0}, but must be from {least} to {most}; leave it out to play forever", least = Look::LOOPS.start(), most = Look::LOOPS.end())]
    Loops(u32),
    /// A run cannot be drawn, since it does not repeat.
    #[error(transparent)]
    NotRepeatable(#[from] NotRepeatable),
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
    /// The numbers of plays that a GIF can hold.
    pub const LOOPS: RangeInclusive<u32> = 1..=65_535;

    /// A size at which a board is legible: the default, or more for a large board.
    pub fn size_for(board: &Board) -> u32 {
        const PIXELS_PER_HOLE: f32 = 32.0;
        const LARGEST: u32 = 1280;
        let (usual, [x, y]) = (Self::default().size, Layout::new(board).reach);
        let wanted = PIXELS_PER_HOLE * (2.0 * x.max(y) + 1.0).round();
        (wanted as u32).clamp(usual, LARGEST)
    }

    /// Checks the limits.
    pub fn check(&self) -> Result<(), RenderError> {
        if !Self::SIZES.contains(&self.size) {
            Err(RenderError::Size(self.size))
        } else if !Self::SPEEDS.contains(&self.speed) {
            Err(RenderError::Speed(self.speed))
        } else if let Some(loops) = self.loops.filter(|loops| !Self::LOOPS.contains(loops)) {
            Err(RenderError::Loops(loops))
        } else {
            Ok(())
        }
    }

    pub(super) fn design(&self) -> Result<Design, RenderError> {
        self.check()?;
        Ok(Design {
            size: self.size,
            speed: self.speed,
            theme: Theme::new(self.background, self.style.painter().paper),
            peg_color: self.peg_color.map(Color::rgb),
            is_bare: self.bare,
            is_still: false,
        })
    }

    /// The colors of a plot, whose own paper is white in every style.
    pub(crate) fn plot_theme(&self) -> Theme {
        Theme::new(self.background, Color::WHITE)
    }
}

impl Default for Look {
    fn default() -> Self {
        Self {
            style: Style::Diagram,
            size: 480,
            speed: 1.0,
            loops: None,
            background: None,
            peg_color: None,
            bare: false,
        }
    }
}
