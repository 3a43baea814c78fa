//! What a board's outline shows: triangles, and boards that were run together.

use super::context::{Context, SEVERAL};
use super::rows::Table;
use super::shapes::{Mask, OUTLINES, cells, closed_up, is_familiar_shape, triangle_side, trimmed};
use super::symbols::Meaning;
use crate::notation::ReadError;
use crate::rules::{Board, Cell, Lattice};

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
        && shape.len() <= Board::MAX_HOLES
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
