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
        // A rare term costs more for each occurrence than a common one, whose pairs repeat.
        let work = |term: usize| {
            let occurrences = analysis.occurrences[term].len();
            occurrences + 4 * occurrences.min(200) + 4
        };
        let parts = workers.share(analysis.terms.len(), work, |terms| {
            let occurrences = terms.clone().map(|term| analysis.occurrences[term].len()).sum();
            judge(&extractor, &model.general, terms, occurrences, workers)
        })?;
        Ok(Self { parts })
    }

    /// Visits each concept's terms, probability and sentences. `budget` is in words.
    pub fn visit(
        &self,
        analysis: &Analysis,
        model: &Model,
        budget: f32,
        workers: &Workers,
        mut visit: impl FnMut((u32, u32), f32, &[u32]),
    ) -> Result<(), Cancelled> {
        let shared = model.general.project(CONCEPT.len(), &task(analysis, budget));
        let probabilities = |part: &Part| Ok(model.general.probabilities(&part.projections, shared));
        for (part, probabilities) in
            self.parts.iter().zip(workers.each(self.parts.iter().collect(), probabilities)?)
        {
            for (concept, probability) in probabilities.into_iter().enumerate() {
                workers.check_every(concept, 1 << 16)?;
                visit(part.terms[concept], probability, &part.sentences[concept]);
            }
        }
        Ok(())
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
