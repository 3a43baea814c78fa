//! A board, a starting position and a goal.

use super::{Aim, Board, Cell, Goal, Jump, MarkedPegs, Objective, Played, Position, Target};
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
    /// No peg was marked, or more than [`MarkedPegs::MAX`].
    #[error("{0} pegs are marked, but there must be 1 to {max}", max = MarkedPegs::MAX)]
    MarkedCount(usize),
    /// A marked peg starts in an empty hole.
    #[error("there is no peg on {0} to mark")]
    NothingToMark(Cell),
    /// Two marked pegs start in one hole, or end in one.
    #[error("two marked pegs cannot both start, or both end, on {0}")]
    MarkedTwice(Cell),
    /// A marked peg ends where the goal has no peg.
    #[error("a marked peg is to end on {0}, but the goal has no peg there")]
    MarkedOffGoal(Cell),
    /// An aim's `at_least` is 0, or more than the start's pegs allow.
    #[error("at least {wanted} is asked for, but that must be from 1 to {most} with this start")]
    #[allow(missing_docs)]
    AtLeast { wanted: usize, most: usize },
}

/// A named board with a starting position and a goal, and what it is played for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    name: String,
    board: Board,
    start: Position,
    goal: Goal,
    aim: Aim,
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
        Ok(Self { name: name.to_owned(), board, start, goal, aim: Aim::Goal })
    }

    /// The same board and name with another start and goal, and no further aim.
    pub fn with(&self, start: Position, goal: Goal) -> Result<Self, ProblemError> {
        Self::new(&self.name, self.board.clone(), start, goal)
    }

    /// The same problem, played for something else.
    ///
    /// Fool's solitaire drops the goal. Marked pegs narrow [`Goal::Any`] to their own last holes.
    pub fn with_aim(&self, aim: Aim) -> Result<Self, ProblemError> {
        let (goal, most) = match aim {
            Aim::MostPegs { .. } => (Goal::Any, self.start.pegs()),
            Aim::Marked(pegs) => (self.goal_with(pegs)?, 0),
            Aim::Goal | Aim::LongestSweep { .. } => (self.goal, self.most_jumps()),
        };
        match aim.at_least() {
            Some(wanted) if !(1..=most).contains(&wanted) => {
                Err(ProblemError::AtLeast { wanted, most })
            }
            _ => Ok(Self { goal, aim, ..self.clone() }),
        }
    }

    fn goal_with(&self, pegs: MarkedPegs) -> Result<Goal, ProblemError> {
        let [mut starts, mut ends] = [Position::default(); 2];
        for peg in pegs.iter() {
            let is_on_board = |hole| self.board.full().contains(hole);
            let at = peg.at.filter(|&at| is_on_board(at) && is_on_board(peg.end));
            let at = at.ok_or(ProblemError::OffBoard)?;
            let [first, last] = [at, peg.end].map(|hole| self.board.cell(hole));
            if !self.start.contains(at) {
                return Err(ProblemError::NothingToMark(first));
            } else if starts.contains(at) {
                return Err(ProblemError::MarkedTwice(first));
            } else if ends.contains(peg.end) {
                return Err(ProblemError::MarkedTwice(last));
            } else if !self.target().holes().contains(peg.end) {
                return Err(ProblemError::MarkedOffGoal(last));
            }
            (starts, ends) = (starts.with(at), ends.with(peg.end));
        }
        if ends.is_empty() {
            return Err(ProblemError::MarkedCount(0));
        }
        Ok(if self.goal == Goal::Any { Goal::exactly(ends) } else { self.goal })
    }

    /// The same problem, played for its goal alone.
    pub(crate) fn plain(&self) -> Self {
        Self { aim: Aim::Goal, ..self.clone() }
    }

    /// What is left of it after some jumps, which end in this position.
    pub(super) fn after(&self, jumps: &[Jump], position: Position) -> Self {
        let aim = match self.aim {
            Aim::Marked(pegs) => Aim::Marked(pegs.after(jumps)),
            aim => aim.content_with(None),
        };
        Self { start: position, aim, ..self.clone() }
    }

    pub(crate) fn renamed(&self, name: &str) -> Result<Self, ProblemError> {
        Ok(Self { aim: self.aim, ..Self::new(name, self.board.clone(), self.start, self.goal)? })
    }

    /// Whether two problems differ at most in their names.
    pub(crate) fn is_same_as(&self, other: &Self) -> bool {
        (&self.board, self.start, self.goal, self.aim)
            == (&other.board, other.start, other.goal, other.aim)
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

    /// What it is played for.
    pub fn aim(&self) -> Aim {
        self.aim
    }

    pub(crate) fn objective(&self) -> Objective {
        Objective::of(self)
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

    /// The marked pegs as a flag takes them, such as `a4:g4,g4:a4`.
    pub(crate) fn marked_name(&self) -> Option<String> {
        let name = |hole| self.board.cell(hole);
        let pegs = self.aim.marked().iter();
        let pairs = pegs.filter_map(|peg| Some(format!("{}:{}", name(peg.at?), name(peg.end))));
        Some(Vec::from_iter(pairs).join(",")).filter(|pairs| !pairs.is_empty())
    }

    /// Such as `goal d4`, `goal d4, longest sweep` or `most pegs`, given the goal's name.
    pub(crate) fn goal_and_aim(&self, goal: &str) -> String {
        let words = match self.aim {
            Aim::Goal => format!("goal {goal}"),
            Aim::LongestSweep { .. } => format!("goal {goal}, longest sweep"),
            Aim::MostPegs { .. } => "most pegs".to_owned(),
            Aim::Marked(_) => {
                format!("goal {goal}, marked {}", self.marked_name().unwrap_or_default())
            }
        };
        words + &self.aim.at_least().map_or(String::new(), |least| format!(", at least {least}"))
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
        format!("{start}, {}", self.goal_and_aim(&goal))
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
