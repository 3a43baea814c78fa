//! Reads a board as people write it, in plain steps: take the header and the remarks, unfold lists
//! and one-line forms, find the rows, line them up in columns, and give each symbol its meaning.

mod align;
pub(super) mod census;
pub(super) mod context;
pub(super) mod decoration;
mod doubts;
mod goal_diagram;
mod goals;
pub(super) mod header;
mod holes;
pub(super) mod labels;
mod lists;
pub(super) mod numbered;
mod outline;
mod remarks;
mod rows;
mod sections;
mod shapes;
mod symbols;
mod unfold;
pub(super) mod words;

use serde_json::Value;

use super::error::quoted;
use super::{BoardOptions, ProblemJson, ReadError, check_format, text};
use crate::rules::{Board, Cell, Lattice, Problem};
use context::{Context, Line, Topic};
use header::Header;
use remarks::Remarks;
use rows::Table;
use symbols::Meaning;
pub(crate) use unfold::is_game_id;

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
    let (header, mut lines) = Header::take(&text)?;
    let mut remarks = Remarks::default();
    lines.retain(|line| !remarks.read(line));
    let mut context = context(&header, &mut remarks, options)?;

    let goal_table = take_goal(&mut lines, &context);
    let has_goal_diagram = goal_table.is_some();
    let table = find_table(lines, &mut context)?;
    let goal_table = goal_table.filter(|_| options.goal.is_none());
    let goal_grid = goal_table.map(|goal| align::align(&goal, &mut context.clone())).transpose()?;
    let grid = align::align(&table, &mut context)?;
    let mut holes = symbols::assign(&grid, goal_grid.as_ref(), &mut context)?;
    let written: Vec<Cell> = holes.iter().map(|&(cell, _)| cell).collect();
    outline::check(&written, &table, &mut context)?;
    outline::find_triangle(&mut holes, &mut context);

    let lattice = context.lattice.unwrap_or(Lattice::Square);
    let board = Board::new(lattice, holes.iter().map(|&(cell, _)| cell)).map_err(ReadError::new)?;
    let with = |test: fn(Meaning) -> bool| {
        board.holes().zip(&holes).filter(move |(_, hole)| test(hole.1)).map(|(hole, _)| hole)
    };
    let (start, drawn) =
        (with(|meaning| meaning.peg).collect(), with(|meaning| meaning.goal).collect());
    let stated = header.goal.iter().chain(&remarks.goals).filter(|_| options.goal.is_none());
    // A goal that is known leaves only those mentions in doubt that name another.
    let is_known = has_goal_diagram || header.goal.is_some() || options.goal.is_some();
    context
        .doubts
        .retain(|doubt| !(is_known && matches!(doubt.topic, Topic::Goal(_) | Topic::Hole(_))));
    let goal = goals::choose(stated, [start, drawn], &board, &written, &mut context)?;

    let name =
        header.name.as_ref().or(options.default_name.as_ref()).map_or("custom", String::as_str);
    let problem = options.finish(name, board, start, goal)?;
    if options.lattice.or(header.lattice).is_some() {
        context.doubts.retain(|doubt| !matches!(doubt.topic, Topic::Jumps(_)));
    }
    context.notes.extend(doubts::notes(&context.doubts, &problem));
    Ok(Reading { problem, notes: context.notes })
}

/// What is known before the rows are looked at: from the options, or else from the text.
fn context(
    header: &Header,
    remarks: &mut Remarks,
    options: &BoardOptions,
) -> Result<Context, ReadError> {
    let legend = match header.legend {
        [Some(peg), Some(hole)] if peg != hole => Some(vec![peg, hole]),
        _ => None,
    };
    let (mut lattice, mut notes) = (options.lattice.or(header.lattice), Vec::new());
    if let (None, Some((stated, text))) = (lattice, &remarks.lattice) {
        lattice = Some(*stated);
        let (text, directions) = (quoted(text), stated.steps().count());
        let note =
            format!("took {text} for jumps in {directions} directions; --lattice overrides it");
        if *stated != Lattice::Square {
            notes.push(note);
        }
    }
    Ok(Context {
        symbols: options.symbols.as_deref().map(symbols::parse).transpose()?.or(legend),
        lattice,
        literal: header.versioned,
        pegs_replaced: options.empty.is_some() || options.pegs.is_some(),
        notes,
        doubts: std::mem::take(&mut remarks.doubts),
    })
}

fn find_table(lines: Vec<Line>, context: &mut Context) -> Result<Table, ReadError> {
    rows::find(&unfold::unfold(lines, context)?, context)
}

/// Takes away a second diagram that is labeled as the goal, and has as many rows as the first.
fn take_goal(lines: &mut Vec<Line>, context: &Context) -> Option<Table> {
    let table = |lines: Vec<Line>| find_table(lines, &mut context.clone()).ok();
    let (start, goal) = sections::candidates(lines).find_map(|[start, goal]| {
        let (first, second) = (table(start.clone())?, table(goal)?);
        (first.rows.len() == second.rows.len()).then_some((start, second))
    })?;
    *lines = start;
    Some(goal)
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
