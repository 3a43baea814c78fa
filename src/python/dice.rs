//! A run's random numbers.

use std::mem::swap;

use pyo3::prelude::*;

use super::errors::unsigned;
use crate::evolution::Dice;

/// A run's random numbers. A seed gives the same ones on every platform, and in Rust.
#[pyclass(name = "Dice", module = "peglab")]
pub struct PyDice(pub Dice);

impl PyDice {
    /// Lets Python use a run's dice for a while. It may keep the object, so that cannot borrow them.
    pub fn lend<'py, T>(
        py: Python<'py>,
        dice: &mut Dice,
        code: impl FnOnce(&Bound<'py, Self>) -> PyResult<T>,
    ) -> PyResult<T> {
        let lent = Bound::new(py, Self(Dice::new(0)))?;
        swap(dice, &mut lent.try_borrow_mut()?.0);
        let result = code(&lent);
        swap(dice, &mut lent.try_borrow_mut()?.0);
        result
    }
}

#[pymethods]
impl PyDice {
    #[new]
    fn new(seed: u64) -> Self {
        Self(Dice::new(seed))
    }

    /// A whole number from 0 up to but not including `bound`, or 0 if `bound` is 0.
    fn below(&mut self, bound: i64) -> PyResult<usize> {
        Ok(self.0.below(unsigned("the bound", bound)?))
    }

    /// A number from 0 up to but not including 1.
    fn fraction(&mut self) -> f64 {
        self.0.fraction()
    }

    /// True with this probability: never for 0, and always for 1.
    fn chance(&mut self, probability: f64) -> bool {
        self.0.chance(probability)
    }

    /// One of some items, each as likely as the next, or None if there are none.
    fn pick<'py>(
        this: &Bound<Self>,
        items: &Bound<'py, PyAny>,
    ) -> PyResult<Option<Bound<'py, PyAny>>> {
        // The items may come from a generator that rolls these dice.
        let items: Vec<_> = items.try_iter()?.collect::<PyResult<_>>()?;
        Ok(this.try_borrow_mut()?.0.pick(&items).cloned())
    }

    /// A copy would give the same numbers twice, so a library that copies its operators gets these dice.
    fn __deepcopy__(this: Py<Self>, _memo: &Bound<PyAny>) -> Py<Self> {
        this
    }
}
