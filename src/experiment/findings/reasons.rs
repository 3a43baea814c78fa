//! What the analysis says of the hardest boards.

use crate::experiment::difficulty::Difficulty;
use crate::words::{counted, listed};

/// The plots have the others.
const MOST_BOARDS: usize = 3;

/// A median of fewer slow runs says too little.
const FEWEST_SLOW_RUNS: usize = 5;

/// `boards` come hardest first.
pub fn why(boards: &[&Difficulty]) -> Vec<String> {
    let boards = &boards[..boards.len().min(MOST_BOARDS)];
    let random: Vec<_> =
        boards.iter().filter_map(|one| Some(jump(one, one.half_lost()?))).collect();
    let slow = |one: &&Difficulty| {
        Some(format!("{} ({})", jump(one, typical_loss(one)?), counted(one.slow_runs.len(), "run")))
    };
    let slow: Vec<_> = boards.iter().filter_map(slow).collect();
    let sentences = [
        (!random.is_empty()).then(|| {
            format!("Half of all random walks have lost the game by {}.", listed(&random, "and"))
        }),
        (!slow.is_empty()).then(|| {
            format!(
                "Midway through the slowest runs, half of their best walks had lost it by {}.{}",
                listed(&slow, "and"),
                moral(boards).unwrap_or_default()
            )
        }),
    ];
    sentences.into_iter().flatten().collect()
}

fn jump(one: &Difficulty, [earliest, latest]: [usize; 2]) -> String {
    let (jumps, board) = (one.jumps(), &one.board);
    if earliest == latest {
        format!("jump {latest} of {jumps} on {board}")
    } else {
        format!("an undecided jump from {earliest} to {latest} of {jumps} on {board}")
    }
}

fn typical_loss(one: &Difficulty) -> Option<[usize; 2]> {
    one.half_of_slow_runs_lost().filter(|_| one.slow_runs.len() >= FEWEST_SLOW_RUNS)
}

/// Drawn only if the hardest board's slow runs are lost in the first half of the game, and farther
/// from its end than the others', whatever is undecided.
fn moral(boards: &[&Difficulty]) -> Option<String> {
    let jumps_left = |one: &Difficulty| Some(typical_loss(one)?.map(|at| one.jumps() - at));
    let (hardest, others) = boards.split_first()?;
    let [_, fewest] = jumps_left(hardest)?;
    let most = others.iter().filter_map(|one| jumps_left(one)).map(|[most, _]| most).max()?;
    (fewest > most && 2 * fewest > hardest.jumps()).then(|| {
        format!(
            " So {} is lost farthest from the end, with {fewest} jumps or more to go. The score sees only how a walk \
             ends, so it rewards better endings of a game that can no longer be won.",
            hardest.board
        )
    })
}
