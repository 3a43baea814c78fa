//! What a board's outline shows: familiar shapes, triangles, and boards that were run together.

use super::Context;
use super::rows::Table;
use super::symbols::Meaning;
use super::unfold::SEVERAL;
use crate::notation::ReadError;
use crate::notation::built_in::OUTLINES;
use crate::rules::{Cell, Lattice};

/// Rows of "has a hole".
pub(super) type Mask = Vec<Vec<bool>>;

pub(super) fn cells(mask: &Mask) -> Vec<Cell> {
    let row = |(row, holes): (i32, &Vec<bool>)| -> Vec<Cell> {
        (0..)
            .zip(holes)
            .filter(|&(_, &hole)| hole)
            .map(|(column, _)| Cell::new(row, column))
            .collect()
    };
    (0..).zip(mask).flat_map(row).collect()
}

/// Cells in reading order, moved to the top left.
fn trimmed(cells: &[Cell]) -> Vec<Cell> {
    let left = cells.iter().map(|cell| cell.column).min().unwrap_or(0);
    cells.iter().map(|cell| cell.step((cells[0].row, left), -1)).collect()
}

/// The rows of a triangle stored left-aligned, if the cells are one.
fn triangle_side(cells: &[Cell]) -> Option<i32> {
    let side = cells.last()?.row - cells[0].row + 1;
    let triangle = (0..side).flat_map(|row| (0..=row).map(move |column| Cell::new(row, column)));
    (side > 2 && triangle.eq(trimmed(cells))).then_some(side)
}

/// The cells with the gaps closed, if they stand on every second column as a drawn triangle's do.
fn closed_up(cells: &[Cell]) -> Option<Vec<Cell>> {
    let parity = |cell: &Cell| (cell.row + cell.column) % 2;
    let closed =
        cells.iter().map(|cell| Cell::new(cell.row, (cell.row + cell.column) / 2)).collect();
    Some(closed)
        .filter(|_| cells.len() > 5 && cells.iter().all(|cell| parity(cell) == parity(&cells[0])))
}

fn is_familiar_shape(shape: &[Cell]) -> bool {
    let shape = trimmed(shape);
    OUTLINES.iter().any(|outline| cells(outline) == shape)
        || triangle_side(&closed_up(&shape).unwrap_or(shape)).is_some_and(|side| side > 3)
}

/// Whether the holes are a built-in board's, or a triangle.
pub(super) fn is_familiar(mask: &Mask) -> bool {
    is_familiar_shape(&cells(mask))
}

/// The smallest built-in outline of the mask's size, triangles apart, that has all its holes.
pub(super) fn familiar_around(mask: &Mask) -> Option<Mask> {
    let fits = |outline: &&Mask| {
        let same_size = (outline.len(), outline[0].len()) == (mask.len(), mask[0].len());
        same_size
            && !outline[0][0]
            && outline.iter().flatten().zip(mask.iter().flatten()).all(|(&a, &b)| a || !b)
    };
    OUTLINES.iter().find(fits).cloned()
}

/// How many of the grid's four corners are off the board.
pub(super) fn corners(mask: &Mask) -> usize {
    let rows = [mask.first(), mask.last()].into_iter().flatten();
    rows.flat_map(|row| [row.first(), row.last()]).filter(|&hole| hole == Some(&false)).count()
}

pub(super) fn is_mirrored(mask: &Mask) -> bool {
    mask.iter().all(|row| row.iter().eq(row.iter().rev()))
}

