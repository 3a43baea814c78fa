//! The positions that meet a goal on a board, which is what a search aims at.

use super::{Board, Goal, Position};

/// A [`Goal`] on its board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    /// One peg, in any of these holes.
    OnePeg { finishes: Position },
    /// Pegs in exactly these holes, which are two or more.
    Pattern(Position),
}

impl Target {
    pub fn of(goal: Goal, board: &Board) -> Self {
        match goal {
            Goal::Any => Self::OnePeg { finishes: board.full() },
            Goal::Hole(hole) => Self::OnePeg { finishes: hole.into() },
            Goal::Pattern(holes) => Self::Pattern(holes),
        }
    }

    /// A walk ends when no jump is left, or when it is down to this many pegs.
    pub fn last_pegs(self) -> usize {
        self.pattern().pegs().max(1)
    }

    pub fn is_met(self, position: Position) -> bool {
        match self {
            Self::OnePeg { finishes } => position.pegs() == 1 && position & finishes == position,
            Self::Pattern(holes) => position == holes,
        }
    }

    /// 0 if it is met. Otherwise the pegs left or, for a pattern, the wrong holes.
    ///
    /// Scores are kept in a byte, so 256 counts as 255.
    pub fn score(self, position: Position) -> usize {
        if self.is_met(position) { 0 } else { self.wrong_holes(position).pegs().min(255) }
    }

    /// Every position that meets it. All have as many pegs.
    pub fn positions(self) -> Vec<Position> {
        match self {
            Self::OnePeg { finishes } => finishes.holes().map(Position::from).collect(),
            Self::Pattern(holes) => vec![holes],
        }
    }

    /// The holes where one of those has a peg.
    pub fn holes(self) -> Position {
        match self {
            Self::OnePeg { finishes: holes } | Self::Pattern(holes) => holes,
        }
    }

    /// The position that meets it, if there is only one.
    pub fn only_position(self) -> Option<Position> {
        Some(self.holes()).filter(|holes| holes.pegs() == self.last_pegs())
    }

    /// The holes that a picture rings.
    pub fn rings(self) -> Position {
        self.only_position().unwrap_or_default()
    }

    /// The holes whose pegs add nothing to a score. One peg has no such holes.
    pub fn pattern(self) -> Position {
        match self {
            Self::OnePeg { .. } => Position::default(),
            Self::Pattern(holes) => holes,
        }
    }

    /// The holes that have a peg and should not, or should and have none.
    pub fn wrong_holes(self, position: Position) -> Position {
        position ^ self.pattern()
    }
}
