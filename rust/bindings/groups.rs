//! Stories and points.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};

use super::analysis::{Material, Request};
use super::outcome::{Place, analysed_place, describe};
use super::runtime::detached;
use crate::failure::Failure;
use crate::groups::points::opinions::Lists;
use crate::groups::stories::Pile;
use crate::groups::stories::earlier::Earlier;

/// Only so many stories' own analyses are held at once.
const STORIES_AT_ONCE: usize = 1024;

/// For each story: its documents, how many are not copies, its headline, and its summary's outcome.
#[pyfunction]
pub fn stories(py: Python<'_>, material: Material, request: Request) -> PyResult<Bound<'_, PyList>> {
    let Material { documents, rules, judge, threads } = material;
    let (pile, stories, known) = detached(py, threads, |workers| {
        let pile = Pile::new(Arc::clone(&documents), rules.read(&documents, workers)?, judge, workers)?;
        let known = request.known.as_ref().map(|known| rules.read(known, workers)).transpose()?;
        let stories = pile.stories(workers)?;
        Ok::<_, Failure>((pile, stories, known))
    })?;
    let earlier = py.detach(|| known.as_ref().map(|known| Earlier::new(&pile.reading, known)));
    let described = PyList::empty(py);
    for stories in stories.chunks(STORIES_AT_ONCE) {
        let briefings =
            detached(py, threads, |workers| pile.brief(stories, &request.inner, earlier.as_ref(), workers))?;
        for (story, briefing) in stories.iter().zip(&briefings) {
            let documents: Vec<u32> =
                briefing.analysis.sources().iter().map(|source| source.document).collect();
            described.append((
                documents,
                story.originals,
                briefing.headline(),
                describe(py, &briefing.analysis, &briefing.outcome)?,
            ))?;
        }
    }
    Ok(described)
}

/// The language, and for each point its quotations and its key terms.
#[pyfunction]
pub fn points(
    py: Python<'_>,
    material: Material,
    lists: Lists,
    ratings: Vec<Option<f64>>,
    top: usize,
) -> PyResult<Bound<'_, PyTuple>> {
    let (analysis, points) = detached(py, material.threads, |workers| {
        let analysis = material.analyse(workers)?.inner;
        crate::groups::points::points(&analysis, &lists, &ratings, top, workers)
            .map(|points| (analysis, points))
    })?;
    let places = |sentences: &[usize]| {
        sentences.iter().map(|&sentence| analysed_place(&analysis, sentence)).collect::<Vec<Place>>()
    };
    let points: Vec<_> = points.iter().map(|point| (places(&point.sentences), &point.terms)).collect();
    (analysis.language(), points).into_pyobject(py)
}
