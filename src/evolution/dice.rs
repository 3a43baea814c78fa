//! A run's random numbers.
//!
//! Every draw is derived here from raw ChaCha8 words, which are stable for good. The ranges and
//! shuffles of `rand` are not, and a seed's run must never change.

use std::fmt;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::machinery::cpu::scale_word;

/// The most words that can be looked at before they are used.
pub(super) const LOOKAHEAD: usize = 128;
const BUFFER: usize = 1024;

/// A run's random numbers. A seed gives the same ones on every platform and in every release.
///
/// ```
/// let mut dice = peglab::evolution::Dice::new(42);
/// let roll = 1 + dice.below(6);
/// let is_heads = dice.chance(0.5);
/// let letter = dice.pick(["a", "b", "c"]);
/// assert_eq!((roll, is_heads, letter), (1, true, Some("a")));
/// ```
#[derive(Clone)]
pub struct Dice {
    stream: ChaCha8Rng,
    words: Box<[u32; BUFFER]>,
    used: usize,
}

impl Dice {
    /// The numbers of a seed. An operator is handed its run's dice, and needs this only in a test.
    pub fn new(seed: u64) -> Self {
        // The key is the seed's eight bytes, least significant first, and then zeros.
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        Self { stream: ChaCha8Rng::from_seed(key), words: Box::new([0; BUFFER]), used: BUFFER }
    }

    /// A whole number from 0 up to but not including `bound`, or 0 if `bound` is 0.
    #[inline(always)]
    pub fn below(&mut self, bound: usize) -> usize {
        // As `scale`, for a bound of any size.
        scale_word(u64::from(self.word()) << 32, bound)
    }

    /// A number from 0 up to but not including 1.
    pub fn fraction(&mut self) -> f64 {
        f64::from(self.word()) / (f64::from(u32::MAX) + 1.0)
    }

    /// True with this probability: never for 0, and always for 1.
    pub fn chance(&mut self, probability: f64) -> bool {
        self.fraction() < probability
    }

    /// One of some items, each as likely as the next, or `None` if there are none.
    pub fn pick<T>(&mut self, items: impl IntoIterator<Item = T, IntoIter: Clone>) -> Option<T> {
        let mut items = items.into_iter();
        match items.clone().count() {
            0 => None,
            count => items.nth(self.below(count)),
        }
    }

    /// The next words, without using them up.
    #[inline(always)]
    pub(super) fn peek(&mut self) -> &[u32; LOOKAHEAD] {
        if self.used > BUFFER - LOOKAHEAD {
            self.refill();
        }
        self.words[self.used..].first_chunk().expect("the buffer was just refilled")
    }

    #[cold]
    fn refill(&mut self) {
        self.words.copy_within(self.used.., 0);
        self.stream.fill(&mut self.words[BUFFER - self.used..]);
        self.used = 0;
    }

    /// Uses up words that were peeked at.
    #[inline(always)]
    pub(super) fn skip(&mut self, words: usize) {
        self.used += words;
    }

    #[inline(always)]
    pub(super) fn word(&mut self) -> u32 {
        let word = self.peek()[0];
        self.skip(1);
        word
    }
}

impl fmt::Debug for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Dice").finish_non_exhaustive()
    }
}

/// A word as a number below `bound`. Each has its fair chance to within 2^-32.
#[inline(always)]
pub(super) fn scale(word: u32, bound: u32) -> u32 {
    ((u64::from(word) * u64::from(bound)) >> 32) as u32
}

#[cfg(test)]
mod tests {
    use rand::Rng;

    use super::*;

    #[test]
    fn seed_zero_gives_the_published_chacha8_stream_across_refills() {
        let (mut dice, mut stream) = (Dice::new(0), ChaCha8Rng::from_seed([0; 32]));
        assert_eq!(dice.peek()[0].to_le_bytes(), [0x3e, 0x00, 0xef, 0x2f]);
        assert!((0..5000).all(|_| dice.word() == stream.next_u32()));
    }
}
