//! Run-time choice between portable code and the same code built for a newer processor.

use std::sync::LazyLock;

/// Which instructions may be used. Both choices compute exactly the same values.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cpu {
    /// True only once the features named on `run_tuned` have been detected.
    #[cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]
    tuned: bool,
}

impl Cpu {
    const PORTABLE: Self = Self { tuned: false };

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

    /// The index of the set bit that has `rank` set bits below it, or 64 if there is none.
    #[inline(always)]
    pub fn select(self, mut word: u64, rank: u32) -> u32 {
        #[cfg(target_arch = "x86_64")]
        if self.tuned {
            // SAFETY: `tuned` is set only after BMI2 was detected.
            return unsafe { std::arch::x86_64::_pdep_u64(1 << rank, word) }.trailing_zeros();
        }
        for _ in 0..rank {
            word &= word.wrapping_sub(1);
        }
        word.trailing_zeros()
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
