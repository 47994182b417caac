//! What sentences do to each other's worth: one repeats another, or supplies what another needs.
//!
//! A set of sentences has one value, whichever passages it is made of.

use std::sync::{Mutex, OnceLock, PoisonError};

use crate::analysis::Analysis;
use crate::analysis::words::cue;
use crate::optimize::relations::{Relate, Related};
use crate::rows::Rows;
use crate::similarity::{LEAST_SELF_CONTAINED_WORDS, Likeness, Neighbours};
use crate::workers::{Cancelled, Workers};

/// A sentence that may need an earlier one, and what having that one is worth to it.
#[derive(Clone, Copy)]
pub struct Rescue {
    pub sentence: u32,
    pub antecedent: u32,
    pub refund: f32,
}

pub struct Charges {
    /// For each sentence, what is added to its worth or taken from it.
    pub own: Vec<f32>,
    pub rescues: Vec<Rescue>,
    /// In order. How a conversation ended is told in the words of its problem, and is no repeat of that.
    pub outcomes: Vec<usize>,
    /// Two sentences that are likelier than this to make the same point are never both chosen.
    pub max_overlap: f32,
    pub repeats: RepeatCharge,
}

pub enum RepeatCharge {
    /// For each unit of risk.
    Fixed(f32),
    /// The chance, times the lesser of the two sentences' worths.
    OfWorth(Vec<f32>),
}

/// Grows without bound as a fault becomes certain, and adds up over a summary's sentences.
pub fn risk(chance: f32) -> f32 {
    -(1.0 - chance.min(0.97)).ln()
}

pub struct Links<'a> {
    analysis: &'a Analysis,
    charges: Charges,
    passages: Rows<u32>,
    /// For each sentence, the passages that hold it and the rescues that it has a part in.
    holders: Rows<u32>,
    rescues: Rows<u32>,
    /// By where the sentence first is in `holders`.
    likenesses: Vec<OnceLock<Vec<Likeness>>>,
    related: Vec<OnceLock<Related>>,
    /// Each thread that asks borrows one of these.
    idle: Mutex<Vec<Neighbours<'a>>>,
    searches: usize,
}

impl<'a> Links<'a> {
    pub fn new(
        analysis: &'a Analysis,
        passages: Rows<u32>,
        charges: Charges,
        searches: usize,
        workers: &Workers,
    ) -> Result<Self, Cancelled> {
        let sentences = analysis.profiles.len();
        let rescues: Rows<u32> =
            charges.rescues.iter().map(|each| [each.sentence, each.antecedent]).collect();
        Ok(Self {
            holders: passages.transpose(sentences, workers)?,
            rescues: rescues.transpose(sentences, workers)?,
            likenesses: vec![OnceLock::new(); passages.values().len()],
            related: vec![OnceLock::new(); passages.len()],
            idle: Mutex::default(),
            analysis,
            charges,
            passages,
            searches,
        })
    }

    /// The charges of a passage's sentences, less what they refund each other.
    pub fn own_value(&self, item: usize) -> f32 {
        let passage = &self.passages[item];
        let refunds = |&sentence: &u32| {
            self.partners(sentence).filter(move |(other, _)| *other < sentence && passage.contains(other))
        };
        let own: f32 = passage.iter().map(|&sentence| self.charges.own[sentence as usize]).sum();
        own + passage.iter().flat_map(refunds).map(|(_, refund)| refund).sum::<f32>()
    }

    fn partners(&self, sentence: u32) -> impl Iterator<Item = (u32, f32)> {
        let rescues =
            self.rescues[sentence as usize].iter().map(|&rescue| self.charges.rescues[rescue as usize]);
        rescues.map(move |each| {
            (if each.sentence == sentence { each.antecedent } else { each.sentence }, each.refund)
        })
    }

    fn likenesses(&self, sentence: usize) -> &[Likeness] {
        if self.charges.max_overlap >= 1.0 {
            return &[];
        }
        self.likenesses[self.holders.span(sentence).start].get_or_init(|| {
            let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
            let borrowed = idle().pop();
            let mut neighbours = borrowed.unwrap_or_else(|| Neighbours::new(self.analysis, self.searches));
            let found = neighbours
                .of(sentence, |other| !self.holders[other].is_empty() && self.may_repeat(sentence, other));
            idle().push(neighbours);
            found
        })
    }

    /// "Default: false" under two headings says two things. In an answer, so does any short sentence.
    fn may_repeat(&self, one: usize, other: usize) -> bool {
        let analysis = self.analysis;
        let is_short = |sentence: usize| analysis.terms.tokens[sentence].len() < LEAST_SELF_CONTAINED_WORDS;
        let is_row = |sentence: usize| analysis.sentences()[sentence].kind.is_preformatted();
        let title = |sentence: usize| &analysis.text.titles[analysis.profiles[sentence].source as usize];
        let is_same_source = analysis.profiles[one].source == analysis.profiles[other].source;
        let is_apart = || analysis.setting(one) != analysis.setting(other) || title(one) != title(other);
        let is_outcome = |sentence: usize| self.charges.outcomes.binary_search(&sentence).is_ok();
        let resolves = |outcome: usize, problem: usize| {
            is_outcome(outcome)
                && !is_outcome(problem)
                && analysis.words(problem).any(|word| word.has(cue::COMPLAINS | cue::NEGATION))
        };
        match self.charges.repeats {
            _ if is_row(one) || is_row(other) || resolves(one, other) || resolves(other, one) => false,
            _ if analysis.prompt(one).or(analysis.prompt(other)).is_some()
                && is_apart()
                && is_same_source =>
            {
                false
            }
            RepeatCharge::Fixed(_) => true,
            RepeatCharge::OfWorth(_) => !((is_same_source || is_short(one) || is_short(other)) && is_apart()),
        }
    }

    fn relate(&self, item: usize) -> Related {
        let (mut related, passage) = (Related::default(), &self.passages[item]);
        let others =
            |sentence: usize| self.holders[sentence].iter().copied().filter(|&other| other as usize != item);
        for &sentence in passage {
            related.conflicts.extend(others(sentence as usize));
            for (partner, refund) in self.partners(sentence).filter(|(partner, _)| !passage.contains(partner))
            {
                related.links.extend(others(partner as usize).map(|other| (other, refund)));
            }
            for &Likeness { other, chance, .. } in self.likenesses(sentence as usize) {
                let charge = match &self.charges.repeats {
                    RepeatCharge::Fixed(charge) => charge * risk(chance),
                    RepeatCharge::OfWorth(worths) => chance * worths[sentence as usize].min(worths[other]),
                };
                if chance > self.charges.max_overlap {
                    related.conflicts.extend(others(other));
                } else if chance > 0.0 {
                    related.links.extend(others(other).map(|other| (other, -charge)));
                }
            }
        }
        related
    }
}

impl Relate for Links<'_> {
    fn of(&self, item: usize) -> &Related {
        self.related[item].get_or_init(|| self.relate(item))
    }
}
