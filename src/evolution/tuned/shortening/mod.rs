//! The stage after the first win, which evolves toward the fewest moves.
//!
//! Children put off one of their parent's jumps or play another, and then repair themselves with a
//! liking for jumps by the peg that just landed. Walks that show the splicer a new position are
//! favored and survivors age, so the population keeps moving through the winning games.

mod splicer;

use rustc_hash::FxHashSet;

use self::splicer::Splicer;
use crate::evolution::Settings;
use crate::evolution::breeder::{Batches, Population, Summary};
use crate::evolution::dice::{Dice, scale};
use crate::evolution::tuned::indexed::{Brood, Growth, Walk};
use crate::machinery::bits::Bits;
use crate::machinery::cpu::Cpu;
use crate::rules::{Game, Hole, Position};

/// The share of children, in percent, that put a jump off instead of playing another.
const DELAY_PERCENT: usize = 55;
/// A jump is put off for at most this many others.
const LONGEST_DELAY: usize = 16;
/// How often, in percent, the peg that just landed goes on if it can.
const CHAIN_PERCENT: u32 = 90;
/// A peg too many costs as much as this many moves.
const PEG_COST: u32 = 20;
/// What a walk without a new position costs, and what a survivor adds each generation, in moves.
const FAMILIARITY_COST: u32 = 8;
const AGE_COST: u32 = 2;
/// Generations without gain or a new position before a restart.
const PATIENCE: u32 = 30;

pub(crate) struct Shortening<const H: usize, const L: usize> {
    brood: Brood<H, L>,
    dice: Dice,
    splicer: Splicer<H, L>,
    /// The score of a game that counts: 0, or the best that an impossible problem allows.
    wanted: u8,
    /// The shortest such game so far.
    record: Walk<H>,
    /// Jumps that the next generation's first child plays as they stand.
    planned: Option<Vec<u16>>,
    /// Whether a game that counts was bred since the last restart.
    is_fertile: bool,
    /// A number for each jump. Their sum tells walks apart by their jumps, in whatever order.
    marks: Vec<u64>,
}

impl<const H: usize, const L: usize> Shortening<H, L> {
    pub fn new(game: &Game, settings: Settings, mut dice: Dice) -> Self {
        let brood = Brood::new(game.problem(), settings);
        let mut growth = brood.fresh();
        for line in game.lines() {
            growth.play(growth.along(line.into()));
        }
        let mut record = growth.finish();
        record.moves = game.moves().count() as u8;
        let marks = brood.jumps.iter().map(|_| u64::from(dice.word()) << 20).collect();
        let (splicer, planned) = (Splicer::new(game), Some(record.jumps().to_vec()));
        Self {
            brood,
            dice,
            splicer,
            wanted: record.score,
            record,
            planned,
            is_fertile: false,
            marks,
        }
    }

    #[inline(always)]
    fn child(&mut self, cpu: Cpu) -> Walk<H> {
        let mut growth = self.brood.fresh();
        let (mut held, mut held_until, mut landed) = (Bits::EMPTY, 0, None);
        for &jump in self.planned.take().iter().flatten() {
            growth.play(jump.into());
        }
        if growth.length == 0 && !self.brood.survivors.is_empty() {
            let survivor = self.dice.below(self.brood.survivors.len());
            let jumps = self.brood.survivors[survivor].jumps();
            let cut = self.dice.below(jumps.len());
            growth = self.brood.cut(survivor, cut);
            let jump = if self.dice.below(100) < DELAY_PERCENT {
                (held, held_until) = (Bits::single(cut), cut + 1 + self.dice.below(LONGEST_DELAY));
                growth.remaining ^= held;
                jumps[..cut].last().map(|&jump| usize::from(jump))
            } else {
                let jump = random_jump(&growth, self.dice.word(), cpu);
                growth.play(jump);
                Some(jump)
            };
            landed = jump.map(|jump| self.brood.jumps[jump].to);
        }
        while !growth.legal().is_empty() {
            let word = self.dice.word();
            let ready =
                growth.ready() & !if growth.length < held_until { held } else { Bits::EMPTY };
            let chained = landed
                .map_or(Bits::EMPTY, |hole: Hole| ready & growth.parent.leaving(hole.index()));
            let jump = if !chained.is_empty() && scale(word, 100) < CHAIN_PERCENT {
                growth.earliest(chained)
            } else if !ready.is_empty() {
                growth.earliest(ready)
            } else {
                random_jump(&growth, word, cpu)
            };
            growth.play(jump);
            landed = Some(self.brood.jumps[jump].to);
        }
        self.rate(growth.finish())
    }

    #[inline(always)]
    fn rate(&self, mut walk: Walk<H>) -> Walk<H> {
        let (mut moves, mut mark, mut landed) = (0, 0, None);
        for &jump in walk.jumps() {
            moves += u8::from(Some(self.brood.jumps[usize::from(jump)].from) != landed);
            landed = Some(self.brood.jumps[usize::from(jump)].to);
            mark += self.marks[usize::from(jump)];
        }
        let extra_pegs = walk.end.len() - self.record.end.len();
        walk.cost = u32::from(moves) + FAMILIARITY_COST + PEG_COST * extra_pegs;
        (walk.moves, walk.identity) = (moves, Position(mark.into()).into());
        walk
    }

    /// Shows the splicer the children that count.
    #[inline(always)]
    fn splice(&mut self, is_stopped: &dyn Fn() -> bool) {
        let mut seen = FxHashSet::default();
        for walk in self.brood.children.iter_mut().filter(|walk| walk.score == self.wanted) {
            self.is_fertile = true;
            if walk.moves < self.record.moves {
                self.record = walk.clone();
            }
            let is_offered = seen.insert((walk.identity, walk.moves)) && !self.splicer.is_full();
            if is_offered && self.splicer.add(walk.jumps()) {
                walk.cost -= FAMILIARITY_COST;
                self.brood.stalled = 0;
            }
        }
        self.planned = self.splicer.cross(self.record.jumps(), self.record.moves, is_stopped);
    }
}

#[inline(always)]
fn random_jump<const H: usize, const L: usize>(
    growth: &Growth<H, L>,
    word: u32,
    cpu: Cpu,
) -> usize {
    let legal = growth.legal();
    growth.along(cpu.select(legal, scale(word, legal.len())))
}

impl<const H: usize, const L: usize> Population for Shortening<H, L> {
    fn advance(&mut self, batches: &mut Batches) -> Summary {
        if self.brood.stalled > PATIENCE {
            self.brood.restart();
            // Where fresh walks do not even win, the record is the better place to start from.
            if !std::mem::take(&mut self.is_fertile) {
                self.planned.get_or_insert_with(|| self.record.jumps().to_vec());
            }
        }
        Cpu::detect().run(
            #[inline(always)]
            |cpu| {
                self.brood.begin_generation();
                for _ in batches.flat_map(|size| 0..size) {
                    let child = self.child(cpu);
                    self.brood.children.push(child);
                }
                self.splice(batches.is_stopped);
                self.brood.survivors.iter_mut().for_each(|walk| walk.cost += AGE_COST);
                self.brood.select()
            },
        )
    }

    fn best(&self) -> Vec<u16> {
        self.brood.best.iter().flat_map(Walk::lines).collect()
    }

    fn fewest_moves(&self) -> Option<u8> {
        self.brood.best.as_ref().map(|walk| walk.moves)
    }

    fn survivors(&self) -> Vec<Position> {
        self.brood.endings()
    }
}
