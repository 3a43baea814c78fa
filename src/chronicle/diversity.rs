//! How unlike each other the survivors are.

use crate::rules::{Board, Jump};

/// Counts, for each of a board's jumps, the walks that have it.
pub(super) struct JumpCounts {
    /// For each jump: those walks, and the last of them, counted from 1.
    slots: Vec<(u32, u32)>,
}

impl JumpCounts {
    pub fn new(board: &Board) -> Self {
        Self { slots: vec![(0, 0); board.slots()] }
    }

    /// The chance that a jump of one walk is missing from another: 0 if all have the same jumps, in
    /// whatever order, and 1 if no two have any in common. A jump played twice counts once.
    pub fn diversity<'a>(&mut self, walks: impl Iterator<Item = &'a [Jump]>) -> f32 {
        self.slots.fill((0, 0));
        // Counting for each jump spares comparing every pair of up to 10,000 survivors.
        let (mut count, mut jumps, mut shared_pairs) = (0, 0_u64, 0_u64);
        for walk in walks {
            count += 1;
            for jump in walk {
                let (holders, last) = &mut self.slots[jump.slot()];
                if *last != count {
                    (jumps, shared_pairs) = (jumps + 1, shared_pairs + 2 * u64::from(*holders));
                    (*holders, *last) = (*holders + 1, count);
                }
            }
        }
        let pairs = jumps * u64::from(count.saturating_sub(1));
        ((pairs - shared_pairs) as f64 / pairs.max(1) as f64) as f32
    }
}
