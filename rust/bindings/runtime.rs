//! Crossing the boundary: strings, the GIL and signals.

use std::borrow::Cow;
use std::sync::{Mutex, PoisonError};

use pyo3::exceptions::{PyException, PyKeyboardInterrupt, PyMemoryError};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString};

use crate::failure::Failure;
use crate::workers::{Cancelled, Workers};

pyo3::create_exception!(
    swarmsum._core,
    NothingFits,
    PyException,
    "Its argument is the shortest sentence's length."
);
pyo3::create_exception!(swarmsum._core, TooManySentences, PyException, "Its argument is the limit.");
pyo3::create_exception!(
    swarmsum._core,
    ShortlistTooShort,
    PyException,
    "Its argument is the shortlist's length."
);

impl From<Cancelled> for PyErr {
    fn from(_: Cancelled) -> Self {
        PyKeyboardInterrupt::new_err(())
    }
}

impl From<Failure> for PyErr {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Cancelled => Cancelled.into(),
            Failure::Caller(error) => {
                error.downcast().map_or_else(|other| PyException::new_err(other.to_string()), |own| *own)
            }
            Failure::OutOfMemory => PyMemoryError::new_err(()),
            Failure::TooManySentences { most } => TooManySentences::new_err(most),
            Failure::NothingFits { shortest } => NothingFits::new_err(shortest),
            Failure::ShortlistTooShort { most } => ShortlistTooShort::new_err(most),
        }
    }
}

/// Calls back into Python from detached work. An error comes out of that work as it was raised.
pub fn attached<R>(work: impl FnOnce(Python) -> PyResult<R>) -> Result<R, Failure> {
    Python::try_attach(work).ok_or(Failure::Cancelled)?.map_err(|error| Failure::Caller(Box::new(error)))
}

/// Runs `work` without the GIL, on up to `threads` threads or on all cores. A signal handler's error stops it.
pub fn detached<R: Send, E: Into<PyErr> + Send>(
    py: Python,
    threads: Option<usize>,
    work: impl FnOnce(&Workers) -> Result<R, E> + Send,
) -> PyResult<R> {
    let raised = Mutex::new(None);
    let interrupted = || {
        let check = |py: Python| {
            py.check_signals().and_then(|()| py.import("swarmsum.stopping")?.call_method0("check").map(drop))
        };
        let error = Python::try_attach(|py| check(py).err()).flatten();
        error.map(|error| *raised.lock().unwrap_or_else(PoisonError::into_inner) = Some(error)).is_some()
    };
    let result = py.detach(|| work(&Workers::new(threads, &interrupted)));
    match raised.into_inner().unwrap_or_else(PoisonError::into_inner) {
        Some(error) => Err(error),
        None => result.map_err(Into::into),
    }
}

/// A string as UTF-8, with one replacement character for each lone surrogate, so that no offset moves.
pub fn utf8<'a>(string: &'a Bound<PyString>) -> PyResult<Cow<'a, str>> {
    if let Ok(text) = string.to_str() {
        return Ok(text.into());
    }
    let encode = string.py().get_type::<PyString>().getattr("encode")?;
    let units = encode.call1((string, "utf-32-le", "surrogatepass"))?.cast_into::<PyBytes>()?;
    let decode =
        |unit: &[u8; 4]| char::from_u32(u32::from_le_bytes(*unit)).unwrap_or(char::REPLACEMENT_CHARACTER);
    Ok(units.as_bytes().as_chunks().0.iter().map(decode).collect())
}
