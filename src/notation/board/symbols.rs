//! Decides which symbol is a peg, which an empty hole, and which is off the board.

use super::Context;
use super::align::Grid;
use super::outline::{self, Mask};
use super::rows::Mark;
use super::words::OFF;
use crate::notation::ReadError;
use crate::notation::error::quoted;
use crate::rules::Cell;
use crate::words::{shell, to_type};

const BLANK: char = ' ';
const ALWAYS_PEG: &str = "*+●Pp•@◉⬤⚫🔴🔵🟤■";
const ALWAYS_EMPTY: &str = "_○HhEe◯⚪□◦";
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

/// The holes in reading order.
pub(super) fn assign(
    grid: &Grid,
    context: &mut Context,
) -> Result<Vec<(Cell, Meaning)>, ReadError> {
    let on_board = find_board(grid, context);
    check_lengths(grid, &on_board, context)?;
    let holes: Vec<(Cell, Option<Mark>)> = outline::cells(&on_board)
        .into_iter()
        .map(|cell| (cell, grid[cell.row as usize][cell.column as usize]))
        .collect();
    let mut counts = census(holes.iter().map(|(_, mark)| mark));
    let goal = goal_marker(&counts, context);
    let plain =
        |symbol: char| if Some(symbol) == goal { symbol.to_ascii_lowercase() } else { symbol };
    if let Some(marker) = goal {
        context
            .notes
            .push(format!("took the capital `{marker}` to mark the goal; --goal overrides it"));
        counts = census(
            holes
                .iter()
                .map(|(_, mark)| mark.map(|m| Mark { symbol: plain(m.symbol), ..m }))
                .collect::<Vec<_>>()
                .iter(),
        );
    }
    let native = counts.iter().any(|c| c.0 == '1') && counts.iter().any(|c| c.0 == '0')
        || context.literal && counts.iter().any(|c| "10".contains(c.0));
    let expected: Vec<char> = match &context.symbols {
        Some(symbols) => symbols[..2].to_vec(),
        None if native => vec!['1', '0'],
        None => counts.iter().take(2).map(|&(symbol, _)| symbol).collect(),
    };
    if let Some(stray) =
        holes.iter().filter_map(|hole| hole.1).find(|mark| !expected.contains(&plain(mark.symbol)))
    {
        let known: Vec<String> = expected.iter().map(|&symbol| name(symbol)).collect();
        return Err(stray.place.error(format!(
            "{} is neither a peg nor an empty hole, which seem to be {}; mend it, or name the symbols with --symbols",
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
                .find(|c| ![BLANK, OFF].contains(c) && !expected.contains(&plain(*c)));
            find_peg(&counts, off, context)?
        }
    };
    let meaning = |mark: &Option<Mark>| Meaning {
        peg: Some(plain(symbol(mark))) == peg,
        goal: Some(symbol(mark)) == goal,
    };
    Ok(holes.iter().map(|(cell, mark)| (*cell, meaning(mark))).collect())
}

fn symbol(mark: &Option<Mark>) -> char {
    mark.map_or(BLANK, |mark| mark.symbol)
}

fn name(symbol: char) -> String {
    if symbol == BLANK { "a blank".to_owned() } else { quoted(&symbol.to_string()) }
}

/// Each symbol with its count, the commonest first.
fn census<'a>(marks: impl Iterator<Item = &'a Option<Mark>>) -> Vec<(char, usize)> {
    let mut symbols: Vec<char> = marks.map(symbol).collect();
    symbols.sort_unstable();
    let mut counts: Vec<_> =
        symbols.chunk_by(|a, b| a == b).map(|run| (run[0], run.len())).collect();
    counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    counts
}

/// Which cells are holes.
fn find_board(grid: &Grid, context: &mut Context) -> Mask {
    let without = |off: &[char]| -> Mask {
        grid.iter()
            .map(|row| {
                row.iter().map(|mark| !off.contains(&symbol(mark)) && symbol(mark) != OFF).collect()
            })
            .collect()
    };
    let all: Vec<char> =
        census(grid.iter().flatten()).into_iter().map(|(symbol, _)| symbol).collect();
    let drawn: Vec<char> = all.iter().copied().filter(|&c| c != BLANK).collect();
    let has = |symbols: &str| symbols.chars().all(|c| all.contains(&c));
    if let Some(symbols) = &context.symbols {
        let mut off: Vec<char> =
            symbols[2..].iter().copied().chain((symbols[1] != BLANK).then_some(BLANK)).collect();
        // Without a third symbol, the one that is left over is off the board.
        let others: Vec<char> = drawn.iter().copied().filter(|c| !symbols.contains(c)).collect();
        if symbols.len() == 2 && others.len() == 1 && outline::corners(&without(&others)) > 0 {
            off.extend(others);
        }
        return without(&off);
    }
    let may_be_off = |c: &char| !ALWAYS_PEG.contains(*c) && !ALWAYS_EMPTY.contains(*c);
    // A blank goes with the off-board symbol, unless it is needed for the empty holes.
    let mask_for = |off: char| {
        if drawn.len() > 2 || off == BLANK { without(&[off, BLANK]) } else { without(&[off]) }
    };
    let candidates = || all.iter().copied().filter(may_be_off).map(|off| (off, mask_for(off)));
    if context.literal {
        return without(&[BLANK, '-']);
    }
    if let Some((off, mask)) = candidates().find(|(_, mask)| outline::is_familiar(mask)) {
        if has("-10") && off != '-' && off != BLANK {
            context.notes.push(format!(
                "took {} to be off the board; --symbols=10- says otherwise",
                name(off)
            ));
        }
        return mask;
    }
    let is_native = has("-10") || !all.contains(&BLANK) && has("-1") && all.len() == 2;
    if is_native || all.contains(&OFF) {
        return without(&[BLANK, if is_native { '-' } else { OFF }]);
    }
    if all.len() <= 2 {
        // One symbol may serve both for the corners and for the empty holes.
        let shared = candidates()
            .filter(|(off, _)| !"1oO".contains(*off))
            .find_map(|(off, mask)| Some((off, outline::familiar_around(&mask)?)));
        if let Some((off, mask)) = shared {
            let holes = outline::cells(&mask).len();
            context.notes.push(format!(
                "took {} to mean both an empty hole and no hole, on the usual {holes}-hole board; \
                 give the corners a symbol of their own, or use --symbols, to say otherwise",
                name(off)
            ));
            return mask;
        }
        if all.contains(&BLANK) {
            return outline::fill_rows(&without(&[BLANK]), context);
        }
        let padding = candidates().find(|(off, _)| "0.".contains(*off));
        return padding
            .and_then(|(off, others)| outline::padded(&others, &name(off), context))
            .unwrap_or(without(&[]));
    }
    // Two symbols among blank corners are the peg and the hole.
    if drawn.len() == 2 && outline::corners(&without(&[BLANK])) > 0 {
        return without(&[BLANK]);
    }
    let rank = |(off, mask): &(char, Mask)| {
        (
            drawn.len() > 2 && *off != BLANK || drawn.len() == 2,
            outline::corners(mask) == 4,
            outline::corners(mask) > 0 && "-#.".contains(*off),
            outline::corners(mask),
            outline::is_mirrored(mask),
            *off == BLANK,
        )
    };
    // Beside our own digits, a third symbol is the corners or a slip.
    let is_digit = |off: char| "10".contains(off) && has("10") && !has("2");
    let Some((off, mask)) = candidates().filter(|(off, _)| !is_digit(*off)).max_by_key(rank) else {
        return without(&[]);
    };
    let is_clear = off == BLANK || outline::corners(&mask) >= 3 && outline::is_mirrored(&mask);
    if outline::corners(&mask) == 0 && off != '-' && off != '#' && off != BLANK {
        return without(&[BLANK]);
    }
    if !is_clear {
        context
            .notes
            .push(format!("took {} to be off the board; --symbols says otherwise", name(off)));
    }
    mask
}

/// Rows that spell out their off-board cells on the right must all be as long.
fn check_lengths(grid: &Grid, on_board: &Mask, context: &Context) -> Result<(), ReadError> {
    let ends: Vec<(usize, Mark, bool)> = grid
        .iter()
        .zip(on_board)
        .filter_map(|(row, holes)| {
            let last = row.iter().rposition(Option::is_some)?;
            Some((last + 1, row[last]?, holes[last]))
        })
        .collect();
    let is_native = context.literal
        && grid.iter().all(|row| row.first().is_some_and(|mark| "-10".contains(symbol(mark))));
    let blanks_are_holes = grid
        .iter()
        .flatten()
        .zip(on_board.iter().flatten())
        .any(|(mark, &is_hole)| mark.is_none() && is_hole);
    if blanks_are_holes || !is_native && ends.iter().all(|&(_, _, is_hole)| is_hole) {
        return Ok(());
    }
    let usual = ends
        .iter()
        .map(|end| end.0)
        .max_by_key(|&length| ends.iter().filter(|end| end.0 == length).count());
    let is_triangle = ends.iter().zip(1..).all(|(end, row)| end.0 == row);
    match (ends.iter().find(|end| Some(end.0) != usual && !is_triangle), usual) {
        (Some((length, mark, _)), Some(usual)) => Err(mark.place.error(format!(
            "this row has {length} cells, but the others have {usual}; make all rows equally long"
        ))),
        _ => Ok(()),
    }
}

/// A capital that stands once among lower-case symbols.
fn goal_marker(counts: &[(char, usize)], context: &Context) -> Option<char> {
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
}

/// The peg's symbol, or none on an empty board. Solvability is never a reason for a reading.
fn find_peg(
    counts: &[(char, usize)],
    off: Option<char>,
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
