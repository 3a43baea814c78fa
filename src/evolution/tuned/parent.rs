//! A survivor, indexed so that a child can repair itself without a search.
//!
//! For each of the parent's jumps a child carries three bits, which say whether its `from`, `over`
//! and `to` hold pegs. The earliest jump that is legal is then the lowest bit of an AND.

use std::ops::BitXor;

use crate::machinery::bits::Bits;
use crate::machinery::ids::LineId;
use crate::machinery::lines::{Line, Lines, View};

/// A position as the board's lines see it, or what a jump flips in that.
#[derive(Clone, Copy, Default)]
#[repr(C, align(32))]
pub(super) struct BoardView<const H: usize, const L: usize> {
    pub view: View<L>,
    pub pegs: Bits<H>,
    /// Makes the whole one vector, so that XOR is one instruction.
    padding: u64,
}

impl<const H: usize, const L: usize> BoardView<H, L> {
    pub fn new(lines: &Lines<H, L>, pegs: Bits<H>) -> Self {
        Self { view: lines.view(pegs), pegs, padding: 0 }
    }

    /// What a jump along each line flips.
    pub fn flips(lines: &Lines<H, L>) -> Box<[[Self; 64]; L]> {
        let mut flips = Box::new([[Self::default(); 64]; L]);
        for (flip, line) in flips.as_flattened_mut().iter_mut().zip(&lines.all) {
            *flip = Self::new(lines, line.pegs);
        }
        flips
    }
}

impl<const H: usize, const L: usize> BitXor for BoardView<H, L> {
    type Output = Self;

    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        let padding = self.padding ^ other.padding;
        Self { view: self.view ^ other.view, pegs: self.pegs ^ other.pegs, padding }
    }
}

/// A position as the parent's jumps see it, or what a jump flips in that.
/// Each set has a bit for each place in the parent's walk.
#[derive(Clone, Copy, Default)]
#[repr(C, align(32))]
pub(super) struct ParentView<const H: usize> {
    /// Whether `from`, `over` and `to` hold pegs.
    pegs: [Bits<H>; 3],
    padding: u64,
}

impl<const H: usize> ParentView<H> {
    /// The jumps that are legal.
    #[inline(always)]
    pub fn ready(&self) -> Bits<H> {
        self.pegs[0] & self.pegs[1] & !self.pegs[2]
    }
}

impl<const H: usize> BitXor for ParentView<H> {
    type Output = Self;

    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        let (a, b) = (self.pegs, other.pegs);
        let padding = self.padding ^ other.padding;
        Self { pegs: [a[0] ^ b[0], a[1] ^ b[1], a[2] ^ b[2]], padding }
    }
}

#[repr(align(64))]
pub(super) struct Parent<const H: usize, const L: usize> {
    /// The state before each jump and after the last, so that a child's prefix costs nothing.
    pub before: [[(BoardView<H, L>, ParentView<H>); 64]; H],
    /// What a jump along each line flips.
    pub flips: [[ParentView<H>; 64]; L],
    /// What a peg in each hole sets.
    by_hole: [[ParentView<H>; 64]; H],
    /// The lines jumped along, and after them stale ones.
    pub walk: [LineId; 256],
    pub length: usize,
    /// How many survivors are this walk.
    pub uses: u32,
}

impl<const H: usize, const L: usize> Parent<H, L> {
    /// A parent with no jumps: its children are fresh random walks.
    pub fn blank(start: BoardView<H, L>) -> Self {
        let before = [[(start, ParentView::default()); 64]; H];
        Self {
            before,
            by_hole: [[ParentView::default(); 64]; H],
            flips: [[ParentView::default(); 64]; L],
            walk: [LineId::new(usize::MAX); 256],
            length: 0,
            uses: 0,
        }
    }

    /// The places in the walk whose jumps start from a hole.
    #[inline(always)]
    pub fn leaving(&self, hole: usize) -> Bits<H> {
        self.by_hole.as_flattened()[hole % (64 * H)].pegs[0]
    }

    /// The places in the walk that have this jump.
    #[inline(always)]
    pub fn places_of(&self, from: usize, to: usize) -> Bits<H> {
        self.leaving(from) & self.by_hole.as_flattened()[to % (64 * H)].pegs[2]
    }

    /// Brings the tables up to date with `walk` and `length`.
    #[inline(always)]
    pub fn index(&mut self, lines: &Lines<H, L>, on_board: &[BoardView<H, L>]) {
        let (walk, before) = (&self.walk[..self.length], self.before.as_flattened_mut());
        let by_hole = self.by_hole.as_flattened_mut();
        by_hole[..lines.holes].fill(ParentView::default());
        let mut state = before[0].0;
        for (place, &line) in walk.iter().enumerate() {
            let [first, middle, last] = holes(&lines.all[line.index()]);
            let first_role = 2 * usize::from(!state.pegs.contains(first));
            by_hole[first].pegs[first_role] ^= Bits::single(place);
            by_hole[middle].pegs[1] ^= Bits::single(place);
            by_hole[last].pegs[2 - first_role] ^= Bits::single(place);
            state = state ^ on_board[line.index()];
            before[(place + 1) % (64 * H)].0 = state;
        }
        let flips = self.flips.as_flattened_mut();
        for (flip, line) in flips.iter_mut().zip(&lines.all) {
            let [first, middle, last] = holes(line);
            *flip = by_hole[first] ^ by_hole[middle] ^ by_hole[last];
        }
        let mut state = ParentView::default();
        for hole in before[0].0.pegs {
            state = state ^ by_hole[hole % (64 * H)];
        }
        for (before, &line) in before.iter_mut().zip(walk) {
            before.1 = state;
            state = state ^ flips[line.index() % (64 * L)];
        }
    }
}

/// A line's holes, in a range that spares their uses a bounds check.
#[inline(always)]
fn holes<const H: usize, const L: usize>(line: &Line<H, L>) -> [usize; 3] {
    let hole = |role: usize| usize::from(line.holes[role]) % (64 * H);
    [hole(0), hole(1), hole(2)]
}
