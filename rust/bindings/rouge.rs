//! `swarmsum._core.rouge`.

use pyo3::prelude::*;

#[pymodule(submodule)]
pub mod rouge {}
