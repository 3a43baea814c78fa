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

/// Evaluates an expression with the constants `H` and `L` set to the words that a board needs for
/// a set of holes and a set of lines. Searches are written once, generic over the two.
macro_rules! with_width {
    ($board:expr, $search:expr) => {
        match ($board.holes().len(), $board.jumps().len() / 2) {
            (..=64, ..64) => $crate::machinery::lines::with_width!(1, 1, $search),
            (..=64, _) => $crate::machinery::lines::with_width!(1, 3, $search),
            _ => $crate::machinery::lines::with_width!(2, 7, $search),
        }
    };
    // A full board with diagonal jumps has the most lines: 168 on 8x8, and under 448 on 128 cells.
    ($holes:literal, $lines:literal, $search:expr) => {{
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

/// The lines of any board, for code that would rather be plain than generic.
pub(crate) type WidestLines = Lines<2, 7>;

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
    use crate::rules::testing::{Dice, plain_jumps};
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
        let mut dice = Dice::new(1);
        for _ in 0..3000 {
            let problem = dice.problem(128);
            with_width!(problem.board(), check::<H, L>(problem.board(), problem.start()));
        }
    }

    #[test]
    fn every_full_rectangle_fits_its_width() {
        for width in 1..=128 {
            for height in 1..=128 / width {
                let cells = (0..width * height).map(|i| Cell::new(i / width, i % width));
                let board = Board::new(Lattice::Diagonal, cells).unwrap();
                with_width!(board, check::<H, L>(&board, board.full() & Position(!0 / 7 * 3)));
            }
        }
    }
}
