//! ROUGE-L and W at summary level: a reference word is a hit if it lies on its sentence's longest common
//! subsequence with any sentence of the candidate.
//!
//! Which of several equally long subsequences is taken changes the score. The original walks back from the
//! end of both sentences: diagonally on a match, else along the reference unless that loses length.

use super::score::{Tally, root, share};
use super::tokens::{Sentences, Text};
use super::work::{Error, Meter};

const BLOCK: usize = u64::BITS as usize;

/// Aligns references' sentences, one at a time, with the whole candidate.
pub struct Aligner<'a> {
    candidate: &'a Sentences,
    length: f64,
    terms: Vec<Term>,
    /// A bit for each pair of words, set where the walk stops going back along the reference. Each block
    /// of 64 reference words has one entry for each word of the candidate.
    stops: Vec<u64>,
    carries: Vec<bool>,
    marked: Vec<bool>,
}

#[derive(Clone, Copy, Default)]
struct Term {
    /// Where it is in the block of the reference that is being aligned.
    places: u64,
    in_candidate: u32,
    /// How many more hits it may score: no more than either text has of it.
    allowance: u32,
}

impl<'a> Aligner<'a> {
    pub fn new(candidate: &'a Text, terms: usize) -> Self {
        let mut terms = vec![Term::default(); terms];
        candidate.words().iter().for_each(|&word| terms[word as usize].in_candidate += 1);
        let length = candidate.words().len() as f64;
        let (stops, carries, marked) = Default::default();
        Self { candidate: candidate.aligned(), length, terms, stops, carries, marked }
    }

    pub fn plain(&mut self, reference: &Text, meter: &mut Meter) -> Result<Tally, Error> {
        self.allow(reference);
        let mut hits = 0;
        for sentence in reference.aligned().iter() {
            self.fill_plain(sentence, meter)?;
            self.mark(sentence);
            hits += (0..sentence.len()).filter(|&at| self.claim(sentence, at)).count();
        }
        let (hits, length) = (hits as f64, reference.aligned().words.len() as f64);
        Ok(Tally { hits, candidate: self.length, reference: length, rank: share(hits, length) })
    }

    /// Only the length of the one subsequence is needed, so nothing is kept for a walk back.
    pub fn whole(&mut self, reference: &[u32], meter: &mut Meter) -> Result<Tally, Error> {
        let words = &self.candidate.words;
        self.carries.clear();
        self.carries.resize(words.len(), false);
        let mut hits = 0;
        for block in reference.chunks(BLOCK) {
            meter.spend(words.len())?;
            block.iter().enumerate().for_each(|(bit, &word)| self.terms[word as usize].places |= 1 << bit);
            let mut level = u64::MAX;
            for (carry, &word) in self.carries.iter_mut().zip(words) {
                level = next_level(level, self.terms[word as usize].places, carry);
            }
            hits += level.count_zeros() as usize;
            block.iter().for_each(|&word| self.terms[word as usize].places = 0);
        }
        Ok(Tally::of_counts(hits, words.len(), reference.len()))
    }

    pub fn weighted(&mut self, reference: &Text, power: f64, meter: &mut Meter) -> Result<Tally, Error> {
        self.allow(reference);
        let longest = reference.aligned().iter().map(<[u32]>::len).max().unwrap_or(0);
        let worth: Vec<f64> = (0..=longest).map(|words| (words as f64).powf(power)).collect();
        let (mut hits, mut length) = (0.0, 0.0);
        for sentence in reference.aligned().iter() {
            self.fill_weighted(sentence, &worth, meter)?;
            self.mark(sentence);
            length += worth[sentence.len()];
            // As in the original, a marked word that has been used up neither extends its run nor closes it.
            let mut run = 0;
            for at in 0..sentence.len() {
                if self.claim(sentence, at) {
                    run += 1;
                    if self.marked.get(at + 1) != Some(&true) {
                        hits += worth[std::mem::take(&mut run)];
                    }
                }
            }
        }
        // The original weights the reference's length twice, so identical texts score below 1.
        let rank = root(share(hits, length), power);
        Ok(Tally { hits, candidate: self.length.powf(power), reference: length.powf(power), rank })
    }

