//! A set of holes on a lattice, and the jumps among them.

use super::{Cell, Direction, Hole, Lattice, Position};
use crate::sorting::distinct;
use crate::words::counted;

/// The points of the compass.
const DIRECTIONS: usize = 8;

/// One peg passing over a neighbor, which is removed, into the empty hole beyond.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Jump {
    /// Where the peg starts.
    pub from: Hole,
    /// The peg that is removed.
    pub over: Hole,
    /// Where the peg lands.
    pub to: Hole,
    /// Which way it goes.
    pub direction: Direction,
}

impl Jump {
    /// Whether the jump can be played in this position.
    pub fn is_legal(self, position: Position) -> bool {
        position.contains(self.from) && position.contains(self.over) && !position.contains(self.to)
    }

    /// The three holes that the jump changes.
    pub(crate) fn holes(self) -> Position {
        Position::from_iter([self.from, self.over, self.to])
    }

    /// Removes this jump from a list, and says whether it was there. A walk can hold a jump twice,
    /// so only the first is removed.
    pub(crate) fn take_from(self, jumps: &mut Vec<Self>) -> bool {
        jumps.iter().position(|&jump| jump == self).map(|place| jumps.remove(place)).is_some()
    }

    /// A number for each hole and direction, below [`Board::slots`], by which to index a table.
    pub fn slot(self) -> usize {
        DIRECTIONS * self.from.index() + self.direction as usize
    }
}

/// Why some cells do not make a board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// There were no cells.
    #[error("the board has no holes")]
    NoHoles,
    /// A side of the bounding box is longer than [`Board::MAX_SIDE`].
    #[error("the board spans {} and {}, but {}", counted(.width, "column"), counted(.height, "row"), Board::LIMITS)]
    TooLarge {
        /// Columns in the bounding box.
        width: u64,
        /// Rows in the bounding box.
        height: u64,
    },
    /// There were this many holes, which is more than [`Board::MAX_HOLES`].
    #[error("the board has {0} holes, but {limits}", limits = Board::LIMITS)]
    TooManyHoles(usize),
}

/// A set of holes on a lattice.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    lattice: Lattice,
    width: i32,
    height: i32,
    /// In reading order.
    cells: Vec<Cell>,
    grid: Vec<Option<Hole>>,
    full: Position,
    jumps: Vec<Jump>,
}

impl Board {
    /// The most holes.
    pub const MAX_HOLES: usize = 256;
    /// The most columns, and the most rows, in a board's bounding box.
    pub const MAX_SIDE: usize = 128;
    /// The limits in words, for every message about size.
    pub(crate) const LIMITS: &str =
        "a board may have at most 256 holes, within 128 columns and 128 rows";

    /// A board with holes at these cells, shifted so that its bounding box starts at `a1`.
    pub fn new(
        lattice: Lattice,
        cells: impl IntoIterator<Item = Cell>,
    ) -> Result<Self, BoardError> {
        let cells: Vec<Cell> = cells.into_iter().collect();
        let span = |of: fn(&Cell) -> i32| {
            let (least, most) = (cells.iter().map(of).min()?, cells.iter().map(of).max()?);
            Some((least, u64::from(most.abs_diff(least)) + 1))
        };
        let (top, height) = span(|cell| cell.row).ok_or(BoardError::NoHoles)?;
        let (left, width) = span(|cell| cell.column).ok_or(BoardError::NoHoles)?;
        if width.max(height) > Self::MAX_SIDE as u64 {
            return Err(BoardError::TooLarge { width, height });
        }
        let (width, height) = (width as i32, height as i32);
        let mut cells = distinct(cells);
        if cells.len() > Self::MAX_HOLES {
            return Err(BoardError::TooManyHoles(cells.len()));
        }
        let mut grid = vec![None; (width * height) as usize];
        for (index, cell) in cells.iter_mut().enumerate() {
            *cell = Cell::new(cell.row - top, cell.column - left);
            grid[(cell.row * width + cell.column) as usize] = Some(Hole(index as u8));
        }
        let full = grid.iter().flatten().copied().collect();
        let mut board = Self { lattice, width, height, cells, grid, full, jumps: Vec::new() };
        board.jumps = board.find_jumps();
        Ok(board)
    }

    fn find_jumps(&self) -> Vec<Jump> {
        let mut jumps = Vec::new();
        for over in self.holes() {
            for &(step, [along, against]) in self.lattice.axes() {
                let end = |times| self.hole_at(self.cell(over).step(step, times));
                if let (Some(from), Some(to)) = (end(-1), end(1)) {
                    jumps.push(Jump { from, over, to, direction: along });
                    jumps.push(Jump { from: to, over, to: from, direction: against });
                }
            }
        }
        jumps
    }

