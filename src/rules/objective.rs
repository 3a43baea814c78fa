//! What a game is played for: what counts as a win, what a walk scores, and the words for both.
//!
//! Every strategy, the solver, the statistics and the pictures ask these questions here. To add an
//! objective, add a variant: the compiler then points to each answer that it needs.

use super::{Board, Jump, Position, Rating, Target};
use crate::words::counted;

/// How the games of one problem are judged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Objective {
    /// Only the last position counts.
    Goal(Target),
}

/// All that an objective may ask of a game.
#[derive(Clone, Copy)]
pub(crate) struct Played<'a> {
    pub board: &'a Board,
    pub jumps: &'a [Jump],
    /// The position after them.
    pub position: Position,
}

/// The rules.
impl Objective {
    pub fn is_won(self, played: Played) -> bool {
        match self {
            Self::Goal(target) => target.is_met(played.position),
        }
    }

    /// From 0, for a game that leaves nothing to wish for, to 255.
    pub fn score(self, played: Played) -> usize {
        match self {
            Self::Goal(target) => target.score(played.position),
        }
    }

    /// The traditional verdict on a game that is over, if tradition has one.
    pub fn rating(self, played: Played) -> Option<Rating> {
        let Self::Goal(target) = self;
        Some(match (target, played.position.pegs()) {
            _ if self.is_won(played) => Rating::Genius,
            (Target::Pattern(_), _) => return None,
            (Target::OnePeg { .. }, 1) => Rating::Expert,
            (Target::OnePeg { .. }, 2) => Rating::Excellent,
            (Target::OnePeg { .. }, 3) => Rating::Good,
            (Target::OnePeg { .. }, 4) => Rating::Average,
            (Target::OnePeg { .. }, _) => Rating::KeepPracticing,
        })
    }

    /// The score of one peg on the wrong hole, if a walk can end so. Players count that as a
    /// success of its own, so runs report it and hints fall back on it.
    pub fn near_miss(self) -> Option<usize> {
        matches!(self, Self::Goal(Target::OnePeg { .. })).then_some(1)
    }

    /// Whether a walk with this score can have left so many pegs.
    pub fn can_leave(self, pegs: usize, score: usize) -> bool {
        match self {
            Self::Goal(Target::OnePeg { .. }) => pegs == score.max(1),
            Self::Goal(Target::Pattern(holes)) => pegs.abs_diff(holes.pegs()) <= score,
        }
    }
}

/// The words for it.
impl Objective {
    /// What a score counts, in the singular.
    pub fn unit(self) -> &'static str {
        match self {
            Self::Goal(Target::OnePeg { .. }) => "peg",
            Self::Goal(Target::Pattern(_)) => "wrong hole",
        }
    }

    /// What a score is, as an axis or a caption says it.
    pub fn score_meaning(self) -> &'static str {
        match self {
            Self::Goal(Target::OnePeg { .. }) => "pegs left, or 0 for a win",
            Self::Goal(Target::Pattern(_)) => "holes that differ from the pattern",
        }
    }

    /// A win, in a picture that rings the target.
    pub fn aim(self) -> &'static str {
        match self {
            Self::Goal(target) if target.only_position().is_none() => "one peg left",
            Self::Goal(Target::OnePeg { .. }) => "one peg left, in the ring",
            Self::Goal(Target::Pattern(_)) => "pegs in just the rings",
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
            Self::Goal(Target::OnePeg { .. }) => counted(score, "peg"),
            Self::Goal(Target::Pattern(_)) => format!("{score} wrong"),
        }
    }
}
