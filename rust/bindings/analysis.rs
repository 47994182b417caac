//! Where Python's rules for words and candidates meet the text.

use std::collections::HashMap;
use std::sync::Arc;

use numpy::PyReadwriteArray2;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};

use super::runtime::{detached, utf8};
use super::text::Text;
use crate::analysis::terms::{Terms, TermsBuilder, cue};
use crate::analysis::{self, Grade, known, shape};
use crate::text::sentence::form;
use crate::vectors::{Vectors, Weighting};
use crate::weights::relevance;
use crate::workers::Workers;

type Flags = HashMap<&'static str, u64>;

/// The bits of a word's cues, and of a sentence's shape.
#[pyfunction]
pub fn flags() -> (Flags, Flags) {
    (cue::NAMES.iter().copied().collect(), form::NAMES.iter().chain(shape::fact::NAMES).copied().collect())
}

/// `lookup` takes a list of distinct words, and returns for each a term, or a term and its cues.
pub fn terms(text: &Text, lookup: &Bound<PyAny>) -> PyResult<Terms> {
    let words = &text.0.words;
    let entries = lookup.call1((PyList::new(lookup.py(), words.iter())?,))?.cast_into::<PyList>()?;
    if entries.len() != words.len() {
        return Err(PyValueError::new_err("each word needs one term"));
    }
    let mut builder = TermsBuilder::with_capacity(words.len());
    for (word, entry) in words.iter().zip(entries) {
        let (term, cues): (Bound<PyString>, u32) = match entry.cast_into() {
            Ok(term) => (term, 0),
            Err(other) => other.into_inner().extract()?,
        };
        builder.push(word, &utf8(&term)?, cues);
    }
    Ok(builder.build(&text.0))
}

#[pyclass(frozen, module = "swarmsum._core")]
pub struct Analysis {
    pub inner: Arc<analysis::Analysis>,
}

#[pymethods]
impl Analysis {
    /// `grade` takes a shape and returns the number of a grade.
    #[new]
    fn new(
        py: Python,
        text: &Text,
        lookup: &Bound<PyAny>,
        grade: Py<PyAny>,
        threads: Option<usize>,
    ) -> PyResult<Self> {
        let terms = terms(text, lookup)?;
        let grade_one = |py: Python, shape: u64| {
            let number: usize = grade.call1(py, (shape,))?.extract(py)?;
            Grade::ALL.get(number).copied().ok_or_else(|| PyValueError::new_err("no such grade"))
        };
        let grade_all = |shapes: &[u64]| -> PyResult<_> {
            Python::attach(|py| shapes.iter().map(|&shape| grade_one(py, shape)).collect())
        };
        let analyse =
            |workers: &Workers| analysis::Analysis::new(Arc::clone(&text.0), terms, grade_all, workers);
        Ok(Self { inner: Arc::new(detached(py, threads, analyse)?) })
    }

    /// Fills a square matrix of zeros with the sentences' tf-isf cosines.
    fn cosines(&self, py: Python, mut matrix: PyReadwriteArray2<f64>) -> PyResult<()> {
        let (matrix, sentences) = (matrix.as_slice_mut()?, self.inner.standings.len());
        if matrix.len() != sentences * sentences {
            return Err(PyValueError::new_err("the matrix needs a row and a column for each sentence"));
        }
        let vectors = || Vectors::new(&self.inner, &vec![true; sentences], Weighting::TfIsf);
        detached(py, Some(1), |workers| vectors().cosines(matrix, workers))
    }
}

#[pyclass(frozen, module = "swarmsum._core")]
pub struct Query(pub Option<relevance::Query>);

#[pymethods]
impl Query {
    #[new]
    fn new(analysis: &Analysis, text: &Text, lookup: &Bound<PyAny>) -> PyResult<Self> {
        Ok(Self(relevance::Query::new(&analysis.inner, &terms(text, lookup)?)))
    }

    #[getter]
    fn matched(&self) -> bool {
        self.0.is_some()
    }
}

#[pyclass(frozen, module = "swarmsum._core")]
pub struct Known(pub known::Known);

#[pymethods]
impl Known {
    #[new]
    fn new(py: Python, analysis: &Analysis, text: &Text, lookup: &Bound<PyAny>) -> PyResult<Self> {
        let terms = terms(text, lookup)?;
        detached(py, Some(1), |workers| known::Known::new(&analysis.inner, &terms, workers)).map(Self)
    }
}
