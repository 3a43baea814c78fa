//! The outlines that people know. An outline is a list of cells in reading order.

use std::collections::HashSet;
use std::sync::LazyLock;

use crate::rules::Cell;

/// The traditional boards, fewest holes first. A file's reading depends on this list, so a new
/// built-in board does not join it.
static TRADITIONAL: LazyLock<[Vec<Cell>; 7]> = LazyLock::new(|| {
    let cells = |(row, text): (i32, &'static str)| {
        text.match_indices('1').map(move |(column, _)| Cell::new(row, column as i32))
    };
    [
        "1/11/111/1111/11111",
        "1/11/111/1111/11111/111111",
        "--111/--111/1111111/1111111/1111111/--111/--111",
        "--111/-11111/1111111/1111111/1111111/-11111/--111",
        "--111/--111/--111/11111111/11111111/11111111/--111/--111",
        "----1/---111/--11111/-1111111/111111111/-1111111/--11111/---111/----1",
        "---111/---111/---111/111111111/111111111/111111111/---111/---111/---111",
    ]
    .map(|rows| (0..).zip(rows.split('/')).flat_map(cells).collect())
});

/// The first traditional outline that passes a test.
pub(super) fn traditional(test: impl Fn(&[Cell]) -> bool) -> Option<&'static [Cell]> {
    TRADITIONAL.iter().map(Vec::as_slice).find(|outline| test(outline))
}

pub(super) fn is_traditional(cells: &[Cell]) -> bool {
    let cells = trimmed(&closed_up(cells).unwrap_or_else(|| cells.to_vec()));
    traditional(|outline| outline == cells).is_some()
}

/// An outline's rows.
pub(super) fn rows(cells: &[Cell]) -> impl Iterator<Item = &[Cell]> {
    cells.chunk_by(|a, b| a.row == b.row)
}

/// The same outline, moved to the top left.
fn trimmed(cells: &[Cell]) -> Vec<Cell> {
    let left = cells.iter().map(|cell| cell.column).min().unwrap_or(0);
    cells.iter().map(|cell| cell.step((cells[0].row, left), -1)).collect()
}

/// Whether an outline is a triangle with its rows left-aligned.
pub(super) fn is_triangle(cells: &[Cell]) -> bool {
    let side = rows(cells).count() as i32;
    let triangle = (0..side).flat_map(|row| (0..=row).map(move |column| Cell::new(row, column)));
    side > 2 && trimmed(cells).into_iter().eq(triangle)
}

/// The cells that are left once all are cleared away that can be reached from some seeds, along
/// rows and columns and through cells that pass a test.
pub(super) fn flooded(cells: &[Cell], seeds: &[Cell], test: impl Fn(Cell) -> bool) -> Vec<Cell> {
    let (mut left, mut next) = (HashSet::<Cell>::from_iter(cells.iter().copied()), seeds.to_vec());
    while let Some(cell) = next.pop() {
        if test(cell) && left.remove(&cell) {
            next.extend([(0, 1), (0, -1), (1, 0), (-1, 0)].map(|step| cell.step(step, 1)));
        }
    }
    cells.iter().copied().filter(|cell| left.contains(cell)).collect()
}

/// The index of the first cell that has no path to the top one.
pub(super) fn cut_off(cells: &[Cell]) -> Option<usize> {
    cells.binary_search(flooded(cells, cells.get(..1)?, |_| true).first()?).ok()
}

/// The outline with its gaps closed, if it stands on every second column as a drawn triangle does.
pub(super) fn closed_up(cells: &[Cell]) -> Option<Vec<Cell>> {
    let parity = |cell: &Cell| (cell.row + cell.column) % 2;
    let is_staggered = cells.len() > 5
        && cells.iter().all(|cell| parity(cell) == parity(&cells[0]))
        && cells.windows(2).any(|pair| pair[1].row == pair[0].row + 1);
    let close = |cell: &Cell| Cell::new(cell.row, (cell.row + cell.column) / 2);
    is_staggered.then(|| cells.iter().map(close).collect())
}

/// Whether an outline is its own mirror image, from left to right.
pub(super) fn is_mirrored(cells: &[Cell]) -> bool {
    let columns = || cells.iter().map(|cell| cell.column);
    let sum = columns().min().unwrap_or(0) + columns().max().unwrap_or(0);
    rows(cells).all(|row| row.iter().zip(row.iter().rev()).all(|(a, b)| a.column + b.column == sum))
}
