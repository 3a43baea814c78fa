//! The winning game with the fewest moves.

use super::beam::{Beam, Stride};
use super::level::Valued;
use super::limits::{Budget, Limits, Stop};
use super::search::{Answer, Extent, search};
use super::winning::winning_levels;
use crate::machinery::bits::Bits;
use crate::machinery::class::Classes;
use crate::machinery::graph::{PositionGraph, Toward};
use crate::machinery::ids::{LineId, game_along};
use crate::machinery::lines::with_width;
use crate::rules::{Game, Problem};

/// Finds the shortest winning game. If the limits do not allow a proof, it is the shortest found.
///
/// A goal that is not reached gives the answer of [`solve`](super::solve).
pub fn fewest_moves(problem: &Problem, limits: &Limits) -> Answer {
    let budget = Budget::new(limits);
    let mut answer = search(problem, Extent::FewestPegs, &budget);
    if answer.game.is_won() {
        answer.stop =
            with_width!(problem.board(), shorten::<H, L>(&mut answer.game, &budget)).err();
        answer.proven = answer.stop.is_none();
    }
    answer
}

/// Replaces a won game by ever shorter ones, and returns `Ok` once none is shorter.
fn shorten<const H: usize, const L: usize>(game: &mut Game, budget: &Budget) -> Result<(), Stop> {
    let problem = game.problem().clone();
    let (board, start) = (problem.board(), problem.start());
    let targets = Classes::new(board, start).targets(&problem);
    let mut beam = Beam::<H, L>::toward(board, start, &targets, Stride::Move, budget.tuning);
    let mut widen_to = |width: usize, game: &mut Game| {
        while beam.width < width {
            let pass = beam.pass(game.moves().count().saturating_sub(1), budget)?;
            if pass.has_arrived {
                *game = game_along(&problem, &pass.lines);
            }
            if pass.is_exhaustive {
                return Ok(true);
            }
        }
        Ok(false)
    };
    // A narrow beam first, so that a short game is in hand if the proof uses up the limits.
    if widen_to(512, game) == Ok(true) {
        return Ok(());
    }
    if let Ok(lines) = shortest::<H, L>(&problem, &budget.slice(budget.time_left() / 3 * 2)) {
        *game = game_along(&problem, &lines);
        return Ok(());
    }
    widen_to(usize::MAX, game).map(drop)
}

/// The fewest moves from a position to the goal, and the pegs that can start such a game.
#[derive(Clone, Copy)]
struct Shortest<const H: usize> {
    moves: u8,
    movers: Bits<H>,
}

impl<const H: usize> Default for Shortest<H> {
    /// The value of a position that does not win.
    fn default() -> Self {
        Self { moves: u8::MAX, movers: Bits::EMPTY }
    }
}

/// The shortest game of a problem that has a solution, by working back over its winning positions.
pub(super) fn shortest<const H: usize, const L: usize>(
    problem: &Problem,
    budget: &Budget,
) -> Result<Vec<LineId>, Stop> {
    let graph = PositionGraph::<H, L>::of(problem);
    let mut levels: Vec<Valued<H, Shortest<H>>> = Vec::new();
    for level in winning_levels(problem, &graph, budget)?.into_iter().rev() {
        levels.push(match levels.last() {
            None => Valued::uniform(level, Shortest { moves: 0, movers: Bits::EMPTY }, budget)?,
            Some(next) => {
                next.propagate(level, Toward::Goal, &graph, budget, |pegs, lines, children| {
                    let mut best = Shortest::default();
                    for (line, child) in
                        lines.iter().zip(children).filter(|(_, child)| child.moves < u8::MAX)
                    {
                        let (moves, from) = by_way_of(&graph, pegs, line, child);
                        if moves < best.moves {
                            best = Shortest { moves, movers: Bits::EMPTY };
                        }
                        if moves == best.moves {
                            best.movers = best.movers | Bits::single(from);
                        }
                    }
                    Ok(best)
                })?
            }
        });
    }
    let (mut pegs, mut landed, mut game) = (Bits::from(problem.start()), None, Vec::new());
    for next in levels.iter().rev().skip(1) {
        let moves = |&line: &LineId| {
            let child = next.get(graph.canonical(pegs ^ graph.lines.flips(line)));
            let (moves, from) = by_way_of(&graph, pegs, line, child);
            u16::from(moves) + u16::from(Some(from) != landed)
        };
        let line = graph.lines.view(pegs).legal().iter().min_by_key(moves);
        let line = line.expect("a winning position has a winning jump");
        landed = Some(graph.lines.jump(line, pegs).on(&graph.board).to.index());
        pegs ^= graph.lines.flips(line);
        game.push(line);
    }
    Ok(game)
}

/// The fewest moves for a game that starts along a line, and the hole that its first jump leaves.
fn by_way_of<const H: usize, const L: usize>(
    graph: &PositionGraph<H, L>,
    pegs: Bits<H>,
    line: LineId,
    child: &Shortest<H>,
) -> (u8, usize) {
    let jump = graph.lines.jump(line, pegs).on(&graph.board);
    // The child's movers are given for its canonical image, so the landing hole is turned to match.
    let images = graph.images(pegs ^ graph.lines.flips(line));
    let turns = graph.symmetries.iter().zip(images);
    let (turn, _) = turns
        .reduce(|a, b| if a.1.min(b.1) == a.1 { a } else { b })
        .expect("the identity is a symmetry");
    let goes_on = child.movers.contains(turn.hole(jump.to).index());
    (child.moves.saturating_add(u8::from(!goes_on)), jump.from.index())
}
