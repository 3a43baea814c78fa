//! A set of small numbers in as few machine words as the board needs.

use std::ops::{BitAnd, BitOr, BitXor, BitXorAssign, Index, IndexMut, Not};

use crate::rules::Position;

/// A set of numbers below `64 * N`: holes, lines, or places in a walk.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Bits<const N: usize>(pub [u64; N]);

impl<const N: usize> Bits<N> {
    pub const EMPTY: Self = Self([0; N]);

    /// Like `array::from_fn`, which the compiler does not reliably inline into tuned code.
    #[inline(always)]
    fn from_words(word: impl Fn(usize) -> u64) -> Self {
        let mut bits = Self::EMPTY;
        for index in 0..N {
            bits.0[index] = word(index);
        }
        bits
    }

    #[inline(always)]
    pub fn single(index: usize) -> Self {
        Self::from_words(|word| u64::from(N == 1 || index / 64 == word) << (index % 64))
    }

    /// Every number greater than `index`.
    #[inline(always)]
    pub fn above(index: usize) -> Self {
        Self::from_words(|word| {
            u64::MAX.unbounded_shl((index + 1).saturating_sub(64 * word) as u32)
        })
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    #[inline(always)]
    pub fn contains(self, index: usize) -> bool {
        // `% N` changes no index that is in range, and spares the bounds check. So too in `byte`.
        self.0[index / 64 % N] >> (index % 64) & 1 == 1
    }

    #[inline(always)]
    pub fn len(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    /// The least member, or `64 * N` if there is none.
    #[inline(always)]
    pub fn first(self) -> usize {
        let word = self.0[..N - 1].iter().take_while(|&&word| word == 0).count();
        word * 64 + self.0[word].trailing_zeros() as usize
    }

    /// The set less its least member.
    #[inline(always)]
    pub fn without_first(mut self) -> Self {
        let word = self.0[..N - 1].iter().take_while(|&&word| word == 0).count();
        self.0[word] &= self.0[word].wrapping_sub(1);
        self
    }

    /// The lesser of two sets, as numbers. Up to two words, it takes no branch.
    #[inline(always)]
    pub fn lesser(self, other: Self) -> Self {
        match N {
            1 => Self::from_words(|_| self.0[0].min(other.0[0])),
            2 => {
                let number = |set: Self| u128::from(set.0[N - 1]) << 64 | u128::from(set.0[0]);
                let least = number(self).min(number(other));
                Self::from_words(|word| (least >> (word % 2 * 64)) as u64)
            }
            _ => Self::from(Position::from(self).min(other.into())),
        }
    }

    #[inline(always)]
    pub fn byte(self, index: usize) -> usize {
        (self.0[index / 8 % N] >> (index % 8 * 8) & 0xff) as usize
    }

    /// A hash whose high bits are the well-mixed ones.
    #[inline(always)]
    pub fn hash(self) -> u64 {
        let mix = |hash: u64, word: &u64| {
            let word = hash.rotate_left(32) ^ word;
            (word ^ word >> 23).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        };
        self.0.iter().fold(0, mix)
    }
}

impl<const N: usize> Default for Bits<N> {
    fn default() -> Self {
        Self::EMPTY
    }
}

/// The members of a set, least first.
#[derive(Clone)]
pub(crate) struct Members<const N: usize>(Bits<N>);

impl<const N: usize> Iterator for Members<N> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        if self.0.is_empty() {
            return None;
        }
        let first = self.0.first();
        self.0 = self.0.without_first();
        Some(first)
    }
}

impl<const N: usize> IntoIterator for Bits<N> {
    type Item = usize;
    type IntoIter = Members<N>;

    #[inline(always)]
    fn into_iter(self) -> Members<N> {
        Members(self)
    }
}

impl<const N: usize> From<Position> for Bits<N> {
    #[inline(always)]
    fn from(position: Position) -> Self {
        Self::from_words(|word| position.0[word])
    }
}

impl<const N: usize> From<Bits<N>> for Position {
    #[inline(always)]
    fn from(bits: Bits<N>) -> Self {
        let mut position = Self::default();
        position.0[..N].copy_from_slice(&bits.0);
        position
    }
}

macro_rules! word_by_word {
    ($($name:ident $method:ident),*) => {$(
        impl<const N: usize> $name for Bits<N> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self::from_words(|word| self.0[word].$method(other.0[word]))
            }
        }
    )*};
}
word_by_word!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl<const N: usize> BitXorAssign for Bits<N> {
    #[inline(always)]
    fn bitxor_assign(&mut self, other: Self) {
        *self = *self ^ other;
    }
}

impl<const N: usize> Not for Bits<N> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self::from_words(|word| !self.0[word])
    }
}

/// A value for each number that a `Bits<N>` can hold.
///
/// An index is taken modulo the length. That changes no index that is in range, and lets the
/// compiler drop the bounds check, which would be a branch in loops that otherwise have none.
#[derive(Clone, Copy)]
pub(crate) struct PerBit<T, const N: usize>([[T; 64]; N]);

impl<T: Copy, const N: usize> PerBit<T, N> {
    #[inline(always)]
    pub fn filled(value: T) -> Self {
        Self([[value; 64]; N])
    }

    #[inline(always)]
    pub fn all(&self) -> &[T] {
        self.0.as_flattened()
    }

    #[inline(always)]
    pub fn all_mut(&mut self) -> &mut [T] {
        self.0.as_flattened_mut()
    }
}

impl<T: Copy, const N: usize> Index<usize> for PerBit<T, N> {
    type Output = T;

    #[inline(always)]
    fn index(&self, index: usize) -> &T {
        &self.all()[index % (64 * N)]
    }
}

impl<T: Copy, const N: usize> IndexMut<usize> for PerBit<T, N> {
    #[inline(always)]
    fn index_mut(&mut self, index: usize) -> &mut T {
        &mut self.all_mut()[index % (64 * N)]
    }
}

/// Sums a value over the members of a set, with one look-up for each eight holes.
pub(crate) struct ByteTable<T>(Vec<[T; 256]>);

impl<T: Copy + Default> ByteTable<T> {
    /// `values` has one entry a hole. The default value must be the zero of `add`.
    pub fn new(values: &[T], add: impl Fn(T, T) -> T) -> Self {
        let table = |values: &[T]| {
            let mut sums = [T::default(); 256];
            for byte in 1..1_usize << values.len() {
                sums[byte] = add(sums[byte & (byte - 1)], values[byte.trailing_zeros() as usize]);
            }
            sums
        };
        Self(values.chunks(8).map(table).collect())
    }

    #[inline(always)]
    pub fn sum<const N: usize>(&self, set: Bits<N>, add: impl Fn(T, T) -> T) -> T {
        let mut sum = T::default();
        for (index, sums) in self.0.iter().enumerate() {
            sum = add(sum, sums[set.byte(index)]);
        }
        sum
    }
}
