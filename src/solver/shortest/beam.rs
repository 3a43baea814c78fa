//! A beam search by whole moves. Positions with equally many pegs compete, by their moves so far
//! plus a value function's guess at the rest.

use super::moves::Moves;
use super::search_problem::{Marks, Opening, SearchProblem};
use super::value_function::ValueFunction;
use crate::machinery::bits::Bits;
use crate::machinery::ids::LineId;
use crate::parallel;
use crate::solver::limits::{Budget, Stop};
use crate::solver::shard::{BATCH, Node, ROUND, Shard, distribute, shards_for};

/// The most moves that are tried in one position.
const MOST_MOVES: usize = 2000;
/// Costs are whole numbers, with so many to a move.
const MOVE: f32 = 4096.0;

/// How a position was reached.
#[derive(Clone, Copy, Default)]
struct Origin {
    /// The place of its parent's origin in the trail.
    parent: u32,
    /// The number of the move, among the parent's.
    number: u16,
    /// The moves since the start.
    moves: u8,
}

#[derive(Clone, Copy, Default)]
struct Candidate<const H: usize> {
    pegs: Bits<H>,
    marks: Marks,
    cost: i32,
    origin: Origin,
}

impl<const H: usize> Node for Candidate<H> {
    #[inline(always)]
    fn hash(&self) -> u64 {
        self.pegs.hash() ^ self.marks.hash()
    }

    #[inline(always)]
    fn is_like(&self, other: &Self) -> bool {
        self.pegs == other.pegs && self.marks == other.marks
    }

    #[inline(always)]
    fn cost(&self) -> i32 {
        self.cost
    }
}

pub(super) struct Found {
    /// The shortest win, if it met any.
    pub lines: Option<Vec<LineId>>,
    /// That of the cheapest game that it played to the end, won or not.
    pub cost: i32,
}

/// Keeps up to `width` positions at each depth, and none that is hopeless after so many moves.
pub(super) fn beam<const H: usize, const L: usize>(
    problem: &SearchProblem<H, L>,
    value_function: &ValueFunction<H>,
    opening: &Opening<H>,
    width: usize,
    is_hopeless: impl Fn(Bits<H>, usize) -> bool + Sync,
    budget: &Budget,
) -> Result<Found, Stop> {
    let room = width.checked_mul(problem.jumps).filter(|&room| u32::try_from(room).is_ok());
    let (mut trail, _lease) = budget.reserved::<Origin>(room.ok_or(Stop::Memory)?)?;
    // A move can skip depths, so each share of the hashes has a shard for every depth.
    let count = shards_for(width);
    let by_depth = || (0..=problem.jumps).map(|_| Shard::new(width / count)).collect::<Vec<_>>();
    let mut shards: Vec<_> = (0..count).map(|_| by_depth()).collect();
    let origin = Origin { moves: opening.moves, ..Origin::default() };
    shards[0][opening.lines.len()]
        .push(Candidate { pegs: opening.pegs, marks: opening.marks, cost: 0, origin }, budget)?;
    for depth in opening.lines.len()..problem.jumps {
        let level = take_level(&mut shards, depth, budget)?;
        let mut batches = Vec::new();
        for parents in level.iter().flat_map(|shard| shard.nodes.chunks(BATCH)) {
            batches.push((trail.len() as u32, parents));
            trail.extend(parents.iter().map(|parent| parent.origin));
        }
        // Short rounds keep the cutoffs fresh.
        for round in batches.chunks(ROUND.min(batches.len() / 4).max(4)) {
            let cutoff = |depth: usize| shards.iter().map(|by_depth| by_depth[depth].cutoff).max();
            let cutoffs: Vec<_> = (0..=problem.jumps).filter_map(cutoff).collect();
            distribute(
                round,
                &mut shards,
                budget,
                #[inline(always)]
                |&(first, parents), children| {
                    expand(problem, value_function, (first..).zip(parents), &cutoffs, children);
                    children.retain(|child| !is_hopeless(child.pegs, child.origin.moves.into()));
                    budget.spend(parents.len())
                },
                |by_depth, child| {
                    let shard = &mut by_depth[(problem.start.len() - child.pegs.len()) as usize];
                    if child.cost < shard.cutoff { shard.push(child, budget) } else { Ok(()) }
                },
            )?;
        }
    }
    let ends = take_level(&mut shards, problem.jumps, budget)?;
    let ends = ends.iter().flat_map(|shard| &shard.nodes);
    let win = ends
        .clone()
        .filter(|end| problem.targets.contains(&end.pegs) && problem.strays(end.marks) == 0)
        .min_by_key(|end| end.cost);
    let cost = ends.map(|end| end.cost).min().unwrap_or(i32::MAX);
    Ok(Found {
        lines: win.map(|win| retrace(problem, value_function, opening, win.origin, &trail)),
        cost,
    })
}

fn take_level<T: Node>(
    shards: &mut [Vec<Shard<T>>],
    depth: usize,
    budget: &Budget,
) -> Result<Vec<Shard<T>>, Stop> {
    let take = |by_depth: &mut Vec<Shard<T>>| {
        by_depth[depth].close(budget)?;
        Ok(std::mem::replace(&mut by_depth[depth], Shard::new(0)))
    };
    parallel::try_map(shards, take)
}

#[inline(always)]
fn expand<'a, const H: usize, const L: usize>(
    problem: &SearchProblem<H, L>,
    value_function: &ValueFunction<H>,
    parents: impl Iterator<Item = (u32, &'a Candidate<H>)>,
    cutoffs: &[i32],
    children: &mut Vec<Candidate<H>>,
) {
    let mut walk = Moves::new(problem, value_function, MOST_MOVES);
    for (parent, candidate) in parents {
        let moves = candidate.origin.moves + 1;
        walk.visit(
            candidate.pegs,
            candidate.marks,
            #[inline(always)]
            |number, child, _| {
                let cost = ((f32::from(moves) + child.guess) * MOVE) as i32;
                let origin = Origin { parent, number: number as u16, moves };
                children.push(Candidate { pegs: child.pegs, marks: child.marks, cost, origin });
                children.truncate(children.len() - usize::from(cost >= cutoffs[child.depth]));
            },
        );
    }
}

fn retrace<const H: usize, const L: usize>(
    problem: &SearchProblem<H, L>,
    value_function: &ValueFunction<H>,
    opening: &Opening<H>,
    last: Origin,
    trail: &[Origin],
) -> Vec<LineId> {
    let origins = std::iter::successors(Some(last), |origin| Some(trail[origin.parent as usize]));
    let origins: Vec<_> = origins.take((last.moves - opening.moves).into()).collect();
    let mut walk = Moves::new(problem, value_function, MOST_MOVES);
    let Opening { mut pegs, mut marks, mut lines, .. } = opening.clone();
    for origin in origins.iter().rev() {
        walk.visit(pegs, marks, |number, child, path| {
            if number == usize::from(origin.number) {
                (pegs, marks) = (child.pegs, child.marks);
                lines.extend(path.lines());
            }
        });
    }
    lines
}
