//! Decides which symbol is a peg, and which an empty hole.

use super::align::{Grid, marks_at};
use super::census::{ALWAYS_EMPTY, ALWAYS_PEG, BLANK, census, name, symbol};
use super::context::Context;
use super::goal_diagram::GoalDiagram;
use super::holes::{check_lengths, find_board};
use super::shapes;
use super::words::OFF;
use crate::notation::ReadError;
use crate::notation::error::quoted;
use crate::rules::Cell;
use crate::words::{shell, to_type};

/// Doubtful symbols, from the most like a peg to the least. Those in one string tie.
const LIKENESS: [&str; 3] = ["xX#", "oO12", ".-·"];

#[derive(Clone, Copy)]
pub(super) struct Meaning {
    pub peg: bool,
    pub goal: bool,
}

pub(super) fn parse(symbols: &str) -> Result<Vec<char>, ReadError> {
    let chars: Vec<char> = symbols.chars().collect();
    match chars[..] {
        [peg, hole] if peg != hole => Ok(chars),
        [peg, hole, off] if peg != hole && peg != off && hole != off => Ok(chars),
        _ => Err(ReadError::new(format!(
            "--symbols takes two or three different characters, for peg, hole and off-board, such as `10-`; not {}",
            quoted(symbols)
        ))),
    }
}

/// The holes in reading order. `goal` is a second diagram, of the position to end in.
pub(super) fn assign(
    grid: &Grid,
    goal: Option<&Grid>,
    context: &mut Context,
) -> Result<Vec<(Cell, Meaning)>, ReadError> {
    let (mut grid, mut goal_cell) = (grid.clone(), None);
    let mut unmark = |grid: &mut Grid, (marker, plain): (char, char), context: &mut Context| {
        context.notes.push(format!("took `{marker}` to mark the goal; --goal overrides it"));
        for (row, marks) in (0..).zip(grid) {
            for (column, mark) in (0..).zip(marks) {
                if let Some(mark) = mark.as_mut().filter(|mark| mark.symbol == marker) {
                    (mark.symbol, goal_cell) = (plain, Some(Cell::new(row, column)));
                }
            }
        }
    };
    if let Some(marker) = ring_marker(&census(grid.iter().flatten()), context) {
        unmark(&mut grid, marker, context);
    }
    let on_board = find_board(&grid, context);
    check_lengths(&grid, &on_board, context)?;
    let cells = shapes::cells(&on_board);
    if let Some(marker) = capital_marker(&census(marks_at(&grid, &cells).iter()), context) {
        unmark(&mut grid, marker, context);
    }
    let marks = marks_at(&grid, &cells);
    let counts = census(marks.iter());
    let diagram = goal.map(|goal| GoalDiagram::new(goal, &cells)).transpose()?;
    let native = counts.iter().any(|c| c.0 == '1') && counts.iter().any(|c| c.0 == '0')
        || context.literal && counts.iter().any(|c| "10".contains(c.0));
    let expected: Vec<char> = match &context.symbols {
        Some(symbols) => symbols[..2].to_vec(),
        None if native => vec!['1', '0'],
        None => counts.iter().take(2).map(|&(symbol, _)| symbol).collect(),
    };
    if let Some(stray) = marks.iter().flatten().find(|mark| !expected.contains(&mark.symbol)) {
        let known: Vec<String> = expected.iter().map(|&symbol| name(symbol)).collect();
        return Err(stray.place.error(format!(
            "{} is neither a peg nor an empty hole, which seem to be {}; mend it, or name the symbols with --symbols and the goal with --goal",
            name(stray.symbol),
            known.join(" and ")
        )));
    }
    let peg = match &context.symbols {
        Some(symbols) => Some(symbols[0]),
        None => {
            let off = census(grid.iter().flatten())
                .into_iter()
                .map(|c| c.0)
                .find(|c| ![BLANK, OFF].contains(c) && !expected.contains(c));
            find_peg(&counts, off, diagram.as_ref().and_then(GoalDiagram::lone_symbol), context)?
        }
    };
    let start = marks.iter().filter(|&mark| Some(symbol(mark)) == peg).count();
    let goal = match diagram {
        Some(diagram) => diagram.pegs(peg, &expected, start)?,
        None => Vec::from_iter(goal_cell),
    };
    let meaning =
        |cell, mark| Meaning { peg: Some(symbol(mark)) == peg, goal: goal.contains(&cell) };
    Ok(cells.iter().zip(&marks).map(|(&cell, mark)| (cell, meaning(cell, mark))).collect())
}

