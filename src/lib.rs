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
//! # Modules
//!
//! Each module imports only from the rows above its own.
//!
//! | Module | Its job |
//! |---|---|
//! | `files`, `clock`, `words`, `sorting`, `parallel` | Helpers that know nothing of the game |
//! | [`rules`] | Boards, positions, jumps, problems and games |
//! | `machinery` | Fast forms of the rules, which the searches share |
//! | [`notation`] | Text to and from problems and games, and the built-in boards |
//! | [`evolution`], [`solver`] | The two kinds of search. Neither imports the other |
//! | [`chronicle`], [`puzzles`] | What happened during a run, and graded puzzles |
//! | [`render`], `chart` | Pictures and plots |
//! | [`record`] | Games and runs as JSON and CSV |
//! | `experiment` | Many runs, their statistics and their report |
//! | `web`, `check` | The page and its server, and the checking of work that is handed in |
//! | `cli` | The commands. Only this module prints |
//! | `python` | The compiled part of the Python package, which calls the commands |
//!
//! # Stability
//!
//! A seed keeps its run in every release, and output has the same bytes on every platform. So
//! floating-point code uses only exactly rounded operations or `libm`, and no result depends on
//! the order of a hash table or of threads.
//!
//! Settings and results may gain fields and variants, so start from their defaults and match with a
//! wildcard.
//!
//! The default feature `cli` is the binary and its server. Turn it off for a lighter library, and
//! turn on `experiment` if that is to run comparisons.

// Some private helpers serve only the binary.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

// The rivals import by this name, so that a user can copy their files as they are.
extern crate self as peglab;

mod chart;
#[cfg(feature = "cli")]
mod check;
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
pub mod puzzles;
#[cfg(feature = "python")]
mod python;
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

#[cfg(doctest)]
#[doc = include_str!("../docs/tutorial.md")]
struct TutorialPage;
