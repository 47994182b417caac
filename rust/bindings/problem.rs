//! Candidates, the problems made of them, and their solutions.

use std::sync::Arc;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::analysis::{Analysis, Known, Query};
use super::model::{Concepts, Model};
use super::runtime::detached;
use super::settings;
use super::text::Span;
use crate::candidates::{self, Costs, NothingFits, Request};
use crate::problem::default::Expectation;
use crate::problem::{self, Goal, published};
use crate::workers::{Cancelled, Workers};
use crate::{analysis, order};

const KEY_TERMS: usize = 10;

#[pyclass(frozen, module = "swarmsum._core")]
pub struct Candidates {
    analysis: Arc<analysis::Analysis>,
    inner: candidates::Candidates,
    known: Option<Py<Known>>,
    query: Option<Py<Query>>,
    threads: Option<usize>,
    /// The most that a search may be given.
    most: usize,
    /// If there is text but none of it fits, the cost of the cheapest sentence.
    #[pyo3(get)]
    cheapest_misfit: Option<u32>,
}

#[pymethods]
impl Candidates {
    /// `costs` is "words", "sentences" or "chars", or a number for each sentence.
    #[new]
    #[pyo3(signature = (analysis, costs, budget, *, at_least_one, min_words, self_contained, known, query, most, threads))]
    #[expect(clippy::too_many_arguments, reason = "they are keywords in Python")]
    fn new(
        analysis: &Analysis,
        costs: &Bound<PyAny>,
        budget: u64,
        at_least_one: bool,
        min_words: u32,
        self_contained: bool,
        known: Option<Py<Known>>,
        query: Option<Py<Query>>,
        most: Option<usize>,
        threads: Option<usize>,
    ) -> PyResult<Self> {
        let (py, analysis) = (costs.py(), Arc::clone(&analysis.inner));
        let costs = match costs.extract::<&str>() {
            Ok("words") => Costs::Words,
            Ok("sentences") => Costs::Sentences,
            Ok("chars") => Costs::Chars,
            _ => Costs::Given(costs.extract()?),
        };
        if matches!(&costs, Costs::Given(costs) if costs.len() != analysis.standings.len()) {
            return Err(PyValueError::new_err("each sentence needs one cost"));
        }
        let is_old = known.as_ref().map(|known| known.get().0.is_old.as_slice());
        let asked =
            query.as_ref().and_then(|query| query.get().0.as_ref()).map(|query| query.holders(&analysis));
        let is_asked = asked.as_deref();
        let request = Request { costs, budget, at_least_one, min_words, self_contained, is_old, is_asked };
        let (inner, cheapest_misfit) = match py.detach(|| candidates::Candidates::choose(&analysis, &request))
        {
            Ok(candidates) => (candidates, None),
            Err(NothingFits(cost)) => {
                (candidates::Candidates { take_all: true, ..Default::default() }, Some(cost))
            }
        };
        Ok(Self { analysis, inner, known, query, threads, most: most.unwrap_or(usize::MAX), cheapest_misfit })
    }

    fn expected_coverage(
        &self,
        method: &Bound<PyAny>,
        model: &Model,
        concepts: &Concepts,
        max_overlap: f32,
        fill_bonus: f64,
    ) -> PyResult<Problem> {
        let (py, (word_weight, repeat_weight)) = (method.py(), settings::coverage_weights(method)?);
        let (model, concepts, known) =
            (&model.0, &concepts.0, self.known.as_ref().map(|known| &known.get().0));
        let expectation =
            Expectation { model, concepts, word_weight, repeat_weight, known, max_overlap, fill_bonus };
        match self.query.as_ref().and_then(|query| query.get().0.as_ref()) {
            None => {
                self.build(py, |candidates, workers| expectation.general(&self.analysis, candidates, workers))
            }
            Some(query) => {
                let candidates = self.inner.clone();
                let build = |workers: &Workers| {
                    expectation.for_query(&self.analysis, candidates, query, self.most, workers)
                };
                detached(py, self.threads, build).map(Problem)
            }
        }
    }

    fn word_coverage(&self, settings: &Bound<PyAny>) -> PyResult<Problem> {
        let reinforcement = settings::reinforcement(settings)?;
        self.build(settings.py(), |candidates, workers| {
            published::word_coverage(&self.analysis, candidates, &reinforcement, workers)
        })
    }

