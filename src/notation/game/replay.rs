//! Plays jumps as they were written, as far as they are legal.

use crate::notation::error::{Place, quoted};
use crate::notation::text;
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
    /// What was assumed or passed over. Show these to the user.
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

/// A jump as it was written, or why it names no cells.
#[derive(Clone)]
pub(super) struct Written {
    pub cells: Result<(Cell, Option<Cell>, Cell), String>,
    pub line: Option<usize>,
    /// The text that it was read from, if it has one.
    pub typed: Option<Span>,
}

/// Where some text starts, and the place after its end.
#[derive(Clone, Copy)]
pub(super) struct Span(pub [Place; 2]);

impl Span {
    /// The text, with the brackets closed that it opens.
    pub fn text(self, lines: &[&str]) -> String {
        let [start, end] = self.0;
        let chars = |place: Place| -> Vec<char> {
            // Columns count the characters of the plain text, which mostly has as many.
            // What lies far past the span is not needed, and may be a megabyte.
            let raw: String = lines[place.line - 1].chars().take(2 * place.column + 1000).collect();
            let plain = text::plain(&raw);
            if plain.chars().count() == raw.chars().count() { raw } else { plain }.chars().collect()
        };
        let (first, last) = (chars(start), chars(end));
        let (inside, after) = last.split_at(last.len().min(end.column - 1));
        let mut text: String = if start.line == end.line {
            inside.iter().skip(start.column - 1).collect()
        } else {
            first.iter().skip(start.column - 1).chain(&[' ']).chain(inside).collect()
        };
        let open =
            text.matches(['(', '[']).count().saturating_sub(text.matches([')', ']']).count());
        text.extend(after.iter().take_while(|c| ")]".contains(**c)).take(open));
        text
    }
}

impl Written {
    /// The jump as it was typed, and by its holes' names if that is another way.
    fn name(&self, lines: &[&str]) -> Option<String> {
        let has_name = |cell: &Cell| cell.row >= 0 && cell.column >= 0;
        let cells = self.cells.as_ref().ok().filter(|(from, _, to)| has_name(from) && has_name(to));
        match (
            &self.typed.map(|span| span.text(lines)),
            cells.map(|(from, _, to)| format!("{from}-{to}")),
        ) {
            (Some(typed), Some(names)) if *typed != names => {
                Some(format!("{} ({names})", quoted(typed)))
            }
            (Some(typed), None) => Some(quoted(typed)),
            (_, names) => names,
        }
    }
}

pub(super) fn is_in_line(problem: &Problem, written: &Written) -> bool {
    let board = problem.board();
    let jump = |&(from, _, to): &_| board.jump(board.hole_at(from)?, board.hole_at(to)?);
    written.cells.as_ref().ok().and_then(jump).is_some()
}

/// Replays jumps that are already cells: from, over and to.
pub(crate) fn replay_cells(problem: &Problem, jumps: &[[Cell; 3]], notation: &str) -> Replay {
    let written = |&[from, over, to]: &[Cell; 3]| Written {
        cells: Ok((from, Some(over), to)),
        line: None,
        typed: None,
    };
    replay(problem, &jumps.iter().map(written).collect::<Vec<_>>(), &[], notation.to_owned())
}

pub(super) fn replay(
    problem: &Problem,
    jumps: &[Written],
    lines: &[&str],
    notation: String,
) -> Replay {
    let mut game = Game::new(problem.clone());
    let fault = jumps.iter().zip(1..).find_map(|(written, jump)| {
        let why = play(&mut game, written).err()?;
        let reason = written.name(lines).map_or(why.clone(), |name| format!("{name}: {why}"));
        Some(Fault { jump, line: written.line, reason })
    });
    Replay { game, notation, fault, notes: Vec::new() }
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
