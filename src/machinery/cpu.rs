//! Run-time choice between portable code and the same code built for a newer processor.

use std::sync::LazyLock;

use super::bits::Bits;

/// Which instructions may be used. Both choices compute exactly the same values.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cpu {
    /// True only once the features named on `run_tuned` have been detected.
    #[cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]
    tuned: bool,
}

impl Cpu {
    pub const PORTABLE: Self = Self { tuned: false };

    /// The best choice for this processor, unless `PEGLAB_PORTABLE` is set.
    pub fn detect() -> Self {
        static TUNED: LazyLock<bool> =
            LazyLock::new(|| std::env::var_os("PEGLAB_PORTABLE").is_none() && has_features());
        Self { tuned: *TUNED }
    }

    /// Runs `work` with the chosen instructions. Only code inlined into it gains, which is why
    /// the closure and the hot functions under it are marked `inline(always)`.
    #[inline(always)]
    pub fn run<R>(self, work: impl FnOnce(Self) -> R) -> R {
        #[cfg(target_arch = "x86_64")]
        if self.tuned {
            // SAFETY: `tuned` is set only after every feature that `run_tuned` enables was detected.
            return unsafe { run_tuned(work) };
        }
        work(Self::PORTABLE)
    }

    /// The member with `rank` members below it.
    #[inline(always)]
    pub fn select<const N: usize>(self, set: Bits<N>, mut rank: u32) -> usize {
        let mut word = 0;
        while word < N - 1 && rank >= set.0[word].count_ones() {
            rank -= set.0[word].count_ones();
            word += 1;
        }
        word * 64 + self.select_in_word(set.0[word], rank) as usize
    }

    /// The index of the set bit that has `rank` set bits below it, or 64 if there is none.
    #[inline(always)]
    fn select_in_word(self, word: u64, rank: u32) -> u32 {
        #[cfg(target_arch = "x86_64")]
        if self.tuned {
            // SAFETY: `tuned` is set only after BMI2 was detected.
            return unsafe { std::arch::x86_64::_pdep_u64(1 << rank, word) }.trailing_zeros();
        }
        // Without a loop, whose length no predictor could guess. Each byte of `totals` counts the
        // set bits up to its own, and those that do not pass the rank come before the wanted byte.
        const BYTES: u64 = 0x0101_0101_0101_0101;
        let pairs = word - (word >> 1 & (0x55 * BYTES));
        let nibbles = (pairs & (0x33 * BYTES)) + (pairs >> 2 & (0x33 * BYTES));
        let totals = ((nibbles + (nibbles >> 4)) & (0x0f * BYTES)).wrapping_mul(BYTES);
        let before = (u64::from(0x80 | rank) * BYTES - totals) & (0x80 * BYTES);
        let shift = 8 * before.count_ones().min(7);
        let rank_in_byte = rank - u32::from((totals << 8 >> shift) as u8);
        let byte = usize::from((word >> shift) as u8);
        shift + u32::from(SELECT_IN_BYTE[byte][rank_in_byte.min(8) as usize])
    }

    /// The index of the first set that is `wanted` or empty, or 8 if there is none.
    #[inline(always)]
    pub fn first_match_or_empty<const N: usize>(
        self,
        sets: &[Bits<N>; 8],
        wanted: Bits<N>,
    ) -> usize {
        #[cfg(target_arch = "x86_64")]
        if self.tuned && N == 1 {
            use std::arch::x86_64::*;
            let mut matches = 1_i32 << 8;
            for half in 0..2 {
                let word = |index: usize| sets[4 * half + index].0[0] as i64;
                // SAFETY: `tuned` is set only after AVX2 was detected.
                matches |= unsafe {
                    let words = _mm256_set_epi64x(word(3), word(2), word(1), word(0));
                    let same = _mm256_cmpeq_epi64(words, _mm256_set1_epi64x(wanted.0[0] as i64));
                    let empty = _mm256_cmpeq_epi64(words, _mm256_setzero_si256());
                    _mm256_movemask_pd(_mm256_castsi256_pd(_mm256_or_si256(same, empty)))
                } << (4 * half);
            }
            return matches.trailing_zeros() as usize;
        }
        let matches = |way: usize| u32::from((sets[way] == wanted) | sets[way].is_empty()) << way;
        (0..8).map(matches).fold(1 << 8, |all, one| all | one).trailing_zeros() as usize
    }
}

/// For each byte and rank, the index of that set bit, or 8 if there is none.
static SELECT_IN_BYTE: [[u8; 9]; 256] = {
    let (mut table, mut entry) = ([[0; 9]; 256], 0);
    while entry < 256 * 9 {
        let (byte, rank) = (entry / 9, entry % 9);
        table[byte][rank] = match rank {
            0 => (byte as u8).trailing_zeros() as u8,
            _ if byte == 0 => 8,
            _ => table[byte & (byte - 1)][rank - 1],
        };
        entry += 1;
    }
    table
};

/// The high word of a product, which maps a well-mixed word to a number below `bound`.
#[inline(always)]
pub(crate) fn scale_word(word: u64, bound: usize) -> usize {
    let bound = bound as u64;
    // A 32-bit target multiplies 128 bits by a slow call, and its bounds need no more than this.
    if usize::BITS == 32 {
        (((word >> 32) * bound + (((word & 0xffff_ffff) * bound) >> 32)) >> 32) as usize
    } else {
        ((u128::from(word) * u128::from(bound)) >> 64) as usize
    }
}

/// Asks for a value to be brought into the cache ahead of its use.
#[inline(always)]
pub(crate) fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has this instruction, and it only hints at a live reference.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = value;
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
fn run_tuned<R>(work: impl FnOnce(Cpu) -> R) -> R {
    work(Cpu { tuned: true })
}

#[cfg(target_arch = "x86_64")]
fn has_features() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("popcnt")
}

#[cfg(not(target_arch = "x86_64"))]
fn has_features() -> bool {
    false
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};

    use super::*;

    #[test]
    fn both_paths_select_what_counting_selects() {
        let mut dice = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        let random = (0..300).map(|turn| (0..turn % 5).fold(!0, |word, _| word & dice.next_u64()));
        for (word, rank) in random.chain([0]).flat_map(|word| (0..64).map(move |rank| (word, rank)))
        {
            let plain = (0..64).filter(|bit| word >> bit & 1 == 1).nth(rank as usize).unwrap_or(64);
            let fast = [Cpu::PORTABLE, Cpu::detect()].map(|cpu| cpu.select_in_word(word, rank));
            assert_eq!(fast, [plain; 2], "{word:b} {rank}");
        }
    }
}
