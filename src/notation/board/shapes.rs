//! The outlines that people know, and what can be said of any outline.

use std::sync::LazyLock;

use crate::rules::Cell;

/// The traditional boards, fewest holes first. A file's reading depends on this list, so a new
/// built-in board does not join it.
pub(super) static OUTLINES: LazyLock<[Mask; 7]> = LazyLock::new(|| {
    [
        "1----/11---/111--/1111-/11111",
        "1-----/11----/111---/1111--/11111-/111111",
        "--111--/--111--/1111111/1111111/1111111/--111--/--111--",
        "--111--/-11111-/1111111/1111111/1111111/-11111-/--111--",
        "--111---/--111---/--111---/11111111/11111111/11111111/--111---/--111---",
        "----1----/---111---/--11111--/-1111111-/111111111/-1111111-/--11111--/---111---/----1----",
        "---111---/---111---/---111---/111111111/111111111/111111111/---111---/---111---/---111---",
    ]
    .map(|rows| rows.split('/').map(|row| row.chars().map(|c| c == '1').collect()).collect())
});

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
pub(super) fn trimmed(cells: &[Cell]) -> Vec<Cell> {
    let left = cells.iter().map(|cell| cell.column).min().unwrap_or(0);
    cells.iter().map(|cell| cell.step((cells[0].row, left), -1)).collect()
}

/// The rows of a triangle stored left-aligned, if the cells are one.
pub(super) fn triangle_side(cells: &[Cell]) -> Option<i32> {
    let side = cells.last()?.row - cells[0].row + 1;
    let triangle = (0..side).flat_map(|row| (0..=row).map(move |column| Cell::new(row, column)));
    (side > 2 && triangle.eq(trimmed(cells))).then_some(side)
}

/// The cells with the gaps closed, if they stand on every second column as a drawn triangle's do.
pub(super) fn closed_up(cells: &[Cell]) -> Option<Vec<Cell>> {
    let parity = |cell: &Cell| (cell.row + cell.column) % 2;
    let closed =
        cells.iter().map(|cell| Cell::new(cell.row, (cell.row + cell.column) / 2)).collect();
    Some(closed)
        .filter(|_| cells.len() > 5 && cells.iter().all(|cell| parity(cell) == parity(&cells[0])))
}

pub(super) fn is_familiar_shape(shape: &[Cell]) -> bool {
    let shape = trimmed(shape);
    OUTLINES.iter().any(|outline| cells(outline) == shape)
        || triangle_side(&closed_up(&shape).unwrap_or(shape)).is_some_and(|side| side > 3)
}

/// Whether the holes are a traditional board's, or a triangle.
pub(super) fn is_familiar(mask: &Mask) -> bool {
    is_familiar_shape(&cells(mask))
}

/// The smallest traditional outline of the mask's size, triangles apart, that has all its holes.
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
