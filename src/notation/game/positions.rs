//! The game that leads through a text's drawings.

use std::cmp::Reverse;

use super::drawings::{self, Drawing, kinds, words_of};
use super::replay::{Replay, Written, replay};
use crate::notation::board::census::{ALWAYS_EMPTY, ALWAYS_PEG};
use crate::notation::{BoardOptions, ReadError, Reading, read_problem, text};
use crate::rules::{Board, Hole, Jump, Position, Problem};

/// The problem that a game's own text holds: the board file in a `steps.md`, or the first position
/// with any pattern that follows it.
pub(crate) fn embedded_problem(
    bytes: &[u8],
    options: &BoardOptions,
) -> Result<Option<Reading>, ReadError> {
    let text = text::decode(bytes)?;
    let read = |board: &str| read_problem(board.as_bytes(), options);
    let is_board = |word: &&str| {
        word.len() == 49 || word.contains('/') && word.chars().all(|c| "-01/".contains(c))
    };
    let first_string = || text.lines().find_map(|line| words_of(line).find(is_board));
    let is_drawn_again = |reading: &Reading| {
        let taken = drawings::take(reading.problem.board(), &text);
        taken.is_ok_and(|(drawings, _)| drawings.iter().filter(|d| d.is_diagram).count() > 1)
    };
    let paragraphs: Vec<_> = text.split("\n\n").take(5).collect();
    let with_pattern = || {
        let is_label = |line: &str| line.trim_start().to_lowercase().starts_with("goal");
        let heads = (1..=paragraphs.len()).map(|count| paragraphs[..count].join("\n\n"));
        let heads = heads.filter(|head| head.lines().any(is_label));
        heads.flat_map(|head| read(&head)).find(|reading| reading.problem.goal().is_pattern())
    };
    let first_diagram = || paragraphs.iter().take(3).copied().flat_map(read).find(is_drawn_again);
    match board_file(&text).or_else(first_string) {
        Some(board) => read(board).map(Some),
        None => Ok(with_pattern().or_else(first_diagram)),
    }
}

/// The board file in a `steps.md`.
pub(super) fn board_file(text: &str) -> Option<&str> {
    text.split("\n```").find(|part| part.contains("\nformat: "))
}

/// A text's drawings as positions, each with its line, and the game through them.
pub(super) struct Drawn {
    pub positions: Vec<(usize, Position)>,
    pub replay: Replay,
    pub has_diagrams: bool,
}

/// Tries the likely sets of symbols as the pegs, and the drawings in either order.
pub(super) fn read(problem: &Problem, drawings: &[Drawing]) -> Option<Drawn> {
    let (board, start) = (problem.board(), problem.start());
    let has_diagrams = drawings.iter().any(|drawing| drawing.is_diagram);
    let notation = if has_diagrams { "a diagram of each position" } else { "one position a line" };
    let mut readings = Vec::new();
    for pegs in Pegs::candidates(drawings) {
        let position = |drawing: &Drawing| {
            let has_peg = |hole: &Hole| pegs.has(drawing.symbols[hole.index()]);
            (drawing.line, board.holes().filter(has_peg).collect::<Position>())
        };
        let last = position(drawings.last()?).1;
        // Neither a key to the holes' numbers nor a goal shown first is a step of the game.
        let is_step = |&(index, (_, at)): &(usize, (usize, Position))| {
            at == start || at != board.full() && !(at == last && index < 2 && drawings.len() > 3)
        };
        let steps = drawings.iter().map(position).enumerate().filter(is_step);
        let mut positions: Vec<_> = steps.map(|(_, step)| step).collect();
        // A recursive solver prints its game as it unwinds.
        let is_reversed = last == start && positions[0].1 != start;
        if is_reversed {
            positions.reverse();
        }
        let replay = replay(problem, &jumps(problem, &positions), &[], notation.to_owned());
        let distance = positions.first().map_or(usize::MAX, |first| (first.1 ^ start).pegs());
        // Read backward with pegs for holes, the diagrams of some games are another game.
        let is_whole = replay.fault.is_none() && !replay.game.jumps().is_empty();
        let played = replay.game.jumps().len();
        let whole = is_whole.then(|| (pegs.is_usual(), !is_reversed));
        let merit = (whole, Reverse(distance), !is_reversed, played);
        readings.push((merit, Drawn { positions, replay, has_diagrams }));
    }
    readings.into_iter().rev().max_by_key(|reading| reading.0).map(|reading| reading.1)
}

/// Which symbols of some drawings are pegs.
#[derive(Clone, Copy)]
enum Pegs {
    Only(char),
    /// The other may point out the peg that just landed.
    Either(char, char),
    /// Each peg may show its number.
    AllBut(char),
}

impl Pegs {
    fn candidates(drawings: &[Drawing]) -> Vec<Self> {
        let first: Vec<_> = drawings.iter().take(3).flat_map(|d| d.symbols.clone()).collect();
        let kinds = kinds(&first);
        let mut all: Vec<_> =
            kinds.iter().flat_map(|&c| [Self::Only(c), Self::AllBut(c)]).collect();
        if let [a, b, c, d] = kinds[..] {
            all.extend(
                [(a, b), (a, c), (a, d), (b, c), (b, d), (c, d)].map(|(x, y)| Self::Either(x, y)),
            );
        }
        all
    }

    fn has(self, symbol: char) -> bool {
        match self {
            Self::Only(peg) => symbol == peg,
            Self::Either(peg, other) => symbol == peg || symbol == other,
            Self::AllBut(hole) => symbol != hole,
        }
    }

    fn is_usual(self) -> bool {
        match self {
            Self::Only(peg) | Self::Either(peg, _) => ALWAYS_PEG.contains(peg),
            Self::AllBut(hole) => hole == '0' || ALWAYS_EMPTY.contains(hole),
        }
    }
}

/// The jumps from each position to the next, up to the first that no move reaches.
fn jumps(problem: &Problem, positions: &[(usize, Position)]) -> Vec<Written> {
    let (board, mut before, mut jumps) = (problem.board(), problem.start(), Vec::new());
    for &(line, after) in positions {
        let written = |cells| Written { cells, line: Some(line), typed: None };
        let Some(found) = one_move(board, before, after, None, &mut 10_000) else {
            let differences = board.names(before ^ after);
            let known = if jumps.is_empty() { "the start" } else { "the one before" };
            jumps.push(written(Err(format!(
                "this position is not one jump from {known}: it differs at {differences}"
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
