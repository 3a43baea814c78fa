//! The value function: a guess at the moves that a position still needs, learned on the problem.
//!
//! It is an n-tuple network. Around each hole lies a window of five. Each way to fill a window has a
//! weight for each stage of the game, and the guess is their sum. Larger windows see more, but learn
//! too slowly to gain by it.

use wide::f32x4;

use super::search_problem::SearchProblem;
use crate::machinery::bits::{Bits, ByteTable, PerBit};
use crate::machinery::ids::LineId;
use crate::rules::Hole;
use crate::solver::limits::{Budget, Lease, Stop};
use crate::sorting::{sort, sort_by_key};

const WINDOW: usize = 5;
const FILLINGS: usize = 1 << WINDOW;
/// Weights for moments spread evenly over the game, and one more for all of it.
const STAGES: usize = 3;

/// A number for each stage. As a plain array, they would be added one at a time.
pub(super) type Weights = f32x4;

/// How a position fills each window.
#[derive(Clone, Copy)]
pub(super) struct Fillings<const H: usize>(PerBit<u8, H>);

impl<const H: usize> Default for Fillings<H> {
    fn default() -> Self {
        Self(PerBit::filled(0))
    }
}

impl<const H: usize> Fillings<H> {
    #[inline(always)]
    pub fn flipped(mut self, other: Self) -> Self {
        for window in 0..64 * H {
            self.0[window] ^= other.0[window];
        }
        self
    }
}

/// What all value functions on one problem share.
pub(super) struct Windows<const H: usize> {
    count: usize,
    fillings: ByteTable<Fillings<H>>,
    /// For each line, what its jump flips: in all windows, and as a list of those that it touches.
    flips: Vec<(Fillings<H>, Vec<[u8; 2]>)>,
    /// How much each stage counts after so many jumps.
    blends: Vec<Weights>,
}

impl<const H: usize> Windows<H> {
    pub fn new<const L: usize>(problem: &SearchProblem<H, L>) -> Self {
        let board = problem.original.board();
        let mut windows: Vec<Vec<Hole>> = Vec::new();
        for center in board.holes().map(|hole| board.cell(hole)) {
            let mut nearest: Vec<_> = board.holes().collect();
            sort_by_key(&mut nearest, |&hole| {
                board.lattice().squared_distance(center, board.cell(hole))
            });
            nearest.truncate(WINDOW);
            sort(&mut nearest);
            if !windows.contains(&nearest) {
                windows.push(nearest);
            }
        }
        let mut by_hole = vec![Fillings::default(); board.holes().len()];
        for (window, holes) in windows.iter().enumerate() {
            for (bit, hole) in holes.iter().enumerate() {
                by_hole[hole.index()].0[window] = 1 << bit;
            }
        }
        let fillings = ByteTable::new(&by_hole, Fillings::flipped);
        let flips = problem.graph.lines.all.iter().map(|line| {
            let all = fillings.sum(line.pegs, Fillings::flipped);
            let touched = (0..=u8::MAX).zip(all.0.all()).filter(|&(_, &flip)| flip != 0);
            (all, touched.map(|(window, &flip)| [window, flip]).collect())
        });
        let blend = |depth: usize| {
            let moment = (depth * (STAGES - 1)) as f32 / problem.jumps as f32;
            let share = |stage: usize| (1.0 - (moment - stage as f32).abs()).max(0.0);
            Weights::from(std::array::from_fn::<_, { STAGES + 1 }, _>(|stage| {
                if stage < STAGES { share(stage) } else { 1.0 }
            }))
        };
        let (flips, blends) = (flips.collect(), (0..=problem.jumps).map(blend).collect());
        Self { count: windows.len(), fillings, flips, blends }
    }

    #[inline(always)]
    pub fn fillings(&self, pegs: Bits<H>) -> Fillings<H> {
        self.fillings.sum(pegs, Fillings::flipped)
    }

    #[inline(always)]
    pub fn flips(&self, line: LineId) -> Fillings<H> {
        self.flips[line.index()].0
    }
}

pub(super) struct ValueFunction<'a, const H: usize> {
    pub windows: &'a Windows<H>,
    /// A spare weight keeps like fillings of all windows from crowding into one set of the cache.
    weights: Vec<[Weights; FILLINGS + 1]>,
    /// What every position needs after so many jumps.
    bases: Vec<f32>,
    _lease: Lease,
}

impl<'a, const H: usize> ValueFunction<'a, H> {
    /// It knows nothing, but expects two jumps to a move.
    pub fn new(windows: &'a Windows<H>, budget: &Budget) -> Result<Self, Stop> {
        let (mut weights, _lease) = budget.reserved(64 * H)?;
        weights.resize(64 * H, [Weights::ZERO; FILLINGS + 1]);
        let bases = (0..windows.blends.len()).rev().map(|jumps| jumps as f32 / 2.0).collect();
        Ok(Self { windows, weights, bases, _lease })
    }

    #[inline(always)]
    fn weight(&self, window: usize, filling: u8) -> Weights {
        // The remainders change nothing, and spare the bounds checks.
        self.weights[..64 * H][window % (64 * H)][usize::from(filling) % FILLINGS]
    }

    #[inline(always)]
    pub fn sum(&self, fillings: &Fillings<H>) -> Weights {
        let mut sum = Weights::default();
        for window in 0..self.windows.count {
            sum += self.weight(window, fillings.0[window]);
        }
        sum
    }

    /// The sum after a jump along a line, from the few windows that it touches.
    #[inline(always)]
    pub fn along(&self, line: LineId, fillings: &Fillings<H>, mut sum: Weights) -> Weights {
        for &[window, flip] in &self.windows.flips[line.index()].1 {
            let (window, filling) = (window.into(), fillings.0[window.into()]);
            sum += self.weight(window, filling ^ flip) - self.weight(window, filling);
        }
        sum
    }

    /// The moves to come, for the position with this sum after so many jumps.
    #[inline(always)]
    pub fn guess(&self, sum: Weights, depth: usize) -> f32 {
        // The order of the additions is fixed, so that every processor rounds alike.
        let [a, b, c, d] = (sum * self.windows.blends[depth]).to_array();
        self.bases[depth] + ((a + c) + (b + d))
    }

    /// Raises the guess for a position through its weights, and that for all of its depth.
    #[inline(always)]
    pub fn raise(&mut self, fillings: &Fillings<H>, depth: usize, weights: f32, base: f32) {
        let Windows { count, blends, .. } = self.windows;
        let step = blends[depth] * (weights / *count as f32);
        self.bases[depth] += base;
        for (by_filling, &filling) in self.weights.iter_mut().zip(&fillings.0.all()[..*count]) {
            by_filling[usize::from(filling) % FILLINGS] += step;
        }
    }
}
