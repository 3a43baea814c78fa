//! What every step of reading a board works on.

use crate::notation::error::Place;
use crate::rules::Lattice;

pub(super) const SEVERAL: &str = "a second board seems to start here; keep one board to a file";

/// A line of the user's text.
#[derive(Clone)]
pub(super) struct Line {
    pub text: String,
    pub start: Place,
}

/// What the steps share.
pub(super) struct Context {
    pub symbols: Option<Vec<char>>,
    pub lattice: Option<Lattice>,
    /// The text has a header, so its outline is meant as it stands.
    pub literal: bool,
    /// The options replace the pegs, so it does not matter which symbol is the peg.
    pub pegs_replaced: bool,
    pub notes: Vec<String>,
}
