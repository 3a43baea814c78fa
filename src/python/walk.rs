//! What operators work on.

use std::hash::BuildHasher;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyList;
use rustc_hash::FxBuildHasher;

use super::dice::PyDice;
use super::errors::unsigned;
use super::game::{PyGame, PyProblem};
use super::holes::{PyJump, PyPosition};
use crate::evolution::Walk;

/// Some legal jumps from a problem's start. It can be cut and played on, but never made illegal.
///
/// `Walk(problem)` has no jumps yet. Walks are equal if they have the same jumps.
#[pyclass(name = "Walk", module = "peglab")]
pub struct PyWalk(pub Walk);

impl PyWalk {
    /// The walk, unless it is of another problem than a run's own.
    pub fn of_problem(&self, own: &Walk) -> PyResult<&Walk> {
        let (given, wanted) = (self.0.problem(), own.problem());
        match self.0.is_kin_of(own) || given.is_same_as(wanted) {
            true => Ok(&self.0),
            false => Err(PyValueError::new_err(format!(
                "the walk is of {}, but the run is of {}",
                given.title(),
                wanted.title()
            ))),
        }
    }
}

#[pymethods]
impl PyWalk {
    #[new]
    fn new(problem: &PyProblem) -> Self {
        Self(Walk::new(&problem.0))
    }

    /// The problem being played.
    #[getter]
    fn problem(&self) -> PyProblem {
        PyProblem(self.0.problem().clone())
    }

    /// The jumps so far, as a new list.
    #[getter]
    fn jumps<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        PyJump::list(py, self.0.problem().board(), self.0.jumps())
    }

    /// The jumps that can be played next.
    #[getter]
    fn legal_jumps<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        PyJump::list(py, self.0.problem().board(), &Vec::from_iter(self.0.legal_jumps()))
    }

    /// Whether no jump can be played.
    #[getter]
    fn is_finished(&self) -> bool {
        self.0.is_finished()
    }

    /// The pegs after the last jump. To ask it of a finished walk is to score that walk.
    #[getter]
    fn position(&self) -> PyPosition {
        PyPosition::new(self.0.problem().board(), self.0.position())
    }

    /// 0 for a win, or else the pegs left or a pattern's wrong holes. Under another objective, it is
    /// how far the walk falls short of that.
    ///
    /// Each walk that is scored costs its run one evaluation, however often it is asked.
    #[getter]
    fn score(&self) -> usize {
        self.0.score()
    }

    /// The jumps that follow the one at this place, which is counted from 0.
    fn jumps_after<'py>(&self, py: Python<'py>, place: i64) -> PyResult<Bound<'py, PyList>> {
        PyJump::list(
            py,
            self.0.problem().board(),
            self.0.jumps_after(unsigned("the place", place)?),
        )
    }

    /// A new walk with only the first `jumps` of these, or all if there are fewer.
    fn cut(&self, jumps: i64) -> PyResult<Self> {
        Ok(Self(self.0.cut(unsigned("the number of jumps", jumps)?)))
    }

    /// Whether a jump can be played next.
    fn allows(&self, jump: PyJump) -> bool {
        self.0.allows(jump.0)
    }

    /// Plays a jump if it is legal, and says whether it was.
    fn play(&mut self, jump: PyJump) -> bool {
        self.0.play(jump.0)
    }

    /// Plays one of the legal jumps, each as likely as the next, and says whether there was one.
    fn play_random(&mut self, dice: &mut PyDice) -> bool {
        self.0.play_random(&mut dice.0)
    }

    /// A new walk: this one, finished with random jumps.
    fn played_out(&self, dice: &mut PyDice) -> Self {
        Self(self.0.clone().played_out(&mut dice.0))
    }

    /// The same, but each legal jump has a chance in proportion to `weight(jump)`.
    fn played_out_by(&self, weight: &Bound<PyAny>, dice: &Bound<PyDice>) -> PyResult<Self> {
        let board = self.0.problem().board();
        let mut weights = vec![0.0; board.slots()];
        for &jump in board.jumps() {
            weights[jump.slot()] = weight.call1((PyJump::new(board, jump),))?.extract()?;
        }
        Ok(Self(
            self.0
                .clone()
                .played_out_by(|jump| weights[jump.slot()], &mut dice.try_borrow_mut()?.0),
        ))
    }

    /// The same jumps as a game, to print or to show. That too scores a finished walk.
    fn to_game(&self) -> PyGame {
        PyGame(self.0.to_game())
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.0.jumps() == other.0.jumps() && self.0.is_kin_of(&other.0)
    }

    fn __hash__(&self) -> u64 {
        FxBuildHasher.hash_one(self.0.jumps())
    }

    fn __getnewargs__(&self) -> (PyProblem,) {
        (self.problem(),)
    }

    fn __getstate__(&self) -> Vec<usize> {
        self.0.jumps().iter().map(|jump| jump.slot()).collect()
    }

    fn __setstate__(&mut self, slots: Vec<usize>) {
        for slot in slots {
            let jump = self.0.legal_jumps().find(|jump| jump.slot() == slot);
            jump.map(|jump| self.0.play(jump));
        }
    }

    fn __copy__(&self) -> Self {
        Self(self.0.clone())
    }

    fn __deepcopy__(&self, _memo: &Bound<PyAny>) -> Self {
        self.__copy__()
    }

    fn __repr__(&self) -> String {
        format!("{:?}", self.0)
    }
}
