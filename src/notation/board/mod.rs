//! Reads a board as people write it, in plain steps: take the header, unfold lists and one-line
//! forms, find the rows, line them up in columns, and give each symbol its meaning.

mod align;
mod census;
mod context;
mod header;
mod holes;
mod labels;
mod lists;
mod outline;
mod rows;
mod shapes;
mod symbols;
mod unfold;
mod words;

use serde_json::Value;

use super::options::read_goal;
use super::{BoardOptions, ProblemJson, ReadError, check_format, text};
use crate::rules::{Board, Cell, Goal, Lattice, Problem};
use context::Context;
use header::Header;
use symbols::Meaning;

/// A problem, and what had to be assumed to read it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reading {
    /// The problem as it was read.
    pub problem: Problem,
    /// Each assumption, with the way to settle it. Show these to the user.
    pub notes: Vec<String>,
}

/// Reads one board in any of the forms that `docs/notation.md` shows.
pub fn read_problem(bytes: &[u8], options: &BoardOptions) -> Result<Reading, ReadError> {
    let text = text::decode(bytes)?;
    let object = serde_json::from_str::<Value>(&text).ok().filter(Value::is_object);
    let text = match object {
        Some(object) => match stored_problem(&object)? {
            Some(problem) => {
                return Ok(Reading { problem: options.apply(&problem)?, notes: Vec::new() });
            }
            None => unfold::object(&object)?,
        },
        None => text,
    };
    let (header, lines) = Header::take(&text)?;
    let legend = match header.legend {
        [Some(peg), Some(hole)] if peg != hole => Some(vec![peg, hole]),
        _ => None,
    };
    let mut context = Context {
        symbols: options.symbols.as_deref().map(symbols::parse).transpose()?.or(legend),
        lattice: options.lattice.or(header.lattice),
        literal: header.versioned,
        pegs_replaced: options.empty.is_some() || options.pegs.is_some(),
        notes: Vec::new(),
    };
    let lines = unfold::unfold(lines, &mut context)?;
    let table = rows::find(&lines, &mut context)?;
    let grid = align::align(&table, &mut context)?;
    let mut holes = symbols::assign(&grid, &mut context)?;
    let written: Vec<Cell> = holes.iter().map(|&(cell, _)| cell).collect();
    outline::check(&written, &table, &mut context)?;
    outline::find_triangle(&mut holes, &mut context);

    let lattice = context.lattice.unwrap_or(Lattice::Square);
    let board = Board::new(lattice, holes.iter().map(|&(cell, _)| cell)).map_err(ReadError::new)?;
    let with = |test: fn(Meaning) -> bool| {
        board.holes().zip(&holes).filter(move |(_, hole)| test(hole.1)).map(|(hole, _)| hole)
    };
    let start = with(|meaning| meaning.peg).collect();
    let goal = match &header.goal {
        Some((name, place)) if options.goal.is_none() => {
            let has_margin =
                !written.iter().any(|c| c.row == 0) || !written.iter().any(|c| c.column == 0);
            if has_margin && Cell::named(name).is_some() {
                context.notes.push(format!(
                    "the empty margin around the board does not count: the goal {name} is counted \
                     from the first row and column that have a hole"
                ));
            }
            read_goal(&board, name).map_err(|error| error.at(Some(*place)))?
        }
        _ => with(|meaning| meaning.goal).next().map_or(Goal::Any, Goal::Hole),
    };
    let name = header.name.as_ref().or(options.name.as_ref()).map_or("custom", String::as_str);
    Ok(Reading { problem: options.finish(name, board, start, goal)?, notes: context.notes })
}

/// The problem in JSON that peglab wrote, such as a game record.
fn stored_problem(object: &Value) -> Result<Option<Problem>, ReadError> {
    object["format"].as_u64().map(check_format).transpose()?;
    match serde_json::from_value::<ProblemJson>(object.get("problem").unwrap_or(object).clone()) {
        Ok(problem) => problem.problem().map(Some),
        Err(error) if object.get("problem").is_some() => {
            Err(ReadError::new(format!("the record's problem is damaged: {error}")))
        }
        Err(_) => Ok(None),
    }
}
