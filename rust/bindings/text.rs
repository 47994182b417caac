//! Sentences, words and languages.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::PyString;

use super::runtime::{detached, utf8};
use crate::text::{language, scan};

/// A sentence's document, start and end.
pub type Span = (u32, u32, u32);

#[pyfunction]
pub fn detect_language(sample: &Bound<PyString>) -> PyResult<Option<(&'static str, f64)>> {
    Ok(language::detect(&utf8(sample)?))
}

#[pyclass(frozen, module = "swarmsum._core")]
pub struct Splitter(scan::Splitter);

#[pymethods]
impl Splitter {
    #[new]
    fn new(language: String, joiners: Vec<String>) -> Self {
        Self(scan::Splitter { language, joiners: joiners.into_iter().collect() })
    }
}

#[pyclass(frozen, module = "swarmsum._core")]
pub struct Text(pub Arc<scan::Text>);

#[pymethods]
impl Text {
    #[new]
    fn new(
        py: Python,
        texts: Vec<Bound<PyString>>,
        spans: Vec<Option<Vec<(usize, usize)>>>,
        splitter: &Splitter,
        threads: Option<usize>,
    ) -> PyResult<Self> {
        let texts = texts.iter().map(utf8).collect::<PyResult<Vec<_>>>()?;
        let sources: Vec<_> = texts
            .iter()
            .zip(&spans)
            .map(|(text, spans)| scan::Source { text, spans: spans.as_deref() })
            .collect();
        let text = detached(py, threads, |workers| scan::Text::scan(&sources, &splitter.0, workers))?;
        Ok(Self(Arc::new(text)))
    }

    fn __len__(&self) -> usize {
        self.0.sentences.len()
    }

    fn spans(&self) -> Vec<Span> {
        self.0.sentences.iter().map(|sentence| (sentence.document, sentence.start, sentence.end)).collect()
    }

    /// As a word budget counts them.
    #[getter]
    fn words(&self) -> u64 {
        self.0.sentences.iter().map(|sentence| u64::from(sentence.words)).sum()
    }

    #[getter]
    fn chars(&self) -> u64 {
        self.0.sentences.iter().map(|sentence| u64::from(sentence.chars)).sum()
    }
}
