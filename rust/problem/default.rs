//! The default method's problem: expected coverage, with no fact said twice.

use std::sync::{Arc, Mutex, PoisonError};

use super::{Goal, Problem};
use crate::analysis::Analysis;
use crate::analysis::known::Known;
use crate::analysis::overlap::Overlaps;
use crate::analysis::terms::NO_TERM;
use crate::candidates::Candidates;
use crate::constraint::FindConflicts;
use crate::objectives::coverage::CoverageBuilder;
use crate::rows::Rows;
use crate::weights::expected::{Concepts, Model};
use crate::weights::relevance::Query;
use crate::workers::{Cancelled, Workers, concatenate};

/// What is left of the weight of a concept that the reader has seen.
const KNOWN_SHARE: f32 = 0.25;
/// With a query, the search looks at the most relevant sentences, enough to fill the budget this often.
const RELEVANT_BUDGETS: f32 = 6.0;
const LEAST_RELEVANT: usize = 24;
/// Covering the whole query is worth as much as this many sure pairs of the best sentence.
const QUERY_PAIRS: f32 = 0.5;
/// Up to this many candidates are searched in an order that does not depend on the documents'.
const MOST_REORDERED: usize = 4000;

pub struct Expectation<'a> {
    pub model: &'a Model,
    pub concepts: &'a Concepts,
    /// What a single term counts for, beside a pair.
    pub word_weight: f32,
    /// The share of its weight that a concept earns again in each further passage, as it does in ROUGE.
    pub repeat_weight: f32,
    pub known: Option<&'a Known>,
    /// Two sentences that overlap by more are never both chosen.
    pub max_overlap: f32,
    /// Rewards using the budget, as a multiple of the mean weight of a unit of it.
    pub fill_bonus: f64,
}

impl Expectation<'_> {
    pub fn general(
        &self,
        analysis: &Arc<Analysis>,
        candidates: Candidates,
        workers: &Workers,
    ) -> Result<Problem, Cancelled> {
        let budget = budget_in_words(analysis, &candidates);
        self.problem(analysis, candidates, budget, workers, |_, probability, _| probability)
    }

    /// A concept weighs what the most relevant sentence that holds it does, tempered by its general weight.
    pub fn for_query(
        &self,
        analysis: &Arc<Analysis>,
        mut candidates: Candidates,
        query: &Query,
        most: usize,
        workers: &Workers,
    ) -> Result<Problem, Cancelled> {
        let budget = budget_in_words(analysis, &candidates);
        let relevance = query.relevance(analysis, &self.model.query, budget);
        if !candidates.take_all {
            let enough = ((candidates.expected_count() * RELEVANT_BUDGETS) as usize).max(LEAST_RELEVANT);
            let merits: Vec<f32> = candidates.firsts().map(|sentence| relevance[sentence]).collect();
            candidates.is_shortlisted = most < enough.min(candidates.len());
            candidates.shortlist(enough.min(most), &merits);
        }
        let best = relevance.iter().copied().fold(0.0, f32::max);
        let asked: f32 = query.content(analysis).map(|(_, weight)| weight).sum();
        let mut bonuses = vec![0.0; analysis.terms.len()];
        for (term, weight) in query.content(analysis) {
            bonuses[term as usize] = QUERY_PAIRS * best * weight / asked / self.word_weight.max(0.01);
        }
        let problem =
            self.problem(analysis, candidates, budget, workers, |terms, probability, sentences| {
                let relevant =
                    sentences.iter().map(|&sentence| relevance[sentence as usize]).fold(0.0, f32::max);
                relevant * probability.sqrt()
                    + if terms.1 == NO_TERM { bonuses[terms.0 as usize] } else { 0.0 }
            })?;
        Ok(Problem { relevance: Some(relevance), ..problem })
    }

    /// `weigh` takes a concept's terms, probability and sentences.
    fn problem(
        &self,
        analysis: &Arc<Analysis>,
        mut candidates: Candidates,
        budget: f32,
        workers: &Workers,
        weigh: impl Fn((u32, u32), f32, &[u32]) -> f32 + Sync,
    ) -> Result<Problem, Cancelled> {
        if candidates.len() <= MOST_REORDERED {
            let mut order: Vec<usize> = (0..candidates.len()).collect();
            order.sort_by_cached_key(|&item| {
                let passage = &candidates.passages[item];
                (analysis.standings[passage.start as usize].wording, passage.len(), passage.start)
            });
            candidates.select(&order);
        }
        let sentences: Rows<u32> = candidates.passages.iter().cloned().collect();
        let passages = sentences.transpose(analysis.standings.len(), workers)?;
        let collector = || Collector::new(self, &passages, candidates.len());
        let parts = self.concepts.collect(
            analysis,
            self.model,
            budget,
            workers,
            collector,
            |part, terms, probability, sentences| {
                if terms.1 == NO_TERM
                    || sentences.iter().any(|&sentence| !passages[sentence as usize].is_empty())
                {
                    part.push(terms, weigh(terms, probability, sentences), sentences);
                }
            },
        )?;
        let (builders, term_weights) =
            parts.into_iter().map(|part| (part.coverage, part.term_weights)).unzip();
        let mut coverage = CoverageBuilder::concatenate(builders).build(workers)?;
        if self.fill_bonus > 0.0 {
            coverage.reward(&candidates.costs, self.fill_bonus);
        }
        let conflicts = conflicts(analysis, &candidates, passages, self.max_overlap);
        let mut problem = Problem::new(analysis, candidates, Goal::Coverage(coverage));
        problem.constraint.set_conflicts(conflicts);
        Ok(Problem { term_weights: Some(concatenate(term_weights)), ..problem })
    }
}

