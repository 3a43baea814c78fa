//! Exact search: solve, prove, count and survey. It works from a board's geometry alone.
//!
//! [`solve`] is a beam search. It goes jump by jump, keeps the most compact positions up to symmetry,
//! and repeats with ever more room. A pass that never had to drop a position is exhaustive. On the
//! way it learns pagodas by linear programming, and checks them in whole numbers. A pattern is
//! sought from both ends in turn, since a game played backward is a game on the complements.
//!
//! ```
//! use peglab::solver::{Limits, count, solve};
//!
//! let problem = peglab::notation::built_in("triangle")?;
//! assert!(solve(&problem, &Limits::default()).game.is_won());
//! assert_eq!(count(&problem, &Limits::default())?.solutions, 6816);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod advice;
mod aims;
mod answer;
mod beam;
mod count;
mod each_jump;
mod endgames;
mod forecast;
mod heuristic;
mod judge;
mod level;
mod limits;
mod list;
mod pruner;
mod random_play;
mod search;
mod shard;
mod shortest;
mod survey;
mod table;
#[cfg(test)]
mod tests;
mod winning;
mod winning_positions;

pub(crate) use advice::best_finish;
pub use advice::{Analysis, Hint, analyze, hint};
pub use answer::Answer;
pub use count::{Count, Reachable, ReachableLevel, count, reachable};
pub use each_jump::each_jump;
pub(crate) use endgames::Endgames;
pub(crate) use judge::{Fate, Judge};
pub use limits::{Limits, Monitor, Stop};
pub use list::{Draw, list};
pub(crate) use random_play::still_winnable;
pub(crate) use search::{best_known, solve_briefly};
pub use search::{decide, solve};
pub(crate) use shortest::MOST_MARKED_TO_SHORTEN;
pub use shortest::{fewest_moves, shorten};
pub(crate) use survey::survey_from;
pub use survey::{SurveyEntry, survey};
pub(crate) use winning_positions::WinningPositions;