    fn heronian(&self, py: Python, mean: bool) -> PyResult<Problem> {
        self.build(py, |candidates, _| Ok(published::heronian(&self.analysis, candidates, mean)))
    }

    fn centroid(&self, py: Python) -> PyResult<Problem> {
        self.build(py, |candidates, _| Ok(published::centroid(&self.analysis, candidates)))
    }

    fn lead(&self, py: Python) -> PyResult<Problem> {
        self.build(py, |candidates, _| Ok(published::lead(&self.analysis, candidates)))
    }
}

impl Candidates {
    fn build(
        &self,
        py: Python,
        build: impl FnOnce(candidates::Candidates, &Workers) -> Result<problem::Problem, Cancelled> + Send,
    ) -> PyResult<Problem> {
        let build =
            |workers: &Workers| build(self.inner.clone().most_central(&self.analysis, self.most), workers);
        detached(py, self.threads, build).map(Problem)
    }
}

/// Each item's cost and private weight, each shared concept's weight and holders, and each item's conflicts.
type Program = (Vec<u32>, Vec<f64>, Vec<f32>, Vec<Vec<u32>>, Vec<Vec<u32>>);

#[pyclass(frozen, module = "swarmsum._core")]
pub struct Problem(problem::Problem);

#[pymethods]
impl Problem {
    #[getter]
    fn take_all(&self) -> bool {
        self.0.candidates.take_all
    }

    #[getter]
    fn budget(&self) -> u32 {
        self.0.constraint.budget
    }

    #[getter]
    fn total_cost(&self) -> u64 {
        self.0.candidates.total_cost()
    }

    /// Whether a limit on their number cut the candidates, and the words.
    #[getter]
    fn shortlisted(&self) -> (bool, bool) {
        (self.0.candidates.is_shortlisted, self.0.words_are_shortlisted)
    }

    fn cost(&self, items: Vec<usize>) -> u64 {
        items.iter().filter_map(|&item| self.0.constraint.costs.get(item)).map(|&cost| u64::from(cost)).sum()
    }

    /// The best items found, and the trace.
    fn solve(
        &self,
        solver: &Bound<PyAny>,
        seed: u64,
        threads: Option<usize>,
    ) -> PyResult<(Vec<u32>, Vec<f64>)> {
        let (py, solver) = (solver.py(), settings::solver(solver)?);
        let outcome = detached(py, threads, |workers| self.0.solve(&solver, seed, workers))?;
        Ok((outcome.items, outcome.trace))
    }

    /// The items' sentences in order, each with its number, span and score, and their key terms.
    #[expect(clippy::type_complexity, reason = "Python unpacks it at once")]
    fn describe(
        &self,
        mut items: Vec<u32>,
        for_reading: bool,
    ) -> PyResult<(Vec<(usize, Span, f64)>, Vec<&str>)> {
        if items.iter().any(|&item| item as usize >= self.0.candidates.len()) {
            return Err(PyValueError::new_err("no such item"));
        }
        if for_reading {
            order::for_reading(&self.0, &mut items)
        } else {
            order::as_in_sources(&self.0, &mut items)
        }
        let contributions = self.0.contributions(&items);
        let key_terms = self.0.key_terms(contributions.iter().map(|&(sentence, _)| sentence), KEY_TERMS);
        let describe = |(index, score): (usize, f64)| {
            let sentence = &self.0.analysis.sentences()[index];
            (index, (sentence.document, sentence.start, sentence.end), score)
        };
        Ok((contributions.into_iter().map(describe).collect(), key_terms))
    }

    /// A coverage problem, for a solver outside the core.
    fn program(&self) -> PyResult<Program> {
        let (Goal::Coverage(coverage), constraint) = (&self.0.goal, &self.0.constraint) else {
            return Err(PyValueError::new_err("only coverage is linear"));
        };
        let conflicts = (0..constraint.len()).map(|item| constraint.conflicts(item).to_vec()).collect();
        let holders = coverage.holders.iter().map(<[u32]>::to_vec).collect();
        Ok((constraint.costs.clone(), coverage.private.clone(), coverage.weights.clone(), holders, conflicts))
    }
}
