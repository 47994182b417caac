//! Sentences, words and languages.

use std::collections::HashMap;
use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::PyString;

use super::documents::documents;
use super::outcome::{Place, place};
use super::runtime::{attached, detached, utf8};
use crate::analysis::lexicon::{Lexicon, Lexicons};
use crate::analysis::reading;
use crate::analysis::words::cue;
use crate::input::{Block, Kind, Labels, marks};
use crate::text::chars::Offsets;
use crate::text::language;
use crate::text::layout;
use crate::text::scan::{Splitter, Text};

#[pyfunction]
pub fn cue_bits() -> HashMap<&'static str, u64> {
    cue::NAMES.iter().copied().collect()
}

#[pyfunction]
pub fn detect_language(texts: Vec<Bound<PyString>>) -> PyResult<&'static str> {
    let texts = texts.iter().map(utf8).collect::<PyResult<Vec<_>>>()?;
    Ok(language::detect(texts.iter().map(|text| &**text)).code)
}

/// As a budget counts them.
#[pyfunction]
pub fn count_words(text: &Bound<PyString>) -> PyResult<u32> {
    let text = utf8(text)?;
    Ok(if text.trim().is_empty() { 0 } else { Text::of_line(&text).sentences[0].words })
}

#[pyclass(frozen, module = "swarmsum._core")]
pub struct Rules(pub reading::Rules);

#[pymethods]
impl Rules {
    /// `lexicon_for` takes a language's code, and returns a `swarmsum.text.lexicon.Lexicon`.
    #[new]
    fn new(lexicon_for: Py<PyAny>, most_sentences: usize) -> Self {
        let make = move |code: &str| {
            attached(|py| {
                let lexicon = lexicon_for.call1(py, (code,))?;
                let joiners: Vec<String> = lexicon.getattr(py, "joiners")?.extract(py)?;
                let splitter = Splitter {
                    language: lexicon.getattr(py, "language")?.extract(py)?,
                    joiners: joiners.into_iter().collect(),
                };
                let stemmer = lexicon.getattr(py, "stemmer")?.extract(py)?;
                let rules = move |words: &[&str]| attached(|py| lexicon.call1(py, (words,))?.extract(py));
                Ok(Lexicon::new(splitter, stemmer, Box::new(rules)))
            })
        };
        Self(reading::Rules {
            lexicons: Arc::new(Lexicons::new(Box::new(make))),
            language: None,
            most_sentences,
        })
    }
}

impl Rules {
    pub fn in_language(&self, language: Option<String>) -> reading::Rules {
        reading::Rules { language, ..self.0.clone() }
    }
}

/// Sentences, with no analysis of their words. Together they hold all the text.
#[pyfunction]
pub fn split<'py>(
    py: Python<'py>,
    given: Vec<Bound<'py, PyAny>>,
    rules: &Rules,
    language: Option<String>,
) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let (documents, rules) = (documents(&given)?, rules.in_language(language));
    let (text, _) = detached(py, Some(1), |workers| rules.scan(&documents, Labels::StayInText, workers))?;
    let describe = |sentence| Ok(Place::into_pyobject(place(&text, sentence, None), py)?.into_any());
    (0..text.sentences.len()).map(describe).collect()
}

/// A start and an end in code points, whether it is an aside, a speaker and a time.
type Turn = (usize, usize, bool, Option<String>, Option<String>);

#[pyfunction]
pub fn turns(py: Python, text: &Bound<PyString>) -> PyResult<Vec<Turn>> {
    let text = utf8(text)?;
    let mut offsets = Offsets::new(&text);
    let describe = |Block { span, kind, origin, .. }| {
        let origin = origin.unwrap_or_default();
        (offsets.char(span.start), offsets.char(span.end), kind == Kind::Aside, origin.speaker, origin.time)
    };
    Ok(py.detach(|| marks::turns(&text).into_iter().map(describe).collect()))
}

/// The text, cut at each line break that does more than wrap it.
#[pyfunction]
pub fn passages(text: &Bound<PyString>, joiners: Vec<String>) -> PyResult<Vec<String>> {
    let text = utf8(text)?;
    let blocks = layout::blocks(&text, &joiners.into_iter().collect());
    Ok(blocks.into_iter().map(|block| text[block.span].to_owned()).collect())
}
