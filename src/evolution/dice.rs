//! A run's random numbers.
//!
//! Every draw is derived here from raw ChaCha8 words, which are stable for good. The ranges and
//! shuffles of `rand` are not, and a seed's run must never change.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// The most words that can be looked at before they are used.
pub(crate) const LOOKAHEAD: usize = 128;
const BUFFER: usize = 1024;

pub(crate) struct Dice {
    stream: ChaCha8Rng,
    words: Box<[u32; BUFFER]>,
    used: usize,
}

impl Dice {
    /// The key is the seed's eight bytes, least significant first, and then zeros.
    pub fn new(seed: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        Self { stream: ChaCha8Rng::from_seed(key), words: Box::new([0; BUFFER]), used: BUFFER }
    }

    /// The next words, without using them up.
    #[inline(always)]
    pub fn peek(&mut self) -> &[u32; LOOKAHEAD] {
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
    pub fn skip(&mut self, words: usize) {
        self.used += words;
    }

    #[inline(always)]
    pub fn word(&mut self) -> u32 {
        let word = self.peek()[0];
        self.skip(1);
        word
    }

    #[inline(always)]
    pub fn below(&mut self, bound: usize) -> usize {
        scale(self.word(), bound as u32) as usize
    }
}

/// A word as a number below `bound`. Each has its fair chance to within 2^-32.
#[inline(always)]
pub(crate) fn scale(word: u32, bound: u32) -> u32 {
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
