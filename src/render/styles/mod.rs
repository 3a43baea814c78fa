//! The ways to draw a board and its pegs, a file each.

pub(super) mod diagram;
pub(super) mod parts;
pub(super) mod wood;
