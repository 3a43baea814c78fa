//! The versioned JSON of a game, and a run's history and trace.
//!
//! ```
//! use peglab::evolution::{Settings, evolve};
//! use peglab::record::{GameRecord, read_record};
//!
//! let run = evolve(&peglab::notation::built_in("cross")?, Settings::default(), 1)?;
//! let json = GameRecord::of_run(&run).to_json();
//! assert_eq!(read_record(json.as_bytes())?.game, run.game);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod command;
mod game;
mod history;
mod puzzles;
mod trace;

pub(crate) use command::{board_arguments, evolve_command, problem_arguments};
pub use game::{GameRecord, read_record};
pub(crate) use game::{JumpJson, RECORD, RecordedRun, is_record};
pub use history::write_history_csv;
pub(crate) use puzzles::PuzzlesRecord;
pub use trace::write_trace;

pub use crate::chart::history_svg;
