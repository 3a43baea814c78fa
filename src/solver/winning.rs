//! The winning positions: those that the start reaches and that reach the goal.
//!
//! Playing backward is playing forward on the complement, so one kind of search grows from each
//! end. Where the two meet are the winning positions of that level, and the rest follow outward.

use super::level::Level;
use super::limits::{Budget, Stop};
use super::pruner::Pruner;
use crate::machinery::bits::Bits;
use crate::machinery::class::Classes;
use crate::machinery::graph::{PositionGraph, Toward};
use crate::rules::{Position, Problem};

/// The levels that one end has reached. The goal's end holds complements.
struct Side<const H: usize> {
    levels: Vec<Level<H>>,
    pruner: Pruner,
}

impl<const H: usize> Side<H> {
    fn new<const L: usize>(
        graph: &PositionGraph<H, L>,
        origins: &[Position],
        targets: Vec<Position>,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let origins: Vec<_> =
            origins.iter().map(|&origin| graph.canonical(origin.into())).collect();
        let pruner = Pruner::new(&graph.board, targets, budget.tuning);
        Ok(Self { levels: vec![Level::of(&origins, budget)?], pruner })
    }

    fn front(&self) -> &Level<H> {
        &self.levels[self.levels.len() - 1]
    }

    fn grow<const L: usize>(
        &mut self,
        graph: &PositionGraph<H, L>,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let (front, before) =
            (&self.levels[self.levels.len() - 1], self.levels.len().saturating_sub(2));
        let pick = |count| front.positions().take(count).collect();
        self.pruner.learn(graph, front.len(), budget, pick)?;
        // Levels grow by a factor that falls slowly.
        let factor = front.len() as f64 / self.levels[before].len().max(1) as f64;
        let pruning = &self.pruner.pruning;
        let next = front.map(
            (front.len() as f64 * factor) as usize,
            None,
            budget,
            #[inline(always)]
            |positions, children| {
                for &pegs in positions {
                    graph.children(pegs, Bits::EMPTY, pruning, children);
                }
            },
        )?;
        self.levels.push(next);
        Ok(())
    }
}

/// The winning positions by the number of jumps played. There are no levels if the goal is impossible.
pub(super) fn winning_levels<const H: usize, const L: usize>(
    problem: &Problem,
    graph: &PositionGraph<H, L>,
    budget: &Budget,
) -> Result<Vec<Level<H>>, Stop> {
    let mut levels = unmirrored_levels(problem, graph, budget)?;
    while (1..=problem.most_jumps()).contains(&levels.len()) {
        levels.push(complement(graph, &levels[problem.most_jumps() - levels.len()], budget)?);
    }
    Ok(levels)
}

/// The same, but a problem that is its own reverse stops just past the middle: its other levels
/// are the complements of its first ones.
pub(super) fn unmirrored_levels<const H: usize, const L: usize>(
    problem: &Problem,
    graph: &PositionGraph<H, L>,
    budget: &Budget,
) -> Result<Vec<Level<H>>, Stop> {
    let (start, full) = (problem.start(), problem.board().full());
    let (ends, jumps) =
        (Classes::new(problem.board(), start).targets(problem), problem.most_jumps());
    if problem.target().is_met(start) {
        return Ok(vec![Level::of(&[start.into()], budget)?]);
    } else if jumps == 0 || start == full || ends.is_empty() {
        return Ok(Vec::new());
    }
    let complements: Vec<_> = ends.iter().map(|&end| full ^ end).collect();
    let mut sides = vec![Side::new(graph, &[start], ends, budget)?];
    if !problem.is_its_own_reverse() {
        sides.push(Side::new(graph, &complements, vec![full ^ start], budget)?);
    }
    let last = sides.len() - 1;
    while sides[0].levels.len() + sides[last].levels.len() <= jumps {
        let smaller = if sides[0].front().len() <= sides[last].front().len() { 0 } else { last };
        sides[smaller].grow(graph, budget)?;
    }
    let forward = &sides[0];
    let middle = forward.levels.len() - 1;
    let backward = &sides[last].levels[..jumps - middle];

    let (across, nearer_goal) = backward.split_last().expect("the ends are a jump or more apart");
    let met = forward.front().map(
        across.len() / 4,
        Some(across),
        budget,
        #[inline(always)]
        |positions, complements| {
            for &pegs in positions {
                graph.children(pegs, graph.full, &forward.pruner.pruning, complements);
            }
        },
    )?;
    let past_middle = complement(graph, &met, budget)?;
    if last == 0 && backward.len() == forward.levels.len() {
        // The two middle levels are each other's complements, so both are known already.
        let mut levels = back_through(graph, &met, nearer_goal, budget)?;
        levels.extend([met, past_middle]);
        return Ok(if levels[0].len() == 0 { Vec::new() } else { levels });
    }
    let mut levels = back_through(graph, &past_middle, &forward.levels, budget)?;
    levels.push(past_middle);
    if last > 0 {
        for level in back_through(graph, &met, nearer_goal, budget)?.into_iter().rev() {
            levels.push(complement(graph, &level, budget)?);
        }
    }
    Ok(if levels[0].len() == 0 { Vec::new() } else { levels })
}

fn complement<const H: usize, const L: usize>(
    graph: &PositionGraph<H, L>,
    level: &Level<H>,
    budget: &Budget,
) -> Result<Level<H>, Stop> {
    level.map(
        level.len() / 8 * 9,
        None,
        budget,
        #[inline(always)]
        |positions, complements| {
            for &pegs in positions {
                complements.push(graph.canonical(pegs ^ graph.full));
            }
        },
    )
}

/// The part of each level that leads to `next`, which follows the last of them.
fn back_through<const H: usize, const L: usize>(
    graph: &PositionGraph<H, L>,
    next: &Level<H>,
    levels: &[Level<H>],
    budget: &Budget,
) -> Result<Vec<Level<H>>, Stop> {
    let mut kept: Vec<Level<H>> = Vec::new();
    for level in levels.iter().rev() {
        let next = kept.last().unwrap_or(next);
        let leading = next.map(
            next.len().min(level.len()),
            Some(level),
            budget,
            #[inline(always)]
            |positions: &[Bits<H>], parents| {
                graph.neighbors(positions, Toward::Start, parents);
            },
        )?;
        kept.push(leading);
    }
    kept.reverse();
    Ok(kept)
}
