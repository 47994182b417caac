//! Sentences and outcomes as the tuples from which Python makes its records.

use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::analysis::Analysis;
use crate::input::{Kind, markdown};
use crate::pipeline::{Outcome, Quote};
use crate::text::scan::Text;

/// A sentence's document, start and end, and then its kind, heading, speaker, page and time.
pub type Place<'a> =
    (u32, u32, u32, (&'static str, Option<&'a str>, Option<&'a str>, Option<u32>, Option<&'a str>));

pub fn place<'a>(text: &'a Text, index: usize, heading: Option<&'a str>) -> Place<'a> {
    let (sentence, origin) = (&text.sentences[index], text.origin(index));
    let kind = match sentence.kind {
        Kind::Paragraph | Kind::Aside => "prose",
        Kind::Heading(_) | Kind::Subject => "heading",
        Kind::Item => "item",
        Kind::Header | Kind::Row => "row",
        Kind::Code => "code",
    };
    let (page, time) =
        (origin.and_then(|origin| origin.page), origin.and_then(|origin| origin.time.as_deref()));
    (sentence.document, sentence.start, sentence.end, (kind, heading, text.speaker(index), page, time))
}

pub fn analysed_place(analysis: &Analysis, sentence: usize) -> Place<'_> {
    let heading =
        analysis.headings(sentence).next().map(|heading| markdown::heading_text(analysis.quote(heading)));
    place(&analysis.text, sentence, heading)
}

/// `swarmsum.api.results.summary_of` unpacks it.
pub fn describe<'py>(
    py: Python<'py>,
    analysis: &Analysis,
    outcome: &Outcome,
) -> PyResult<Bound<'py, PyTuple>> {
    let quote = |Quote { sentence, score, relevance, agreement }: &Quote| {
        let disputed: Vec<Place> =
            agreement.disputed.iter().map(|&other| analysed_place(analysis, other)).collect();
        (
            analysed_place(analysis, *sentence),
            score,
            relevance,
            PyTuple::new(py, &agreement.support)?,
            disputed,
        )
            .into_pyobject(py)
    };
    (
        outcome.quotes.iter().map(quote).collect::<PyResult<Vec<_>>>()?,
        &outcome.separators,
        (analysis.language(), &analysis.lexicons[0].stemmer),
        PyTuple::new(py, &outcome.trace)?,
        PyTuple::new(py, &outcome.key_terms)?,
        outcome.is_optimal,
        outcome.is_query_matched,
        (outcome.sentences_are_shortlisted, outcome.words_are_shortlisted),
    )
        .into_pyobject(py)
}
