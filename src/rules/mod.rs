//! The game as a player knows it.
//!
//! A [`Board`] is a set of holes, and its [`Lattice`] says in which directions pegs jump. A
//! [`Position`] is the holes that hold pegs. A [`Problem`] is a board with a starting position and a
//! [`Goal`]. A [`Game`] is a problem and some legal [`Jump`]s, and a *move* is a run of jumps by
//! one peg.
//!
//! A problem's [`Aim`] can ask for more than the goal, such as a long last move. What a game scores
//! and whether it wins are all asked of one type, in `objective`.

mod aim;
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
mod target;

pub(crate) use aim::MarkedPeg;
pub use aim::{Aim, MarkedPegs, UnsupportedAim};
pub use board::{Board, BoardError, Jump};
pub use game::{Game, IllegalJump, Rating};
pub use goal::Goal;
pub use lattice::{Cell, Direction, Lattice};
pub(crate) use objective::{Objective, Played};
pub use outcome::{Outcome, Proof, ProofKind};
pub use position::{Hole, Position};
pub use problem::{Problem, ProblemError};
pub(crate) use target::Target;
