//! Plays jumps as they were written, as far as they are legal.

use std::ops::Range;

use crate::notation::error::{Place, quoted};
use crate::rules::{Cell, Game, IllegalJump, Problem};

/// A written game, played as far as it is legal.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Replay {
    /// The jumps before the fault, or all of them.
    pub game: Game,
    /// The notation that was taken, in words.
    pub notation: String,
    /// The first illegal jump, if there is one.
    pub fault: Option<Fault>,
    /// Says if another notation gives the game's mirror image. Show it to the user.
    pub notes: Vec<String>,
}

/// An illegal jump in a written game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault {
    /// The jump's number, counted from 1.
    pub jump: usize,
    /// Its line in the text, counted from 1, if it has one.
    pub line: Option<usize>,
    /// What it is and why it is illegal.
    pub reason: String,
}

impl Replay {
    /// Whether every jump is legal, and no other can follow.
    pub(super) fn is_finished(&self) -> bool {
        self.fault.is_none() && self.game.legal_jumps().next().is_none()
    }
}

/// A jump as it was written.
pub(super) struct Written<'a> {
    /// From, over and to, or why it names no cells.
    pub cells: Result<(Cell, Option<Cell>, Cell), String>,
    pub line: Option<usize>,
    /// The line that it was read from, and its bytes there.
    pub typed: Option<(&'a str, Range<usize>)>,
}

impl Written<'_> {
    pub fn ends(&self) -> Option<[Cell; 2]> {
        self.cells.as_ref().ok().map(|&(from, _, to)| [from, to])
    }

    pub fn place(&self) -> Place {
        Place { line: self.line.unwrap_or(1), column: 1 }
    }

    /// The jump as it was typed, and by its holes' names if that is another way.
    fn name(&self) -> Option<String> {
        let has_name = |cell: &Cell| cell.row >= 0 && cell.column >= 0;
        let names = self.ends().filter(|ends| ends.iter().all(has_name));
        let typed = self.typed.clone().map(|(line, bytes)| {
            // A pair of numbers starts and ends inside its brackets.
            let has_brackets = line[bytes.clone()].contains([')', ']']);
            let before = has_brackets && line[..bytes.start].ends_with(['(', '[']);
            let after = has_brackets && line[bytes.end..].starts_with([')', ']']);
            &line[bytes.start - usize::from(before)..bytes.end + usize::from(after)]
        });
        match (typed, names.map(|[from, to]| format!("{from}-{to}"))) {
            (Some(typed), Some(names)) if typed != names => {
                Some(format!("{} ({names})", quoted(typed)))
            }
            (Some(typed), None) => Some(quoted(typed)),
            (_, names) => names,
        }
    }
}

pub(super) fn is_in_line(problem: &Problem, written: &Written) -> bool {
    let board = problem.board();
    let jump = |[from, to]: [Cell; 2]| board.jump(board.hole_at(from)?, board.hole_at(to)?);
    written.ends().and_then(jump).is_some()
}

/// Replays jumps that are already cells: from, over and to.
pub(crate) fn replay_cells(problem: &Problem, jumps: &[[Cell; 3]], notation: &str) -> Replay {
    let written = |&[from, over, to]: &[Cell; 3]| Written {
        cells: Ok((from, Some(over), to)),
        line: None,
        typed: None,
    };
    replay(problem, &jumps.iter().map(written).collect::<Vec<_>>(), notation)
}

pub(super) fn replay(problem: &Problem, jumps: &[Written], notation: &str) -> Replay {
    let mut game = Game::new(problem.clone());
    let fault = jumps.iter().zip(1..).find_map(|(written, jump)| {
        let why = play(&mut game, written).err()?;
        let reason = written.name().map_or(why.clone(), |name| format!("{name}: {why}"));
        Some(Fault { jump, line: written.line, reason })
    });
    Replay { game, notation: notation.to_owned(), fault, notes: Vec::new() }
}

fn play(game: &mut Game, written: &Written) -> Result<(), String> {
    let (from, over, to) = written.cells.clone()?;
    if let Some(over) = over.filter(|over| !over.is_between(from, to)) {
        return Err(format!("{over} is not between them"));
    }
    match game.play(from, to) {
        Ok(_) => Ok(()),
        Err(IllegalJump::NoHole(cell)) if cell.row < 0 || cell.column < 0 => {
            Err("it leaves the board".to_owned())
        }
        Err(why) => Err(why.to_string()),
    }
}
