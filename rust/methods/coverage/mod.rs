//! The default method: the most worth for the budget, less a charge for each chance of a fault.

mod general;
mod landmarks;
mod links;
mod passages;
mod rewards;
mod steered;
mod units;

use std::sync::Arc;

use super::{Method, Notes, Problem, Task};
use crate::analysis::Analysis;
use crate::failure::Failure;
use crate::judge::conversation::is_pleasantry;
use crate::judge::query::Query;
use crate::judge::{Model, relevance};
use crate::optimize::Goal;
use crate::optimize::constraint::Filling;
use crate::optimize::objectives::coverage::Coverage;
use crate::optimize::relations::Relate;
use crate::rows::Rows;
use crate::select::render;
use crate::workers::{Cancelled, Workers};
use links::{Charges, Links};

/// A score for each of some sentences, on any scale.
pub type Scorer = Box<dyn Fn(&[String]) -> Result<Vec<f64>, Failure> + Send + Sync>;

const WORK_PER_RELATION: usize = 100;

pub struct ExpectedCoverage {
    pub model: Arc<Model>,
    pub query: Option<String>,
    pub min_relevance: Option<f32>,
    pub scorer: Option<Scorer>,
    pub weights: Weights,
}

/// `swarmsum.methods.Coverage` describes each.
pub struct Weights {
    pub word_weight: f32,
    pub repeat_weight: f32,
    pub max_overlap: f32,
    pub max_query_overlap: f32,
    pub self_contained: bool,
    pub fault_weight: f32,
    pub fill_weight: f32,
    pub opening_weight: f32,
}

/// What either kind of summary offers the search.
struct Offer<'a> {
    passages: Rows<u32>,
    preambles: Rows<u32>,
    coverage: Coverage<'a>,
    /// Nothing, if the whole input fits.
    charges: Option<Charges>,
    notes: Notes,
}

impl Method for ExpectedCoverage {
    fn problem<'a>(&'a self, task: &'a Task, workers: &Workers) -> Result<Problem<'a>, Failure> {
        let analysis = task.analysis;
        let query = self.query.as_ref().map(|query| Query::new(analysis, query)).transpose()?;
        let relevance = query
            .as_ref()
            .map(|query| relevance::estimate(analysis, query, &self.model.query, workers))
            .transpose()?;
        let is_matched = query.as_ref().is_some_and(Query::is_matched);
        let lines =
            || (0..analysis.profiles.len()).map(|each| render::line(analysis, each)).collect::<Vec<_>>();
        let scores = self.scorer.as_ref().map(|scorer| scorer(&lines())).transpose()?;
        // Scores from 0 to 1 are the caller's own probabilities.
        let chances = scores.as_ref().filter(|scores| scores.iter().all(|score| (0.0..=1.0).contains(score)));
        let relevance = relevance
            .map(|own| chances.map_or(own, |chances| chances.iter().map(|&chance| chance as f32).collect()));
        let merits = match &scores {
            Some(scores) => Some(steered::merits_of(scores)),
            None => relevance.clone().filter(|_| is_matched || self.min_relevance.is_some()),
        };
        let mut answers = relevance.map(|relevance| (is_matched, relevance));
        let offer = match merits {
            Some(merits) => {
                let relevance = answers.as_mut().map(|(_, relevance)| relevance.as_mut_slice());
                steered::offer(self, task, query.as_ref(), merits, relevance, workers)?
            }
            None => general::offer(self, task, workers)?,
        };
        Ok(charged(task, Offer { notes: Notes { answers, ..offer.notes }, ..offer }, workers)?)
    }

    fn leaves_out(&self, analysis: &Analysis, sentence: usize) -> bool {
        self.query.is_none()
            && self.scorer.is_none()
            && self.weights.self_contained
            && is_pleasantry(analysis, sentence)
    }
}

fn charged<'a>(task: &'a Task, offer: Offer<'a>, workers: &Workers) -> Result<Problem<'a>, Cancelled> {
    let Offer { passages, preambles, mut coverage, charges, notes } = offer;
    let Some(charges) = charges else {
        return task.problem(passages, preambles, Goal::Coverage(coverage), notes, workers);
    };
    let expected = (task.costs.share_of(passages.values()) * passages.values().len() as f32) as usize;
    let links = Arc::new(Links::new(task.analysis, passages.clone(), charges, expected, workers)?);
    (0..passages.len()).for_each(|item| coverage.reward(item, links.own_value(item)));
    // Where nothing pays, the best sentence is still better than no summary.
    let best =
        (0..passages.len()).max_by(|&a, &b| coverage.alone[a].total_cmp(&coverage.alone[b]).then(b.cmp(&a)));
    if let Some(best) = best.filter(|&best| coverage.alone[best] <= 0.0) {
        coverage.reward(best, 1e-3 - coverage.alone[best]);
    }
    // A search finds relations one item at a time. For a large budget, threads can find most of them first.
    if workers.divide(expected, |_| WORK_PER_RELATION).len() > 1 {
        let worth: Vec<f32> = coverage
            .alone
            .iter()
            .zip(passages.iter())
            .map(|(worth, each)| worth / task.costs.sum(each) as f32)
            .collect();
        let likely = crate::select::highest(expected, &worth);
        workers.map(likely.len(), |_| WORK_PER_RELATION, || |index| links.of(likely[index]).links.len())?;
    }
    coverage.relations = Some(links.clone());
    let mut problem = task.problem(passages, preambles, Goal::Coverage(coverage), notes, workers)?;
    problem.constraint.relations = Some(links);
    problem.constraint.filling = Filling::WhileItPays;
    Ok(problem)
}
