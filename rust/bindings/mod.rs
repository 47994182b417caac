//! The private native module, `swarmsum._core`. Nothing outside this folder knows about Python.

use pyo3::prelude::*;

mod rouge;

#[pymodule]
mod _core {
    #[pymodule_export]
    use super::rouge::rouge;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_export]
    const DEBUG_BUILD: bool = cfg!(debug_assertions);
}
