//! `peglab._native`, the compiled part of the Python package. The rest is in `python/peglab`.
//!
//! A function such as `peglab.evolve` turns its keywords into flags, and `commands` runs the command
//! of that name in a `call`. `own` makes operators of Python functions. The other files wrap the
//! Rust types of their names, and their doc comments are Python's docstrings.

mod call;
mod commands;
mod comparison;
mod dice;
mod drawing;
mod errors;
mod flags;
mod game;
mod holes;
mod operators;
mod own;
mod population;
mod task;
mod walk;

use pyo3::prelude::*;

/// The compiled part of peglab. Import `peglab` itself.
#[pymodule(gil_used = true)]
mod _native {
    #[pymodule_export]
    use super::{
        commands::{boards, count, evolve, main, problem, puzzles, replay, solve, strategies},
        comparison::{compare, report, run_batch},
        dice::PyDice,
        drawing::Drawing,
        errors::{Error, Finished},
        flags::keywords,
        game::{PyGame, PyProblem},
        holes::{PyHole, PyJump, PyPosition},
        operators::{cross, distance, mutate, pegs, regrow, repair, roulette, top, tournament},
        population::{PyIndividual, PyPopulation},
        task::PyTask,
        walk::PyWalk,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
