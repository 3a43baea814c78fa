//! Text to and from problems and games, and the built-in problems.
//!
//! ```
//! use peglab::notation::{BoardOptions, GameOptions, read_game, read_problem};
//!
//! let typed = "  X\n X X\nX X .\n";
//! let problem = read_problem(typed.as_bytes(), &BoardOptions::default())?.problem;
//! assert_eq!(problem.board().rows(problem.start()), ["1--", "11-", "110"]);
//!
//! let replay = read_game(&problem, b"1 to 6", &GameOptions::default())?;
//! assert_eq!(replay.game.to_string(), "a1-c3");
//! # Ok::<(), peglab::notation::ReadError>(())
//! ```

mod aim;
mod board;
mod built_in;
mod error;
mod game;
mod json;
mod numbers;
mod options;
pub(crate) mod text;
mod write;

pub(crate) use aim::AimText;
pub(crate) use board::is_game_id;
pub use board::{Reading, read_problem};
pub use built_in::{built_in, built_in_names};
pub use error::ReadError;
pub use game::{Fault, GameOptions, Replay, read_game};
pub(crate) use game::{Numbering, POSITIONS, embedded_problem, replay_cells};
pub(crate) use json::{
    FORMAT, ProblemJson, check_format, check_format_up_to, check_single, format_of, json_text,
    write_json,
};
pub(crate) use numbers::{
    hole_label, hole_numbers, is_numbered, jump_with_numbers, move_label, move_numbers,
    moves_with_numbers,
};
pub use options::BoardOptions;
pub use text::MAX_BYTES;
pub use write::write_problem;
pub(crate) use write::{
    board_string, drawn_pattern, drawn_problem, marked_picture, picture, plain_picture,
};
