//! MDS-ACS's graph of words: longest common substring / the sum of the two lengths.

use foldhash::HashMap;
use multiversion::multiversion;

use crate::workers::{Cancelled, Workers};

const LANES: usize = 16;

/// Symmetric, with no self edges.
pub struct WordGraph {
    words: usize,
    /// Rows padded with zeros to a multiple of `LANES`.
    edges: Vec<f32>,
}

impl WordGraph {
    pub fn new(words: &[&str], workers: &Workers) -> Result<Self, Cancelled> {
        let words: Vec<Vec<char>> =
            words.iter().map(|word| word.chars().take(u8::MAX.into()).collect()).collect();
        let width = words.len().next_multiple_of(LANES);
        let mut common = vec![0u8; words.len() * width];
        // Words with a common substring of some length are in one group at that length, and a
        // group can only divide as the substring grows. So pairs that share nothing cost nothing.
        let places = |(word, chars): (usize, &Vec<char>)| (0..chars.len()).map(move |at| (word, at));
        let mut groups: Vec<Vec<(usize, usize)>> = vec![words.iter().enumerate().flat_map(places).collect()];
        let mut shared = vec![0; width];
        for length in 1..=u8::MAX {
            let mut longer: HashMap<(usize, char), Vec<(usize, usize)>> = HashMap::default();
            for (group, places) in groups.iter().enumerate() {
                for &(word, at) in places.iter().filter(|&&(word, at)| at < words[word].len()) {
                    longer.entry((group, words[word][at])).or_default().push((word, at + 1));
                }
            }
            groups =
                longer.into_values().filter(|places| places[0].0 != places[places.len() - 1].0).collect();
            for places in &groups {
                workers.check()?;
                shared.fill(0);
                places.iter().for_each(|&(word, _)| shared[word] = length);
                for own in places.chunk_by(|one, other| one.0 == other.0) {
                    let row = &mut common[own[0].0 * width..][..width];
                    row.iter_mut()
                        .zip(&shared)
                        .for_each(|(longest, &shared)| *longest = shared.max(*longest));
                }
            }
        }
        let mut lengths: Vec<f32> = words.iter().map(|word| word.len() as f32).collect();
        lengths.resize(width, 1.0);
        let mut edges = Vec::with_capacity(common.len());
        for (word, row) in common.chunks(width.max(1)).enumerate() {
            let own = lengths[word].max(f32::MIN_POSITIVE);
            edges.extend(row.iter().zip(&lengths).map(|(&common, other)| f32::from(common) / (own + other)));
            edges[word * width + word] = 0.0;
        }
        Ok(Self { words: words.len(), edges })
    }

    pub fn times(&self, by_word: &[f64]) -> Vec<f64> {
        let mut factors: Vec<f32> = by_word.iter().map(|&factor| factor as f32).collect();
        factors.resize(self.words.next_multiple_of(LANES), 0.0);
        self.edges.chunks(factors.len().max(1)).map(|row| f64::from(dot(row, &factors))).collect()
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn dot(left: &[f32], right: &[f32]) -> f32 {
    let mut sums = [0.0; LANES];
    for (left, right) in left.as_chunks::<LANES>().0.iter().zip(right.as_chunks::<LANES>().0) {
        for lane in 0..LANES {
            sums[lane] += left[lane] * right[lane];
        }
    }
    sums.iter().sum()
}
