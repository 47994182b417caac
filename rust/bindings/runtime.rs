//! Crossing the boundary: strings, the GIL and signals.

use std::borrow::Cow;
use std::sync::{Mutex, PoisonError};

use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString};

use crate::workers::{Cancelled, Workers};

impl From<Cancelled> for PyErr {
    fn from(_: Cancelled) -> Self {
        PyKeyboardInterrupt::new_err(())
    }
}

/// Runs `work` without the GIL, on up to `threads` threads or on all cores. A signal handler's error stops it.
pub fn detached<R: Send, E: Into<PyErr> + Send>(
    py: Python,
    threads: Option<usize>,
    work: impl FnOnce(&Workers) -> Result<R, E> + Send,
) -> PyResult<R> {
    let raised = Mutex::new(None);
    let interrupted = || {
        let error = Python::try_attach(|py| py.check_signals().err()).flatten();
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
