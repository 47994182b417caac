//! Analysing documents, and summarizing them.

use std::sync::Arc;

use numpy::PyReadwriteArray2;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::documents::documents;
use super::model::Judge;
use super::outcome::{Place, analysed_place, describe};
use super::runtime::detached;
use super::settings;
use super::text::Rules;
use crate::analysis::{self, reading};
use crate::failure::Failure;
use crate::input::Document;
use crate::judge;
use crate::pipeline::{self, Outcome};
use crate::similarity::vectors::{Vectors, Weighting};
use crate::workers::Workers;

/// `swarmsum.api.request.Material`: documents, and how to read them.
pub struct Material {
    pub documents: Arc<[Document]>,
    pub rules: reading::Rules,
    pub judge: Arc<judge::Judge>,
    pub threads: Option<usize>,
}

impl FromPyObject<'_, '_> for Material {
    type Error = PyErr;

    fn extract(material: Borrowed<PyAny>) -> PyResult<Self> {
        let (given, rules, language, judge, threads): (Vec<Bound<PyAny>>, Bound<Rules>, _, Bound<Judge>, _) =
            material.extract()?;
        Ok(Self {
            documents: documents(&given)?.into(),
            rules: rules.get().in_language(language),
            judge: Arc::clone(&judge.get().0),
            threads,
        })
    }
}

impl Material {
    pub fn analyse(&self, workers: &Workers) -> Result<Analysis, Failure> {
        let reading = self.rules.read(&self.documents, workers)?;
        let inner =
            analysis::Analysis::new(Arc::clone(&self.documents), reading, Arc::clone(&self.judge), workers)?;
        Ok(Analysis { inner, rules: self.rules.clone() })
    }
}

/// `swarmsum.api.request.Request`.
pub struct Request {
    pub inner: pipeline::Request,
    pub known: Option<Vec<Document>>,
}

impl FromPyObject<'_, '_> for Request {
    type Error = PyErr;

    fn extract(request: Borrowed<PyAny>) -> PyResult<Self> {
        let known: Option<Vec<Bound<PyAny>>> =
            request.getattr(pyo3::intern!(request.py(), "known"))?.extract()?;
        Ok(Self { inner: settings::request(&request)?, known: known.as_deref().map(documents).transpose()? })
    }
}

#[pyfunction]
pub fn summarize(py: Python<'_>, material: Material, request: Request) -> PyResult<Bound<'_, PyTuple>> {
    let (analysis, outcome) = detached(py, material.threads, |workers| {
        let analysis = material.analyse(workers)?;
        analysis.outcome(&request, workers).map(|outcome| (analysis, outcome))
    })?;
    describe(py, &analysis.inner, &outcome)
}

#[pyclass(frozen, module = "swarmsum._core")]
pub struct Analysis {
    pub inner: analysis::Analysis,
    rules: reading::Rules,
}

impl Analysis {
    /// Other documents, such as the known ones. If these are in one language, those are taken to be in it too.
    pub fn read_beside(
        &self,
        documents: &[Document],
        workers: &Workers,
    ) -> Result<reading::Reading, Failure> {
        let language = (self.inner.lexicons.len() == 1).then(|| self.inner.language().to_owned());
        reading::Rules { language, ..self.rules.clone() }.read(documents, workers)
    }

    fn outcome(&self, request: &Request, workers: &Workers) -> Result<Outcome, Failure> {
        let known = request.known.as_ref().map(|known| self.read_beside(known, workers)).transpose()?;
        pipeline::summarize(&self.inner, &request.inner, known.as_ref(), workers)
    }
}

#[pymethods]
impl Analysis {
    #[new]
    fn new(py: Python, material: Material) -> PyResult<Self> {
        detached(py, material.threads, |workers| material.analyse(workers))
    }

    #[getter]
    fn language(&self) -> &str {
        self.inner.language()
    }

    fn sentences(&self) -> Vec<Place<'_>> {
        (0..self.inner.profiles.len()).map(|sentence| analysed_place(&self.inner, sentence)).collect()
    }

    fn summarize<'py>(
        &self,
        py: Python<'py>,
        request: Request,
        threads: Option<usize>,
    ) -> PyResult<Bound<'py, PyTuple>> {
        describe(py, &self.inner, &detached(py, threads, |workers| self.outcome(&request, workers))?)
    }

    /// Fills a square matrix of zeros with the sentences' tf-isf cosines.
    fn cosines(&self, py: Python, mut matrix: PyReadwriteArray2<f64>) -> PyResult<()> {
        let (matrix, sentences) = (matrix.as_slice_mut()?, self.inner.profiles.len());
        if matrix.len() != sentences * sentences {
            return Err(PyValueError::new_err("the matrix needs a row and a column for each sentence"));
        }
        let vectors = || Vectors::new(&self.inner, &vec![true; sentences], Weighting::TfIsf);
        detached(py, Some(1), |workers| vectors().cosines(matrix, workers))
    }
}
