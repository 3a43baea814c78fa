//! What a user asks a game to end with.

use super::{Hole, Position};

/// Where the last peg, or the last pegs, must stand.
///
/// ```
/// let problem = peglab::notation::built_in("french-pair")?;
/// let pair = problem.goal().position().expect("only `any` has none");
/// assert!(problem.goal().is_met(pair) && problem.goal().pegs() == 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// One peg, in any hole.
    Any,
    /// One peg, in this hole.
    Hole(Hole),
    /// Pegs in exactly these holes. In a [`Problem`](super::Problem) they are two or more.
    Pattern(Position),
}

impl Goal {
    /// Pegs in exactly these holes: a [`Hole`](Self::Hole) if it is one, or else a pattern.
    pub fn exactly(holes: Position) -> Self {
        match holes.holes().next() {
            Some(hole) if holes.pegs() == 1 => Self::Hole(hole),
            _ => Self::Pattern(holes),
        }
    }

    /// The one position that meets the goal, unless one peg anywhere will do.
    pub fn position(self) -> Option<Position> {
        match self {
            Self::Any => None,
            Self::Hole(hole) => Some(hole.into()),
            Self::Pattern(holes) => Some(holes),
        }
    }

    /// The pegs that a win leaves.
    pub fn pegs(self) -> usize {
        self.position().map_or(1, Position::pegs)
    }

    /// Whether a position meets the goal.
    pub fn is_met(self, position: Position) -> bool {
        self.position().map_or_else(|| position.pegs() == 1, |wanted| position == wanted)
    }
}
