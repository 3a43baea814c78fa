//! The game that leads through the positions that a text draws.

use std::cmp::Reverse;

use super::replay::{Replay, Written, replay};
use super::shapes::{Drawing, kinds, take};
use crate::notation::ReadError;
use crate::notation::board::is_usual_pair;
use crate::notation::error::Place;
use crate::notation::text::TextLine;
use crate::rules::{Board, Game, Hole, Jump, Position, Problem};

pub(super) struct Drawings {
    drawings: Vec<Drawing>,
    /// The symbols that may be the peg. One that a convention names comes first.
    pegs: Vec<char>,
}

impl Drawings {
    /// Finds the drawings, and blanks them out of the lines.
    pub fn take(board: &Board, lines: &mut [TextLine]) -> Result<Self, ReadError> {
        let drawings = take(board, lines)?;
        let mut pegs = drawings
            .iter()
            .map(|drawing| kinds(&drawing.symbols))
            .find(|kinds| kinds.len() == 2)
            .unwrap_or_default();
        if matches!(pegs[..], [first, second] if is_usual_pair(second, first) || first == ' ') {
            pegs.reverse();
        }
        Ok(Self { drawings, pegs })
    }

    /// The steps of the game with their lines, if this is the peg. A full board is a key to the
    /// holes' numbers, and a goal is shown apart from the game unless it ends it.
    fn positions(&self, board: &Board, peg: char, with_goal: bool) -> Vec<(usize, Position)> {
        let count = self.drawings.len();
        let is_a_step = |&(at, drawing): &(usize, &Drawing)| {
            kinds(&drawing.symbols).len() == 2
                && (!drawing.is_goal || with_goal && at > 1 && at + 1 == count)
        };
        let position = |(_, drawing): (usize, &Drawing)| {
            (
                drawing.line,
                board.holes().filter(|hole| drawing.symbols[hole.index()] == peg).collect(),
            )
        };
        self.drawings.iter().enumerate().filter(is_a_step).map(position).collect()
    }

    /// The line of the first position that a game does not pass through.
    pub fn first_unreached(&self, game: &Game) -> Option<usize> {
        let unreached = |&peg: &char| {
            let mut positions = self.positions(game.problem().board(), peg, false).into_iter();
            positions.find(|(_, at)| !game.positions().contains(at)).map(|(line, _)| line)
        };
        self.pegs.iter().map(unreached).max_by_key(|line| line.unwrap_or(usize::MAX))?
    }

    /// The game that the drawings show, if there are any.
    pub fn replay(&self, problem: &Problem) -> Option<Result<Replay, ReadError>> {
        let first = self.drawings.first()?.line;
        let read = |&peg: &char| {
            let mut positions = self.positions(problem.board(), peg, true);
            // A recursive solver prints its game as it unwinds.
            let is_backward =
                positions.len() > 1 && positions[positions.len() - 1].1 == problem.start();
            if is_backward {
                positions.reverse();
            }
            let has_the_start = positions.first().is_some_and(|first| first.1 == problem.start());
            let replay = replay(problem, &jumps(problem, &positions), NOTATION);
            // With the symbols exchanged, a complement game is legal backward too.
            (
                (
                    replay.fault.is_some(),
                    is_backward,
                    !has_the_start,
                    Reverse(replay.game.jumps().len()),
                ),
                replay,
            )
        };
        Some(match self.pegs.iter().map(read).min_by_key(|&(flaws, _)| flaws) {
            // No jump is to blame for a drawing of another problem.
            Some(((.., true, Reverse(0)), _)) => Err(Place { line: first, column: 1 }.error(
                "this position is not the start, nor one move from it; name the board that the game is for, or give the pegs of its start", ).settled_by(&["pegs"])),
            Some((_, replay)) => Ok(replay),
            None => Ok(replay(problem, &[], NOTATION)),
        })
    }
}

const NOTATION: &str = "a drawing of each position";

/// The jumps from each position to the next, up to the first that no move reaches.
fn jumps(problem: &Problem, positions: &[(usize, Position)]) -> Vec<Written<'static>> {
    let (board, mut before, mut jumps) = (problem.board(), problem.start(), Vec::new());
    for &(line, after) in positions {
        let written = |cells| Written { cells, line: Some(line), typed: None };
        let Some(found) = one_move(board, before, after, None, &mut 10_000) else {
            let differences = board.names(before ^ after);
            jumps.push(written(Err(format!(
                "this position is not one move from the one before: it differs at {differences}"
            ))));
            break;
        };
        let cells = |jump: &Jump| Ok((board.cell(jump.from), None, board.cell(jump.to)));
        jumps.extend(found.iter().rev().map(cells).map(written));
        before = after;
    }
    jumps
}

/// The jumps of one peg, last first, that make one position another. A crafted pair could take
/// very long to rule out, so the search has only so many `steps`.
fn one_move(
    board: &Board,
    before: Position,
    after: Position,
    landed: Option<Hole>,
    steps: &mut usize,
) -> Option<Vec<Jump>> {
    *steps = steps.checked_sub(1)?;
    if before.pegs() <= after.pegs() {
        return (before == after).then(Vec::new);
    }
    let may_be_next =
        |jump: &Jump| landed.is_none_or(|hole| hole == jump.from) && !after.contains(jump.over);
    board.legal_jumps(before).filter(may_be_next).find_map(|jump| {
        let mut jumps = one_move(board, before ^ jump.holes(), after, Some(jump.to), steps)?;
        jumps.push(jump);
        Some(jumps)
    })
}
