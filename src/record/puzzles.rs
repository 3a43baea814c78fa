//! A set of puzzles as JSON.

use serde::Serialize;

use super::GameRecord;
use crate::notation::{FORMAT, ProblemJson};
use crate::puzzles::{Level, Puzzle, Settings};
use crate::rules::Problem;

/// The content of a `puzzles.json`.
#[derive(Serialize)]
pub(crate) struct PuzzlesRecord {
    format: u64,
    /// It is not called `problem`, or the commands would take the file for one.
    board: ProblemJson,
    seed: u64,
    seed_text: String,
    settings: Settings,
    puzzles: Vec<PuzzleRecord>,
}

#[derive(Serialize)]
struct PuzzleRecord {
    #[serde(flatten)]
    game: GameRecord,
    level: Level,
    solutions: String,
    random_win: f64,
}

impl PuzzlesRecord {
    pub fn new(problem: &Problem, settings: Settings, seed: u64, puzzles: &[Puzzle]) -> Self {
        let record = |puzzle: &Puzzle| PuzzleRecord {
            game: GameRecord::of_game(&puzzle.game),
            level: puzzle.level,
            solutions: puzzle.solutions.to_string(),
            random_win: puzzle.random_win,
        };
        let (board, puzzles) = (ProblemJson::new(problem), puzzles.iter().map(record).collect());
        Self { format: FORMAT, board, seed, seed_text: seed.to_string(), settings, puzzles }
    }
}
