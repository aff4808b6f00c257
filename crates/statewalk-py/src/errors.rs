//! Errors as Python exceptions.

use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::{PyErr, create_exception};
use statewalk::Error;

create_exception!(
    statewalk,
    ModelError,
    PyValueError,
    "A mistake in a model, shown with its source line."
);

pub fn from_model(error: &statewalk_lang::ModelError) -> PyErr {
    let message = error.to_string();
    ModelError::new_err(message.strip_prefix("error: ").unwrap_or(&message).to_string())
}

/// An exception from a callback comes out as it went in.
pub fn from_search(error: Error) -> PyErr {
    match error {
        Error::Problem(cause) => match cause.downcast::<PyErr>() {
            Ok(exception) => *exception,
            Err(cause) => cause.downcast_ref().map_or_else(|| invalid(&cause), from_model),
        },
        Error::Refused(_) | Error::Saved(_) => invalid(error),
        Error::Stopped(_) => PyRuntimeError::new_err(error.to_string()),
    }
}

pub fn invalid(cause: impl ToString) -> PyErr {
    PyValueError::new_err(cause.to_string())
}
