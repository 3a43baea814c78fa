//! A peg solitaire laboratory: evolve games, solve problems exactly, and draw the results.
//!
//! ```
//! use peglab::evolution::{Settings, evolve};
//! use peglab::notation::built_in;
//! use peglab::render::{Look, gif};
//!
//! let run = evolve(&built_in("english")?, Settings::default(), 42)?;
//! assert!(run.game.is_won());
//! println!("generation {}: {}", run.generation, run.game);
//!
//! let path = std::env::temp_dir().join("peglab-english-42.gif");
//! std::fs::write(&path, gif(&run.game, &Look::default())?)?;
//! # std::fs::remove_file(path)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Glossary
//!
//! | Word | Meaning |
//! |---|---|
//! | board | A set of holes on a lattice |
//! | lattice | The directions of jumps: square (4), triangular (6) or diagonal (8) |
//! | cell | A place in a board's rows, named by column and row from `a1` at the top left |
//! | hole | A cell that can hold a peg |
//! | position | The holes that hold pegs |
//! | goal | The hole for the last peg, or any, or a pattern |
//! | pattern | Two or more holes that must end with pegs, while all others end empty |
//! | wrong hole | One that has a peg where a pattern has none, or none where it has one |
//! | target | A position that meets the goal |
//! | problem | A board, a starting position and a goal |
//! | jump | One peg passes over a neighbor, which is removed |
//! | line | Three holes in a row, which allow a jump either way |
//! | move | A run of jumps by one peg |
//! | game | A problem and some legal jumps |
//! | walk | A game played until no jump is left, or until it has as few pegs as the goal |
//! | score | 0 for a walk that meets the goal. Otherwise its pegs left or, for a pattern, its wrong holes |
//! | fitness | What selection ranks walks by, lower being better. By default it is the score |
//! | evaluation | The scoring of one walk |
//! | individual | A walk and its fitness |
//! | population | The walks of one generation |
//! | survivor | One of the best walks of a generation, which goes on into the next |
//! | cut | How many of its parent's jumps a child copies |
//! | repair | Playing on from a cut with a parent's jumps, wherever they are legal |
//! | operator | A selection, a crossover, a mutation or a fitness |
//! | run | One evolution: a problem, settings and a seed |
//! | chronicle | What a run's pictures are drawn from: its survivors, their descent and their diversity |
//! | gain | A walk that is better than any before it, by its score or, while shortening, its moves |
//! | lineage | The best walk, its first parent, that walk's first parent, and so on |
//! | diversity | The chance that a jump of one survivor is missing from another |
//! | fate | Whether a walk was won, or else which jump put the goal out of reach |
//! | look | How a picture is drawn: its style, size, pace and colors |
//! | contender | Some settings, with any operators of the user's own, that a comparison runs on each problem |
//! | group | The runs of a comparison that differ only in their seeds |
//! | cohort, trial | A group's runs, and one of them, as a report takes them from peglab or from a file |
//! | ERT | The expected running time: the evaluations that a group spent for each win |
//! | finding | A sentence that a comparison's figures support |
//! | outcome | Solved, impossible (with a proof) or unknown |
//! | position class | A parity of the pegs that no jump changes |
//! | pagoda | A weighting of the holes whose sum over the pegs no jump can raise |
//! | region | A set of holes that, once full, stays full until a move starts in it |
//! | screen, shadow | Some of the holes, and a position as it looks in those alone |
//! | floor | A lower bound on the moves between a position and the goal, or the start |
//! | outlook | A learned guess at the moves that a position still needs |
//!
//! # Stability
//!
//! A seed keeps its run in every release. Settings and results may gain fields and variants, so
//! start from their defaults and match with a wildcard.
//!
//! The default feature `cli` is the binary and its server. Turn it off for a lighter library, and
//! turn on `experiment` if that is to run comparisons.

// Some private helpers serve only the binary.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod chart;
pub mod chronicle;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod clock;
pub mod evolution;
#[cfg(feature = "experiment")]
pub mod experiment;
#[cfg(feature = "experiment")]
mod files;
mod machinery;
pub mod notation;
mod parallel;
pub mod record;
pub mod render;
pub mod rules;
pub mod solver;
mod sorting;
#[cfg(any(feature = "cli", all(feature = "site", target_family = "wasm")))]
mod web;
mod words;

/// Compiles and runs the code on that page.
#[cfg(all(doctest, feature = "experiment"))]
#[doc = include_str!("../docs/operators.md")]
struct OperatorsPage;
