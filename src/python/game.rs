//! Problems and games.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use maud::html;
use pyo3::prelude::*;
use pyo3::types::PyList;

use super::errors::{Error, refusal};
use super::holes::{PyHole, PyJump, PyPosition};
use crate::cli::illegal;
use crate::notation::{BoardOptions, drawn_problem, read_problem, write_problem};
use crate::record::{GameRecord, read_record};
use crate::render::{Look, gif};
use crate::rules::{Game, Problem};

/// A board with a start and a goal. `peglab.problem` reads one, and any function takes it as a board.
#[pyclass(frozen, eq, name = "Problem", module = "peglab")]
#[derive(PartialEq)]
pub struct PyProblem(pub Problem);

#[pymethods]
impl PyProblem {
    #[new]
    fn new(text: &str) -> PyResult<Self> {
        let reading = read_problem(text.as_bytes(), &BoardOptions::default());
        Ok(Self(reading.map_err(|error| refusal(error.into()))?.problem))
    }

    /// What the problem is called.
    #[getter]
    fn name(&self) -> &str {
        self.0.name()
    }

    /// Every hole of the board, in reading order.
    #[getter]
    fn holes(&self) -> Vec<PyHole> {
        PyPosition::new(self.0.board(), self.0.board().full()).0
    }

    /// Every jump that the board has room for.
    #[getter]
    fn jumps<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        PyJump::list(py, self.0.board(), self.0.board().jumps())
    }

    /// The pegs before the first jump.
    #[getter]
    fn start(&self) -> PyPosition {
        PyPosition::new(self.0.board(), self.0.start())
    }

    /// Where the last pegs must stand, or None if any hole will do.
    #[getter]
    fn goal(&self) -> Option<PyPosition> {
        Some(PyPosition::new(self.0.board(), self.0.goal().position()?))
    }

    /// The text of a board file that holds this problem. `Problem(text)` reads it.
    #[getter]
    fn text(&self) -> String {
        write_problem(&self.0)
    }

    fn __getnewargs__(&self) -> (String,) {
        (self.text(),)
    }

    fn __hash__(&self) -> u32 {
        crc32fast::hash(self.text().as_bytes())
    }

    fn __str__(&self) -> String {
        drawn_problem(&self.0).trim_end().to_owned()
    }

    fn __repr__(&self) -> String {
        format!("<Problem {}>", self.0.title())
    }

    fn _repr_html_(&self, py: Python) -> PyResult<String> {
        PyGame(Game::new(self.0.clone()))._repr_html_(py)
    }
}

/// A problem and the jumps that were played on it, all of them legal.
#[pyclass(frozen, eq, name = "Game", module = "peglab")]
#[derive(PartialEq)]
pub struct PyGame(pub Game);

#[pymethods]
impl PyGame {
    /// Reads the text of a `game.json`.
    #[new]
    fn new(record: &str) -> PyResult<Self> {
        let replay = read_record(record.as_bytes()).map_err(|error| refusal(error.into()))?;
        match &replay.fault {
            Some(fault) => Err(Error::new_err(illegal(fault, &replay.game))),
            None => Ok(Self(replay.game)),
        }
    }

    fn __getnewargs__(&self) -> (String,) {
        (GameRecord::of_game(&self.0).to_json(),)
    }

    /// The problem that was played.
    #[getter]
    fn problem(&self) -> PyProblem {
        PyProblem(self.0.problem().clone())
    }

    /// The jumps, in order.
    #[getter]
    fn jumps<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        PyJump::list(py, self.0.problem().board(), self.0.jumps())
    }

    /// The jumps in moves. A move is a run of jumps by one peg.
    #[getter]
    fn moves<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyList>>> {
        self.0.moves().map(|jumps| PyJump::list(py, self.0.problem().board(), jumps)).collect()
    }

    /// The pegs after the last jump.
    #[getter]
    fn position(&self) -> PyPosition {
        PyPosition::new(self.0.problem().board(), self.0.position())
    }

    /// The number of jumps in the last move.
    #[getter]
    fn sweep(&self) -> usize {
        self.0.sweep()
    }

    /// Whether the game has met its goal or, for the most pegs, is stuck.
    #[getter]
    fn is_won(&self) -> bool {
        self.0.is_won()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("<Game on {}: {}>", self.0.problem().name(), self.0)
    }

    fn _repr_html_(&self, py: Python) -> PyResult<String> {
        let look = Look { size: Look::size_for(self.0.problem().board()), ..Look::default() };
        let gif = py.detach(|| gif(&self.0, &look)).map_err(|error| refusal(error.into()))?;
        Ok(image(&gif, &self.0.problem().title()))
    }
}

/// A GIF, as a notebook shows it.
pub fn image(gif: &[u8], description: &str) -> String {
    let style = "display: inline-block; margin: 0; vertical-align: top; max-width: 100%";
    let source = format!("data:image/gif;base64,{}", BASE64_STANDARD.encode(gif));
    html! { img alt=(description) style=(style) src=(source); }.into_string()
}
