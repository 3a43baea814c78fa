//! What the analysis says of the hardest boards.

use crate::experiment::difficulty::Difficulty;
use crate::words::counted;

/// The plots have the others.
const MOST_BOARDS: usize = 3;

/// A median of fewer slow runs says too little.
const FEWEST_SLOW_RUNS: usize = 5;

/// `boards` come hardest first, each with its problem's title.
pub fn why(boards: &[(&Difficulty, &str)]) -> Vec<String> {
    let boards = &boards[..boards.len().min(MOST_BOARDS)];
    let each = boards.iter().filter_map(|(one, title)| on_board(one, title));
    each.chain(moral(&Vec::from_iter(boards.iter().map(|board| board.0)))).collect()
}

fn on_board(one: &Difficulty, board: &str) -> Option<String> {
    let jumps = counted(one.jumps(), "jump");
    let slow = typical_loss(one).map_or(String::new(), |loss| {
        format!(
            " Halfway through {} of the slowest runs, the best walk had typically gone wrong at {}.",
            one.slow_runs.len(),
            jump(loss)
        )
    });
    Some(format!(
        "On {board} a win takes {jumps}. Half of all random walks can no longer win after {}.{slow}",
        jump(one.half_lost()?)
    ))
}

fn jump([earliest, latest]: [usize; 2]) -> String {
    if earliest == latest {
        format!("jump {latest}")
    } else {
        format!("a jump between {earliest} and {latest} (the solver could not tell which)")
    }
}

fn typical_loss(one: &Difficulty) -> Option<[usize; 2]> {
    one.half_of_slow_runs_lost().filter(|_| one.slow_runs.len() >= FEWEST_SLOW_RUNS)
}

/// The losses explain the hardest board only if its slow runs are lost in the first half of the
/// game, and farther from its end than the others', whatever is undecided.
fn moral(boards: &[&Difficulty]) -> Option<String> {
    let jumps_left = |one: &Difficulty| Some(typical_loss(one)?.map(|at| one.jumps() - at));
    let (hardest, others) = boards.split_first().filter(|(_, others)| !others.is_empty())?;
    let board = &hardest.board;
    let most = others.iter().filter_map(|one| jumps_left(one)).map(|[most, _]| most).max();
    let lack = match jumps_left(hardest).zip(most) {
        None => format!(
            "that takes {FEWEST_SLOW_RUNS} slow runs there and on another problem, so try more runs"
        ),
        Some(([_, fewest], most)) if fewest <= most => {
            "its slow runs are not shown to go wrong farther from the end than the others'"
                .to_owned()
        }
        Some(([_, fewest], _)) if 2 * fewest <= hardest.jumps() => {
            "its slow runs are not shown to go wrong in the first half of the game".to_owned()
        }
        Some(([_, fewest], _)) => {
            return Some(format!(
                "So slow runs on {board} go wrong farthest from the end, with {fewest} jumps or more to go. The score \
                 sees only how a walk ends, so it rewards better endings of a walk that can no longer win."
            ));
        }
    };
    Some(format!("The solver's analysis shows no reason why {board} cost the most: {lack}."))
}
