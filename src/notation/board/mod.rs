//! Reads a board as people write it, or refuses it with the cause.
//!
//! `sheet` says what each line is. `grid` lines a diagram's cells up, and `symbols` lists what
//! they may mean. A text is read only if that leaves one problem, and if `remarks` finds no line
//! that might change it.

mod checks;
mod decoration;
mod grid;
mod labels;
mod legend;
mod outline;
mod remarks;
mod sheet;
mod statement;
mod symbols;
mod table;
mod unfold;
mod words;

use serde::Deserialize;
use serde_json::Value;

use super::error::{Place, quoted};
use super::options::{read_goal, read_holes};
use super::text::{self, TextLine};
use super::{
    BoardOptions, ProblemJson, ReadError, check_format, check_single, drawn_pattern, picture,
};
use crate::rules::{Board, Goal, Lattice, Position, Problem};
use crate::words::counted;
pub(super) use decoration::{is_box_side, without_frame};
use grid::Grid;
pub(super) use labels::{column_labels, is_label};
use legend::Legend;
use sheet::Sheet;
pub(super) use statement::is_goal_label;
use symbols::Symbols;
pub(super) use symbols::is_usual_pair;
pub(crate) use unfold::is_game_id;
pub(super) use words::{
    Word, cell_symbols, has_words, is_among, lowercase_words, numbered, split, without_comment,
};

/// A problem, and the lines that were passed over to read it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reading {
    /// The problem as it was read.
    pub problem: Problem,
    /// Names the lines that were not understood, and gave way to an option. Show it to the user.
    pub notes: Vec<String>,
}

/// Reads one board in any of the forms that `docs/notation.md` shows.
///
/// A text that can be read in several ways is refused, and [`ReadError::readings`] lists them.
pub fn read_problem(bytes: &[u8], options: &BoardOptions) -> Result<Reading, ReadError> {
    let text = text::decode(bytes)?;
    let lines = match serde_json::from_str::<Value>(&text).ok().filter(Value::is_object) {
        Some(object) => match stored_problem(&object)? {
            Some(problem) => {
                return Ok(Reading { problem: options.apply(&problem)?, notes: Vec::new() });
            }
            None => unfold::object(&object, &text),
        },
        None => text::lines(&text),
    };
    read_lines(&lines, options)
}

pub(super) fn read_lines(lines: &[TextLine], options: &BoardOptions) -> Result<Reading, ReadError> {
    let mut sheet = Sheet::new(lines, options.symbols.as_deref().map(Legend::parse).transpose()?)?;
    let (start, goal) = sheet.grids(options)?;
    let all = symbols::readings(&start, sheet.legend, sheet.is_exact());
    let is_full = |symbols: &Symbols| symbols.is_uniform(&start) && sheet.header.empty.is_none();
    let lacks_a_vacancy = all.as_ref().is_ok_and(|all| all.iter().all(is_full));
    let notes = remarks::settle(&sheet, &start, lacks_a_vacancy, options)?;

    let (mut readings, mut errors) = (Vec::<(String, Problem)>::new(), Vec::new());
    for symbols in all? {
        match problem(&sheet, &start, goal.as_ref(), symbols, options) {
            Ok(problem) if readings.iter().any(|(_, other)| *other == problem) => {}
            Ok(problem) => readings.push((symbols.to_string(), problem)),
            Err(error) => errors.push(error),
        }
    }
    match readings.len() {
        0 => Err(errors.remove(0)),
        1 => Ok(Reading { problem: readings.remove(0).1, notes }),
        _ => Err(ambiguous(readings)),
    }
}

