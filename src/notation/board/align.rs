//! Lines the rows up in columns.

use super::context::Context;
use super::rows::{Mark, Table};
use super::words::OFF;
use crate::notation::ReadError;
use crate::rules::{Board, Cell, Lattice};

/// Rows of equal length. `None` is a blank.
pub(super) type Grid = Vec<Vec<Option<Mark>>>;

pub(super) fn marks_at(grid: &Grid, cells: &[Cell]) -> Vec<Option<Mark>> {
    let at = |cell: &Cell| *grid.get(cell.row as usize)?.get(cell.column as usize)?;
    cells.iter().map(at).collect()
}

pub(super) fn align(table: &Table, context: &mut Context) -> Result<Grid, ReadError> {
    let rows = &table.rows;
    let gaps = rows.iter().flat_map(|row| row.windows(2).map(|pair| pair[1].x - pair[0].x));
    let pitch = table.pitch.or(gaps.reduce(gcd)).unwrap_or(1 + usize::from(table.labeled));
    let counts: Vec<usize> = rows.iter().map(Vec::len).collect();
    let (widest, equal) =
        (counts.iter().copied().max().unwrap_or(0), counts.iter().all(|&n| n == counts[0]));
    let free = !context.literal && !table.labeled;
    let in_order = |indent: &dyn Fn(usize) -> usize| -> Vec<Vec<usize>> {
        counts.iter().map(|&count| (indent(count)..).take(count).collect()).collect()
    };
    let has_words = rows.iter().flatten().any(|mark| mark.symbol == OFF);
    let solid = rows.iter().all(|row| row.windows(2).all(|pair| pair[1].x - pair[0].x == pitch));
    let triangular = context.lattice == Some(Lattice::Triangular);
    let stacked = columns(rows, pitch, 0);
    let slanted = columns(rows, pitch, pitch / 2).filter(|_| pitch.is_multiple_of(2));
    let same_parity = counts.iter().all(|count| (widest - count).is_multiple_of(2));
    let is_pyramid = rows.len() > 2 && counts.iter().zip(1..).all(|(&count, row)| count == row);

    let columns = if equal
        && table.pitch.is_none()
        && (has_words || stacked.is_none() && slanted.is_none())
    {
        in_order(&|_| 0)
    } else if is_pyramid
        && free
        && (solid || stacked.is_none())
        && (triangular || context.lattice.is_none())
    {
        if stacked.is_none() {
            context.lattice = Some(Lattice::Triangular);
        }
        in_order(&|_| 0)
    } else if let Some(slanted) =
        slanted.filter(|_| stacked.is_none() || triangular && table.labeled)
    {
        context.lattice.get_or_insert(Lattice::Triangular);
        slanted
    } else {
        let centered = in_order(&|count| (widest - count) / 2);
        let may_center = free && same_parity && !equal && distinct_symbols(rows) < 3;
        match stacked {
            Some(stacked)
                if !(may_center && solid && stacked != centered && indent_slipped(rows)) =>
            {
                if equal
                    && free
                    && stacked.iter().any(|row| row != &stacked[0])
                    && table.pitch.is_none()
                    && distinct_symbols(rows) > 2
                {
                    context.notes.push(
                        "the rows are spaced unevenly, and were lined up from the left".into(),
                    );
                    in_order(&|_| 0)
                } else {
                    stacked
                }
            }
            _ if may_center => {
                context.notes.push(
                    "centered the rows, whose indentation seems lost; write `-` for each cell off the board to say otherwise".into(),
                );
                centered
            }
            _ => return Err(misaligned(rows, pitch)),
        }
    };
    let width = columns.iter().flatten().max().map_or(0, |last| last + 1);
    if width * rows.len() > 50_000 {
        return Err(ReadError::new(format!(
            "the rows are far too many or too wide: {}",
            Board::LIMITS
        )));
    }
    let place = |(row, columns): (&Vec<Mark>, Vec<usize>)| {
        let mut cells = vec![None; width];
        row.iter().zip(columns).for_each(|(&mark, column)| cells[column] = Some(mark));
        cells
    };
    Ok(rows.iter().zip(columns).map(place).collect())
}

/// Each symbol's column, if all stand on columns `pitch` apart that lean left by `lean` a row.
fn columns(rows: &[Vec<Mark>], pitch: usize, lean: usize) -> Option<Vec<Vec<usize>>> {
    let shifted = || {
        rows.iter()
            .enumerate()
            .map(|(row, marks)| marks.iter().map(move |mark| mark.x + row * lean))
    };
    let left = shifted().flatten().min()?;
    let column = |x: usize| (x - left).is_multiple_of(pitch).then_some((x - left) / pitch);
    shifted().map(|row| row.map(column).collect()).collect()
}

/// Whether the rows look centered but for indentation that was lost or scaled in a paste:
/// rows of one length are indented alike, and shorter ones no less.
fn indent_slipped(rows: &[Vec<Mark>]) -> bool {
    let leftmost = rows.iter().filter_map(|row| row.first()).map(|mark| mark.x).min();
    // Trimming a text takes the indentation of its first line only.
    let skipped = usize::from(rows[0].first().map(|mark| mark.x) <= leftmost.map(|x| x + 1));
    let mut shapes: Vec<_> =
        rows[skipped..].iter().filter_map(|row| Some((row.len(), row.first()?.x))).collect();
    shapes.sort_unstable();
    shapes.windows(2).all(|pair| {
        if pair[0].0 == pair[1].0 { pair[0].1 == pair[1].1 } else { pair[0].1 >= pair[1].1 }
    })
}

fn distinct_symbols(rows: &[Vec<Mark>]) -> usize {
    rows.iter().flatten().map(|mark| mark.symbol).collect::<std::collections::BTreeSet<_>>().len()
}

fn misaligned(rows: &[Vec<Mark>], pitch: usize) -> ReadError {
    let widest = rows.iter().max_by_key(|row| row.len()).and_then(|row| row.first());
    let stray = rows
        .iter()
        .flatten()
        .find(|mark| widest.is_some_and(|first| mark.x % pitch != first.x % pitch));
    ReadError::new("this symbol is not in line with the other rows; line the columns up, or write `-` for each cell off the board")
        .at(stray.map(|mark| mark.place))
}

fn gcd(a: usize, b: usize) -> usize {
    if b == 0 { a } else { gcd(b, a % b) }
}
