//! The private native module, `swarmsum._core`. Nothing outside this folder knows about Python.

use pyo3::prelude::*;

mod analysis;
mod model;
mod problem;
mod rouge;
mod runtime;
mod settings;
mod text;

#[pymodule]
mod _core {
    #[pymodule_export]
    use super::analysis::{Analysis, Known, Query, flags};
    #[pymodule_export]
    use super::model::{Concepts, Model, concept_examples, model_layout, query_examples};
    #[pymodule_export]
    use super::problem::{Candidates, Problem};
    #[pymodule_export]
    use super::rouge::rouge;
    #[pymodule_export]
    use super::text::{Splitter, Text, detect_language};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_export]
    const DEBUG_BUILD: bool = cfg!(debug_assertions);

    #[pymodule_export]
    const MOST_LINKED_WORDS: usize = crate::weights::reinforcement::MOST_LINKED_WORDS;
}
