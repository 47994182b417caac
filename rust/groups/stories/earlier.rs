//! Which of the known documents bear on a story. Checking each story against them all would be quadratic.

use crate::analysis::reading::Reading;
use crate::analysis::terms::NO_TERM;
use crate::groups::sparse::{Entry, Postings, Tally, heaviest};

const KEPT_FOR_ARTICLE: usize = 12;
/// An article's rarest terms are looked up until this many of their holders have been seen.
const EFFORT: usize = 4096;

pub struct Earlier<'a> {
    pile: &'a Reading,
    known: &'a Reading,
    /// By the pile's terms.
    holders: Postings,
}

impl<'a> Earlier<'a> {
    pub fn new(pile: &'a Reading, known: &'a Reading) -> Self {
        let (tokens, mut counts) = (pile.terms.translate(&known.terms), Tally::new(pile.terms.len()));
        let mut vectors: Vec<Vec<Entry>> = Vec::new();
        for source in &known.text.sources {
            let terms = tokens.values()[tokens.spans(source.sentences.clone())].iter();
            terms.filter(|&&term| term != NO_TERM).for_each(|&term| counts.add(term, 1.0));
            vectors.push(counts.take());
        }
        Self { pile, known, holders: Postings::new(vectors.iter().map(Vec::as_slice), pile.terms.len()) }
    }

    pub fn tally(&self) -> Tally {
        Tally::new(self.known.text.sources.len())
    }

    /// The known documents that share the most with each of some of the pile's sources.
    pub fn about(&self, sources: &[u32], overlaps: &mut Tally) -> Reading {
        let (tokens, mut related) = (&self.pile.terms.tokens, Vec::new());
        for &source in sources {
            let mut terms = tokens.values()
                [tokens.spans(self.pile.text.sources[source as usize].sentences.clone())]
            .to_vec();
            terms.sort_unstable_by_key(|&term| (self.holders.of(term).len(), term));
            terms.dedup();
            let mut effort = EFFORT;
            for holders in terms.iter().map(|&term| self.holders.of(term)) {
                let rarity = (1.0 + self.known.text.sources.len() as f32 / holders.len() as f32).ln();
                holders.iter().take(effort).for_each(|&(holder, _)| overlaps.add(holder, rarity * rarity));
                effort = effort.saturating_sub(holders.len());
            }
            related
                .extend(heaviest(overlaps.take(), KEPT_FOR_ARTICLE).iter().map(|&(known, _)| known as usize));
        }
        related.sort_unstable();
        related.dedup();
        self.known.subset(related.into_iter())
    }
}
