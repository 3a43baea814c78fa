//! The commands that work on one problem.

use std::ffi::OsString;

use anyhow::bail;
use pyo3::prelude::*;

use super::call::Call;
use super::drawing::{Drawing, Subject};
use super::flags::Flags;
use super::game::PyProblem;
use super::own::{Functions, operators};
use crate::cli::{self, BoardFlags, Count, Evolve, Puzzles, Replay, Solve, illegal};
use crate::evolution::Settings;
use crate::notation::built_in_names;

/// What a command prints with `--json` and without it, and what it has found.
type Reply = (String, String, Drawing);

fn reply(
    flags: &Flags,
    console: &Bound<PyAny>,
    work: impl FnOnce() -> anyhow::Result<Subject> + Send + 'static,
) -> PyResult<Reply> {
    let (subject, output) = Call::run(console, flags.threads(), work)?;
    Ok((output.json, output.text, subject.into()))
}

/// Runs a command line as the `peglab` command does, and gives its exit status.
#[pyfunction]
pub fn main(py: Python, arguments: Vec<OsString>) -> u8 {
    py.detach(|| cli::run_with(arguments))
}

/// The names of the built-in problems.
#[pyfunction]
pub fn boards() -> Vec<&'static str> {
    built_in_names().collect()
}

/// The names of the built-in strategies.
#[pyfunction]
pub fn strategies() -> Vec<String> {
    Settings::choices("strategy")
}

#[pyfunction]
pub fn problem(
    board: OsString,
    arguments: Vec<OsString>,
    console: &Bound<PyAny>,
) -> PyResult<PyProblem> {
    let flags: BoardFlags = Flags::parse("problem", arguments)?.get()?;
    Ok(PyProblem(Call::run(console, 1, move || flags.problem(&board))?.0))
}

#[pyfunction]
pub fn evolve(
    arguments: Vec<OsString>,
    name: &str,
    functions: Functions,
    console: &Bound<PyAny>,
) -> PyResult<Reply> {
    let flags = Flags::parse("evolve", arguments)?;
    let (command, operators) = (flags.get::<Evolve>()?, operators(name, functions));
    reply(&flags, console, move || Ok(Subject::Run(Box::new(command.evolve(operators.as_ref())?))))
}

#[pyfunction]
pub fn solve(arguments: Vec<OsString>, console: &Bound<PyAny>) -> PyResult<Reply> {
    let flags = Flags::parse("solve", arguments)?;
    let command: Solve = flags.get()?;
    reply(&flags, console, move || command.solve().map(Subject::Answer))
}

#[pyfunction]
pub fn replay(arguments: Vec<OsString>, console: &Bound<PyAny>) -> PyResult<Reply> {
    let flags = Flags::parse("replay", arguments)?;
    let command: Replay = flags.get()?;
    reply(&flags, console, move || {
        let (replay, record) = command.replay()?;
        if let Some(fault) = &replay.fault {
            bail!(illegal(fault, &replay.game));
        }
        Ok(Subject::Game(replay.game, record))
    })
}

#[pyfunction]
pub fn count(arguments: Vec<OsString>, console: &Bound<PyAny>) -> PyResult<(String, String)> {
    let flags = Flags::parse("count", arguments)?;
    let command: Count = flags.get()?;
    let (_, output) = Call::run(console, flags.threads(), move || command.run())?;
    Ok((output.json, output.text))
}

#[pyfunction]
pub fn puzzles(arguments: Vec<OsString>, console: &Bound<PyAny>) -> PyResult<(String, String)> {
    let command: Puzzles = Flags::parse("puzzles", arguments)?.get()?;
    let (_, output) = Call::run(console, 0, move || command.run())?;
    Ok((output.json, output.text))
}
