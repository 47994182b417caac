//! Weighted maximum coverage: the summed weight of the distinct concepts covered. MDS-ACS (3-5).

use std::sync::Arc;

use super::Objective;
use crate::optimize::relations::Relate;
use crate::rows::Rows;
use crate::workers::{Cancelled, Workers};

const BATCH: usize = 32;
const UNIT: f32 = 1.0 / (1u64 << 40) as f32;

/// Most concepts belong to one item, and are kept as one sum for it.
pub struct Coverage<'a> {
    /// The weight of each item's concepts that no other item has.
    pub private: Vec<f64>,
    /// What each item is worth by itself.
    pub alone: Vec<f32>,
    /// The weight of each shared concept, and the items that hold it.
    pub weights: Vec<f32>,
    pub holders: Rows<u32>,
    concepts: Rows<u32>,
    /// Their links count towards the value.
    pub relations: Option<Arc<dyn Relate + 'a>>,
}

pub struct CoverageBuilder {
    /// In `UNIT`s, so that the sums do not depend on the order of their terms.
    private: Vec<i64>,
    weights: Vec<f32>,
    holders: Rows<u32>,
}

impl CoverageBuilder {
    pub fn new(items: usize) -> Self {
        Self { private: vec![0; items], weights: Vec::new(), holders: Rows::default() }
    }

    /// `holders` are distinct items.
    #[inline]
    pub fn push(&mut self, weight: f32, holders: &[u32]) {
        match holders {
            [] => {}
            &[item] => self.private[item as usize] += (weight / UNIT) as i64,
            _ => {
                self.weights.push(weight);
                self.holders.push_row(holders.iter().copied());
            }
        }
    }

    pub fn concatenate(parts: Vec<Self>) -> Self {
        let append = |mut all: Self, part: Self| {
            all.private.iter_mut().zip(part.private).for_each(|(sum, own)| *sum += own);
            all.weights.extend(part.weights);
            all.holders.append_with(&part.holders, |item| item);
            all
        };
        parts.into_iter().reduce(append).unwrap_or_else(|| Self::new(0))
    }

    pub fn build<'a>(self, workers: &Workers) -> Result<Coverage<'a>, Cancelled> {
        let concepts = self.holders.transpose(self.private.len(), workers)?;
        let private: Vec<f64> =
            self.private.into_iter().map(|units| units as f64 * f64::from(UNIT)).collect();
        let alone = |item: usize| {
            let shared = concepts[item].iter().map(|&concept| f64::from(self.weights[concept as usize]));
            (private[item] + shared.sum::<f64>()) as f32
        };
        let alone = workers.map(private.len(), |item| concepts[item].len(), || alone)?;
        Ok(Coverage {
            private,
            alone,
            weights: self.weights,
            holders: self.holders,
            concepts,
            relations: None,
        })
    }
}

impl Coverage<'_> {
    /// Items that share nothing, so that a set is worth the sum of its scores.
    pub fn of_scores(scores: Vec<f64>) -> Self {
        let concepts = scores.iter().map(|_| []).collect();
        Self {
            alone: scores.iter().map(|&score| score as f32).collect(),
            private: scores,
            weights: Vec::new(),
            holders: Rows::default(),
            concepts,
            relations: None,
        }
    }

    /// Adds to an item's own worth.
    pub fn reward(&mut self, item: usize, reward: f32) {
        self.private[item] += f64::from(reward);
        self.alone[item] += reward;
    }

    pub fn empty_set(&self) -> Covered<'_> {
        let is_chosen = vec![false; if self.relations.is_some() { self.alone.len() } else { 0 }];
        Covered {
            coverage: self,
            is_chosen,
            counts: vec![0; self.weights.len()],
            gains: self.alone.clone(),
            keeps_gains: true,
            value: 0.0,
        }
    }
}

#[derive(Clone)]
pub struct Covered<'a> {
    coverage: &'a Coverage<'a>,
    /// How many chosen items hold each shared concept.
    counts: Vec<u32>,
    is_chosen: Vec<bool>,
    gains: Vec<f32>,
    keeps_gains: bool,
    value: f64,
}

impl Covered<'_> {
    /// Counts an item in or out. Other items' gains change where a concept's count leaves or reaches 0.
    #[inline(always)]
    fn count<const ADD: bool>(&mut self, item: usize) {
        let Coverage { private, weights, holders, concepts, .. } = self.coverage;
        let mut change = private[item];
        // Sorting out which concepts change without a branch, and then visiting those, is mispredicted less.
        for batch in concepts[item].chunks(BATCH) {
            let (mut changed, mut changes) = ([0; BATCH], 0);
            for &concept in batch {
                let count = &mut self.counts[concept as usize];
                *count = if ADD { *count + 1 } else { *count - 1 };
                changed[changes % BATCH] = concept;
                changes += usize::from(*count == u32::from(ADD));
            }
            for concept in changed[..changes].iter().map(|&concept| concept as usize) {
                change += f64::from(weights[concept]);
                if self.keeps_gains {
                    let lost = if ADD { weights[concept] } else { -weights[concept] };
                    holders[concept].iter().for_each(|&holder| self.gains[holder as usize] -= lost);
                }
            }
        }
        if let Some(relations) = &self.coverage.relations {
            self.is_chosen[item] = ADD;
            for &(other, value) in &relations.of(item).links {
                self.gains[other as usize] += if ADD { value } else { -value };
                change += if self.is_chosen[other as usize] { f64::from(value) } else { 0.0 };
            }
        }
        self.value += if ADD { change } else { -change };
    }
}

impl Objective for Covered<'_> {
    const DIMINISHING: bool = true;

    fn value(&self) -> f64 {
        self.value
    }

    fn add(&mut self, item: usize) {
        self.count::<true>(item);
    }

    fn remove(&mut self, item: usize) {
        self.count::<false>(item);
    }

    fn gains(&mut self) -> &[f32] {
        &self.gains
    }

    fn forgo_gains(&mut self) {
        self.keeps_gains = false;
    }

    fn restore(&mut self, other: &Self) {
        self.counts.copy_from_slice(&other.counts);
        self.gains.copy_from_slice(&other.gains);
        self.value = other.value;
        if !self.is_chosen.is_empty() {
            self.is_chosen.copy_from_slice(&other.is_chosen);
        }
    }
}
