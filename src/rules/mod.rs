//! Boards, positions, jumps, problems and games, and what can be proved from their geometry.

mod board;
mod game;
mod lattice;
mod outcome;
mod position;
mod problem;

pub(crate) mod bits;
pub(crate) mod class;
pub(crate) mod cpu;
pub(crate) mod lines;
pub(crate) mod pagoda;
mod simplex;
pub(crate) mod space;
pub(crate) mod symmetry;
pub(crate) mod terrain;
#[cfg(test)]
pub(crate) mod testing;

pub use board::{Board, BoardError, Jump};
pub use game::{Game, IllegalJump, Rating};
pub use lattice::{Cell, Direction, Lattice};
pub use outcome::{Outcome, Proof, ProofKind};
pub use position::{Hole, Position};
pub use problem::{Goal, Problem, ProblemError};
