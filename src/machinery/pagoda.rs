//! Pagodas: weights on holes whose sum over the pegs no jump can raise.
//!
//! A position that weighs less than every target cannot reach one. The weights come from a linear
//! program, but each pagoda is verified in whole numbers, so rounding cannot make a false proof.

use super::bits::{Bits, ByteTable};
use super::ids::JumpId;
use super::simplex;
use super::symmetry::Symmetry;
use crate::rules::{Board, Hole, Jump, Position, Proof, ProofKind};
use crate::sorting::distinct;

/// Small enough that a position's sum less a target's, over 256 holes, fits 16 bits.
const MAX_WEIGHT: i16 = 120;

/// All that a pagoda needs to know of a board.
pub(crate) trait Network {
    fn hole_count(&self) -> usize;
    fn jumps(&self) -> &[Jump];

    fn all_holes(&self) -> Vec<Hole> {
        (0..self.hole_count()).map(|index| Hole(index as u8)).collect()
    }
}

impl Network for Board {
    fn hole_count(&self) -> usize {
        self.holes().len()
    }

    fn jumps(&self) -> &[Jump] {
        self.jumps()
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Pagoda {
    weights: Vec<i16>,
    /// The weight of the lightest target.
    pub needed: i16,
}

impl Pagoda {
    /// Looks for a pagoda which shows that a position reaches none of the targets.
    pub fn refuting(board: &dyn Network, position: Position, targets: &[Position]) -> Option<Self> {
        // The position is a target plus some jumps undone; the extra row asks for one target.
        let extra = board.hole_count();
        let jumps = board.jumps().iter().map(|jump| {
            vec![(jump.from.index(), 1.0), (jump.over.index(), 1.0), (jump.to.index(), -1.0)]
        });
        let ends = targets.iter().map(|target| {
            target.holes().map(Hole::index).chain([extra]).map(|row| (row, 1.0)).collect()
        });
        let pegs =
            board.all_holes().into_iter().map(|hole| f64::from(u8::from(position.contains(hole))));
        let duals = simplex::separate(
            &jumps.chain(ends).collect::<Vec<_>>(),
            &pegs.chain([1.0]).collect::<Vec<_>>(),
        )?;
        let duals = &duals[..extra];
        let scale = (1..=MAX_WEIGHT).map(f64::from).find(|scale| {
            duals.iter().all(|dual| (dual * scale - (dual * scale).round()).abs() < 1e-4)
        })?;
        let weights = duals.iter().map(|dual| (-dual.clamp(-1.0, 1.0) * scale).round() as i16);
        Self::verified(board, weights.collect(), targets).filter(|p| p.rules_out(position))
    }

    fn verified(board: &dyn Network, weights: Vec<i16>, targets: &[Position]) -> Option<Self> {
        let mut pagoda = Self { weights, needed: 0 };
        pagoda.needed = targets.iter().map(|&target| pagoda.weigh(target)).min()?;
        board.jumps().iter().all(|&jump| pagoda.cost(jump) >= 0).then_some(pagoda)
    }

    /// This pagoda turned by a symmetry, which must map the targets onto themselves.
    pub fn image(&self, symmetry: &Symmetry) -> Self {
        let holes = (0..self.weights.len()).map(|index| Hole(index as u8));
        let weights = holes.map(|hole| self.weight(symmetry.hole(hole))).collect();
        Self { weights, needed: self.needed }
    }

    pub fn weight(&self, hole: Hole) -> i16 {
        self.weights[hole.index()]
    }

    pub fn weigh(&self, position: Position) -> i16 {
        position.holes().map(|hole| self.weight(hole)).sum()
    }

    pub fn rules_out(&self, position: Position) -> bool {
        self.weigh(position) < self.needed
    }

    /// The argument for a start that this pagoda rules out.
    pub fn proof(&self, board: &Board, start: Position) -> Proof {
        let values = distinct(self.weights.iter().filter(|&&weight| weight != 0));
        let holes =
            |value| board.names(board.holes().filter(|&hole| self.weight(hole) == value).collect());
        let weights: Vec<_> =
            values.iter().rev().map(|&&value| format!("{value} on {}", holes(value))).collect();
        let explanation = format!(
            "Count a peg as {}; and 0 elsewhere. No jump can raise the total, since a peg never lands \
             on more than it and the jumped peg were worth. The start totals {}, and the goal needs {}.",
            weights.join("; "),
            self.weigh(start),
            self.needed
        );
        Proof { kind: ProofKind::Pagoda, explanation }
    }

    /// How much a jump lowers the sum.
    pub fn cost(&self, jump: Jump) -> i16 {
        self.weight(jump.from) + self.weight(jump.over) - self.weight(jump.to)
    }
}

/// The top bit of each of a word's four lanes.
const TOPS: u64 = 0x8000_8000_8000_8000;

/// How much weight a position has to spare under each of `4 * K` pagodas.
///
/// Four share a word, so that plain additions serve them all. A position's lanes start from their
/// top bit, which is therefore clear exactly when the slack is negative.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slack<const K: usize>([u64; K]);

impl<const K: usize> Default for Slack<K> {
    fn default() -> Self {
        Self([0; K])
    }
}

impl<const K: usize> Slack<K> {
    #[inline(always)]
    pub fn plus(mut self, other: Self) -> Self {
        for word in 0..K {
            self.0[word] = self.0[word].wrapping_add(other.0[word]);
        }
        self
    }

    #[inline(always)]
    pub fn is_lost(self) -> bool {
        let mut tops = TOPS;
        for word in 0..K {
            tops &= self.0[word];
        }
        tops != TOPS
    }
}

/// Up to `4 * K` pagodas side by side, to be tested all at once.
pub(crate) struct Pagodas<const K: usize> {
    weights: ByteTable<Slack<K>>,
    empty_board: Slack<K>,
    changes: Vec<Slack<K>>,
}

impl<const K: usize> Pagodas<K> {
    pub const CAPACITY: usize = 4 * K;

    pub fn new(board: &dyn Network, pagodas: &[Pagoda]) -> Self {
        let lanes = |of: &dyn Fn(&Pagoda) -> i16| {
            let mut words = [0_u64; K];
            for (lane, pagoda) in pagodas.iter().enumerate() {
                let shifted = i64::from(of(pagoda)) << (lane % 4 * 16);
                words[lane / 4] = words[lane / 4].wrapping_add_signed(shifted);
            }
            Slack(words)
        };
        let weights: Vec<_> =
            board.all_holes().into_iter().map(|hole| lanes(&|p| p.weight(hole))).collect();
        Self {
            weights: ByteTable::new(&weights, Slack::plus),
            empty_board: lanes(&|p| -p.needed).plus(Slack([TOPS; K])),
            changes: board.jumps().iter().map(|&jump| lanes(&|p| -p.cost(jump))).collect(),
        }
    }

    /// What a jump adds to a slack, which is never positive.
    #[inline(always)]
    pub fn change(&self, jump: JumpId) -> Slack<K> {
        self.changes[jump.index()]
    }

    #[inline(always)]
    pub fn slack<const H: usize>(&self, pegs: Bits<H>) -> Slack<K> {
        self.weights.sum(pegs, Slack::plus).plus(self.empty_board)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::any;
    use proptest::sample::Index;

    use super::*;
    use crate::rules::arbitrary::{check, problems, some_widened};
    use crate::rules::plain::explore;

    #[test]
    fn a_pagoda_and_its_images_rule_out_lost_positions_only() {
        let mut found = 0;
        check(600, (some_widened(problems(14), 10), any::<Index>()), |(problem, pick)| {
            let (board, truth) = (problem.board(), explore(&problem));
            let targets = problem.target().positions();
            let mut positions: Vec<_> = truth.keys().copied().collect();
            positions.sort();
            let sample = *pick.get(&positions);
            let Some(pagoda) = Pagoda::refuting(board, sample, &targets) else { return };
            let symmetries = Symmetry::fixing(board, &[problem.target().holes()]);
            let images: Vec<_> = symmetries.iter().map(|s| pagoda.image(s)).collect();
            let together = Pagodas::<4>::new(board, &images);
            for position in positions {
                let lost = together.slack(Bits::<4>::from(position)).is_lost();
                assert_eq!(lost, images.iter().any(|image| image.rules_out(position)));
                assert!(!lost || truth[&position].solutions == 0, "{problem:?}");
            }
            found += 1;
        });
        assert!(found > 100, "only {found} pagodas were found");
    }
}
