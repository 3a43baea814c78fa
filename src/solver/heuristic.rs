//! How promising a position looks: pegs that are compact, central and near the goal.
//!
//! For a pattern the same is asked of the wrong holes, which are what is left to be cleared.

use crate::machinery::bits::{Bits, ByteTable};
use crate::machinery::terrain::Terrain;
use crate::rules::{Board, Hole, Target};

/// What a set of pegs adds up to.
#[derive(Clone, Copy, Default)]
struct Sum<const H: usize> {
    /// The pegs moved one step along each axis.
    shifted: [Bits<H>; 4],
    weight: i32,
}

impl<const H: usize> Sum<H> {
    #[inline(always)]
    fn plus(mut self, other: Self) -> Self {
        for axis in 0..4 {
            self.shifted[axis] ^= other.shifted[axis];
        }
        self.weight += other.weight;
        self
    }
}

pub(super) struct Heuristic<const H: usize> {
    sums: ByteTable<Sum<H>>,
    contact: i32,
    pattern: Bits<H>,
}

impl<const H: usize> Heuristic<H> {
    pub fn new(board: &Board, target: Target) -> Self {
        let axes = board.lattice().axes();
        let sum = |(hole, terrain): (Hole, Terrain)| {
            let mut shifted = [Bits::EMPTY; 4];
            for (set, &(step, _)) in shifted.iter_mut().zip(axes) {
                let neighbor = board.hole_at(board.cell(hole).step(step, 1));
                *set = neighbor.map_or(Bits::EMPTY, |hole| Bits::single(hole.index()));
            }
            let weight = 256.
                * (0.06 * terrain.from_goal + 0.06 * terrain.from_center + 0.5 * terrain.sheltered
                    - 0.4 * terrain.cramped
                    + 1.5
                    + 0.5 * (2 * axes.len() - board.neighbors(hole).pegs()) as f32);
            Sum { shifted, weight: weight as i32 }
        };
        let sums: Vec<_> = board.holes().zip(Terrain::of(board, target.rings())).map(sum).collect();
        let pattern = target.pattern().into();
        Self { sums: ByteTable::new(&sums, Sum::plus), contact: 512 / axes.len() as i32, pattern }
    }

    /// Lower is better.
    #[inline(always)]
    pub fn cost(&self, pegs: Bits<H>) -> i32 {
        let wrong = pegs ^ self.pattern;
        let sum = self.sums.sum(wrong, Sum::plus);
        let mut contacts = 0;
        for shifted in sum.shifted {
            contacts += (shifted & wrong).len() as i32;
        }
        sum.weight - self.contact * contacts
    }
}
