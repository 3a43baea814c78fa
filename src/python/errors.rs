//! The exceptions.

use pyo3::create_exception;
use pyo3::exceptions::{PyException, PyTypeError, PyValueError};
use pyo3::prelude::*;

use crate::cli::remedies;
use crate::words::Remedy;

create_exception!(
    peglab,
    Error,
    PyValueError,
    "Bad input or a failed write, in the words of the command."
);
create_exception!(
    peglab,
    Finished,
    PyException,
    "A task is over: a walk has won, or the budget is spent."
);

/// A command's error, with the keywords that would get past it.
pub fn refusal(error: anyhow::Error) -> PyErr {
    let keyword = |Remedy { option, value }| match (option, value) {
        ("force", _) => "force=True".to_owned(),
        (option, Some(value)) => format!("{option}={value:?}"),
        (option, None) => format!("{option}=..."),
    };
    let keywords: Vec<_> = remedies(&error).into_iter().map(keyword).collect();
    let help = (!keywords.is_empty()).then(|| format!("\nhelp: use {}", keywords.join(" or ")));
    Error::new_err(format!("{error:#}{}", help.unwrap_or_default()))
}

/// Such as `the mutation must return a Walk, not list`.
pub fn wrong_type(rule: &str, value: &Bound<PyAny>) -> PyErr {
    match value.get_type().name() {
        _ if value.is_none() => PyTypeError::new_err(format!("{rule}, not None")),
        Ok(name) => PyTypeError::new_err(format!("{rule}, not {name}")),
        Err(error) => error,
    }
}

/// A count or a place. Python's habit of counting from the end would be misread.
pub fn unsigned(name: &str, number: i64) -> PyResult<usize> {
    let refused = |_| PyValueError::new_err(format!("{name} is {number}, but must be 0 or more"));
    usize::try_from(number).map_err(refused)
}
