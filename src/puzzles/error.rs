//! Why there are no puzzles to give.

use std::fmt;

use super::{Level, Settings};
use crate::rules::UnsupportedAim;
use crate::solver::Stop;
use crate::words::{counted, grouped, listed};

/// Why there are no puzzles to give.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum PuzzleError {
    #[error("the count is {0}, but must be from 1 to {most}", most = grouped(Settings::MAX_COUNT))]
    Count(usize),
    #[error("a puzzle cannot have at least {min_pegs} pegs and at most {max_pegs}")]
    Range { min_pegs: usize, max_pegs: usize },
    #[error("a puzzle may have at most {}, but needs more than the goal's {goal}", counted(.max_pegs, "peg"))]
    TooFewPegs { max_pegs: usize, goal: usize },
    #[error("{} leave no room to jump on a board of {}", counted(.min_pegs, "peg"), counted(.holes, "hole"))]
    TooManyPegs { min_pegs: usize, holes: usize },
    #[error("the board has no symmetry, so its puzzles can have none")]
    NoSymmetry,
    #[error(transparent)]
    Aim(#[from] UnsupportedAim),
    #[error("{0}")]
    Shortage(Shortage),
    #[error(transparent)]
    Stopped(#[from] Stop),
}

/// Fewer puzzles were found than were asked for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shortage {
    /// How many were found.
    pub found: usize,
    /// Whether every start was tried, so that there are no more.
    pub is_proven: bool,
    /// The levels at which a puzzle was found.
    pub levels: Vec<Level>,
    pub(super) settings: Settings,
    pub(super) has_overflowed: bool,
}

impl fmt::Display for Shortage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Settings { level, min_pegs, max_pegs, symmetric, .. } = self.settings;
        let kind = format!("{}{level} puzzle", if symmetric { "symmetric " } else { "" });
        let found = match self.found {
            0 => format!("no {kind}"),
            found => format!("only {}", counted(found, &kind)),
        };
        let pegs = match min_pegs {
            ..=1 => format!("at most {max_pegs}"),
            _ if min_pegs == max_pegs => max_pegs.to_string(),
            _ => format!("{min_pegs} to {max_pegs}"),
        };
        let who = if self.is_proven { "this board has" } else { "a long search found" };
        write!(f, "{who} {found} of {pegs} pegs for this goal")?;
        if self.has_overflowed && !self.is_proven {
            write!(f, ", and some starts were too large to grade")?;
        }
        let others = self.levels.iter().filter(|&&other| other != level);
        let others: Vec<_> = others.map(Level::to_string).collect();
        match (self.found, others.is_empty()) {
            (0, true) => write!(f, "; none of another level was found either"),
            (0, false) => write!(f, "; it has {} ones", listed(&others, "and")),
            (_, true) => write!(f, "; ask for fewer"),
            (_, false) => write!(f, "; ask for fewer, or for {} ones", listed(&others, "or")),
        }
    }
}
