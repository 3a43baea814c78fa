//! The fast jump generator for a board of any width, for code that would rather be plain than generic.

use std::hint::select_unpredictable;
use std::panic::RefUnwindSafe;

use super::bits::Bits;
use super::cpu::Cpu;
use super::ids::{JumpId, LineId, LineSet};
use super::lines::{Lines, View, with_width};
use crate::rules::{Board, Position};

/// Is told how many jumps are legal, and gives the rank of one.
pub(crate) type Chooser<'a> = &'a mut dyn FnMut(usize) -> usize;

pub(crate) trait Generator: Send + Sync + RefUnwindSafe {
    /// Of the 64 lines from `64 * word` on, those with a legal jump.
    fn legal(&self, position: Position, word: usize) -> LineSet<1>;

    /// One of the lines with a legal jump, if there are any.
    fn pick(&self, position: Position, choose: Chooser) -> Option<LineId>;

    /// Picks and plays until no jump is legal, or `most` have been played.
    fn play_out(&self, position: Position, most: usize, choose: Chooser) -> Playout;

    /// The same, but a jump's chance follows its weight, and all chance comes from `seed`.
    fn play_out_by(&self, position: Position, most: usize, weights: &[f64], seed: u64) -> Playout;
}

/// Some jumps, and where they end.
pub(crate) type Playout = (Vec<JumpId>, Position);

pub(crate) fn generator(board: &Board) -> Box<dyn Generator> {
    with_width!(board, Box::new(Tables::<H, L>::new(board)))
}

struct Tables<const H: usize, const L: usize> {
    lines: Lines<H, L>,
    changes: Vec<View<L>>,
}

impl<const H: usize, const L: usize> Tables<H, L> {
    fn new(board: &Board) -> Self {
        let lines = Lines::new(board);
        Self { changes: lines.changes(), lines }
    }

    /// `choose` is given the pegs and the legal lines, of which there is at least one.
    #[inline(always)]
    fn play(
        &self,
        position: Position,
        most: usize,
        mut choose: impl FnMut(Bits<H>, LineSet<L>) -> LineId,
    ) -> Playout {
        let (mut pegs, mut played) = (Bits::from(position), Vec::with_capacity(most));
        let mut view = self.lines.view(pegs);
        while played.len() < most && !view.legal().is_empty() {
            let line = choose(pegs, view.legal());
            played.push(self.lines.jump(line, pegs));
            pegs ^= self.lines.flips(line);
            view = view ^ self.changes[line.index()];
        }
        (played, pegs.into())
    }
}

impl<const H: usize, const L: usize> Generator for Tables<H, L> {
    fn legal(&self, position: Position, word: usize) -> LineSet<1> {
        LineSet(Bits([self.lines.view(position.into()).legal().0.0[word]]))
    }

    fn pick(&self, position: Position, choose: Chooser) -> Option<LineId> {
        let legal = self.lines.view(position.into()).legal();
        (!legal.is_empty()).then(|| chosen(legal, choose))
    }

    fn play_out(&self, position: Position, most: usize, choose: Chooser) -> Playout {
        self.play(position, most, |_, legal| chosen(legal, choose))
    }

    fn play_out_by(&self, position: Position, most: usize, weights: &[f64], seed: u64) -> Playout {
        // For each line, the weights of its two jumps, and the hole that says which can be legal.
        let mut table = [[([0.0; 2], 0); 64]; L];
        let lines = self.lines.all.iter().zip(weights.as_chunks().0);
        for (entry, (line, &pair)) in table.as_flattened_mut().iter_mut().zip(lines) {
            *entry = (pair, line.holes[2]);
        }
        let mut state = seed;
        self.play(position, most, |pegs, legal| {
            // Reservoir sampling needs one pass: each jump takes over by its share of the weight so far.
            let (mut chosen, mut total) = (legal.0.first(), 0.0);
            for (word, lines) in legal.0.0.into_iter().enumerate() {
                for line in Bits([lines]) {
                    let (pair, landing) = &table[word][line % 64];
                    let weight = pair[usize::from(pegs.contains((*landing).into()))];
                    total += weight;
                    let takes_over = next_fraction(&mut state) * total < weight;
                    chosen = select_unpredictable(takes_over, 64 * word + line, chosen);
                }
            }
            LineId::new(chosen)
        })
    }
}

/// Knuth's linear congruential generator. A run's dice are too slow to be asked for each legal jump.
#[inline(always)]
fn next_fraction(state: &mut u64) -> f64 {
    *state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
    f64::from_bits(*state >> 12 | 1_f64.to_bits()) - 1.0
}

#[inline(always)]
fn chosen<const L: usize>(legal: LineSet<L>, choose: Chooser) -> LineId {
    legal.nth(choose(legal.len() as usize) as u32, Cpu::PORTABLE)
}
