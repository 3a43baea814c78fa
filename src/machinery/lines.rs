//! The fast jump generator.
//!
//! A line is three holes in a row, and carries two jumps, one each way. One of them is legal
//! exactly when the middle holds a peg and the two ends differ, and either flips the same three
//! holes. So with one bit a line for "the middle holds a peg" and one for "the ends differ", all
//! legal jumps are a single AND and playing one is an XOR, whatever the lattice or the outline.

use std::ops::BitXor;

use super::bits::{Bits, ByteTable};
use super::ids::{JumpId, LineId, LineSet};
use crate::rules::Board;

/// The words for any board's lines. Each of 256 holes is the middle of at most four, but the ends
/// of the rows, columns and diagonals are the middle of none along them, which takes off over 64.
pub(crate) const WIDEST: usize = 15;

/// Evaluates an expression with the constants `H` and `L` set to the words that a board needs for
/// a set of holes and a set of lines. Searches are written once, generic over the two.
macro_rules! with_width {
    ($board:expr, $search:expr) => {
        match ($board.holes().len(), $board.jumps().len() / 2) {
            (..=64, ..64) => $crate::machinery::lines::with_width!(1, 1, $search),
            (..=64, ..192) => $crate::machinery::lines::with_width!(1, 3, $search),
            (..=128, ..448) => $crate::machinery::lines::with_width!(2, 7, $search),
            _ => {
                $crate::machinery::lines::with_width!(4, $crate::machinery::lines::WIDEST, $search)
            }
        }
    };
    ($holes:literal, $lines:expr, $search:expr) => {{
        const H: usize = $holes;
        const L: usize = $lines;
        $search
    }};
}
pub(crate) use with_width;

/// A position as the lines see it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct View<const L: usize> {
    middles: Bits<L>,
    uneven_ends: Bits<L>,
}

impl<const L: usize> View<L> {
    /// The lines with a legal jump.
    #[inline(always)]
    pub fn legal(self) -> LineSet<L> {
        LineSet(self.middles & self.uneven_ends)
    }

    /// The lines with a jump that could have led here.
    #[inline(always)]
    pub fn undoable(self) -> LineSet<L> {
        LineSet(!self.middles & self.uneven_ends)
    }
}

impl<const L: usize> BitXor for View<L> {
    type Output = Self;

    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        Self {
            middles: self.middles ^ other.middles,
            uneven_ends: self.uneven_ends ^ other.uneven_ends,
        }
    }
}

/// One line, and what a jump along it flips.
#[derive(Clone, Copy)]
pub(crate) struct Line<const H: usize, const L: usize> {
    /// From, over and to, for the first of its two jumps.
    pub holes: [u8; 3],
    pub pegs: Bits<H>,
}

/// A board's lines.
pub(crate) struct Lines<const H: usize, const L: usize> {
    pub all: Vec<Line<H, L>>,
    /// How many holes the board has.
    pub holes: usize,
    views: ByteTable<View<L>>,
}

impl<const H: usize, const L: usize> Lines<H, L> {
    pub fn new(board: &Board) -> Self {
        let jumps = board.jumps().iter().step_by(2);
        assert!(jumps.len() < 64 * L && board.holes().len() <= 64 * H);
        let mut by_hole = vec![View::default(); board.holes().len()];
        for (line, jump) in jumps.clone().enumerate() {
            by_hole[jump.over.index()].middles ^= Bits::single(line);
            by_hole[jump.from.index()].uneven_ends ^= Bits::single(line);
            by_hole[jump.to.index()].uneven_ends ^= Bits::single(line);
        }
        let views = ByteTable::new(&by_hole, View::bitxor);
        let lines = jumps.map(|jump| {
            let pegs = Bits::from(jump.holes());
            let holes = [jump.from.0, jump.over.0, jump.to.0];
            Line { holes, pegs }
        });
        Self { all: lines.collect(), holes: by_hole.len(), views }
    }

    #[inline(always)]
    pub fn view(&self, pegs: Bits<H>) -> View<L> {
        self.views.sum(pegs, View::bitxor)
    }

    /// What a jump along each line does to a view.
    pub fn changes(&self) -> Vec<View<L>> {
        self.all.iter().map(|line| self.view(line.pegs)).collect()
    }

    /// The three holes that a jump along a line flips.
    #[inline(always)]
    pub fn flips(&self, line: LineId) -> Bits<H> {
        self.all[line.index()].pegs
    }

    /// The jump that is legal along a line.
    #[inline(always)]
    pub fn jump(&self, line: LineId, pegs: Bits<H>) -> JumpId {
        line.jump(pegs.contains(self.all[line.index()].holes[2].into()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::arbitrary::{self, problems};
    use crate::rules::plain::plain_jumps;
    use crate::rules::{Cell, Lattice, Position};

    fn check<const H: usize, const L: usize>(board: &Board, position: Position) {
        let (lines, pegs) = (Lines::<H, L>::new(board), Bits::from(position));
        let view = lines.view(pegs);
        let mut found = Vec::new();
        for line in view.legal().iter() {
            let jump = lines.jump(line, pegs).on(board);
            found.push([jump.from, jump.over, jump.to].map(|hole| board.cell(hole)));
            let after = lines.view(pegs ^ lines.flips(line));
            assert_eq!(after, view ^ lines.view(lines.flips(line)));
            assert!(after.undoable().iter().any(|undoable| undoable == line));
        }
        found.sort();
        assert_eq!(found, plain_jumps(board.lattice(), &board.rows(position)));
        assert_eq!(found.len(), board.legal_jumps(position).count());
    }

    #[test]
    fn the_generator_agrees_with_a_plain_grid_on_random_boards() {
        for cells in [128, 256] {
            arbitrary::check(1500, problems(cells), |problem| {
                with_width!(problem.board(), check::<H, L>(problem.board(), problem.start()));
            });
        }
    }

    #[test]
    fn the_boards_with_the_most_lines_fit_their_widths() {
        let mut disc: Vec<_> = (0..21 * 21).map(|i| Cell::new(i / 21 - 10, i % 21 - 10)).collect();
        disc.sort_by_key(|cell| cell.row.pow(2) + cell.column.pow(2));
        for holes in 1..=256_i32 {
            let block = |width| (0..holes).map(|i| Cell::new(i / width, i % width)).collect();
            for cells in [disc[..holes as usize].to_vec(), block(holes.isqrt()), block(128)] {
                let board = Board::new(Lattice::Diagonal, cells).unwrap();
                let pegs = board.holes().filter(|hole| hole.index() % 3 > 0).collect();
                with_width!(board, check::<H, L>(&board, pegs));
            }
        }
    }
}
