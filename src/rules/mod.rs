//! The game as a player knows it: boards, positions, jumps, problems and games.

#[cfg(test)]
pub(crate) mod arbitrary;
mod board;
mod game;
mod goal;
mod lattice;
mod objective;
mod outcome;
#[cfg(test)]
pub(crate) mod plain;
mod position;
mod problem;

pub use board::{Board, BoardError, Jump};
pub use game::{Game, IllegalJump, Rating};
pub use goal::Goal;
pub use lattice::{Cell, Direction, Lattice};
pub(crate) use objective::Objective;
pub use outcome::{Outcome, Proof, ProofKind};
pub use position::{Hole, Position};
pub use problem::{Problem, ProblemError};
