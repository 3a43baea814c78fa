//! Holes, and sets of them.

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
}

/// The holes that hold pegs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Position(pub(crate) u128);

impl Position {
    /// Whether the hole holds a peg.
    pub fn contains(self, hole: Hole) -> bool {
        self.0 >> hole.0 & 1 == 1
    }

    /// This position with a peg in the hole.
    #[must_use]
    pub fn with(self, hole: Hole) -> Self {
        Self(self.0 | 1 << hole.0)
    }

    /// This position with the hole empty.
    #[must_use]
    pub fn without(self, hole: Hole) -> Self {
        Self(self.0 & !(1 << hole.0))
    }

    /// The number of pegs.
    pub fn pegs(self) -> usize {
        self.0.count_ones() as usize
    }

    /// The holes with pegs, in reading order.
    pub fn holes(self) -> impl Iterator<Item = Hole> + Clone {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            let hole = (rest != 0).then(|| Hole(rest.trailing_zeros() as u8))?;
            rest &= rest - 1;
            Some(hole)
        })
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

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitXor for Position {
    type Output = Self;

    fn bitxor(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }
}
