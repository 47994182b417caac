//! The default's weights: the chance that a person's summary would hold each concept.

use std::ops::Range;

use multiversion::multiversion;

use super::Model;
use super::arithmetic::{log, sigmoid};
use super::concept_features::{Extractor, task};
use super::network::Network;
use crate::analysis::Analysis;
use crate::analysis::terms::NO_TERM;
use crate::features;
use crate::rows::Rows;
use crate::workers::{Cancelled, Workers};

const BATCH: usize = 64;
/// Sums are kept in these units, as whole numbers, so that they do not depend on the order of their terms.
const UNIT: f32 = 1.0 / (1 << 20) as f32;

/// Every concept of a collection, in the parts that threads made.
pub struct Concepts {
    pub parts: Vec<Part>,
}

pub struct Part {
    pub terms: Vec<(u32, u32)>,
    pub sentences: Rows<u32>,
    pub logits: Vec<f32>,
}

impl Concepts {
    /// `budget` is in words.
    pub fn new(
        analysis: &Analysis,
        model: &Model,
        budget: f32,
        workers: &Workers,
    ) -> Result<Self, Cancelled> {
        let task = task(analysis, budget);
        let mut concepts = Self::by_first_stage(analysis, &model.general.given(&task), workers)?;
        if let Some(network) = model.second.as_ref().map(|second| second.given(&task)) {
            let first_scores = concepts.first_scores(analysis, budget, workers)?;
            workers.each(concepts.parts.iter_mut().collect(), |part: &mut Part| {
                let (mut logits, mut rows) =
                    (Vec::with_capacity(part.logits.len()), Vec::with_capacity(BATCH));
                for first in (0..part.logits.len()).step_by(BATCH) {
                    workers.check_every(first / BATCH, 1024)?;
                    rows.clear();
                    rows.extend(
                        (first..part.logits.len().min(first + BATCH))
                            .map(|concept| part.second_features(concept, &first_scores)),
                    );
                    network.extend_logits(&rows, &mut logits);
                }
                part.logits = logits;
                Ok(())
            })?;
        }
        Ok(concepts)
    }

    pub fn by_first_stage(
        analysis: &Analysis,
        network: &Network,
        workers: &Workers,
    ) -> Result<Self, Cancelled> {
        let extractor = Extractor::new(analysis, workers)?;
        // A term's occurrences are sorted, and the term itself is judged too.
        let work = |term: usize| {
            let occurrences = analysis.occurrences[term].len();
            occurrences * (24 + (occurrences + 1).ilog2() as usize) / 12 + 2
        };
        let parts = workers.share(analysis.terms.len(), work, |terms| {
            judge(&extractor, network, terms.clone(), analysis.occurrences.spans(terms).len(), workers)
        })?;
        Ok(Self { parts })
    }

    /// For each sentence, the sum of `weigh(terms, chance)` over its concepts.
    pub fn sums(
        &self,
        sentences: usize,
        workers: &Workers,
        weigh: impl Fn((u32, u32), f32) -> f32 + Sync,
    ) -> Result<Vec<f32>, Cancelled> {
        let parts = workers.each(self.parts.iter().collect(), |part: &Part| {
            let mut sums = vec![0u64; sentences];
            for ((&terms, &logit), holders) in part.terms.iter().zip(&part.logits).zip(part.sentences.iter())
            {
                let units = (weigh(terms, sigmoid(logit)) / UNIT) as i64 as u64;
                holders.iter().for_each(|&sentence| sums[sentence as usize] += units);
            }
            Ok(sums)
        })?;
        Ok((0..sentences)
            .map(|sentence| parts.iter().map(|sums| sums[sentence]).sum::<u64>() as f32 * UNIT)
            .collect())
    }

