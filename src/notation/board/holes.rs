//! Decides which cells of a grid are holes, and which are off the board.

use super::align::Grid;
use super::census::{ALWAYS_EMPTY, ALWAYS_PEG, BLANK, census, name, symbol};
use super::context::Context;
use super::rows::Mark;
use super::shapes::{self, Mask};
use super::words::OFF;
use crate::notation::ReadError;
use crate::rules::Lattice;

/// Which cells are holes.
pub(super) fn find_board(grid: &Grid, context: &mut Context) -> Mask {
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
        if symbols.len() == 2 && others.len() == 1 && shapes::corners(&without(&others)) > 0 {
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
    if let Some((off, mask)) = candidates().find(|(_, mask)| shapes::is_familiar(mask)) {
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
            .find_map(|(off, mask)| Some((off, shapes::familiar_around(&mask)?)));
        if let Some((off, mask)) = shared {
            let holes = shapes::cells(&mask).len();
            context.notes.push(format!(
                "took {} to mean both an empty hole and no hole, on the usual {holes}-hole board; \
                 give the corners a symbol of their own, or use --symbols, to say otherwise",
                name(off)
            ));
            return mask;
        }
        if all.contains(&BLANK) {
            return fill_rows(&without(&[BLANK]), context);
        }
        let padding = candidates().find(|(off, _)| "0.".contains(*off));
        return padding
            .and_then(|(off, others)| padded(&others, &name(off), context))
            .unwrap_or(without(&[]));
    }
    // Two symbols among blank corners are the peg and the hole.
    if drawn.len() == 2 && shapes::corners(&without(&[BLANK])) > 0 {
        return without(&[BLANK]);
    }
    let rank = |(off, mask): &(char, Mask)| {
        (
            drawn.len() > 2 && *off != BLANK || drawn.len() == 2,
            shapes::corners(mask) == 4,
            shapes::corners(mask) > 0 && "-#.".contains(*off),
            shapes::corners(mask),
            shapes::is_mirrored(mask),
            *off == BLANK,
        )
    };
    // Beside our own digits, a third symbol is the corners or a slip.
    let is_digit = |off: char| "10".contains(off) && has("10") && !has("2");
    let Some((off, mask)) = candidates().filter(|(off, _)| !is_digit(*off)).max_by_key(rank) else {
        return without(&[]);
    };
    let is_clear = off == BLANK || shapes::corners(&mask) >= 3 && shapes::is_mirrored(&mask);
    if shapes::corners(&mask) == 0 && off != '-' && off != '#' && off != BLANK {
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
pub(super) fn check_lengths(
    grid: &Grid,
    on_board: &Mask,
    context: &Context,
) -> Result<(), ReadError> {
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

/// Takes the blanks between a row's pegs for empty holes.
fn fill_rows(mask: &Mask, context: &mut Context) -> Mask {
    let fill = |row: &Vec<bool>| -> Vec<bool> {
        let (first, last) = (row.iter().position(|&hole| hole), row.iter().rposition(|&hole| hole));
        (0..row.len())
            .map(|column| first.is_some() && (first..=last).contains(&Some(column)))
            .collect()
    };
    let filled: Mask = mask.iter().map(fill).collect();
    if filled != *mask {
        context.notes.push("took the blanks inside rows for empty holes; give empty holes a symbol, and name it with --symbols, to be sure".into());
    } else if !context.pegs_replaced {
        context.notes.push("took every blank to be off the board; give empty holes a symbol, and name it with --symbols".into());
    }
    filled
}

/// For a rectangle whose empty holes may be padding: the triangle in it if that lattice was asked
/// for, or else a note.
fn padded(pegs: &Mask, symbol: &str, context: &mut Context) -> Option<Mask> {
    let side = pegs.len();
    let fits_triangle = side > 3
        && pegs[0].len() == side
        && shapes::cells(pegs).iter().all(|cell| cell.column <= cell.row);
    if fits_triangle && context.lattice == Some(Lattice::Triangular) {
        context.notes.push(format!("took {symbol} above the diagonal to be off the board; begin the file with `format: 1` to say otherwise"));
        return Some(
            (0..side).map(|row| (0..side).map(|column| column <= row).collect()).collect(),
        );
    }
    if fits_triangle || shapes::corners(pegs) == 4 {
        context.notes.push(format!(
            "took every {symbol} for an empty hole; write `-` for any cell that is off the board"
        ));
    }
    None
}
