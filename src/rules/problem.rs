//! A board, a starting position and a goal.

use super::{Board, Goal, Position};
use crate::words::is_name;

/// Why some parts do not make a problem.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ProblemError {
    /// The start is an empty board.
    #[error("the board has no pegs; a problem needs at least one")]
    NoPegs,
    /// A peg or the goal belongs to another board.
    #[error("a peg or the goal is not on the board")]
    OffBoard,
    /// The name is blank, too long, or has control characters.
    #[error("a board's name must be one line of 1 to {} characters", Problem::MAX_NAME)]
    BadName,
}

/// A named board with a starting position and a goal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    name: String,
    board: Board,
    start: Position,
    goal: Goal,
}

impl Problem {
    /// The most characters in a name.
    pub const MAX_NAME: usize = 200;

    /// Checks that the parts fit together.
    pub fn new(
        name: &str,
        board: Board,
        start: Position,
        goal: Goal,
    ) -> Result<Self, ProblemError> {
        let name = name.trim();
        if !is_name(name, Self::MAX_NAME) {
            return Err(ProblemError::BadName);
        }
        if start.pegs() == 0 {
            return Err(ProblemError::NoPegs);
        }
        if !start.holes().chain(goal.hole()).all(|hole| board.full().contains(hole)) {
            return Err(ProblemError::OffBoard);
        }
        Ok(Self { name: name.to_owned(), board, start, goal })
    }

    /// The same board and name with another start and goal.
    pub fn with(&self, start: Position, goal: Goal) -> Result<Self, ProblemError> {
        Self::new(&self.name, self.board.clone(), start, goal)
    }

    /// What the problem is called.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The holes and their lattice.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The pegs before the first jump.
    pub fn start(&self) -> Position {
        self.start
    }

    /// Where the last peg must stand.
    pub fn goal(&self) -> Goal {
        self.goal
    }

    /// The goal's hole name, or `any`.
    pub(crate) fn goal_name(&self) -> String {
        self.goal.hole().map_or("any".to_owned(), |hole| self.board.cell(hole).to_string())
    }

    /// The holes where a last peg meets the goal.
    pub(crate) fn goal_holes(&self) -> Position {
        self.goal.hole().map_or(self.board.full(), Position::from)
    }

    /// Whether the goal is the start's complement. The complements of a winning game's positions,
    /// last to first, are then a winning game too.
    pub(crate) fn is_its_own_reverse(&self) -> bool {
        self.goal.hole().is_some_and(|goal| self.start == self.board.full().without(goal))
    }

    /// 0 for a position that meets the goal, or else its pegs. Lower is better.
    ///
    /// Scores are kept in a byte, so a full board of 256 holes scores 255.
    pub(crate) fn score(&self, position: Position) -> usize {
        if self.goal.is_met(position) { 0 } else { position.pegs().min(255) }
    }
}
