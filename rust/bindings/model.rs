//! The fitted model, and the examples that it is fitted to.

use numpy::{IntoPyArray, PyArray1};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::analysis::{Analysis, Query, terms};
use super::runtime::detached;
use super::text::Text;
use crate::weights::examples::{self, Examples, References};
use crate::weights::features::{CONCEPT, TASK};
use crate::weights::{expected, relevance};
use crate::workers::Workers;

type Layout = (Vec<&'static str>, usize);
/// Rows of features, end to end, and each row's target.
type Arrays<'py> = (Bound<'py, PyArray1<f32>>, Bound<'py, PyArray1<f32>>);

/// The inputs and the number of hidden units of the general network, and of the query network.
#[pyfunction]
pub fn model_layout() -> (Layout, Layout) {
    (([CONCEPT, TASK].concat(), expected::UNITS), ([relevance::SENTENCE, TASK].concat(), relevance::UNITS))
}

#[pyclass(frozen, module = "swarmsum._core")]
pub struct Model(pub expected::Model);

#[pymethods]
impl Model {
    #[new]
    fn new(general: Vec<f32>, query: Vec<f32>) -> PyResult<Self> {
        let unfit = || PyValueError::new_err("its weights are too few, too many or too large");
        expected::Model::new(&general, &query).map(Self).ok_or_else(unfit)
    }
}

#[pyclass(frozen, module = "swarmsum._core")]
pub struct Concepts(pub expected::Concepts);

#[pymethods]
impl Concepts {
    #[new]
    fn new(py: Python, analysis: &Analysis, model: &Model, threads: Option<usize>) -> PyResult<Self> {
        detached(py, threads, |workers| expected::Concepts::new(&analysis.inner, &model.0, workers)).map(Self)
    }
}

/// `references` has a document for each person's summary. `budget` is in words.
#[pyfunction]
pub fn concept_examples<'py>(
    analysis: &Analysis,
    references: &Text,
    lookup: &Bound<'py, PyAny>,
    budget: f32,
) -> PyResult<Arrays<'py>> {
    let references = References::new(&analysis.inner, &references.0, &terms(references, lookup)?);
    let find = |workers: &Workers| examples::of_concepts(&analysis.inner, &references, budget, workers);
    Ok(arrays(lookup.py(), detached(lookup.py(), Some(1), find)?))
}

#[pyfunction]
pub fn query_examples<'py>(
    analysis: &Analysis,
    references: &Text,
    lookup: &Bound<'py, PyAny>,
    budget: f32,
    query: &Query,
) -> PyResult<Arrays<'py>> {
    let references = References::new(&analysis.inner, &references.0, &terms(references, lookup)?);
    let examples =
        query.0.as_ref().map(|query| examples::of_sentences(&analysis.inner, &references, budget, query));
    Ok(arrays(lookup.py(), examples.unwrap_or_default()))
}

fn arrays(py: Python<'_>, examples: Examples) -> Arrays<'_> {
    (examples.features.into_pyarray(py), examples.targets.into_pyarray(py))
}
