//! `swarmsum._core.rouge`.

use pyo3::prelude::*;

#[pymodule(submodule)]
pub mod rouge {
    #[pymodule_export]
    use super::Counter;
}

use std::borrow::Cow;

use pyo3::exceptions::PyValueError;
use pyo3::intern;
use pyo3::marker::Ungil;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::{PyList, PyString, PyTuple, PyType};

use crate::rouge::{Error, Limit, Metric, Reading, Scoring, Tokens};

pyo3::import_exception!(swarmsum.errors, InputError);

/// Shorter texts are scored in less time than it can take to get the GIL back.
const DETACH_FROM_BYTES: usize = 4096;

/// Scores texts under settings that Python has checked.
#[pyclass(frozen, module = "swarmsum._core.rouge")]
struct Counter {
    reading: Reading,
    scoring: Scoring,
    names: Vec<Py<PyString>>,
    term: Py<PyAny>,
    term_for_ascii: bool,
    results: Results,
}

/// Builds Python's own result types, whose constructors would take longer than scoring a short text.
struct Results {
    scores: Py<PyType>,
    score: Py<PyType>,
    new_tuple: Py<PyAny>,
    signature: Py<PyString>,
}

#[pymethods]
impl Counter {
    #[new]
    #[pyo3(signature = (metrics, *, best, alpha, ascii_only, word_limit, byte_limit, term, term_for_ascii, results))]
    #[expect(clippy::too_many_arguments, reason = "they are keywords in Python")]
    fn new(
        py: Python,
        metrics: Vec<(Py<PyString>, String, f64)>,
        best: bool,
        alpha: f64,
        ascii_only: bool,
        word_limit: Option<usize>,
        byte_limit: Option<usize>,
        term: Py<PyAny>,
        term_for_ascii: bool,
        results: (Py<PyType>, Py<PyType>, Py<PyString>),
    ) -> PyResult<Self> {
        let kinds = metrics.iter().map(|(_, family, number)| metric(family, *number));
        let (scores, score, signature) = results;
        let new_tuple = py.get_type::<PyTuple>().getattr("__new__")?.unbind();
        Ok(Self {
            reading: Reading {
                ascii_only,
                limit: word_limit.map(Limit::Words).or(byte_limit.map(Limit::Bytes)),
            },
            scoring: Scoring { metrics: kinds.collect::<PyResult<_>>()?, best, alpha },
            names: metrics.into_iter().map(|(name, ..)| name).collect(),
            term,
            term_for_ascii,
            results: Results { scores, score, new_tuple, signature },
        })
    }

    fn score<'py>(
        &self,
        candidate: &Bound<'py, PyString>,
        references: &Bound<'py, PyList>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let py = candidate.py();
        let references = references.iter().map(|text| text.cast_into()).collect::<Result<Vec<_>, _>>()?;
        let references: Vec<Cow<str>> = references.iter().map(Bound::<PyString>::to_string_lossy).collect();
        let candidate = candidate.to_string_lossy();
        let long = candidate.len() + references.iter().map(|text| text.len() + 1).sum::<usize>()
            >= DETACH_FROM_BYTES;

        let mut tokens = detach_if(py, long, || Tokens::new(&candidate, &references, &self.reading))?;
        if self.term_for_ascii || !(candidate.is_ascii() && references.iter().all(|text| text.is_ascii())) {
            tokens.normalize(
                |word| self.term_for_ascii || !word.is_ascii(),
                |word| self.term.bind(py).call1((word,))?.extract::<PyBackedStr>(),
            )?;
        }
        let mut interrupt = None;
        let scores = detach_if(py, long, || {
            self.scoring.score(&tokens, &mut || {
                interrupt = Python::attach(|py| py.check_signals()).err();
                interrupt.is_some()
            })
        })
        .map_err(|error| interrupt.unwrap_or_else(|| error.into()))?;

        let Results { scores: mapping, score: tuple, new_tuple, signature } = &self.results;
        let mapping = mapping.bind(py).call0()?;
        for (name, score) in self.names.iter().zip(scores) {
            let score = new_tuple.bind(py).call1((tuple, (score.precision, score.recall, score.f)))?;
            score.setattr(intern!(py, "signature"), signature)?;
            mapping.set_item(name, score)?;
        }
        Ok(mapping)
    }
}

fn metric(family: &str, number: f64) -> PyResult<Metric> {
    match family {
        "n" => Ok(Metric::Grams(number as usize)),
        "l" => Ok(Metric::Subsequence),
        "w" => Ok(Metric::WeightedSubsequence(number)),
        "s" | "su" => Ok(Metric::SkipPairs { gap: number as usize, unigrams: family == "su" }),
        _ => Err(PyValueError::new_err(format!("no ROUGE family {family:?}"))),
    }
}

fn detach_if<T: Ungil>(py: Python, long: bool, work: impl Ungil + FnOnce() -> T) -> T {
    if long { py.detach(work) } else { work() }
}

impl From<Error> for PyErr {
    fn from(error: Error) -> Self {
        InputError::new_err(error.to_string())
    }
}
