//! Remarks as vectors of weighted terms.

use crate::groups::sparse::{Entry, Tally, heaviest, normalize};
use crate::rows::Rows;

/// What many say is in any sample of this size.
pub const SAMPLE: usize = 2000;
pub const THEME_TERMS: usize = 64;
const LEAST_RARITY: f32 = 1.5;

pub struct Space {
    /// Unit vectors, less the terms that only one remark has.
    pub vectors: Rows<Entry>,
    /// Their sum, by term.
    pub totals: Vec<f32>,
    pub tally: Tally,
}

impl Space {
    /// A term weighs by its rarity, and by the `emphasis` for the number of remarks that have it.
    pub fn new(remarks: &Rows<u32>, terms: usize, emphasis: impl Fn(f32) -> f32) -> Self {
        let (mut holders, all) = (vec![0f32; terms], remarks.len() as f32);
        remarks.values().iter().for_each(|&term| holders[term as usize] += 1.0);
        let weight = |count: f32| ((all / count).ln() + LEAST_RARITY) * emphasis(count);
        let vector = |remark: &[u32]| {
            let mut vector: Vec<Entry> =
                remark.iter().map(|&term| (term, weight(holders[term as usize]))).collect();
            normalize(&mut vector);
            vector.retain(|&(term, _)| holders[term as usize] > 1.0);
            vector
        };
        let (vectors, mut totals): (Rows<Entry>, _) =
            (remarks.iter().map(vector).collect(), vec![0.0; terms]);
        vectors.values().iter().for_each(|&(term, weight)| totals[term as usize] += weight);
        Self { vectors, totals, tally: Tally::new(terms) }
    }

    /// The direction of some remarks' mean, by the terms that several have. `in_contrast` takes off the others' mean.
    pub fn centre(&mut self, members: &[Entry], in_contrast: bool) -> Vec<Entry> {
        let entries = || members.iter().flat_map(|&(member, _)| &self.vectors[member as usize]);
        entries().for_each(|&(term, _)| self.tally.add(term, 1.0));
        let counts = self.tally.take();
        entries().for_each(|&(term, weight)| self.tally.add(term, weight));
        let others = (self.vectors.len() - members.len()).max(members.len()) as f32;
        let weigh = |((term, sum), (_, count)): (Entry, Entry)| {
            let elsewhere = if in_contrast { (self.totals[term as usize] - sum) / others } else { 0.0 };
            Some((term, sum / members.len() as f32 - elsewhere))
                .filter(|&(_, weight)| weight > 0.0 && count > 1.0)
        };
        let mut centre = self.tally.take().into_iter().zip(counts).filter_map(weigh).collect::<Vec<_>>();
        normalize(&mut centre);
        heaviest(centre, THEME_TERMS)
    }
}

/// About `wanted` of the places below `all`, ascending. The golden ratio spreads them evenly, and never in step
/// with a pattern in the remarks.
pub fn spread(all: usize, wanted: usize) -> Vec<usize> {
    let share = wanted as f64 / all as f64;
    (0..all).filter(|&place| (place as f64 * 0.618_033_988_749_895).fract() < share).collect()
}
