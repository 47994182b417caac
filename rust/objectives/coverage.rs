//! Weighted maximum coverage: the summed weight of the distinct concepts covered. MDS-ACS (3-5).

use super::Objective;
use crate::rows::Rows;
use crate::workers::{Cancelled, Workers};

/// Most concepts belong to one item, and are kept as one sum for it.
pub struct Coverage {
    /// The weight of each item's concepts that no other item has.
    pub private: Vec<f64>,
    /// The weight of each shared concept, and the items that hold it.
    pub weights: Vec<f32>,
    pub holders: Rows<u32>,
    concepts: Rows<u32>,
}

pub struct CoverageBuilder {
    pub private: Vec<f64>,
    weights: Vec<f32>,
    holders: Rows<u32>,
}

impl CoverageBuilder {
    pub fn new(items: usize) -> Self {
        Self { private: vec![0.0; items], weights: Vec::new(), holders: Rows::default() }
    }

    /// `holders` are distinct items.
    #[inline]
    pub fn push(&mut self, weight: f32, holders: &[u32]) {
        match holders {
            [] => {}
            &[item] => self.private[item as usize] += f64::from(weight),
            _ => {
                self.weights.push(weight);
                self.holders.push_row(holders.iter().copied());
            }
        }
    }

    pub fn build(self, workers: &Workers) -> Result<Coverage, Cancelled> {
        let concepts = self.holders.transpose(self.private.len(), workers)?;
        Ok(Coverage { private: self.private, weights: self.weights, holders: self.holders, concepts })
    }
}

impl Coverage {
    /// Items that share nothing, so that a set is worth the sum of its scores.
    pub fn of_scores(scores: Vec<f64>) -> Self {
        let concepts = scores.iter().map(|_| []).collect();
        Self { private: scores, weights: Vec::new(), holders: Rows::default(), concepts }
    }

    /// Adds to each item's worth in proportion to its cost: `bonus` times the items' mean worth for it.
    pub fn reward(&mut self, costs: &[u32], bonus: f64) {
        let worth: f64 = self.empty_set().gains.iter().map(|&gain| f64::from(gain)).sum();
        let rate = bonus * worth / costs.iter().map(|&cost| f64::from(cost)).sum::<f64>();
        self.private.iter_mut().zip(costs).for_each(|(own, &cost)| *own += rate * f64::from(cost));
    }

    pub fn empty_set(&self) -> Covered<'_> {
        let shared =
            |concepts: &[u32]| concepts.iter().map(|&c| f64::from(self.weights[c as usize])).sum::<f64>();
        let alone = self
            .private
            .iter()
            .zip(self.concepts.iter())
            .map(|(own, concepts)| (own + shared(concepts)) as f32);
        Covered { coverage: self, counts: vec![0; self.weights.len()], gains: alone.collect(), value: 0.0 }
    }
}

#[derive(Clone)]
pub struct Covered<'a> {
    coverage: &'a Coverage,
    /// How many chosen items hold each shared concept.
    counts: Vec<u32>,
    gains: Vec<f32>,
    value: f64,
}

impl Covered<'_> {
    /// Counts an item in or out. Other items' gains change where a concept's count leaves or reaches 0.
    #[inline(always)]
    fn count<const ADD: bool>(&mut self, item: usize) {
        let Coverage { private, weights, holders, concepts } = self.coverage;
        let mut change = private[item];
        for concept in concepts[item].iter().map(|&concept| concept as usize) {
            let count = &mut self.counts[concept];
            *count = if ADD { *count + 1 } else { *count - 1 };
            if *count == u32::from(ADD) {
                change += f64::from(weights[concept]);
                let lost = if ADD { weights[concept] } else { -weights[concept] };
                for &holder in &holders[concept] {
                    self.gains[holder as usize] -= lost;
                }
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

    fn restore(&mut self, other: &Self) {
        self.counts.copy_from_slice(&other.counts);
        self.gains.copy_from_slice(&other.gains);
        self.value = other.value;
    }
}
