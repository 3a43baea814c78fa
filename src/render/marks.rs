//! The colors of marked pegs and of a sweep, which the pictures share.

use super::color::Color;
use crate::rules::{Hole, Jump, MarkedPegs, Problem};

/// A sweep's line, on paper.
pub(super) const TRAIL: u32 = 0xf08c1a;
/// Neighbors differ in lightness too, for those who cannot tell their hues apart.
const COLORS: [u32; 8] =
    [0xd8142a, 0x8fd632, 0x8a2fd6, 0x2ad4e6, 0x2b2b2e, 0xff8fcf, 0x0b6e3a, 0xff6a1a];

#[derive(Clone)]
pub(crate) struct Marks {
    pegs: MarkedPegs,
    colors: Vec<Color>,
}

impl Marks {
    /// No color is like that which the user has chosen for the other pegs.
    pub fn new(problem: &Problem, peg_color: Option<Color>) -> Self {
        let is_unlike = |color: &Color| peg_color.is_none_or(|peg| peg.distance(*color) > 0.4);
        let colors = COLORS.map(Color::hex).into_iter().filter(is_unlike);
        let paler = colors.clone().map(|color| color.mix(Color::WHITE, 0.55));
        let pegs = problem.aim().marked();
        Self { pegs, colors: colors.chain(paler).cycle().take(pegs.iter().count()).collect() }
    }

    /// Each marked peg's color, by its number.
    pub fn colors(&self) -> &[Color] {
        &self.colors
    }

    /// The number of the marked peg that stands in a hole after some jumps.
    pub fn number_in(&self, hole: Hole, jumps: &[Jump]) -> Option<usize> {
        self.pegs.after(jumps).number_in(hole)
    }

    pub fn color_in(&self, hole: Hole, jumps: &[Jump]) -> Option<Color> {
        self.number_in(hole, jumps).map(|number| self.colors[number])
    }

    /// The color of the peg that must end in a hole.
    pub fn color_for(&self, hole: Hole) -> Option<Color> {
        self.pegs.iter().position(|peg| peg.end == hole).map(|number| self.colors[number])
    }
}
