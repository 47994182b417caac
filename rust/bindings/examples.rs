//! What the networks are fitted to, as arrays. Rows of features are end to end.

use std::collections::HashMap;
use std::sync::Arc;

use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;
use pyo3::types::PyString;

use super::analysis::Analysis;
use super::documents::documents;
use super::model::Model;
use super::runtime::{detached, utf8};
use crate::analysis::{self, reading::Reading};
use crate::failure::Failure;
use crate::judge::concepts::Concepts;
use crate::judge::conversation::is_conversation;
use crate::judge::examples::{self, Pairs, References};
use crate::judge::query::Query;
use crate::judge::roles::Role;
use crate::judge::{fitness, landmarks, relevance, wording};
use crate::workers::Workers;

type Floats<'py> = Bound<'py, PyArray1<f32>>;
type Numbers<'py> = Bound<'py, PyArray1<u32>>;
/// The sentence, slot and value of each hashed feature.
type Hashed<'py> = (Numbers<'py>, Numbers<'py>, Floats<'py>);

fn hashed<'py>(py: Python<'py>, visit: impl FnOnce(&mut dyn FnMut(usize, usize, f32))) -> Hashed<'py> {
    let mut all = (Vec::new(), Vec::new(), Vec::new());
    visit(&mut |sentence, slot, value| all.extend([(sentence as u32, slot as u32, value)]));
    (all.0.into_pyarray(py), all.1.into_pyarray(py), all.2.into_pyarray(py))
}

/// Each network's inputs, in order.
#[pyfunction]
pub fn feature_names() -> HashMap<&'static str, Vec<String>> {
    examples::feature_names().into_iter().collect()
}

#[pyclass(frozen, module = "swarmsum._core")]
pub struct Examples(Py<Analysis>);

impl Examples {
    fn run<R: Send>(
        &self,
        py: Python,
        work: impl FnOnce(&analysis::Analysis, &Workers) -> Result<R, Failure> + Send,
    ) -> PyResult<R> {
        detached(py, Some(1), |workers| work(&self.0.get().inner, workers))
    }

    fn references(&self, py: Python, given: &[Bound<PyAny>]) -> PyResult<References> {
        let references = documents(given)?;
        self.run(py, |analysis, workers| {
            Ok(References::new(analysis, &self.0.get().read_beside(&references, workers)?))
        })
    }

    fn pairs<'py>(
        &self,
        py: Python<'py>,
        find: fn(&analysis::Analysis) -> Pairs,
    ) -> PyResult<(Vec<(usize, usize)>, Floats<'py>)> {
        self.run(py, |analysis, _| Ok(find(analysis)))
            .map(|(pairs, features)| (pairs, features.into_pyarray(py)))
    }
}

#[pymethods]
impl Examples {
    #[new]
    fn new(analysis: Py<Analysis>) -> Self {
        Self(analysis)
    }

    fn is_conversation(&self) -> bool {
        is_conversation(&self.0.get().inner)
    }

    /// Each concept's features, and the share of the references that hold it. `budget` is in words.
    fn concepts<'py>(
        &self,
        py: Python<'py>,
        references: Vec<Bound<PyAny>>,
        is_conversation: bool,
        budget: f32,
    ) -> PyResult<(Floats<'py>, Floats<'py>)> {
        let references = self.references(py, &references)?;
        let (features, targets) = self.run(py, |analysis, workers| {
            Ok(examples::of_concepts(analysis, &references, is_conversation, budget, workers)?)
        })?;
        Ok((features.into_pyarray(py), targets.into_pyarray(py)))
    }

    /// What a model makes of each concept.
    fn concept_chances(&self, py: Python, model: &Model, budget: f32) -> PyResult<Vec<f32>> {
        let concepts = self.run(py, |analysis, workers| {
            Ok(Concepts::new(analysis, &model.0, is_conversation(analysis), budget, workers)?)
        })?;
        Ok(concepts.parts.into_iter().flat_map(|part| part.chances).collect())
    }

    fn relevance<'py>(&self, py: Python<'py>, query: &Bound<PyString>) -> PyResult<Floats<'py>> {
        let query = utf8(query)?;
        Ok(self
            .run(py, |analysis, _| Ok(examples::of_relevance(analysis, &Query::new(analysis, &query)?)))?
            .into_pyarray(py))
    }

    /// What a model makes of each sentence.
    fn relevance_chances(&self, py: Python, model: &Model, query: &str) -> PyResult<Vec<f32>> {
        self.run(py, |analysis, workers| {
            Ok(relevance::estimate(analysis, &Query::new(analysis, query)?, &model.0.query, workers)?)
        })
    }

    /// For each sentence, the share of its pairs that the references hold.
    fn sentence_shares<'py>(&self, py: Python<'py>, references: Vec<Bound<PyAny>>) -> PyResult<Floats<'py>> {
        Ok(self.references(py, &references)?.of_sentences(&self.0.get().inner).into_pyarray(py))
    }

    fn wording<'py>(&self, py: Python<'py>, knows_words: bool) -> Hashed<'py> {
        let analysis = &self.0.get().inner;
        hashed(py, |emit| {
            for sentence in 0..analysis.profiles.len() {
                wording::visit(analysis, sentence, knows_words, |slot, value| emit(sentence, slot, value));
            }
        })
    }

    fn landmarks<'py>(&self, py: Python<'py>, knows_words: bool) -> Hashed<'py> {
        hashed(py, |emit| landmarks::visit(&self.0.get().inner, |_| knows_words, emit))
    }

    fn fitness<'py>(&self, py: Python<'py>) -> PyResult<Floats<'py>> {
        let features = self.run(py, |judged, workers| {
            let (reading, judge) =
                (Reading::subset(judged, 0..judged.sources().len()), Arc::clone(&judged.judge));
            let analysis =
                analysis::Analysis::unjudged(Arc::clone(&judged.documents), reading, judge, workers)?;
            let extractor = fitness::Extractor::new(&analysis, workers)?;
            Ok((0..analysis.profiles.len())
                .flat_map(|sentence| extractor.features(sentence))
                .collect::<Vec<_>>())
        })?;
        Ok(features.into_pyarray(py))
    }

    /// Each sentence's chances of junk, lost and needs, and whether it is prose.
    fn faults(&self) -> Vec<(f32, f32, f32, bool)> {
        let describe = |profile: &analysis::Profile| {
            (profile.faults.junk, profile.faults.lost, profile.faults.needs, profile.role == Role::Prose)
        };
        self.0.get().inner.profiles.iter().map(describe).collect()
    }

    fn antecedents<'py>(&self, py: Python<'py>) -> PyResult<(Vec<(usize, usize)>, Floats<'py>)> {
        self.pairs(py, examples::of_antecedents)
    }

    fn same_points<'py>(&self, py: Python<'py>) -> PyResult<(Vec<(usize, usize)>, Floats<'py>)> {
        self.pairs(py, examples::of_same_points)
    }

    fn word_hashes<'py>(&self, py: Python<'py>) -> Numbers<'py> {
        self.0.get().inner.terms.words.iter().map(|word| word.hash).collect::<Vec<_>>().into_pyarray(py)
    }
}
