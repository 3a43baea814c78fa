//! How long uniformly random play keeps the goal in reach, exactly.

use super::level::Valued;
use super::limits::{Budget, Limits, Monitor, Stop};
use super::winning::winning_levels;
use crate::machinery::graph::{PositionGraph, Toward};
use crate::machinery::lines::with_width;
use crate::rules::Problem;

/// For 0, 1, 2 and more jumps up to a win's, the chance that a random walk can still meet the goal.
///
/// There is no answer if that takes more than `positions`.
pub(crate) fn still_winnable(
    problem: &Problem,
    positions: u64,
    monitor: &Monitor,
) -> Option<Vec<f64>> {
    let budget = Budget::new(&Limits::untimed(512 << 20, monitor)).ration(positions);
    // The work, and the last digits of a sum, depend on the order in which threads fill the tables.
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().ok()?;
    one_thread.install(|| with_width!(problem.board(), shares::<H, L>(problem, &budget))).ok()
}

fn shares<const H: usize, const L: usize>(
    problem: &Problem,
    budget: &Budget,
) -> Result<Vec<f64>, Stop> {
    let graph = PositionGraph::<H, L>::of(problem);
    let choices = |pegs| f64::from(graph.lines.view(pegs).legal().len().max(1));
    let mut shares = vec![0.0; problem.most_jumps() + 1];
    // For each winning position, the chance of coming there and then playing one given jump. Only
    // winning positions lead to winning positions, so no others need be followed.
    let mut chances: Option<Valued<H, f64>> = None;
    for (share, level) in shares.iter_mut().zip(winning_levels(problem, &graph, budget)?) {
        let next = match chances {
            None => Valued::uniform(level, 1.0 / choices(problem.start().into()), budget)?,
            Some(earlier) => earlier.propagate(
                level,
                Toward::Start,
                &graph,
                budget,
                #[inline(always)]
                |pegs, _, parents| Ok(parents.iter().copied().sum::<f64>() / choices(pegs)),
            )?,
        };
        let arrivals = |(pegs, chance)| chance * choices(pegs) * graph.orbit(pegs) as f64;
        // Rounding can lift a certainty past 1.
        *share = next.entries().map(arrivals).sum::<f64>().min(1.0);
        chances = Some(next);
    }
    Ok(shares)
}
