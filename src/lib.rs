//! A peg solitaire laboratory.

pub mod evolution;
pub mod notation;
pub mod rules;
pub mod solver;