    fn allow(&mut self, reference: &Text) {
        reference.aligned().words.iter().for_each(|&word| self.terms[word as usize].allowance = 0);
        for &word in reference.words() {
            let term = &mut self.terms[word as usize];
            term.allowance = term.in_candidate.min(term.allowance + 1);
        }
    }

    fn reset(&mut self, sentence: &[u32]) {
        self.stops.clear();
        self.stops.resize(sentence.len().div_ceil(BLOCK) * self.candidate.words.len(), 0);
    }

    fn fill_plain(&mut self, sentence: &[u32], meter: &mut Meter) -> Result<(), Error> {
        self.reset(sentence);
        let words = &self.candidate.words;
        self.carries.clear();
        self.carries.resize(words.len(), false);
        for (block, stops) in sentence.chunks(BLOCK).zip(self.stops.chunks_mut(words.len().max(1))) {
            meter.spend(words.len())?;
            block.iter().enumerate().for_each(|(bit, &word)| self.terms[word as usize].places |= 1 << bit);
            for span in self.candidate.spans() {
                let mut level = u64::MAX;
                let columns = stops[span.clone()].iter_mut().zip(&mut self.carries[span.clone()]);
                for ((stop, carry), &word) in columns.zip(&words[span]) {
                    let matches = self.terms[word as usize].places;
                    level = next_level(level, matches, carry);
                    *stop = matches | !level;
                }
            }
            block.iter().for_each(|&word| self.terms[word as usize].places = 0);
        }
        Ok(())
    }

    fn fill_weighted(&mut self, sentence: &[u32], worth: &[f64], meter: &mut Meter) -> Result<(), Error> {
        self.reset(sentence);
        let words = &self.candidate.words;
        // For each reference word, the best value so far and the run of matches that ends there.
        let mut column = vec![(0.0, 0); sentence.len()];
        for span in self.candidate.spans() {
            column.fill((0.0, 0));
            for at in span {
                meter.spend(sentence.len())?;
                let (mut diagonal, mut above) = ((0.0, 0), 0.0);
                for (index, (block, cells)) in
                    sentence.chunks(BLOCK).zip(column.chunks_mut(BLOCK)).enumerate()
                {
                    let mut stops = 0;
                    for (bit, (&word, cell)) in block.iter().zip(cells).enumerate() {
                        let ((value, run), left) = (diagonal, cell.0);
                        diagonal = *cell;
                        stops |= u64::from((word == words[at]) | (left > above)) << bit;
                        *cell = if word == words[at] {
                            (value + worth[run + 1] - worth[run], run + 1)
                        } else {
                            (if left > above { left } else { above }, 0)
                        };
                        above = cell.0;
                    }
                    self.stops[index * words.len() + at] = stops;
                }
            }
        }
        Ok(())
    }

    /// Walks back through each of the candidate's sentences, marking the reference words that match.
    fn mark(&mut self, sentence: &[u32]) {
        self.marked.clear();
        self.marked.resize(sentence.len(), false);
        let words = &self.candidate.words;
        for span in self.candidate.spans() {
            let mut end = sentence.len();
            let mut at = span.end;
            while end > 0 && at > span.start {
                let (block, bit) = ((end - 1) / BLOCK, (end - 1) % BLOCK);
                let stops = self.stops[block * words.len() + at - 1] << (BLOCK - 1 - bit);
                if stops == 0 {
                    end = block * BLOCK;
                    continue;
                }
                at -= 1;
                end -= stops.leading_zeros() as usize;
                if sentence[end - 1] == words[at] {
                    end -= 1;
                    self.marked[end] = true;
                }
            }
        }
    }

    fn claim(&mut self, sentence: &[u32], at: usize) -> bool {
        let allowance = &mut self.terms[sentence[at] as usize].allowance;
        let hit = self.marked[at] & (*allowance > 0);
        *allowance -= u32::from(hit);
        hit
    }
}

/// The bit-parallel recurrence: a clear bit of `level` is a reference word at which the length grows.
#[inline]
fn next_level(level: u64, matches: u64, carry: &mut bool) -> u64 {
    let sum;
    (sum, *carry) = level.carrying_add(level & matches, *carry);
    sum | (level & !matches)
}
