//! A board, a starting position and a goal.

use super::{Board, Goal, Jump, Objective, Played, Position, Target};
use crate::words::{counted, is_name};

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
    /// The goal is a pattern of no holes.
    #[error("the goal has no pegs, but a jump always leaves one")]
    EmptyGoal,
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
        if goal.pegs() == 0 {
            return Err(ProblemError::EmptyGoal);
        }
        if !start
            .holes()
            .chain(goal.position().unwrap_or_default().holes())
            .all(|hole| board.full().contains(hole))
        {
            return Err(ProblemError::OffBoard);
        }
        let goal = goal.position().map_or(goal, Goal::exactly);
        Ok(Self { name: name.to_owned(), board, start, goal })
    }

    /// The same board and name with another start and goal.
    pub fn with(&self, start: Position, goal: Goal) -> Result<Self, ProblemError> {
        Self::new(&self.name, self.board.clone(), start, goal)
    }

    pub(crate) fn renamed(&self, name: &str) -> Result<Self, ProblemError> {
        Self::new(name, self.board.clone(), self.start, self.goal)
    }

    /// Whether two problems differ at most in their names.
    pub(crate) fn is_same_as(&self, other: &Self) -> bool {
        (&self.board, self.start, self.goal) == (&other.board, other.start, other.goal)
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

    /// Where the last peg, or the last pegs, must stand.
    pub fn goal(&self) -> Goal {
        self.goal
    }

    pub(crate) fn objective(&self) -> Objective {
        Objective::Goal(self.target())
    }

    pub(crate) fn target(&self) -> Target {
        Target::of(self.goal, &self.board)
    }

    /// The score of some jumps from the start, which end in this position.
    pub(crate) fn score(&self, jumps: &[Jump], position: Position) -> usize {
        self.objective().score(Played { board: &self.board, jumps, position })
    }

    /// The goal that suits other pegs on this board. The center suits any start. Every other goal
    /// was chosen for its own start, and is out of reach of most others.
    pub(crate) fn goal_for_other_pegs(&self) -> Goal {
        self.board
            .center()
            .map(Goal::Hole)
            .filter(|&center| center == self.goal)
            .unwrap_or(Goal::Any)
    }

    /// The goal's holes joined by commas, or `any`.
    pub(crate) fn goal_name(&self) -> String {
        self.goal.position().map_or("any".to_owned(), |holes| self.board.list(holes))
    }

    /// Such as `english (d4 empty, goal d4)`. A board's problems can differ more than boards do.
    pub(crate) fn title(&self) -> String {
        format!("{} ({})", self.name, self.start_and_goal())
    }

    pub(crate) fn start_and_goal(&self) -> String {
        const MOST_NAMED: usize = 4;
        let empty = self.board.full() ^ self.start;
        let start = match empty.pegs() {
            1..=MOST_NAMED => format!("{} empty", self.board.list(empty)),
            _ => counted(self.start.pegs(), "peg"),
        };
        let goal = match self.goal {
            Goal::Any => "any hole".to_owned(),
            goal if goal.pegs() > MOST_NAMED => format!("a pattern of {}", goal.pegs()),
            _ => self.goal_name(),
        };
        format!("{start}, goal {goal}")
    }

    /// The jumps of a winning game. No walk has more.
    pub(crate) fn most_jumps(&self) -> usize {
        self.start.pegs().saturating_sub(self.target().last_pegs())
    }

    /// Whether the goal is the start's complement. The complements of a winning game's positions,
    /// last to first, are then a winning game too.
    pub(crate) fn is_its_own_reverse(&self) -> bool {
        self.target().only_position() == Some(self.board.full() ^ self.start)
    }
}
