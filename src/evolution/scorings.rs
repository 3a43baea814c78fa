//! Counts the walks that are scored, so that an operator pays for those that it tries.

use std::cell::Cell;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

thread_local! {
    /// An operator can make walks from nothing, so they are counted by thread and not by run.
    static SCORINGS: Cell<u64> = const { Cell::new(0) };
}

/// Does some work, and counts the walks that it scores.
pub(super) fn counting<T>(work: impl FnOnce() -> T) -> (T, u64) {
    let before = SCORINGS.get();
    (work(), SCORINGS.get() - before)
}

/// Whether a walk has been scored as it stands. A second look at it, or at a copy, is free.
#[derive(Default)]
pub(super) struct Scored(AtomicBool);

impl Scored {
    pub fn is_counted(&self) -> bool {
        self.0.load(Relaxed)
    }

    pub fn count(&self) {
        if !self.is_counted() {
            self.0.store(true, Relaxed);
            SCORINGS.set(SCORINGS.get() + 1);
        }
    }
}

impl Clone for Scored {
    fn clone(&self) -> Self {
        Self(self.is_counted().into())
    }
}
