//! Four simpler searches to set against the genetic algorithm. None knows anything of the board.
//!
//! Each is a function of a [`Task`](super::Task) and uses only what is public, so you can copy its
//! file as the start of an algorithm of your own.

mod anneal;
mod climb;
mod mcts;
mod nrpa;

pub use anneal::anneal;
pub use climb::climb;
pub use mcts::mcts;
pub use nrpa::nrpa;