fn budget_in_words(analysis: &Analysis, candidates: &Candidates) -> f32 {
    let sentences = candidates.passages.iter().flat_map(Clone::clone);
    let words: u64 = sentences.map(|sentence| u64::from(analysis.sentences()[sentence as usize].words)).sum();
    candidates.expected_count() * words as f32 / candidates.len().max(1) as f32
}

/// Turns concepts held by sentences into concepts held by passages.
struct Collector<'a> {
    settings: &'a Expectation<'a>,
    /// The passages that hold each sentence.
    passages: &'a Rows<u32>,
    coverage: CoverageBuilder,
    term_weights: Vec<f32>,
    holders: Vec<u32>,
    /// The last concept found in each passage.
    last_concepts: Vec<u32>,
    concepts: u32,
}

impl<'a> Collector<'a> {
    fn new(settings: &'a Expectation, passages: &'a Rows<u32>, items: usize) -> Self {
        let (coverage, last_concepts) = (CoverageBuilder::new(items), vec![0; items]);
        Self {
            settings,
            passages,
            coverage,
            term_weights: Vec::new(),
            holders: Vec::new(),
            last_concepts,
            concepts: 0,
        }
    }

    #[inline]
    fn push(&mut self, terms: (u32, u32), mut weight: f32, sentences: &[u32]) {
        if self.settings.known.is_some_and(|known| known.concepts.contains(&terms)) {
            weight *= KNOWN_SHARE;
        }
        if terms.1 == NO_TERM {
            self.term_weights.push(weight);
            weight *= self.settings.word_weight;
        }
        // Passages that share a sentence exclude each other, so what it alone has is private to each.
        if let &[sentence] = sentences {
            return self.passages[sentence as usize]
                .iter()
                .for_each(|&item| self.coverage.push(weight, &[item]));
        }
        self.concepts += 1;
        let again = weight * self.settings.repeat_weight;
        self.holders.clear();
        for &item in sentences.iter().flat_map(|&sentence| &self.passages[sentence as usize]) {
            if std::mem::replace(&mut self.last_concepts[item as usize], self.concepts) != self.concepts {
                self.holders.push(item);
                self.coverage.push(again, &[item]);
            }
        }
        self.coverage.push(weight - again, &self.holders);
    }
}

/// Passages conflict if they share a sentence, or if one has a sentence that repeats one of the other's.
fn conflicts(
    analysis: &Arc<Analysis>,
    candidates: &Candidates,
    holders: Rows<u32>,
    max_overlap: f32,
) -> FindConflicts {
    let (analysis, passages) = (Arc::clone(analysis), candidates.passages.clone());
    let searches = candidates.expected_count() as usize;
    // Each thread that asks borrows one of these.
    let idle = Mutex::new(Vec::new());
    Box::new(move |item| {
        let idle = || idle.lock().unwrap_or_else(PoisonError::into_inner);
        let borrowed = idle().pop();
        let mut overlaps = borrowed.unwrap_or_else(|| Overlaps::new(&analysis, searches));
        let mut conflicts = Vec::new();
        for sentence in passages[item].clone().map(|sentence| sentence as usize) {
            let mut exclude = |other: usize| {
                conflicts.extend(holders[other].iter().filter(|&&other| other as usize != item))
            };
            exclude(sentence);
            if max_overlap < 1.0 {
                overlaps.repeats(&analysis, sentence, max_overlap, exclude);
            }
        }
        idle().push(overlaps);
        conflicts
    })
}
