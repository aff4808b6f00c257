//! Python objects in the hands of the engines, on a thread that holds the GIL.

use pyo3::prelude::*;
use statewalk::fail;

/// A reference that can be cloned.
pub struct Object(pub Py<PyAny>);

impl Clone for Object {
    #[inline]
    fn clone(&self) -> Self {
        Self(Python::attach(|py| self.0.clone_ref(py)))
    }
}

/// Calls into Python. An exception ends the search.
#[inline]
pub fn python<T>(call: impl FnOnce(Python<'_>) -> PyResult<T>) -> T {
    Python::attach(call).unwrap_or_else(|exception| fail(exception))
}
