//! What the analysis says of the hardest boards.

use crate::experiment::difficulty::Difficulty;
use crate::words::listed;

/// The plots have the others.
const MOST_BOARDS: usize = 3;

/// `boards` come hardest first.
pub fn why(boards: &[&Difficulty]) -> Vec<String> {
    let boards = &boards[..boards.len().min(MOST_BOARDS)];
    let clauses = |jump_of: fn(&Difficulty) -> Option<[usize; 2]>| {
        let clause = |one: &&Difficulty| {
            let ([earliest, latest], Difficulty { board, .. }) = (jump_of(one)?, one);
            Some(if earliest == latest {
                format!("jump {latest} of {} on {board}", one.jumps())
            } else {
                format!("jump {earliest} to {latest} of {} on {board} (undecided)", one.jumps())
            })
        };
        let all: Vec<_> = boards.iter().filter_map(clause).collect();
        (!all.is_empty()).then(|| listed(&all, "and"))
    };
    let random = clauses(Difficulty::half_lost)
        .map(|jumps| format!("Half of all random walks have lost the game by {jumps}."));
    let slow = clauses(Difficulty::half_of_slow_runs_lost).map(|jumps| {
        format!(
            "Slow runs are stuck on lost games: midway, half of their best walks had lost by {jumps}.{}",
            moral(boards)
        )
    });
    random.into_iter().chain(slow).collect()
}

/// Drawn only if the hardest board's slow runs are lost farthest from the end, whatever is undecided.
fn moral(boards: &[&Difficulty]) -> String {
    let jumps_left =
        |one: &Difficulty| Some(one.half_of_slow_runs_lost()?.map(|at| one.jumps() - at));
    let Some([_, fewest]) = jumps_left(boards[0]) else { return String::new() };
    let others = boards[1..].iter().filter_map(|one| jumps_left(one)).map(|[most, _]| most).max();
    match others {
        Some(most) if most < fewest => format!(
            " So on {} the typical mistake lies {fewest} or more jumps before the end, against {most} or fewer on the others. \
             The score sees only the end, so such runs keep polishing the endings of games that cannot be won.",
            boards[0].board
        ),
        _ => String::new(),
    }
}
