//! The whole moves of a position, each with a guess at the moves that are left after it.

use super::search_problem::{Marks, SearchProblem};
use super::value_function::{Fillings, ValueFunction, Weights};
use crate::machinery::bits::Bits;
use crate::machinery::graph::Toward;
use crate::machinery::ids::{LineId, LineSet};
use crate::machinery::lines::View;

/// What losing costs, and each wrong hole, in moves. With less, a peg is left in a corner to save
/// its moves. With more, the fear of losing drowns the wish to be short.
const PENALTY: f32 = 2.0;

/// The position after a move.
#[derive(Clone, Copy, Default)]
pub(super) struct Child<const H: usize> {
    pub pegs: Bits<H>,
    pub marks: Marks,
    /// The jumps since the start.
    pub depth: usize,
    pub guess: f32,
    /// Whether the game is over, and the guess therefore exact.
    pub is_over: bool,
}

/// A position in which a move begins or can go on.
struct Fork<const H: usize, const L: usize> {
    pegs: Bits<H>,
    view: View<L>,
    marks: Marks,
    fillings: Fillings<H>,
    sum: Weights,
    untried: LineSet<L>,
    taken: LineId,
}

/// A depth-first walk through one position's moves. It has its own stack, since a recursive
/// function could not be inlined into tuned code.
pub(super) struct Moves<'a, const H: usize, const L: usize> {
    problem: &'a SearchProblem<H, L>,
    value_function: &'a ValueFunction<'a, H>,
    /// On a large, sparse board one peg can have more tours than there is time for. After so
    /// many moves, no other is followed beyond its first jump.
    most: usize,
    forks: Vec<Fork<H, L>>,
}

impl<'a, const H: usize, const L: usize> Moves<'a, H, L> {
    pub fn new(
        problem: &'a SearchProblem<H, L>,
        value_function: &'a ValueFunction<H>,
        most: usize,
    ) -> Self {
        Self { problem, value_function, most, forks: Vec::new() }
    }

    /// Visits the moves in a fixed order, each with its number and a way to list its lines.
    #[inline(always)]
    pub fn visit(
        &mut self,
        pegs: Bits<H>,
        marks: Marks,
        mut visit: impl FnMut(usize, Child<H>, Path<H, L>),
    ) {
        let Self { problem, value_function, most, ref mut forks } = *self;
        let (view, fillings) =
            (problem.graph.lines.view(pegs), value_function.windows.fillings(pegs));
        let (sum, first_depth) = (value_function.sum(&fillings), problem.start.len() - pegs.len());
        let (untried, taken) = (problem.lines(Toward::Goal, view, marks, None), LineId::default());
        forks.push(Fork { pegs, view, marks, fillings, sum, untried, taken });
        let mut number = 0;
        while let depth = first_depth as usize + forks.len()
            && let Some(fork) = forks.last_mut()
        {
            let Some(line) = fork.untried.take_first() else {
                forks.pop();
                continue;
            };
            fork.taken = line;
            let after = problem.along(line, fork.pegs, fork.view, fork.marks);
            let sum = value_function.along(line, &fork.fillings, fork.sum);
            let is_over = depth == problem.jumps
                || problem.lines(Toward::Goal, after.view, after.marks, None).is_empty();
            let strays = problem.strays(after.marks);
            let guess = if is_over {
                charge(problem, after.pegs, strays)
            } else {
                value_function.guess(sum, depth) + strays as f32
            };
            visit(
                number,
                Child { pegs: after.pegs, marks: after.marks, depth, guess, is_over },
                Path(forks),
            );
            number += 1;
            let untried = problem.lines(Toward::Goal, after.view, after.marks, Some(after.hole));
            if !untried.is_empty() && !is_over && number < most {
                let fillings =
                    forks[forks.len() - 1].fillings.flipped(value_function.windows.flips(line));
                forks.push(Fork {
                    pegs: after.pegs,
                    view: after.view,
                    marks: after.marks,
                    fillings,
                    sum,
                    untried,
                    taken,
                });
            }
        }
    }
}

pub(super) struct Path<'a, const H: usize, const L: usize>(&'a [Fork<H, L>]);

impl<const H: usize, const L: usize> Path<'_, H, L> {
    pub fn lines(&self) -> impl Iterator<Item = LineId> {
        self.0.iter().map(|fork| fork.taken)
    }
}

/// The moves that a finished game is charged: none if it is won.
#[inline(always)]
fn charge<const H: usize, const L: usize>(
    problem: &SearchProblem<H, L>,
    pegs: Bits<H>,
    strays: u32,
) -> f32 {
    let wrong =
        problem.targets.iter().map(|&target| (pegs ^ target).len()).min().unwrap_or(0) + strays;
    PENALTY * (wrong + u32::from(wrong > 0)) as f32
}
