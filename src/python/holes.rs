//! Holes, jumps and positions. In Rust a board names them, and here each knows its own name.

use std::cell::RefCell;

use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyList, PyString};

use super::errors::Error;
use crate::rules::{Board, Cell, Hole, Jump, Position};

thread_local! {
    /// The object of the latest jump in each [`Jump::slot`].
    static OBJECTS: RefCell<Vec<Option<Py<PyJump>>>> = const { RefCell::new(Vec::new()) };
}

/// What `__reduce__` gives pickle: a class's `_restored`, and the arguments for it.
type Reduced<'py, T> = PyResult<(Bound<'py, PyAny>, T)>;

/// One hole of a board. It is equal to its name, such as "d4".
#[pyclass(frozen, from_py_object, name = "Hole", module = "peglab")]
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct PyHole(Hole, Cell);

#[pymethods]
impl PyHole {
    /// The row, counted from 0 at the top.
    #[getter]
    fn row(&self) -> i32 {
        self.1.row
    }

    /// The column, counted from 0 at the left.
    #[getter]
    fn column(&self) -> i32 {
        self.1.column
    }

    /// The number, counted from 1 in reading order.
    #[getter]
    fn number(&self) -> usize {
        self.0.number()
    }

    fn __eq__(&self, other: &Bound<PyAny>) -> bool {
        match other.cast::<Self>() {
            Ok(other) => other.get().1 == self.1,
            Err(_) => other.cast::<PyString>().is_ok_and(|name| *name == *self.__repr__()),
        }
    }

    fn __lt__(&self, other: &Self) -> bool {
        self.0 < other.0
    }

    fn __hash__(&self, py: Python) -> PyResult<isize> {
        PyString::new(py, &self.__repr__()).hash()
    }

    fn __repr__(&self) -> String {
        self.1.to_string()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py, (u8, i32, i32)> {
        Ok((py.get_type::<Self>().getattr("_restored")?, (self.0.0, self.row(), self.column())))
    }

    #[staticmethod]
    fn _restored(index: u8, row: i32, column: i32) -> Self {
        Self(Hole(index), Cell::new(row, column))
    }

    fn __deepcopy__(&self, _memo: &Bound<PyAny>) -> Self {
        *self
    }
}

/// One peg's jump over another. It prints as `d2-d4`.
#[pyclass(frozen, eq, hash, from_py_object, name = "Jump", module = "peglab")]
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct PyJump(pub Jump, [Cell; 3]);

impl PyJump {
    pub fn new(board: &Board, jump: Jump) -> Self {
        Self(jump, [jump.from, jump.over, jump.to].map(|hole| board.cell(hole)))
    }

    /// Operators ask for a walk's jumps millions of times, so each jump's object is made only once.
    pub fn list<'py>(
        py: Python<'py>,
        board: &Board,
        jumps: &[Jump],
    ) -> PyResult<Bound<'py, PyList>> {
        // It is taken out, since making an object can run any Python code, and that may come here.
        let mut objects = OBJECTS.take();
        objects.resize_with(objects.len().max(board.slots()), || None);
        let list = PyList::empty(py);
        for jump in jumps.iter().map(|&jump| Self::new(board, jump)) {
            match &mut objects[jump.0.slot()] {
                Some(kept) if *kept.get() == jump => list.append(&*kept)?,
                slot => list.append(&*slot.insert(Py::new(py, jump)?))?,
            }
        }
        OBJECTS.set(objects);
        Ok(list)
    }
}

#[pymethods]
impl PyJump {
    /// The hole that the peg leaves. Python keeps the word `from` for itself.
    #[getter(from_)]
    fn origin(&self) -> PyHole {
        PyHole(self.0.from, self.1[0])
    }

    /// The hole of the peg that is taken.
    #[getter]
    fn over(&self) -> PyHole {
        PyHole(self.0.over, self.1[1])
    }

    /// The hole that the peg lands in.
    #[getter]
    fn to(&self) -> PyHole {
        PyHole(self.0.to, self.1[2])
    }

    /// A compass direction, such as "north".
    #[getter]
    fn direction(&self) -> String {
        self.0.direction.to_string()
    }

    fn __repr__(&self) -> String {
        format!("{}-{}", self.1[0], self.1[2])
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py, ([PyHole; 3], String)> {
        let holes = [self.origin(), self.over(), self.to()];
        Ok((py.get_type::<Self>().getattr("_restored")?, (holes, self.direction())))
    }

    #[staticmethod]
    fn _restored(holes: [PyHole; 3], direction: &str) -> PyResult<Self> {
        let direction = serde_json::from_value(direction.into());
        let direction = direction.map_err(|error| Error::new_err(error.to_string()))?;
        let [from, over, to] = holes.map(|hole| hole.0);
        Ok(Self(Jump { from, over, to, direction }, holes.map(|hole| hole.1)))
    }

    fn __deepcopy__(&self, _memo: &Bound<PyAny>) -> Self {
        *self
    }
}

/// The holes that hold pegs. `len`, `in` and `for` work on it.
#[pyclass(frozen, eq, hash, name = "Position", module = "peglab")]
#[derive(PartialEq, Eq, Hash)]
pub struct PyPosition(pub Vec<PyHole>);

impl PyPosition {
    pub fn new(board: &Board, position: Position) -> Self {
        Self(position.holes().map(|hole| PyHole(hole, board.cell(hole))).collect())
    }
}

#[pymethods]
impl PyPosition {
    /// The number of pegs.
    #[getter]
    fn pegs(&self) -> usize {
        self.0.len()
    }

    /// The holes with pegs, in reading order.
    #[getter]
    fn holes(&self) -> Vec<PyHole> {
        self.0.clone()
    }

    /// Whether a hole holds a peg.
    fn contains(&self, hole: &Bound<PyAny>) -> bool {
        self.0.iter().any(|peg| peg.__eq__(hole))
    }

    fn __contains__(&self, hole: &Bound<PyAny>) -> bool {
        self.contains(hole)
    }

    fn __len__(&self) -> usize {
        self.pegs()
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        PyList::new(py, self.holes())?.try_iter()
    }

    fn __repr__(&self) -> String {
        let names: Vec<_> = self.0.iter().map(PyHole::__repr__).collect();
        format!("<Position {}>", names.join(","))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py, (Vec<PyHole>,)> {
        Ok((py.get_type::<Self>().getattr("_restored")?, (self.holes(),)))
    }

    #[staticmethod]
    fn _restored(holes: Vec<PyHole>) -> Self {
        Self(holes)
    }
}