/// The problem that a sheet states, if its symbols mean this.
fn problem(
    sheet: &Sheet,
    grid: &Grid,
    goal_grid: Option<&Grid>,
    symbols: Symbols,
    options: &BoardOptions,
) -> Result<Problem, ReadError> {
    let (header, lattice) = (&sheet.header, sheet.lattice(options));
    let (board, mut start) = position(grid, symbols, lattice, sheet.is_exact())?;
    let empty = header.empty.iter().filter(|_| options.empty.is_none() && options.pegs.is_none());
    let stated = header.goals.iter().filter(|_| options.goal.is_none());
    let is_named = |(holes, _): &&(String, Place)| holes.contains(|c: char| c.is_ascii_digit());
    if let Some((_, place)) =
        empty.clone().chain(stated.clone()).find(is_named).filter(|_| grid.has_other_names)
    {
        return Err(place.error(
            "the diagram's labels name the holes otherwise than peglab, which counts the rows from \
             1 at the top; give this hole separately", ).settled_by(&["goal", "empty"]));
    }
    for (holes, place) in empty {
        let named = board.full() ^ read_holes(&board, holes).map_err(|error| error.at(*place))?;
        if named != start && !symbols.is_uniform(grid) {
            return Err(place
                .error(
                    "the diagram has other empty holes than this line; give the start separately",
                )
                .settled_by(&["empty", "pegs"]));
        }
        start = named;
    }

    let mut goals = Vec::new();
    if options.goal.is_none() {
        for (holes, place) in stated {
            goals.push((read_goal(&board, start, holes).map_err(|e| e.at(*place))?, *place));
        }
        let marked = board.holes().zip(symbols.holes(grid)).find(|pair| grid.goal == Some(pair.1));
        goals.extend(marked.map(|(hole, cell)| (Goal::Hole(hole), grid.place(cell))));
        if let Some(goal_grid) = goal_grid {
            let (other, pegs) = position(goal_grid, symbols, lattice, sheet.is_exact())?;
            let place = goal_grid.start;
            if other != board {
                return Err(place.error("the goal's diagram has other holes than the start's"));
            } else if pegs.pegs() >= start.pegs() {
                let (goal, start) = (counted(pegs.pegs(), "peg"), start.pegs());
                let counts = format!("the goal has {goal} and the start has {start}");
                return Err(place.error(format!("{counts}, but each jump takes one away")));
            }
            goals.push((Goal::exactly(pegs), place));
        }
    }
    let goal = goals.first().map_or(Goal::Any, |&(goal, _)| goal);
    if let Some((_, place)) = goals.iter().find(|&&(other, _)| other != goal) {
        return Err(place
            .error("this is a second goal, unlike the first; give the right one separately")
            .settled_by(&["goal"]));
    }
    let name = header.name.as_ref().or(options.default_name.as_ref());
    options.finish(name.map_or("custom", String::as_str), board, start, goal, header.aim.clone())
}

/// The board and the pegs that one diagram shows.
fn position(
    grid: &Grid,
    symbols: Symbols,
    lattice: Option<Lattice>,
    is_exact: bool,
) -> Result<(Board, Position), ReadError> {
    checks::check(grid, symbols, is_exact)?;
    let drawn = symbols.holes(grid);
    let may_be_triangular = lattice.is_none_or(|lattice| lattice == Lattice::Triangular);
    let closed = outline::closed_up(&drawn).filter(|_| may_be_triangular && !is_exact);
    let is_triangular = grid.is_staggered || closed.is_some() || outline::is_triangle(&drawn);
    let usual = if is_triangular { Lattice::Triangular } else { Lattice::Square };
    let board = Board::new(lattice.unwrap_or(usual), closed.unwrap_or_else(|| drawn.clone()))
        .map_err(ReadError::new)?;
    let pegs = board.holes().filter(|hole| grid.symbol(drawn[hole.index()]) == symbols.peg);
    let pegs = pegs.collect();
    Ok((board, pegs))
}

fn ambiguous(readings: Vec<(String, Problem)>) -> ReadError {
    let shown = |(symbols, problem): &(String, Problem)| {
        let (board, start) = (problem.board(), problem.start());
        format!(
            "\n\nWith the symbols {} it has {} in {}:\n\n{}",
            quoted(symbols),
            counted(start.pegs(), "peg"),
            counted(board.holes().len(), "hole"),
            (picture(board, start) + &drawn_pattern(problem).unwrap_or_default()).trim_end()
        )
    };
    let cause =
        format!("the board can be read in {} ways; say which symbols are meant", readings.len());
    ReadError::new(cause).offering(readings.iter().map(shown).collect(), readings)
}

/// The problem in JSON that peglab wrote, such as a game record.
fn stored_problem(object: &Value) -> Result<Option<Problem>, ReadError> {
    object["format"].as_u64().map(check_format).transpose()?;
    check_single(object)?;
    let is_record = object.get("problem").is_some();
    match if is_record { ProblemJson::of_record(object) } else { ProblemJson::deserialize(object) }
    {
        Ok(problem) => problem.problem().map(Some),
        Err(error) if is_record => {
            Err(ReadError::new(format!("the record's problem is damaged: {error}")))
        }
        Err(_) => Ok(None),
    }
}
