//! What a style must give, and what several share.

pub mod arrow;
pub mod caption;
pub mod flight;
pub mod glass;
pub mod gutter;
pub mod markings;
pub mod miniature;
pub mod trail;
pub mod wooden_board;

use self::miniature::Miniature;
use crate::render::color::Color;
use crate::render::design::Design;
use crate::render::scene::Film;
use crate::rules::{Game, Problem};

/// A style. Every picture of a game or of a run is made from these three.
pub struct Painter {
    /// Its background, unless another is asked for.
    pub paper: Color,
    pub film: fn(&Game, &Design) -> Film,
    /// The board for the film of a run, at the design's size.
    pub miniature: fn(&Problem, &Design) -> Miniature,
}
