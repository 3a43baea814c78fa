//! What a selection chooses from.

use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::walk::PyWalk;
use crate::evolution::{Individual, Population};

/// Whether two are clones of one generation.
pub fn is_same(a: &Population, b: &Population) -> bool {
    std::ptr::eq(a.all(), b.all())
}

/// A finished walk and its fitness.
#[pyclass(frozen, name = "Individual", module = "peglab")]
pub struct PyIndividual {
    population: Population,
    place: usize,
}

impl PyIndividual {
    /// Where it stands in a population, if it is one of that.
    pub fn place_in(&self, population: &Population) -> Option<usize> {
        is_same(&self.population, population).then_some(self.place)
    }

    fn individual(&self) -> &Individual {
        &self.population.all()[self.place]
    }
}

#[pymethods]
impl PyIndividual {
    /// A copy of the walk.
    #[getter]
    fn walk(&self) -> PyWalk {
        PyWalk(self.individual().walk.clone())
    }

    /// What selection ranks by. Lower is better.
    #[getter]
    fn fitness(&self) -> f64 {
        self.individual().fitness
    }

    fn __repr__(&self) -> String {
        format!("<Individual with fitness {}>", self.fitness())
    }
}

/// A generation: its children, and the survivors of the one before. It is never empty.
#[pyclass(frozen, name = "Population", module = "peglab")]
pub struct PyPopulation {
    pub population: Population,
    /// It is made once, since every child of the generation asks for it.
    all: Py<PyTuple>,
}

impl PyPopulation {
    pub fn new(py: Python, population: &Population) -> PyResult<Self> {
        let individual = |place| PyIndividual { population: population.clone(), place };
        let all = PyTuple::new(py, (0..population.all().len()).map(individual))?;
        Ok(Self { population: population.clone(), all: all.unbind() })
    }

    /// The object for one of the population's own individuals.
    pub fn object_of<'py>(
        &self,
        py: Python<'py>,
        chosen: &Individual,
    ) -> PyResult<Bound<'py, PyAny>> {
        let place = self.population.all().iter().position(|one| std::ptr::eq(one, chosen));
        self.all(py).get_item(place.expect("it was chosen from this population"))
    }
}

#[pymethods]
impl PyPopulation {
    /// The survivors, and then the others, best first.
    #[getter]
    fn all<'py>(&self, py: Python<'py>) -> Bound<'py, PyTuple> {
        self.all.bind(py).clone()
    }

    /// Those that go on into the next generation, best first.
    #[getter]
    fn survivors<'py>(&self, py: Python<'py>) -> Bound<'py, PyTuple> {
        self.all(py).get_slice(0, self.population.survivors().len())
    }
}
