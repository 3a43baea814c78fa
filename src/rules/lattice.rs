//! The grid under a board: its cells, and the directions that join them.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A place in a board's rows, with or without a hole. It displays as its name, such as `d4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell {
    /// Counted from 0 at the top.
    pub row: i32,
    /// Counted from 0 at the left.
    pub column: i32,
}

impl Cell {
    /// The cell in this row and column.
    pub const fn new(row: i32, column: i32) -> Self {
        Self { row, column }
    }

    /// Reads a name such as `d4`, in either case. Columns after `z` are `aa`, `ab` and so on.
    pub fn named(name: &str) -> Option<Self> {
        let (letters, digits) = name.split_at(name.find(|c: char| !c.is_ascii_alphabetic())?);
        if !(1..=2).contains(&letters.len()) || !digits.bytes().all(|b| b.is_ascii_digit()) {
            return None;
        }
        let letter = |b: u8| i32::from(b.to_ascii_lowercase() - b'a') + 1;
        let column = letters.bytes().fold(0, |sum, b| sum * 26 + letter(b));
        let row = digits.parse::<u16>().ok().filter(|&row| row > 0)?;
        Some(Self::new(i32::from(row) - 1, column - 1))
    }

    pub(crate) fn column_name(column: i32) -> String {
        let letter = char::from(b'a' + column.rem_euclid(26) as u8);
        match column / 26 {
            ..=0 => letter.to_string(),
            rounds => format!("{}{letter}", Self::column_name(rounds - 1)),
        }
    }

    pub(crate) fn is_between(self, a: Self, b: Self) -> bool {
        (2 * self.row, 2 * self.column) == (a.row + b.row, a.column + b.column)
    }

    /// Where a peg from that cell lands after passing over this one.
    pub(crate) fn beyond(self, from: Self) -> Self {
        Self::new(2 * self.row - from.row, 2 * self.column - from.column)
    }

    pub(crate) fn step(self, (down, right): Offset, times: i32) -> Self {
        Self::new(self.row + down * times, self.column + right * times)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", Self::column_name(self.column), i64::from(self.row) + 1)
    }
}

/// Rows down and columns right to a neighboring cell.
pub(crate) type Offset = (i32, i32);

/// A compass direction, as the board is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs)]
pub enum Direction {
    North,
    Northeast,
    East,
    Southeast,
    South,
    Southwest,
    West,
    Northwest,
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// Which directions a peg may jump in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Lattice {
    /// Four directions: along rows and columns.
    Square,
    /// Six directions. Rows are stored left-aligned and drawn centered.
    Triangular,
    /// Eight directions: along rows, columns and both diagonals.
    Diagonal,
}

impl Lattice {
    pub(crate) const ALL: [Self; 3] = [Self::Square, Self::Triangular, Self::Diagonal];

    /// Each axis as a step, with the direction along it and the one against it.
    /// Seeded runs depend on this order.
    pub(crate) fn axes(self) -> &'static [(Offset, [Direction; 2])] {
        use Direction::*;
        match self {
            Self::Square => &[((0, 1), [East, West]), ((1, 0), [South, North])],
            Self::Triangular => &[
                ((0, 1), [East, West]),
                ((1, 0), [Southwest, Northeast]),
                ((1, 1), [Southeast, Northwest]),
            ],
            Self::Diagonal => &[
                ((0, 1), [East, West]),
                ((1, 0), [South, North]),
                ((1, 1), [Southeast, Northwest]),
                ((1, -1), [Southwest, Northeast]),
            ],
        }
    }

    /// Every direction of the lattice with its step.
    pub(crate) fn steps(self) -> impl Iterator<Item = (Offset, Direction)> {
        self.axes().iter().flat_map(|&((down, right), [along, against])| {
            [((down, right), along), ((-down, -right), against)]
        })
    }

    /// Where a cell is drawn, as x and y in units of the distance between holes.
    pub(crate) fn point(self, cell: Cell) -> [f32; 2] {
        let (row, column) = (cell.row as f32, cell.column as f32);
        match self {
            Self::Triangular => [column - row / 2.0, row * 0.75_f32.sqrt()],
            Self::Square | Self::Diagonal => [column, row],
        }
    }

    /// The squared distance between two cells as drawn, which is whole on every lattice.
    pub(crate) fn squared_distance(self, a: Cell, b: Cell) -> i32 {
        let (down, right) = (a.row - b.row, a.column - b.column);
        let skew = if self == Self::Triangular { down * right } else { 0 };
        down * down + right * right - skew
    }
}

impl fmt::Display for Lattice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}
