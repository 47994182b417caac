//! `swarmsum._core.rouge`.

use pyo3::prelude::*;

#[pymodule(submodule)]
pub mod rouge {
    #[pymodule_export]
    use super::Counter;
    use pyo3::prelude::*;

    /// Python can import a native submodule by name only once it is listed.
    #[pymodule_init]
    fn list(module: &Bound<PyModule>) -> PyResult<()> {
        module.py().import("sys")?.getattr("modules")?.set_item("swarmsum._core.rouge", module)
    }
}

use std::sync::Mutex;

use pyo3::exceptions::PyValueError;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::{PyDict, PyList, PyString, PyTuple, PyType};

use super::runtime::{detached, utf8};
use crate::rouge::{Combine, Error, Limit, Memo, Metric, Reading, Scoring, Tokens};
use crate::text::scan::Splitter;
use crate::workers::Workers;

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
    memo: Mutex<Memo>,
    results: Results,
}

/// Builds Python's own result types, whose constructors would take longer than scoring a short text.
struct Results {
    scores: Py<PyType>,
    score: Py<PyType>,
    new_tuple: Py<PyAny>,
}

#[pymethods]
impl Counter {
    #[new]
    #[pyo3(signature = (metrics, *, best, alpha, ascii_only, word_limit, byte_limit, split_as, term, term_for_ascii, results, by_f=false))]
    #[expect(clippy::too_many_arguments, reason = "they are keywords in Python")]
    fn new(
        py: Python,
        metrics: Vec<(Py<PyString>, String, f64)>,
        best: bool,
        alpha: f64,
        ascii_only: bool,
        word_limit: Option<usize>,
        byte_limit: Option<usize>,
        split_as: Option<String>,
        term: Py<PyAny>,
        term_for_ascii: bool,
        results: (Py<PyType>, Py<PyType>),
        by_f: bool,
    ) -> PyResult<Self> {
        let combine = match (best, by_f) {
            (false, _) => Combine::Pooled,
            (true, false) => Combine::BestRecall,
            (true, true) => Combine::BestF,
        };
        let kinds = metrics.iter().map(|(_, family, number)| metric(family, *number));
        let kinds: Vec<_> = kinds.collect::<PyResult<_>>()?;
        let (scores, score) = results;
        let new_tuple = py.get_type::<PyTuple>().getattr("__new__")?.unbind();
        Ok(Self {
            reading: Reading {
                ascii_only,
                limit: word_limit.map(Limit::Words).or(byte_limit.map(Limit::Bytes)),
                splitter: split_as
                    .filter(|_| kinds.iter().any(|kind| kind.needs_sentences()))
                    .map(|language| Splitter { language, joiners: Default::default() }),
            },
            scoring: Scoring { metrics: kinds, combine, alpha },
            names: metrics.into_iter().map(|(name, ..)| name).collect(),
            term,
            term_for_ascii,
            memo: Mutex::default(),
            results: Results { scores, score, new_tuple },
        })
    }

    fn score<'py>(
        &self,
        candidate: &Bound<'py, PyString>,
        references: &Bound<'py, PyList>,
    ) -> PyResult<Bound<'py, PyDict>> {
        let py = candidate.py();
        let references = references.iter().map(|text| text.cast_into()).collect::<Result<Vec<_>, _>>()?;
        let references = references.iter().map(utf8).collect::<PyResult<Vec<_>>>()?;
        let candidate = utf8(candidate)?;
        let bytes = candidate.len() + references.iter().map(|text| text.len() + 1).sum::<usize>();
        let in_place = (bytes < DETACH_FROM_BYTES).then(Workers::alone);

        let mut tokens = run(py, in_place.as_ref(), |workers| {
            Tokens::new(&candidate, &references, &self.reading, workers)
        })?;
        // Never waits: the thread that holds the memo may need the GIL to finish with it.
        let mut memo = self.memo.try_lock().ok();
        tokens.normalize(
            self.term_for_ascii,
            memo.as_deref_mut().unwrap_or(&mut Memo::default()),
            |word| self.term.bind(py).call1((word,))?.extract::<PyBackedStr>(),
        )?;
        drop(memo);
        let scores = run(py, in_place.as_ref(), |workers| self.scoring.score(&tokens, workers))?;

        let Results { scores: mapping, score: tuple, new_tuple } = &self.results;
        let mapping = mapping.bind(py).call0()?.cast_into::<PyDict>()?;
        for (name, score) in self.names.iter().zip(scores) {
            let score = new_tuple.bind(py).call1((tuple, (score.precision, score.recall, score.f)))?;
            mapping.set_item(name, score)?;
        }
        Ok(mapping)
    }
}

fn metric(family: &str, number: f64) -> PyResult<Metric> {
    match family {
        "n" => Ok(Metric::Grams(number as usize)),
        "l" => Ok(Metric::Subsequence),
        "whole-l" => Ok(Metric::WholeSubsequence),
        "w" => Ok(Metric::WeightedSubsequence(number)),
        "s" | "su" => Ok(Metric::SkipPairs { gap: number as usize, unigrams: family == "su" }),
        _ => Err(PyValueError::new_err(format!("no ROUGE family {family:?}"))),
    }
}

fn run<T: Send>(
    py: Python,
    in_place: Option<&Workers>,
    work: impl FnOnce(&Workers) -> Result<T, Error> + Send,
) -> PyResult<T> {
    match in_place {
        Some(workers) => Ok(work(workers)?),
        None => detached(py, Some(1), work),
    }
}

impl From<Error> for PyErr {
    fn from(error: Error) -> Self {
        InputError::new_err(error.to_string())
    }
}
