//! How a value function learns: it plays, and moves each guess toward what the best move led to.
//!
//! This is temporal-difference learning. Its constants are the same for every board, and were
//! chosen by trying a few values of each on square, cross-shaped and triangular ones.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::moves::{Child, Moves};
use super::search_problem::{Marks, Opening, SearchProblem};
use super::value_function::{ValueFunction, Windows};
use crate::machinery::bits::{Bits, ByteTable};
use crate::machinery::cpu::{Cpu, scale_word};
use crate::solver::limits::{Budget, Stop};

/// The share of an error that one TD update corrects: through the position's own weights, and through
/// what all positions of its depth share.
const RATE: f32 = 0.08;
const BASE_RATE: f32 = 0.02;
/// No update counts an error of more moves than this.
const MOST_ERROR: f32 = 3.0;
/// How much an error counts if it raises the guess. A wide beam needs only one line of play to go well.
const UPWARD_SHARE: f32 = 0.2;
/// The λ of TD(λ): how far an update trusts the rest of its game over the guess at its next position.
const LAMBDA: f32 = 0.85;
/// Noise is counted in whole numbers, with so many to a move.
const MOVE: usize = 1000;
/// The most noise on a position.
const JITTER: usize = 1500;
/// The most noise on a hole, of which a learner draws one. Tight boards want more than open ones.
const BIASES: [usize; 4] = [300, 600, 1000, 1600];
const MOST_MOVES: usize = 300;

/// The position that a training game has chosen at some depth.
#[derive(Clone, Copy)]
struct Choice<const H: usize> {
    pegs: Bits<H>,
    marks: Marks,
    moves: f32,
    /// Its moves, the guess at the rest, and noise.
    cost: f32,
}

/// A position of a training game, and the move that looked best in it.
#[derive(Clone, Copy)]
struct Transition<const H: usize> {
    pegs: Bits<H>,
    marks: Marks,
    best: Child<H>,
}

pub(super) struct Learner<'a, const H: usize, const L: usize> {
    problem: &'a SearchProblem<H, L>,
    pub value_function: ValueFunction<'a, H>,
    /// Its games go on from this.
    pub opening: Opening<H>,
    dice: ChaCha8Rng,
    bias: usize,
}

impl<'a, const H: usize, const L: usize> Learner<'a, H, L> {
    pub fn new(
        problem: &'a SearchProblem<H, L>,
        windows: &'a Windows<H>,
        opening: Opening<H>,
        seed: u64,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let mut dice = ChaCha8Rng::seed_from_u64(seed);
        let bias = BIASES[scale_word(dice.next_u64(), BIASES.len())];
        Ok(Self {
            problem,
            value_function: ValueFunction::new(windows, budget)?,
            opening,
            dice,
            bias,
        })
    }

    /// Plays so many games, and learns from each. The steps shrink in the second half, to settle.
    pub fn train(&mut self, games: usize, budget: &Budget) -> Result<(), Stop> {
        Cpu::detect().run(
            #[inline(always)]
            |_| {
                for left in (1..=games).rev() {
                    budget.spend(self.problem.jumps)?;
                    let transitions = self.play();
                    self.learn(&transitions, RATE * (2.0 * left as f32 / games as f32).min(1.0));
                }
                Ok(())
            },
        )
    }

    /// A beam of width one: at each depth, the most promising position that any move has reached.
    ///
    /// Each game likes some holes better than others, at random. That makes it try whole plans,
    /// where a random move here and there would only spoil the one that it has.
    #[inline(always)]
    fn play(&mut self) -> Vec<Option<Transition<H>>> {
        let problem = self.problem;
        let bias = |_| scale_word(self.dice.next_u64(), self.bias) as i32;
        let biases: Vec<_> = problem.original.board().holes().map(bias).collect();
        let (biases, salt) = (ByteTable::new(&biases, |a, b| a + b), self.dice.next_u64());
        let noise = |pegs: Bits<H>| {
            let jitter = scale_word(Bits([pegs.hash() ^ salt]).hash(), JITTER) as i32;
            (biases.sum(pegs, |a, b| a + b) + jitter) as f32 / MOVE as f32
        };
        let mut walk = Moves::new(problem, &self.value_function, MOST_MOVES);
        let (mut choices, mut transitions) =
            (vec![None; problem.jumps], vec![None; problem.jumps + 1]);
        choices[self.opening.lines.len()] = Some(Choice {
            pegs: self.opening.pegs,
            marks: self.opening.marks,
            moves: 0.0,
            cost: 0.0,
        });
        for depth in 0..problem.jumps {
            let Some(Choice { pegs, marks, moves, .. }) = choices[depth] else { continue };
            let (moves, mut best) = (moves + 1.0, Child { guess: f32::MAX, ..Child::default() });
            walk.visit(
                pegs,
                marks,
                #[inline(always)]
                |_, child, _| {
                    if child.guess < best.guess {
                        best = child;
                    }
                    let cost = moves + child.guess + noise(child.pegs);
                    if !child.is_over && choices[child.depth].is_none_or(|rival| cost < rival.cost)
                    {
                        choices[child.depth] =
                            Some(Choice { pegs: child.pegs, marks: child.marks, moves, cost });
                    }
                },
            );
            transitions[depth] = Some(Transition { pegs, marks, best });
        }
        transitions
    }

    /// Goes from the last transition to the first, so that each knows how its game turned out.
    #[inline(always)]
    fn learn(&mut self, transitions: &[Option<Transition<H>>], rate: f32) {
        let mut outcomes = vec![0.0; transitions.len()];
        for (depth, transition) in transitions.iter().enumerate().rev() {
            let Some(Transition { pegs, marks, best }) = *transition else { continue };
            let was_played = transitions[best.depth].is_some_and(|next| next.pegs == best.pegs);
            let surprise = if was_played { outcomes[best.depth] - best.guess } else { 0.0 };
            outcomes[depth] = 1.0 + best.guess + LAMBDA * surprise;

            let fillings = self.value_function.windows.fillings(pegs);
            let guess = self.value_function.guess(self.value_function.sum(&fillings), depth)
                + self.problem.strays(marks) as f32;
            let error = (outcomes[depth] - guess).clamp(-MOST_ERROR, MOST_ERROR);
            let error = if error > 0.0 { UPWARD_SHARE * error } else { error };
            self.value_function.raise(&fillings, depth, rate * error, BASE_RATE * error);
        }
    }
}