/// A ringed hole or peg that stands once, and the same without its ring.
fn ring_marker(counts: &[(char, usize)], context: &Context) -> Option<(char, char)> {
    let has = |symbol: char| counts.iter().any(|c| c.0 == symbol);
    let is_named = |c: &char| context.symbols.as_ref().is_some_and(|symbols| symbols.contains(c));
    let mut rings = [('◎', '○'), ('⊙', '○'), ('◉', '●'), ('⦿', '●')].into_iter();
    rings.find(|(ring, plain)| {
        counts.contains(&(*ring, 1)) && !is_named(ring) && (has('●') || *plain == '○' && has('○'))
    })
}

/// A capital that stands once among lower-case symbols, and its lower case.
fn capital_marker(counts: &[(char, usize)], context: &Context) -> Option<(char, char)> {
    let named = |c: char| context.symbols.as_ref().is_some_and(|symbols| symbols.contains(&c));
    counts
        .iter()
        .filter(|&&(c, count)| count == 1 && c.is_ascii_uppercase() && !named(c))
        .map(|c| c.0)
        .find(|&capital| {
            let has = |symbol: char| counts.iter().any(|c| c.0 == symbol);
            counts.len() == 3 && has(capital.to_ascii_lowercase())
                || counts.len() == 2 && capital == 'E' && has('o')
        })
        .map(|capital| (capital, capital.to_ascii_lowercase()))
}

/// The peg's symbol, or none on an empty board. Solvability is never a reason for a reading.
fn find_peg(
    counts: &[(char, usize)],
    off: Option<char>,
    in_goal: Option<char>,
    context: &mut Context,
) -> Result<Option<char>, ReadError> {
    let is_peg = |c: char| ALWAYS_PEG.contains(c);
    let is_empty = |c: char| ALWAYS_EMPTY.contains(c) || c == '0' || c == BLANK;
    let (common, rare, lone) = match counts {
        [] => return Ok(None),
        [(only, _)] => return Ok(Some(*only).filter(|&c| !is_empty(c))),
        [(common, many), (rare, few), ..] => (*common, *rare, *few == 1 && *many > 3),
    };
    let votes = |c: char, other: char| is_peg(c) || is_empty(other);
    match (votes(common, rare), votes(rare, common)) {
        (true, false) if !".·".contains(common) => return Ok(Some(common)),
        (false, true) if !".·".contains(rare) => return Ok(Some(rare)),
        _ if in_goal == Some(common) || in_goal == Some(rare) => return Ok(in_goal),
        _ if context.pegs_replaced => return Ok(Some(common)),
        _ => {}
    }
    let likeness = |c: char| LIKENESS.iter().position(|group| group.contains(c));
    let flag = |peg: char, hole: char| {
        let symbols: String = [peg, hole].into_iter().chain(off).collect();
        to_type(&format!("--symbols={}", shell(&symbols)))
    };
    let (peg, hole) =
        match (votes(common, rare), votes(rare, common), likeness(common), likeness(rare)) {
            (true, false, ..) => (common, rare),
            (false, true, ..) => (rare, common),
            _ if lone => (common, rare),
            (.., Some(a), Some(b)) if a < b => (common, rare),
            (.., Some(a), Some(b)) if a > b => (rare, common),
            (.., None, Some(2)) if !is_empty(common) => (common, rare),
            (.., Some(2), None) if !is_empty(rare) => (rare, common),
            _ => {
                return Err(ReadError::new(format!(
                    "either {} or {} could be the peg; say which with {} or {}",
                    name(common),
                    name(rare),
                    flag(common, rare),
                    flag(rare, common)
                )));
            }
        };
    context.notes.push(format!(
        "took {} for a peg and {} for an empty hole; if it is the other way round, add {}",
        name(peg),
        name(hole),
        flag(hole, peg)
    ));
    Ok(Some(peg))
}
