//! What a game is played for: what ends a walk, what it scores, and what counts as a win.
//!
//! Every strategy, the solver, the statistics and the pictures ask these questions here. To add an
//! objective, add a variant: the compiler then points to each answer that it needs.

use super::{Board, Goal, Position, Rating};
use crate::words::counted;

/// How the games of one problem are judged. A [`Goal`] is how a user asks for one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Objective {
    /// One peg, in any of these holes. The score is the pegs left.
    OnePeg { finishes: Position },
    /// Pegs in exactly these holes, which are two or more. The score is the wrong holes.
    Pattern(Position),
}

/// The rules.
impl Objective {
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

    pub fn is_won(self, position: Position) -> bool {
        match self {
            Self::OnePeg { finishes } => position.pegs() == 1 && position & finishes == position,
            Self::Pattern(holes) => position == holes,
        }
    }

    /// 0 for a win, or else the wrong holes. Lower is better.
    ///
    /// Scores are kept in a byte, so 256 counts as 255.
    pub fn score(self, position: Position) -> usize {
        if self.is_won(position) { 0 } else { self.wrong_holes(position).pegs().min(255) }
    }

    /// The traditional verdict on a game that ended with this score, if tradition has one.
    pub fn rating(self, score: usize) -> Option<Rating> {
        Some(match (self, score) {
            (_, 0) => Rating::Genius,
            (Self::Pattern(_), _) => return None,
            (Self::OnePeg { .. }, 1) => Rating::Expert,
            (Self::OnePeg { .. }, 2) => Rating::Excellent,
            (Self::OnePeg { .. }, 3) => Rating::Good,
            (Self::OnePeg { .. }, 4) => Rating::Average,
            (Self::OnePeg { .. }, _) => Rating::KeepPracticing,
        })
    }

    /// The score of one peg on the wrong hole, if a walk can end so. Players count that as a
    /// success of its own, so runs report it and hints fall back on it.
    pub fn near_miss(self) -> Option<usize> {
        match self {
            Self::OnePeg { .. } => Some(1),
            Self::Pattern(_) => None,
        }
    }

    /// Whether a walk with this score can have left so many pegs.
    pub fn can_leave(self, pegs: usize, score: usize) -> bool {
        match self {
            Self::OnePeg { .. } => pegs == score.max(1),
            Self::Pattern(holes) => pegs.abs_diff(holes.pegs()) <= score,
        }
    }
}

/// What a search aims at.
impl Objective {
    /// Every position that wins. All have as many pegs.
    pub fn targets(self) -> Vec<Position> {
        match self {
            Self::OnePeg { finishes } => finishes.holes().map(Position::from).collect(),
            Self::Pattern(holes) => vec![holes],
        }
    }

    /// The holes where a target has a peg.
    pub fn target_holes(self) -> Position {
        match self {
            Self::OnePeg { finishes: holes } | Self::Pattern(holes) => holes,
        }
    }

    /// The target, if there is only one.
    pub fn only_target(self) -> Option<Position> {
        Some(self.target_holes()).filter(|holes| holes.pegs() == self.last_pegs())
    }

    /// The holes that a picture rings.
    pub fn rings(self) -> Position {
        self.only_target().unwrap_or_default()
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

/// The words for it.
impl Objective {
    /// What a score counts, in the singular.
    pub fn unit(self) -> &'static str {
        match self {
            Self::OnePeg { .. } => "peg",
            Self::Pattern(_) => "wrong hole",
        }
    }

    /// What a score is, as an axis or a caption says it.
    pub fn score_meaning(self) -> &'static str {
        match self {
            Self::OnePeg { .. } => "pegs left, or 0 for a win",
            Self::Pattern(_) => "holes that differ from the pattern",
        }
    }

    /// A win, in a picture that rings the target.
    pub fn aim(self) -> &'static str {
        match self {
            Self::OnePeg { .. } if self.only_target().is_none() => "one peg left",
            Self::OnePeg { .. } => "one peg left, in the ring",
            Self::Pattern(_) => "pegs in just the rings",
        }
    }

    /// What a lost walk leaves, such as `3 pegs` or `1 peg in the wrong hole`.
    pub fn describe(self, score: usize) -> String {
        let place = if self.near_miss() == Some(score) { " in the wrong hole" } else { "" };
        counted(score, self.unit()) + place
    }

    /// The same in two words.
    pub fn describe_briefly(self, score: usize) -> String {
        match self {
            Self::OnePeg { .. } => counted(score, "peg"),
            Self::Pattern(_) => format!("{score} wrong"),
        }
    }
}
