//! The default's weights: the probability that a person's summary would hold each concept.

use std::ops::Range;

use multiversion::multiversion;

use super::features::{CONCEPT, Extractor, TASK, task};
use super::network::Network;
use super::relevance;
use crate::analysis::Analysis;
use crate::rows::Rows;
use crate::workers::{Cancelled, Workers};

pub const UNITS: usize = 16;

pub struct Model {
    pub general: Network<UNITS>,
    pub query: Network<{ relevance::UNITS }>,
}

impl Model {
    pub fn new(general: &[f32], query: &[f32]) -> Option<Self> {
        Some(Self {
            general: Network::new(CONCEPT.len() + TASK.len(), general)?,
            query: Network::new(relevance::SENTENCE.len() + TASK.len(), query)?,
        })
    }
}

/// Every concept of a collection, judged as far as can be without knowing the budget.
pub struct Concepts {
    parts: Vec<Part>,
}

#[derive(Default)]
struct Part {
    terms: Vec<(u32, u32)>,
    sentences: Rows<u32>,
    projections: Vec<[f32; UNITS]>,
}

impl Concepts {
    pub fn new(analysis: &Analysis, model: &Model, workers: &Workers) -> Result<Self, Cancelled> {
        let extractor = Extractor::new(analysis, workers)?;
        // A term's occurrences are sorted, and the term itself is judged too.
        let work = |term: usize| {
            let occurrences = analysis.occurrences[term].len();
            occurrences * (24 + (occurrences + 1).ilog2() as usize) / 12 + 2
        };
        let parts = workers.share(analysis.terms.len(), work, |terms| {
            let occurrences = terms.clone().map(|term| analysis.occurrences[term].len()).sum();
            judge(&extractor, &model.general, terms, occurrences, workers)
        })?;
        Ok(Self { parts })
    }

    /// Shows each concept's terms, probability and sentences to one of some collectors, which come back in
    /// the concepts' order. `budget` is in words.
    pub fn collect<C: Send>(
        &self,
        analysis: &Analysis,
        model: &Model,
        budget: f32,
        workers: &Workers,
        collector: impl Fn() -> C + Sync,
        visit: impl Fn(&mut C, (u32, u32), f32, &[u32]) + Sync,
    ) -> Result<Vec<C>, Cancelled> {
        let shared = model.general.project(CONCEPT.len(), &task(analysis, budget));
        workers.each(self.parts.iter().collect(), |part: &Part| {
            let mut collector = collector();
            for (concept, probability) in
                model.general.probabilities(&part.projections, shared).into_iter().enumerate()
            {
                workers.check_every(concept, 1 << 16)?;
                visit(&mut collector, part.terms[concept], probability, &part.sentences[concept]);
            }
            Ok(collector)
        })
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn judge(
    extractor: &Extractor<'_>,
    network: &Network<UNITS>,
    terms: Range<usize>,
    occurrences: usize,
    workers: &Workers<'_>,
) -> Result<Part, Cancelled> {
    let most = terms.len() + occurrences;
    let mut part = Part {
        terms: Vec::with_capacity(most),
        sentences: Rows::with_capacity(most, 2 * occurrences),
        projections: Vec::with_capacity(most),
    };
    extractor.visit(terms, workers, |concept| {
        part.terms.push(concept.terms);
        part.sentences.push_row(concept.sentences.iter().copied());
        part.projections.push(network.project(0, &concept.features));
    })?;
    Ok(part)
}
