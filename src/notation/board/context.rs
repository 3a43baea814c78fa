//! What every step of reading a board works on.

use crate::notation::error::Place;
use crate::rules::{Cell, Lattice};

pub(super) const SEVERAL: &str = "a second board seems to start here; \
    put the line `Goal:` above it if it shows the goal, or else keep one board to a file";

/// A line of the user's text.
#[derive(Clone)]
pub(in crate::notation) struct Line {
    pub text: String,
    pub start: Place,
}

/// Some text that may change the problem, and was not used.
#[derive(Clone)]
pub(super) struct Doubt {
    pub topic: Topic,
    pub text: String,
}

#[derive(Clone, Copy)]
pub(super) enum Topic {
    /// With the cell that two numbers name, as row and column from 0.
    Goal(Option<Cell>),
    /// A hole is named, for no reason that is understood.
    Hole(Cell),
    /// With the lattice that seems meant.
    Jumps(Option<Lattice>),
    Vacancy,
}

/// What the steps share.
#[derive(Clone)]
pub(super) struct Context {
    pub symbols: Option<Vec<char>>,
    pub lattice: Option<Lattice>,
    /// The text has a header, so its outline is meant as it stands.
    pub literal: bool,
    /// The options replace the pegs, so it does not matter which symbol is the peg.
    pub pegs_replaced: bool,
    pub notes: Vec<String>,
    pub doubts: Vec<Doubt>,
}
