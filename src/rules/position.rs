//! Holes, and sets of them.

use std::cmp::Ordering;
use std::ops::{BitAnd, BitXor};

/// One hole of a [`Board`](super::Board). It has no meaning on another board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Hole(pub(crate) u8);

impl Hole {
    /// The hole's number, counted from 1 in reading order.
    pub fn number(self) -> usize {
        self.index() + 1
    }

    pub(crate) fn index(self) -> usize {
        usize::from(self.0)
    }

    /// The word of a [`Position`] that has this hole, and its bit there.
    fn place(self) -> (usize, u64) {
        (self.index() / 64, 1 << (self.index() % 64))
    }
}

/// The holes that hold pegs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Position(pub(crate) [u64; 4]);

impl Position {
    /// Whether the hole holds a peg.
    pub fn contains(self, hole: Hole) -> bool {
        let (word, bit) = hole.place();
        self.0[word] & bit != 0
    }

    /// This position with a peg in the hole.
    #[must_use]
    pub fn with(mut self, hole: Hole) -> Self {
        let (word, bit) = hole.place();
        self.0[word] |= bit;
        self
    }

    /// This position with the hole empty.
    #[must_use]
    pub fn without(mut self, hole: Hole) -> Self {
        let (word, bit) = hole.place();
        self.0[word] &= !bit;
        self
    }

    /// Fills an empty hole, or empties a full one.
    pub(crate) fn flip(&mut self, hole: Hole) {
        let (word, bit) = hole.place();
        self.0[word] ^= bit;
    }

    #[inline]
    pub(crate) fn is_empty(self) -> bool {
        self.0[0] | self.0[1] | self.0[2] | self.0[3] == 0
    }

    /// The number of pegs.
    pub fn pegs(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The holes with pegs, in reading order.
    pub fn holes(self) -> impl Iterator<Item = Hole> + Clone {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            let word = rest.iter().position(|&word| word != 0)?;
            let hole = Hole(64 * word as u8 + rest[word].trailing_zeros() as u8);
            rest[word] &= rest[word] - 1;
            Some(hole)
        })
    }
}

/// Positions sort as numbers do, with the last hole for the highest bit.
impl Ord for Position {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.iter().rev().cmp(other.0.iter().rev())
    }
}

impl PartialOrd for Position {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl From<Hole> for Position {
    fn from(hole: Hole) -> Self {
        Self::default().with(hole)
    }
}

impl FromIterator<Hole> for Position {
    fn from_iter<I: IntoIterator<Item = Hole>>(holes: I) -> Self {
        holes.into_iter().fold(Self::default(), Self::with)
    }
}

impl BitAnd for Position {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        let (a, b) = (self.0, other.0);
        Self([a[0] & b[0], a[1] & b[1], a[2] & b[2], a[3] & b[3]])
    }
}

impl BitXor for Position {
    type Output = Self;

    #[inline]
    fn bitxor(self, other: Self) -> Self {
        let (a, b) = (self.0, other.0);
        Self([a[0] ^ b[0], a[1] ^ b[1], a[2] ^ b[2], a[3] ^ b[3]])
    }
}
