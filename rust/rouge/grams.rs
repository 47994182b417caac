//! ROUGE-N, S and SU: a unit is a hit as often as the side that has fewer of it has it.

use hashbrown::HashMap;

use super::score::Tally;
use super::work::{Error, Meter};

const NOWHERE: u32 = u32::MAX;

/// Counts words and pairs in tables indexed by term, so that neither is hashed or stored.
pub struct Counter {
    /// The candidate's occurrences that no hit has used yet. All zero between calls.
    unused: Vec<u32>,
    /// Where each term first occurs in the candidate and the reference. All `NOWHERE` between calls.
    first: Vec<[u32; 2]>,
}

impl Counter {
    pub fn new(terms: usize) -> Self {
        Self { unused: vec![0; terms], first: vec![[NOWHERE; 2]; terms] }
    }

    pub fn unigrams(&mut self, candidate: &[u32], reference: &[u32]) -> Tally {
        Tally::of_counts(self.shared_words(candidate, reference), candidate.len(), reference.len())
    }

    /// Pairs are taken by first word: what follows it on one side is matched with what follows it on the other.
    pub fn skip_pairs(
        &mut self,
        candidate: &[u32],
        reference: &[u32],
        gap: usize,
        unigrams: bool,
        meter: &mut Meter,
    ) -> Result<Tally, Error> {
        let [ours, theirs] = [(0, candidate), (1, reference)].map(|(side, words)| Chains {
            next: self.link(side, words),
            words,
            reach: gap.min(words.len()) + 1,
        });
        let mut hits = 0;
        for &word in candidate {
            let [our_first, their_first] = std::mem::replace(&mut self.first[word as usize], [NOWHERE; 2]);
            if their_first == NOWHERE {
                continue;
            }
            for followers in ours.followers(our_first) {
                meter.spend(followers.len())?;
                self.add(followers);
            }
            for followers in theirs.followers(their_first) {
                meter.spend(followers.len())?;
                hits += self.take(followers);
            }
            ours.followers(our_first).for_each(|followers| self.clear(followers));
        }
        reference.iter().for_each(|&word| self.first[word as usize] = [NOWHERE; 2]);

        let mut totals = [candidate, reference].map(|words| pair_count(words.len(), gap) as usize);
        if unigrams {
            // The original leaves out the unigram of each text's last word.
            let singles = [candidate, reference].map(|words| &words[..words.len().saturating_sub(1)]);
            hits += self.shared_words(singles[0], singles[1]);
            totals = [0, 1].map(|side| totals[side] + singles[side].len());
        }
        Ok(Tally::of_counts(hits, totals[0], totals[1]))
    }

    /// Notes each term's first position, and returns for each position the next one with the same term.
    fn link(&mut self, side: usize, words: &[u32]) -> Vec<u32> {
        let mut next = vec![NOWHERE; words.len()];
        for (at, &word) in words.iter().enumerate().rev() {
            next[at] = std::mem::replace(&mut self.first[word as usize][side], at as u32);
        }
        next
    }

    fn shared_words(&mut self, candidate: &[u32], reference: &[u32]) -> usize {
        self.add(candidate);
        let hits = self.take(reference);
        self.clear(candidate);
        hits
    }

    #[inline]
    fn add(&mut self, words: &[u32]) {
        words.iter().for_each(|&word| self.unused[word as usize] += 1);
    }

    #[inline]
    fn take(&mut self, words: &[u32]) -> usize {
        words.iter().map(|&word| take_one(&mut self.unused[word as usize])).sum()
    }

    #[inline]
    fn clear(&mut self, words: &[u32]) {
        words.iter().for_each(|&word| self.unused[word as usize] = 0);
    }
}

struct Chains<'a> {
    words: &'a [u32],
    next: Vec<u32>,
    reach: usize,
}

impl Chains<'_> {
    /// The words within reach after each occurrence of the term at `first`.
    #[inline]
    fn followers(&self, mut first: u32) -> impl Iterator<Item = &[u32]> {
        std::iter::from_fn(move || {
            let after = self.words.get(first as usize..)?.get(1..)?;
            first = self.next[first as usize];
            Some(&after[..self.reach.min(after.len())])
        })
    }
}

#[inline]
fn take_one(unused: &mut u32) -> usize {
    let hit = u32::from(*unused > 0);
    *unused -= hit;
    hit as usize
}

/// How many ordered pairs of `words` words have at most `gap` words between them.
pub fn pair_count(words: usize, gap: usize) -> u64 {
    let words = words as u64;
    let reach = (gap as u64).saturating_add(1).min(words);
    reach * words - reach * (reach + 1) / 2
}

pub fn long_grams(candidate: &[u32], reference: &[u32], n: usize) -> Tally {
    let [ours, theirs] = [candidate, reference].map(|words| words.windows(n.max(1)));
    let totals = [ours.len(), theirs.len()];
    let mut unused = HashMap::<&[u32], u32>::with_capacity(totals[0].min(1 << 16));
    ours.for_each(|gram| *unused.entry(gram).or_default() += 1);
    let hits = theirs.map(|gram| unused.get_mut(gram).map_or(0, take_one)).sum();
    Tally::of_counts(hits, totals[0], totals[1])
}
