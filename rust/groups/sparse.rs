//! Weighted terms.

/// A term and its weight. A vector holds each term once, in any order.
pub type Entry = (u32, f32);

/// Adds up weights by index, at a cost that does not grow with the indices left untouched.
pub struct Tally {
    sums: Vec<f32>,
    touched: Vec<u32>,
}

impl Tally {
    pub fn new(indices: usize) -> Self {
        Self { sums: vec![0.0; indices], touched: Vec::new() }
    }

    /// The weight must be above 0.
    #[inline]
    pub fn add(&mut self, index: u32, weight: f32) {
        let sum = &mut self.sums[index as usize];
        if *sum == 0.0 {
            self.touched.push(index);
        }
        *sum += weight;
    }

    pub fn add_all(&mut self, vector: &[Entry], factor: f32) {
        vector.iter().for_each(|&(index, weight)| self.add(index, weight * factor));
    }

    #[inline]
    pub fn dot(&self, vector: &[Entry]) -> f32 {
        vector.iter().map(|&(index, weight)| self.sums[index as usize] * weight).sum()
    }

    pub fn clear(&mut self) {
        self.touched.drain(..).for_each(|index| self.sums[index as usize] = 0.0);
    }

    /// The sums, in the order first added to. It is then empty.
    pub fn take(&mut self) -> Vec<Entry> {
        let Self { sums, touched } = self;
        touched.drain(..).map(|index| (index, std::mem::take(&mut sums[index as usize]))).collect()
    }
}

/// The `most` heaviest entries, heaviest first.
pub fn heaviest(mut entries: Vec<Entry>, most: usize) -> Vec<Entry> {
    let by_weight = |a: &Entry, b: &Entry| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0));
    if entries.len() > most {
        entries.select_nth_unstable_by(most, by_weight);
        entries.truncate(most);
        entries.shrink_to_fit();
    }
    entries.sort_unstable_by(by_weight);
    entries
}

/// Scales to length 1.
pub fn normalize(vector: &mut [Entry]) {
    let length = vector.iter().map(|(_, weight)| weight * weight).sum::<f32>().sqrt();
    vector.iter_mut().for_each(|(_, weight)| *weight /= length);
}

/// For each term, the vectors that hold it and its weight there, in order.
pub struct Postings {
    starts: Vec<u32>,
    entries: Vec<Entry>,
}

impl Postings {
    pub fn new<'a>(vectors: impl Iterator<Item = &'a [Entry]> + Clone, terms: usize) -> Self {
        let mut starts = vec![0u32; terms + 2];
        vectors.clone().flatten().for_each(|&(term, _)| starts[term as usize + 2] += 1);
        (2..starts.len()).for_each(|place| starts[place] += starts[place - 1]);
        let mut entries = vec![(0, 0.0); starts[terms + 1] as usize];
        for (index, vector) in (0..).zip(vectors) {
            for &(term, weight) in vector {
                let next = &mut starts[term as usize + 1];
                entries[*next as usize] = (index, weight);
                *next += 1;
            }
        }
        Self { starts, entries }
    }

    #[inline]
    pub fn of(&self, term: u32) -> &[Entry] {
        &self.entries[self.starts[term as usize] as usize..self.starts[term as usize + 1] as usize]
    }
}
