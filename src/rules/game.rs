//! A sequence of jumps that is known to be legal.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Cell, Hole, Jump, Played, Position, Problem};

/// The traditional verdict on a game that is over. A pattern or marked pegs are rated only for a
/// win, and fool's solitaire never is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Rating {
    /// The goal is met.
    Genius,
    /// One peg, elsewhere.
    Expert,
    /// Two pegs.
    Excellent,
    /// Three pegs.
    Good,
    /// Four pegs.
    Average,
    /// Five pegs or more.
    #[serde(rename = "Keep practicing")]
    KeepPracticing,
}

impl Rating {
    /// For a game that should have left one peg, and left these.
    pub(super) fn of_miss(pegs: usize) -> Self {
        match pegs {
            1 => Self::Expert,
            2 => Self::Excellent,
            3 => Self::Good,
            4 => Self::Average,
            _ => Self::KeepPracticing,
        }
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// Why a jump cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalJump {
    /// The cell is off the board.
    #[error("the board has no hole at {0}")]
    NoHole(Cell),
    /// The two holes are not the ends of a line of three.
    #[error("{0} and {1} are not two apart on a line of three holes")]
    NotInLine(Cell, Cell),
    /// The starting hole is empty.
    #[error("there is no peg on {0} to jump with")]
    NoPeg(Cell),
    /// The middle hole is empty.
    #[error("there is no peg on {0} to jump over")]
    NothingToJump(Cell),
    /// The landing hole is taken.
    #[error("the landing hole {0} already holds a peg")]
    Occupied(Cell),
    /// The pegs already stand in the goal's pattern.
    #[error("the game ended when it met its goal")]
    AlreadyWon,
}

/// A problem and the jumps played on it so far, all of them legal.
///
/// ```
/// use peglab::rules::{Cell, Game};
///
/// let mut game = Game::new(peglab::notation::built_in("english")?);
/// game.play(Cell::new(1, 3), Cell::new(3, 3))?;
/// assert_eq!(game.to_string(), "d2-d4");
/// assert_eq!(game.position().pegs(), 31);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    problem: Problem,
    jumps: Vec<Jump>,
    positions: Vec<Position>,
}

impl Game {
    /// A game before its first jump.
    pub fn new(problem: Problem) -> Self {
        Self { positions: vec![problem.start()], jumps: Vec::new(), problem }
    }

    /// Plays the jump between two cells, or says why it is illegal and changes nothing.
    pub fn play(&mut self, from: Cell, to: Cell) -> Result<Jump, IllegalJump> {
        let (board, position) = (self.problem.board(), self.position());
        let hole = |cell| board.hole_at(cell).ok_or(IllegalJump::NoHole(cell));
        let jump = board.jump(hole(from)?, hole(to)?).ok_or(IllegalJump::NotInLine(from, to))?;
        if !position.contains(jump.from) {
            Err(IllegalJump::NoPeg(from))
        } else if !position.contains(jump.over) {
            Err(IllegalJump::NothingToJump(board.cell(jump.over)))
        } else if position.contains(jump.to) {
            Err(IllegalJump::Occupied(to))
        } else if self.is_won() {
            Err(IllegalJump::AlreadyWon)
        } else {
            self.push(jump);
            Ok(jump)
        }
    }

    /// The game of some jumps that must be legal.
    pub(crate) fn of(problem: &Problem, jumps: &[Jump]) -> Self {
        jumps.iter().copied().fold(Self::new(problem.clone()), Self::then)
    }

    /// This game after one of its legal jumps.
    pub(crate) fn then(mut self, jump: Jump) -> Self {
        assert!(jump.is_legal(self.position()), "only legal jumps are offered");
        self.push(jump);
        self
    }

    fn push(&mut self, jump: Jump) {
        self.positions.push(self.position() ^ jump.holes());
        self.jumps.push(jump);
    }

    /// This game continued for as long as it has more pegs than the goal, and some jump leads to a
    /// position that is wanted.
    pub(crate) fn played_while(mut self, is_wanted: impl Fn(Position) -> bool) -> Self {
        while self.jumps.len() < self.problem.most_jumps() {
            let position = self.position();
            let next = self.legal_jumps().find(|jump| is_wanted(position ^ jump.holes()));
            let Some(jump) = next else { break };
            self.push(jump);
        }
        self
    }

    /// The jumps that can be played next. A won game has none, whatever its pegs would allow.
    pub fn legal_jumps(&self) -> impl Iterator<Item = Jump> {
        let is_open = !self.is_won();
        self.problem.board().legal_jumps(self.position()).filter(move |_| is_open)
    }

    /// The problem being played.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// The jumps so far.
    pub fn jumps(&self) -> &[Jump] {
        &self.jumps
    }

    /// The start, then the position after each jump.
    pub fn positions(&self) -> &[Position] {
        &self.positions
    }

    /// The position after the last jump.
    pub fn position(&self) -> Position {
        self.positions[self.jumps.len()]
    }

    /// The jumps grouped into moves: runs of jumps by one peg.
    pub fn moves(&self) -> impl Iterator<Item = &[Jump]> {
        Self::moves_of(&self.jumps)
    }

    /// The same for jumps that are kept without their game.
    pub(crate) fn moves_of(jumps: &[Jump]) -> impl DoubleEndedIterator<Item = &[Jump]> {
        jumps.chunk_by(|jump, next| jump.to == next.from)
    }

    /// The jumps of the last move.
    pub fn sweep(&self) -> usize {
        self.played().sweep()
    }

    /// Whether the game has met its goal, with any marked pegs in their holes. Fool's solitaire is
    /// won when no jump is left.
    pub fn is_won(&self) -> bool {
        self.problem.objective().is_won(self.played())
    }

    /// The rating, once no jump is left. A game that misses its pattern has none.
    pub fn rating(&self) -> Option<Rating> {
        let is_over = self.legal_jumps().next().is_none();
        self.problem.objective().rating(self.played()).filter(|_| is_over)
    }

    /// Whether a walk would end here. A player may still have jumps, once a pattern is missed.
    pub(crate) fn is_finished(&self) -> bool {
        self.jumps.len() >= self.problem.most_jumps() || self.legal_jumps().next().is_none()
    }

    pub(crate) fn score(&self) -> usize {
        self.problem.objective().score(self.played())
    }

    /// The sweep or the pegs of a won game, if its aim is to have the most.
    pub(crate) fn measure(&self) -> Option<usize> {
        self.problem.objective().measure(self.played())
    }

    fn played(&self) -> Played<'_> {
        Played { board: self.problem.board(), jumps: &self.jumps, position: self.position() }
    }

    /// The problem that a player faces after so many jumps.
    pub(crate) fn problem_after(&self, jumps: usize) -> Problem {
        self.problem.after(&self.jumps[..jumps], self.positions[jumps])
    }
}

/// The moves in `d2-d4` notation, such as `d2-d4, f3-d3-d5`.
impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |hole: Hole| self.problem.board().cell(hole);
        for (index, jumps) in self.moves().enumerate() {
            write!(f, "{}{}", if index == 0 { "" } else { ", " }, name(jumps[0].from))?;
            jumps.iter().try_for_each(|jump| write!(f, "-{}", name(jump.to)))?;
        }
        Ok(())
    }
}
