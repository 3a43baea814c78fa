//! The tests that use peglab from outside, as a library and as a command.

mod client;
mod command_line;
mod comparisons;
mod compatibility;
mod evolution;
mod findings;
mod folders;
mod looks;
mod marbles;
mod moves_page;
mod outside_runs;
mod own_operators;
mod pictures;
mod reading_boards;
mod reading_games;
mod reading_remarks;
mod readme;
mod run_pictures;
mod server;
mod support;
mod sweeps;
mod textbook;
mod trace;
mod truth;
mod viewer;