    /// How each sentence fares by the first stage.
    pub fn first_scores(
        &self,
        analysis: &Analysis,
        budget: f32,
        workers: &Workers,
    ) -> Result<Vec<FirstScores>, Cancelled> {
        let tokens = &analysis.terms.tokens;
        let mut scores =
            self.sums(tokens.len(), workers, |terms, chance| if terms.1 == NO_TERM { 0.0 } else { chance })?;
        for (sentence, score) in scores.iter_mut().enumerate() {
            let counts = analysis.profiles[sentence].is_real() && !analysis.profiles[sentence].is_copied;
            *score *= f32::from(counts) / (tokens[sentence].len() + 3) as f32;
        }
        let highest = scores.iter().copied().fold(1e-6, f32::max);
        let mut all = vec![FirstScores::default(); scores.len()];
        let mut ranked: Vec<usize> = (0..scores.len()).collect();
        ranked.sort_unstable_by(|&a, &b| scores[b].total_cmp(&scores[a]));
        let mut words = 0;
        for tied in ranked.chunk_by(|&a, &b| scores[a] == scores[b]) {
            tied.iter()
                .for_each(|&sentence| all[sentence].fits = 1.0 / (1.0 + words as f32 / budget.max(1.0)));
            words += tied.iter().map(|&sentence| tokens[sentence].len()).sum::<usize>();
        }
        for range in analysis.sources().iter().map(|source| &source.sentences) {
            let best = scores[range.clone()].iter().copied().fold(1e-6, f32::max);
            let at =
                |sentence: usize| if range.contains(&sentence) { scores[sentence] / highest } else { 0.0 };
            for sentence in range.clone() {
                all[sentence] = FirstScores {
                    score: scores[sentence],
                    of_best: at(sentence),
                    of_document_best: scores[sentence] / best,
                    previous: at(sentence.wrapping_sub(1)),
                    next: at(sentence + 1),
                    document: best / highest,
                    ..all[sentence]
                };
            }
        }
        Ok(all)
    }
}

/// A sentence's mean chance for a pair, and how that compares.
#[derive(Clone, Copy, Default)]
pub struct FirstScores {
    score: f32,
    of_best: f32,
    of_document_best: f32,
    previous: f32,
    next: f32,
    document: f32,
    /// 1 for the best sentence, and a half for the last that the budget would hold.
    fits: f32,
}

features! { SECOND,
    fn second(logit: f32, is_pair: bool, holders: usize, best: &FirstScores, sum: f32) {
        first_logit: logit,
        is_pair: is_pair,
        log_sentences: log(holders as f32),
        sentence_score: log(1.0 + 30.0 * best.score),
        share_of_best: best.of_best,
        share_of_document_best: best.of_document_best,
        previous_score: best.previous,
        next_score: best.next,
        document_score: best.document,
        fits_budget: best.fits,
        other_scores: log(1.0 + (sum - best.of_best).max(0.0)),
    }
}

impl Part {
    #[inline]
    pub fn second_features(&self, concept: usize, scores: &[FirstScores]) -> [f32; SECOND.len()] {
        let holders = &self.sentences[concept];
        let (mut best, mut sum) = (&scores[holders[0] as usize], 0.0);
        for each in holders.iter().map(|&sentence| &scores[sentence as usize]) {
            sum += each.of_best;
            best = if each.score > best.score { each } else { best };
        }
        second(self.logits[concept], self.terms[concept].1 != NO_TERM, holders.len(), best, sum)
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn judge(
    extractor: &Extractor<'_>,
    network: &Network,
    terms: Range<usize>,
    occurrences: usize,
    workers: &Workers<'_>,
) -> Result<Part, Cancelled> {
    let most = terms.len() + occurrences;
    let mut part = Part {
        terms: Vec::with_capacity(most),
        sentences: Rows::with_capacity(most, 2 * occurrences),
        logits: Vec::with_capacity(most),
    };
    let mut rows = Vec::with_capacity(BATCH);
    extractor.visit(terms, workers, |concept| {
        part.terms.push(concept.terms);
        part.sentences.push_row(concept.sentences.iter().copied());
        rows.push(concept.features);
        if rows.len() == BATCH {
            network.extend_logits(&rows, &mut part.logits);
            rows.clear();
        }
    })?;
    network.extend_logits(&rows, &mut part.logits);
    Ok(part)
}