    /// The lattice that joins the holes.
    pub fn lattice(&self) -> Lattice {
        self.lattice
    }

    /// Columns in the bounding box.
    pub fn width(&self) -> i32 {
        self.width
    }

    /// Rows in the bounding box.
    pub fn height(&self) -> i32 {
        self.height
    }

    /// The holes in reading order.
    pub fn holes(&self) -> impl ExactSizeIterator<Item = Hole> + Clone + use<> {
        (0..self.cells.len()).map(|index| Hole(index as u8))
    }

    /// The position with a peg in every hole.
    pub fn full(&self) -> Position {
        self.full
    }

    /// Where a hole is.
    ///
    /// # Panics
    /// If the hole comes from a board with more holes.
    pub fn cell(&self, hole: Hole) -> Cell {
        self.cells[hole.index()]
    }

    /// The hole at a cell, if it has one.
    pub fn hole_at(&self, cell: Cell) -> Option<Hole> {
        let inside = (0..self.height).contains(&cell.row) && (0..self.width).contains(&cell.column);
        inside.then(|| self.grid[(cell.row * self.width + cell.column) as usize])?
    }

    /// The hole at the mean of all holes, if there is one.
    pub(crate) fn center(&self) -> Option<Hole> {
        let count = self.holes().len() as i32;
        let mean = |part: fn(Cell) -> i32| {
            let sum: i32 = self.holes().map(|hole| part(self.cell(hole))).sum();
            (sum % count == 0).then_some(sum / count)
        };
        self.hole_at(Cell::new(mean(|cell| cell.row)?, mean(|cell| cell.column)?))
    }

    /// Every jump that some position allows. The order is fixed, since seeded runs depend on it:
    /// by the hole jumped over, then by axis, each jump followed by its reverse.
    pub fn jumps(&self) -> &[Jump] {
        &self.jumps
    }

    /// The jumps that can be played in a position, in the order of [`jumps`](Self::jumps).
    pub fn legal_jumps(&self, position: Position) -> impl Iterator<Item = Jump> {
        self.jumps.iter().copied().filter(move |jump| jump.is_legal(position))
    }

    /// The jump between two holes, if they are two apart on a line of holes.
    pub fn jump(&self, from: Hole, to: Hole) -> Option<Jump> {
        self.jumps.iter().copied().find(|jump| jump.from == from && jump.to == to)
    }

    /// A position as rows of `-` (no hole), `1` (peg) and `0` (empty).
    pub fn rows(&self, position: Position) -> Vec<String> {
        let symbol = |hole: &Option<Hole>| match *hole {
            None => '-',
            Some(hole) if position.contains(hole) => '1',
            Some(_) => '0',
        };
        self.grid.chunks(self.width as usize).map(|row| row.iter().map(symbol).collect()).collect()
    }

    /// The holes one step from this one.
    pub(crate) fn neighbors(&self, hole: Hole) -> Position {
        let cell = self.cell(hole);
        self.lattice.steps().filter_map(|(step, _)| self.hole_at(cell.step(step, 1))).collect()
    }

    /// For each hole, the fewest jumps that take a peg from there to one of these, if any do.
    pub(crate) fn jumps_to(&self, ends: Position) -> Vec<Option<usize>> {
        let (mut distances, mut reached) = (vec![None; self.cells.len()], ends);
        for distance in 0.. {
            reached.holes().for_each(|hole| distances[hole.index()] = Some(distance));
            let leads_there =
                |jump: &&Jump| reached.contains(jump.to) && distances[jump.from.index()].is_none();
            reached = self.jumps.iter().filter(leads_there).map(|jump| jump.from).collect();
            if reached.is_empty() {
                break;
            }
        }
        distances
    }

    /// The size of a table that has a place for each jump, at its [`Jump::slot`].
    pub fn slots(&self) -> usize {
        DIRECTIONS * self.cells.len()
    }

    /// Such as `d2-d4`.
    pub(crate) fn jump_name(&self, jump: Jump) -> String {
        format!("{}-{}", self.cell(jump.from), self.cell(jump.to))
    }

    /// The names of some holes, joined by commas.
    pub(crate) fn names(&self, holes: Position) -> String {
        holes.holes().map(|hole| self.cell(hole).to_string()).collect::<Vec<_>>().join(", ")
    }

    /// The same without spaces, as a flag takes them.
    pub(crate) fn list(&self, holes: Position) -> String {
        self.names(holes).replace(' ', "")
    }
}
