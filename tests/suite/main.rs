//! The tests that use peglab from outside, as a library and as a command.

#[path = "../../src/rules/arbitrary.rs"]
#[expect(dead_code, reason = "only the solver's own tests widen a board")]
mod arbitrary;
mod checks;
mod client;
mod command_line;
mod comparisons;
mod compatibility;
mod evolution;
mod failures;
mod findings;
mod folders;
mod looks;
mod marbles;
mod moves_page;
mod objectives;
mod outside_runs;
mod own_operators;
mod own_strategies;
mod patterns;
mod pictures;
mod puzzles;
mod reading_back;
mod reading_boards;
mod reading_diagrams;
mod reading_games;
mod reading_remarks;
mod reading_symbols;
mod readme;
mod rivals;
mod routes;
mod run_pictures;
mod saved_searches;
mod server;
mod shortest;
mod support;
mod sweeps;
mod textbook;
mod trace;
mod truth;
mod viewer;
mod wide_boards;

use peglab::rules;