/// Takes the blanks between a row's pegs for empty holes.
pub(super) fn fill_rows(mask: &Mask, context: &mut Context) -> Mask {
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
pub(super) fn padded(pegs: &Mask, symbol: &str, context: &mut Context) -> Option<Mask> {
    let side = pegs.len();
    let fits_triangle =
        side > 3 && pegs[0].len() == side && cells(pegs).iter().all(|cell| cell.column <= cell.row);
    if fits_triangle && context.lattice == Some(Lattice::Triangular) {
        context.notes.push(format!("took {symbol} above the diagonal to be off the board; begin the file with `format: 1` to say otherwise"));
        return Some(
            (0..side).map(|row| (0..side).map(|column| column <= row).collect()).collect(),
        );
    }
    if fits_triangle || corners(pegs) == 4 {
        context.notes.push(format!(
            "took every {symbol} for an empty hole; write `-` for any cell that is off the board"
        ));
    }
    None
}

/// Refuses rows that are not one whole board, and says so where that is in doubt.
pub(super) fn check(holes: &[Cell], table: &Table, context: &mut Context) -> Result<(), ReadError> {
    if let Some((size, place)) = &table.size {
        let spanned = holes.last().map_or(0, |last| (last.row - holes[0].row + 1) as usize);
        if ![table.rows.len(), spanned, holes.len()].iter().any(|count| size.contains(count)) {
            let message = format!(
                "this line seems to give the board's size, but {} rows follow; mend or remove it",
                table.rows.len()
            );
            if size.len() == 2 {
                return Err(place.error(message));
            }
            context.notes.push(format!("line {} was not read as part of the board", place.line));
        }
    }
    if context.literal || is_familiar_shape(holes) {
        return Ok(());
    }
    if let Some(&(_, place)) = table.gaps.first() {
        let starts: Vec<usize> = [0]
            .into_iter()
            .chain(table.gaps.iter().map(|gap| gap.0))
            .chain([table.rows.len()])
            .collect();
        if starts.windows(2).filter(|block| block[1] - block[0] > 2).count() > 1 {
            return Err(
                place.error(format!("{SEVERAL}, or remove the blank line if it is one board"))
            );
        }
        context
            .notes
            .push(format!("read the rows above and below line {} as one board", place.line - 1));
    }
    let shape = trimmed(holes);
    let repeats = |outline: &Mask| {
        let within = |cell: &&Cell| {
            (cell.row as usize) < outline.len() && (cell.column as usize) < outline[0].len()
        };
        let first: Vec<Cell> = shape.iter().filter(within).copied().collect();
        first == cells(outline)
            && shape.len().is_multiple_of(first.len())
            && shape.len() > first.len()
    };
    if OUTLINES.iter().any(repeats) {
        return Err(ReadError::new(
            "this looks like several boards drawn together; keep one board to a file, or begin it with `format: 1` if it is one",
        ));
    }
    let widths: Vec<usize> = table.rows.iter().map(Vec::len).collect();
    let mirrored = |cell: &Cell| {
        Cell::new(cell.row, shape.iter().map(|c| c.column).max().unwrap_or(0) - cell.column)
    };
    let drawn_with_blanks = widths.iter().any(|&width| width != widths[0]);
    let is_near = |usual: &Vec<Cell>| {
        let missing = |a: &[Cell], b: &[Cell]| a.iter().filter(|cell| !b.contains(cell)).count();
        missing(usual, &shape) + missing(&shape, usual) <= 2
    };
    if let Some(usual) = OUTLINES.iter().map(cells).find(is_near).filter(|_| drawn_with_blanks) {
        context.notes.push(format!(
            "this is nearly the usual board of {} holes, but was read as drawn; if a row lost or gained a cell, mend it",
            usual.len()
        ));
    } else if drawn_with_blanks
        && context.lattice != Some(Lattice::Triangular)
        && shape.len() <= 128
        && triangle_side(holes).is_none()
        && !shape.iter().all(|cell| shape.contains(&mirrored(cell)))
    {
        context.notes.push("the rows differ in length and the outline is lopsided; it was read as drawn, so check it with `peglab show`".into());
    }
    Ok(())
}

/// Gives a triangle its lattice, and its stored, left-aligned cells.
pub(super) fn find_triangle(holes: &mut [(Cell, Meaning)], context: &mut Context) {
    if context.literal && context.lattice.is_some()
        || context.lattice.is_some_and(|lattice| lattice != Lattice::Triangular)
    {
        return;
    }
    let cells: Vec<Cell> = holes.iter().map(|&(cell, _)| cell).collect();
    let leaned: Vec<Cell> = cells.iter().map(|cell| cell.step((0, cell.row), 1)).collect();
    let readings =
        [Some(cells.clone()), closed_up(&cells), Some(leaned).filter(|_| !context.literal)];
    let Some(triangle) =
        readings.into_iter().flatten().find(|cells| triangle_side(cells).is_some())
    else {
        return;
    };
    if context.lattice.replace(Lattice::Triangular).is_none() {
        context.notes.push(
            "read the triangle with six jump directions; --lattice square says otherwise".into(),
        );
    }
    holes.iter_mut().zip(triangle).for_each(|(hole, cell)| hole.0 = cell);
}
