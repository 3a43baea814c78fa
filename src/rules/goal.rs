//! What a game must end with.

use super::{Hole, Position};

/// Where the last peg must stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// One peg, in any hole.
    Any,
    /// One peg, in this hole.
    Hole(Hole),
}

impl Goal {
    /// Whether a position meets the goal.
    pub fn is_met(self, position: Position) -> bool {
        position.pegs() == 1 && self.hole().is_none_or(|hole| position.contains(hole))
    }

    /// The goal's hole, unless any will do.
    pub fn hole(self) -> Option<Hole> {
        match self {
            Self::Any => None,
            Self::Hole(hole) => Some(hole),
        }
    }
}
