//! The numbers by which the searches know a board's lines and jumps.

use super::bits::Bits;
use super::cpu::Cpu;
use crate::rules::{Board, Game, Jump, Position, Problem};

/// One of a board's lines. Line `i` carries jumps `2i` and `2i + 1` of [`Board::jumps`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct LineId(u16);

impl LineId {
    #[inline(always)]
    pub const fn new(index: usize) -> Self {
        Self(index as u16)
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// The line's first jump, or else its reverse.
    #[inline(always)]
    pub fn jump(self, is_reversed: bool) -> JumpId {
        JumpId(2 * self.0 + u16::from(is_reversed))
    }

    /// Of the line's two jumps, the one that lands on an empty end.
    #[inline]
    pub fn jump_in(self, board: &Board, position: Position) -> Jump {
        self.jump(position.contains(self.jump(false).on(board).to)).on(board)
    }
}

/// A place in [`Board::jumps`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct JumpId(u16);

impl JumpId {
    #[inline(always)]
    pub fn new(index: usize) -> Self {
        Self(index as u16)
    }

    pub fn all(board: &Board) -> impl Iterator<Item = Self> + use<> {
        (0..board.jumps().len()).map(Self::new)
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0.into()
    }

    #[inline(always)]
    pub fn line(self) -> LineId {
        LineId(self.0 / 2)
    }

    #[inline(always)]
    pub fn on(self, board: &Board) -> Jump {
        board.jumps()[self.index()]
    }
}

/// Some of a board's lines.
#[derive(Clone, Copy)]
pub(crate) struct LineSet<const L: usize>(pub Bits<L>);

impl<const L: usize> LineSet<L> {
    #[inline(always)]
    pub fn len(self) -> u32 {
        self.0.len()
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.is_empty()
    }

    #[inline(always)]
    pub fn without(self, line: LineId) -> Self {
        Self(self.0 & !Bits::single(line.index()))
    }

    /// Removes the least line, and returns it.
    #[inline(always)]
    pub fn take_first(&mut self) -> Option<LineId> {
        let first = self.iter().next()?;
        self.0 = self.0.without_first();
        Some(first)
    }

    /// The line with `rank` of these lines before it.
    #[inline(always)]
    pub fn nth(self, rank: u32, cpu: Cpu) -> LineId {
        LineId::new(cpu.select(self.0, rank))
    }

    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = LineId> + Clone {
        self.0.into_iter().map(LineId::new)
    }
}

/// The game that a search found. Each jump is checked again, by code that no search shares.
pub(crate) fn game_along(problem: &Problem, lines: &[LineId]) -> Game {
    lines.iter().fold(Game::new(problem.clone()), |game, line| {
        let jump = line.jump_in(problem.board(), game.position());
        game.then(jump)
    })
}

/// The line of each of a board's jumps in a game.
pub(crate) fn lines_of(board: &Board, jumps: &[Jump]) -> Vec<LineId> {
    let line = |&jump| JumpId::all(board).find(|id| id.on(board) == jump).map(JumpId::line);
    jumps.iter().filter_map(line).collect()
}
