//! A peg solitaire laboratory.

pub mod notation;
pub mod rules;
