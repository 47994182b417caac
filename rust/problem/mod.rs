//! A method's objective and constraint over some candidates, ready for any solver.

pub mod default;
pub mod published;

use std::sync::Arc;

use crate::analysis::Analysis;
use crate::candidates::{Candidates, highest};
use crate::constraint::Constraint;
use crate::objectives::Objective;
use crate::objectives::coverage::Coverage;
use crate::objectives::heronian::Heronian;
use crate::search::{Outcome, Selection};
use crate::solvers::Solver;
use crate::workers::{Cancelled, Workers};

const WORK_PER_CONFLICT: usize = 100;

pub enum Goal {
    Coverage(Coverage),
    Heronian(Heronian),
}

/// The items of the goal and the constraint are the candidates' passages.
pub struct Problem {
    pub analysis: Arc<Analysis>,
    pub candidates: Candidates,
    pub constraint: Constraint,
    pub goal: Goal,
    /// What each term is worth, where the method says.
    pub term_weights: Option<Vec<f32>>,
    pub words_are_shortlisted: bool,
    /// With a query, how far each sentence answers it.
    pub relevance: Option<Vec<f32>>,
}

impl Problem {
    fn new(analysis: &Arc<Analysis>, candidates: Candidates, goal: Goal) -> Self {
        Self {
            analysis: Arc::clone(analysis),
            constraint: Constraint::new(candidates.costs.clone(), candidates.budget),
            candidates,
            goal,
            term_weights: None,
            words_are_shortlisted: false,
            relevance: None,
        }
    }

    pub fn solve(&self, solver: &Solver, seed: u64, workers: &Workers) -> Result<Outcome, Cancelled> {
        if self.candidates.take_all {
            return Ok(Outcome { items: (0..self.candidates.len() as u32).collect(), trace: Vec::new() });
        }
        self.find_likely_conflicts(workers)?;
        match &self.goal {
            Goal::Coverage(goal) => {
                solver.solve(Selection::new(&self.constraint, goal.empty_set()), seed, workers)
            }
            Goal::Heronian(goal) => {
                solver.solve(Selection::new(&self.constraint, goal.empty_set()), seed, workers)
            }
        }
    }

    /// A search finds conflicts one item at a time. For a large budget, threads can find most of them first.
    fn find_likely_conflicts(&self, workers: &Workers) -> Result<(), Cancelled> {
        let expected = self.candidates.expected_count() as usize;
        let Goal::Coverage(goal) = &self.goal else { return Ok(()) };
        if self.constraint.has_conflicts() && workers.divide(expected, |_| WORK_PER_CONFLICT).len() > 1 {
            let worth =
                goal.alone.iter().zip(&self.constraint.costs).map(|(worth, &cost)| worth / cost as f32);
            let likely = highest(expected, &worth.collect::<Vec<_>>());
            workers.map(
                likely.len(),
                |_| WORK_PER_CONFLICT,
                || |index| self.constraint.conflicts(likely[index]).len(),
            )?;
        }
        Ok(())
    }

    /// Each sentence of the items, with what it adds to those before it. A passage's gain is divided by length.
    pub fn contributions(&self, items: &[u32]) -> Vec<(usize, f64)> {
        fn gains(mut objective: impl Objective, items: &[u32]) -> Vec<f64> {
            let gain = |&item: &u32| {
                let before = objective.value();
                objective.add(item as usize);
                objective.value() - before
            };
            items.iter().map(gain).collect()
        }
        let gains = match &self.goal {
            Goal::Coverage(goal) => gains(goal.empty_set(), items),
            Goal::Heronian(goal) => gains(goal.empty_set(), items),
        };
        let words = |sentence: u32| f64::from(self.analysis.sentences()[sentence as usize].words);
        let divide = |(&item, gain): (&u32, f64)| {
            let passage = self.candidates.passages[item as usize].clone();
            let total: f64 = passage.clone().map(words).sum();
            passage.map(move |sentence| (sentence as usize, gain * (words(sentence) / total)))
        };
        items.iter().zip(gains).flat_map(divide).collect()
    }

    /// The sentences' weightiest terms, each as it is first written there.
    pub fn key_terms(&self, sentences: impl Iterator<Item = usize>, most: usize) -> Vec<&str> {
        let Analysis { terms, text, .. } = &*self.analysis;
        let weight = |term: u32| match &self.term_weights {
            Some(weights) => weights[term as usize],
            None => self.analysis.prominence(term),
        };
        let mut best: Vec<(f32, u32, u32)> = Vec::with_capacity(most + 1);
        for sentence in sentences {
            for (&term, &word) in terms.tokens[sentence].iter().zip(&text.tokens[sentence]) {
                let place = best.partition_point(|&(other, ..)| other >= weight(term));
                let is_word = || !terms.is_stop(term) && text.words.get(word).len() > 1;
                if place < most && is_word() && best.iter().all(|&(_, other, _)| other != term) {
                    best.insert(place, (weight(term), term, word));
                    best.truncate(most);
                }
            }
        }
        best.into_iter().map(|(.., word)| text.words.get(word)).collect()
    }
}
