//! The private native module, `swarmsum._core`. Nothing outside this folder knows about Python.

use pyo3::prelude::*;

mod analysis;
mod documents;
mod examples;
mod groups;
mod maximize;
mod model;
mod outcome;
mod rouge;
mod runtime;
mod settings;
mod text;

#[pymodule]
mod _core {
    use crate::judge::{COMMONNESS_SLOTS, landmarks, wording};

    #[pymodule_export]
    use super::analysis::{Analysis, summarize};
    #[pymodule_export]
    use super::examples::{Examples, feature_names};
    #[pymodule_export]
    use super::groups::{points, stories};
    #[pymodule_export]
    use super::maximize::maximize;
    #[pymodule_export]
    use super::model::{Judge, Model, Network};
    #[pymodule_export]
    use super::rouge::rouge;
    #[pymodule_export]
    use super::runtime::{NothingFits, ShortlistTooShort, TooManySentences};
    #[pymodule_export]
    use super::text::{Rules, count_words, cue_bits, detect_language, passages, split, turns};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_export]
    const DEBUG_BUILD: bool = cfg!(debug_assertions);

    #[pymodule_export]
    const MOST_LINKED_WORDS: usize = crate::methods::mds_acs::reinforcement::MOST_LINKED_WORDS;

    /// The slots of the judge's tables of wording, landmarks and commonness, and what a weight's step is worth.
    #[pymodule_export]
    const TABLES: (usize, usize, usize, f32) =
        (wording::SLOTS, landmarks::SLOTS, COMMONNESS_SLOTS, wording::WEIGHT_STEP);
}
