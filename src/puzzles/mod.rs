//! Puzzles of a chosen level, for any board and goal.
//!
//! ```
//! use peglab::puzzles::{Level, Settings, puzzles};
//!
//! let mut settings = Settings::default();
//! (settings.level, settings.count) = (Level::Hard, 3);
//! let english = peglab::notation::built_in("english")?;
//! for puzzle in puzzles(&english, &settings, 7, &Default::default())? {
//!     assert!(puzzle.game.is_won() && puzzle.random_win < 0.01);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
mod figures;
mod flaws;
mod generator;
mod level;

use serde::Serialize;

pub use self::error::{PuzzleError, Shortage};
use self::generator::Generator;
pub use self::level::Level;
use crate::machinery::symmetry::Symmetry;
use crate::parallel;
use crate::rules::{Game, Problem};
use crate::solver::{Limits, Monitor, Stop, count, reachable};

/// Which puzzles are wanted. Start from the default and change fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Settings {
    /// How hard they are.
    pub level: Level,
    /// How many there are. Asking for more never changes the first ones.
    pub count: usize,
    /// The fewest pegs in a start.
    pub min_pegs: usize,
    /// The most pegs in a start.
    pub max_pegs: usize,
    /// Whether each start looks the same in a mirror, or when it is turned.
    pub symmetric: bool,
}

impl Settings {
    /// The most puzzles at once.
    pub const MAX_COUNT: usize = 1000;

    pub(crate) fn check(&self, problem: &Problem) -> Result<(), PuzzleError> {
        let Self { count, min_pegs, max_pegs, symmetric, .. } = *self;
        let (goal, holes) = (problem.goal().pegs(), problem.board().holes().len());
        problem.aim().only_goal("making puzzles")?;
        if !(1..=Self::MAX_COUNT).contains(&count) {
            Err(PuzzleError::Count(count))
        } else if min_pegs > max_pegs {
            Err(PuzzleError::Range { min_pegs, max_pegs })
        } else if max_pegs <= goal {
            Err(PuzzleError::TooFewPegs { max_pegs, goal })
        } else if min_pegs >= holes {
            Err(PuzzleError::TooManyPegs { min_pegs, holes })
        } else if symmetric && Symmetry::of_board(problem.board()).len() == 1 {
            Err(PuzzleError::NoSymmetry)
        } else {
            Ok(())
        }
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self { level: Level::Medium, count: 12, min_pegs: 1, max_pegs: 16, symmetric: false }
    }
}

/// A start that can be won, with its grade.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Puzzle {
    /// A win in the fewest moves. Its problem is the puzzle.
    pub game: Game,
    /// How hard it is.
    pub level: Level,
    /// The sequences of jumps that win, as [`count`] gives them.
    pub solutions: u128,
    /// The chance that uniformly random jumps win, as [`reachable`] gives it.
    pub random_win: f64,
}

/// Puzzles with a problem's board and goal. Its own start plays no part.
///
/// No two are the same up to symmetry, and a seed gives the same ones on every platform.
pub fn puzzles(
    problem: &Problem,
    settings: &Settings,
    seed: u64,
    monitor: &Monitor,
) -> Result<Vec<Puzzle>, PuzzleError> {
    let limits = Limits::untimed(Limits::default().memory, monitor);
    let stem: String = problem.name().chars().take(Problem::MAX_NAME - 20).collect();
    let graded = |(game, number): (Game, usize)| {
        let name = format!("{stem} puzzle {number}");
        let puzzle = game.problem().renamed(&name).expect("the stem leaves room");
        Ok(Puzzle {
            game: Game::of(&puzzle, game.jumps()),
            level: settings.level,
            solutions: count(&puzzle, &limits)?.solutions,
            random_win: reachable(&puzzle, &limits)?.random_win,
        })
    };
    parallel::try_map(games(problem, settings, seed, monitor)?.into_iter().zip(1..), graded)
}

/// The same puzzles' games, without their names and figures.
pub(crate) fn games(
    problem: &Problem,
    settings: &Settings,
    seed: u64,
    monitor: &Monitor,
) -> Result<Vec<Game>, PuzzleError> {
    settings.check(problem)?;
    let settings =
        &Settings { max_pegs: settings.max_pegs.min(problem.board().holes().len()), ..*settings };
    let mut generator = Generator::new(problem, settings, seed, monitor);
    let games: Vec<_> = generator.by_ref().take(settings.count).collect();
    if games.len() == settings.count {
        return Ok(games);
    }
    let has = |&level: &Level| match level == settings.level {
        true => !games.is_empty(),
        false => Generator::new(problem, &Settings { level, ..*settings }, seed, monitor)
            .next()
            .is_some(),
    };
    let shortage = Shortage {
        settings: *settings,
        found: games.len(),
        is_proven: generator.has_seen_all,
        has_overflowed: generator.has_overflowed,
        levels: Level::ALL.iter().copied().filter(has).collect(),
    };
    Err(if monitor.is_cancelled() {
        Stop::Cancelled.into()
    } else {
        PuzzleError::Shortage(shortage)
    })
}
