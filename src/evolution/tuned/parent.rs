//! A survivor, indexed so that a child can repair itself without a search.
//!
//! For each of the parent's jumps a child carries three bits, which say whether its `from`, `over`
//! and `to` hold pegs. The earliest jump that is legal is then the lowest bit of an AND.

use std::ops::BitXor;

use crate::machinery::bits::{Bits, PerBit};
use crate::machinery::ids::LineId;
use crate::machinery::lines::{Lines, View};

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
    #[inline(never)]
    pub fn flips(lines: &Lines<H, L>) -> Box<PerBit<Self, L>> {
        let mut flips = Box::new(PerBit::filled(Self::default()));
        for (flip, line) in flips.all_mut().iter_mut().zip(&lines.all) {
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
    /// As in [`BoardView`].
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

/// Aligned to a cache line, so that no entry of its tables straddles two.
#[repr(align(64))]
pub(super) struct Parent<const H: usize, const L: usize> {
    /// The state before each jump and after the last, so that a child's prefix costs nothing.
    pub before: PerBit<(BoardView<H, L>, ParentView<H>), H>,
    /// What a jump along each line flips.
    pub flips: PerBit<ParentView<H>, L>,
    /// What a peg in each hole sets.
    by_hole: PerBit<ParentView<H>, H>,
    /// The lines jumped along, and after them stale ones.
    pub walk: PerBit<LineId, H>,
    pub length: usize,
    /// How many survivors are this walk.
    pub uses: u32,
}

impl<const H: usize, const L: usize> Parent<H, L> {
    /// The last line that fits the width. No board has it, so a jump along it flips nothing.
    pub const NO_LINE: LineId = LineId::new(64 * L - 1);

    /// Adds a parent with no jumps: its children are fresh random walks.
    ///
    /// On the widest board it takes 300 kB, and Windows and WebAssembly have 1 MiB of stack. So it
    /// is made in a frame of its own, and never returned.
    #[inline(never)]
    pub fn push_blank(parents: &mut Vec<Self>, start: BoardView<H, L>) {
        parents.push(Self {
            before: PerBit::filled((start, ParentView::default())),
            by_hole: PerBit::filled(ParentView::default()),
            flips: PerBit::filled(ParentView::default()),
            walk: PerBit::filled(Self::NO_LINE),
            length: 0,
            uses: 0,
        });
    }

    /// The places in the walk whose jumps start from a hole.
    #[inline(always)]
    pub fn leaving(&self, hole: usize) -> Bits<H> {
        self.by_hole[hole].pegs[0]
    }

    /// The places in the walk that have this jump.
    #[inline(always)]
    pub fn places_of(&self, from: usize, to: usize) -> Bits<H> {
        self.leaving(from) & self.by_hole[to].pegs[2]
    }

    /// Brings the tables up to date with `walk` and `length`.
    #[inline(always)]
    pub fn index(&mut self, lines: &Lines<H, L>, on_board: &PerBit<BoardView<H, L>, L>) {
        let (walk, before) = (&self.walk.all()[..self.length], &mut self.before);
        let by_hole = &mut self.by_hole;
        by_hole.all_mut()[..lines.holes].fill(ParentView::default());
        let mut state = before[0].0;
        for (place, &line) in walk.iter().enumerate() {
            let [first, middle, last] = lines.all[line.index()].holes.map(usize::from);
            // The jump runs from whichever end holds a peg: role 0 is `from`, and 2 is `to`.
            let first_role = 2 * usize::from(!state.pegs.contains(first));
            by_hole[first].pegs[first_role] ^= Bits::single(place);
            by_hole[middle].pegs[1] ^= Bits::single(place);
            by_hole[last].pegs[2 - first_role] ^= Bits::single(place);
            state = state ^ on_board[line.index()];
            before[place + 1].0 = state;
        }
        for (flip, line) in self.flips.all_mut().iter_mut().zip(&lines.all) {
            let [first, middle, last] = line.holes.map(usize::from);
            *flip = by_hole[first] ^ by_hole[middle] ^ by_hole[last];
        }
        let mut state = ParentView::default();
        for hole in before[0].0.pegs {
            state = state ^ by_hole[hole];
        }
        for (before, &line) in before.all_mut().iter_mut().zip(walk) {
            before.1 = state;
            state = state ^ self.flips[line.index()];
        }
    }
}
