//! The default's weights: the chance that a person's summary would hold each concept.

use std::ops::Range;

use multiversion::multiversion;

use super::Model;
use super::arithmetic::sigmoid;
use super::concept_features::{EVIDENCE, Extractor, WORDS, task};
use super::network::{Lanes, Network};
use crate::analysis::{Analysis, Occurrence};
use crate::rows::Rows;
use crate::workers::{Cancelled, Workers, concatenate};

/// Sums are kept in these units, as whole numbers, so that they do not depend on the order of their terms.
const UNIT: f32 = 1.0 / (1 << 20) as f32;

/// Every concept of a collection, in the parts that threads made.
pub struct Concepts {
    pub parts: Vec<Part>,
}

pub struct Part {
    pub terms: Vec<(u32, u32)>,
    pub sentences: Rows<u32>,
    pub chances: Vec<f32>,
}

impl Concepts {
    /// `budget` is in words.
    pub fn new(
        analysis: &Analysis,
        model: &Model,
        is_conversation: bool,
        budget: f32,
        workers: &Workers,
    ) -> Result<Self, Cancelled> {
        let network = &model.weigher(is_conversation).network.given(&task(analysis, budget));
        let extractor = Extractor::new(analysis, is_conversation, workers)?;
        let singles = workers.share(
            analysis.profiles.len(),
            |_| 10,
            |sentences| Ok(project_singles(&extractor, network, sentences)),
        )?;
        let singles = concatenate(singles);
        // A term's occurrences are sorted, and the term itself is judged too.
        let work = |term: usize| {
            let occurrences = analysis.occurrences[term].len();
            occurrences * (24 + (occurrences + 1).ilog2() as usize) / 12 + 2
        };
        let parts = workers.share(analysis.terms.len(), work, |terms| {
            judge(
                &extractor,
                network,
                &singles,
                terms.clone(),
                analysis.occurrences.spans(terms).len(),
                workers,
            )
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
            for ((&terms, &chance), holders) in
                part.terms.iter().zip(&part.chances).zip(part.sentences.iter())
            {
                let units = (weigh(terms, chance) / UNIT) as i64 as u64;
                holders.iter().for_each(|&sentence| sums[sentence as usize] += units);
            }
            Ok(sums)
        })?;
        Ok((0..sentences)
            .map(|sentence| parts.iter().map(|sums| sums[sentence]).sum::<u64>() as f32 * UNIT)
            .collect())
    }
}

/// Most concepts occur once, so that their evidence is their sentence's. This is what it gives each group of units.
#[multiversion(targets("x86_64+avx2+fma"))]
fn project_singles(extractor: &Extractor<'_>, network: &Network, sentences: Range<usize>) -> Vec<Lanes> {
    let mut sums = Vec::with_capacity(sentences.len() * network.groups().len());
    for sentence in sentences {
        let evidence = [extractor.evidence(&[Occurrence { sentence: sentence as u32, next: 0 }])];
        for group in network.groups() {
            sums.push(group.project([group.bias], 0, &evidence)[0]);
        }
    }
    sums
}

#[multiversion(targets("x86_64+avx2+fma"))]
fn judge(
    extractor: &Extractor<'_>,
    network: &Network,
    singles: &[Lanes],
    terms: Range<usize>,
    occurrences: usize,
    workers: &Workers<'_>,
) -> Result<Part, Cancelled> {
    let (most, groups) = (terms.len() + occurrences, network.groups());
    let mut part = Part {
        terms: Vec::with_capacity(most),
        sentences: Rows::with_capacity(most, 2 * occurrences),
        chances: Vec::with_capacity(most),
    };
    extractor.visit(
        terms,
        workers,
        #[inline(always)]
        |concept| {
            let (mut logit, talk) = (network.output_bias(), extractor.talk(concept));
            for (index, group) in groups.iter().enumerate() {
                let sums = match concept.occurrences {
                    [only] => [singles[only.sentence as usize * groups.len() + index]],
                    several => group.project([group.bias], 0, &[extractor.evidence(several)]),
                };
                let mut sums = group.project(sums, EVIDENCE.len(), &[concept.words]);
                if let Some(talk) = talk {
                    sums = group.project(sums, EVIDENCE.len() + WORDS.len(), &[talk]);
                }
                logit += group.output(&sums[0]);
            }
            part.terms.push(concept.terms);
            part.sentences.push_row(concept.sentences.iter().copied());
            part.chances.push(logit);
        },
    )?;
    part.chances.iter_mut().for_each(|chance| *chance = sigmoid(*chance));
    Ok(part)
}
