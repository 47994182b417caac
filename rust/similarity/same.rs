//! The numbers from which two sentences are judged to make the same point. They do not depend on which is first.

use super::overlap::Shared;
use crate::analysis::usage::Content;
use crate::analysis::words::{chain, cue};
use crate::analysis::{Analysis, Profile};
use crate::features;
use crate::judge::arithmetic::log;
use crate::judge::shape::fact;
use crate::text::sentence::form;

/// The share of the smaller sentence that the other must hold, by rarity or by count.
const LEAST_RARITY_SHARE: f32 = 0.16;
const LEAST_TERM_SHARE: f32 = 0.3;
const MOSTLY: f32 = 0.45;

pub type Features = [f32; PAIR.len()];

struct Pair<'a> {
    shared: Shared,
    content: [&'a Content; 2],
    profiles: [&'a Profile; 2],
    lengths: [f32; 2],
    /// Adjacent terms that both have.
    pairs: f32,
    /// They have a word each at the same end of a scale, or at opposite ends.
    agrees: bool,
    opposes: bool,
    denials: u32,
    distance: usize,
    sentences: usize,
}

impl Pair<'_> {
    fn least(&self, value: impl Fn(&Content) -> f32) -> f32 {
        value(self.content[0]).min(value(self.content[1]))
    }

    fn most(&self, value: impl Fn(&Content) -> f32) -> f32 {
        value(self.content[0]).max(value(self.content[1]))
    }

    fn count(&self, holds: impl Fn(&Profile) -> bool) -> f32 {
        f32::from(holds(self.profiles[0])) + f32::from(holds(self.profiles[1]))
    }
}

features! { PAIR,
    fn pair(p: &Pair) {
        terms_of_smaller: p.shared.terms as f32 / p.least(|each| each.terms as f32).max(1.0),
        rarity_of_smaller: p.shared.rarity / p.least(|each| each.rarity).max(1e-6),
        rarity_of_larger: p.shared.rarity / p.most(|each| each.rarity).max(1e-6),
        information_of_smaller: p.shared.information / p.least(|each| each.information).max(1e-6),
        information_of_larger: p.shared.information / p.most(|each| each.information).max(1e-6),
        words_of_smaller: p.shared.words as f32 / (p.least(|each| each.words as f32) + 1.0),
        words_of_larger: p.shared.words as f32 / (p.most(|each| each.words as f32) + 1.0),
        log_shared_terms: log(p.shared.terms.clamp(1, 20) as f32),
        log_shared_words: log(1.0 + p.shared.words.min(20) as f32),
        mean_rarity: p.shared.rarity / p.shared.terms.max(1) as f32 / log(2.0 + p.sentences as f32),
        figures: p.shared.figures.min(2) as f32,
        pair_share: p.pairs / (p.lengths[0].min(p.lengths[1]) + 1.0),
        log_pairs: log(1.0 + p.pairs.min(20.0)),
        agrees: p.agrees,
        opposes: p.opposes,
        one_denies: p.denials == 1,
        two_sources: p.profiles[0].source != p.profiles[1].source,
        adjacent: p.profiles[0].source == p.profiles[1].source && p.distance == 1,
        openings: p.count(Profile::opens_document),
        least_nearness: 1.0 / (1.0 + p.profiles[0].rank.max(p.profiles[1].rank) as f32),
        first_persons: p.count(|each| each.shape & fact::FIRST_PERSON != 0),
        quotations: p.count(|each| each.shape & u64::from(form::HAS_QUOTE) != 0),
        questions: p.count(|each| each.shape & u64::from(form::QUESTION) != 0),
        with_numbers: p.count(|each| each.shape & fact::HAS_NUMBER != 0),
        least_log_terms: log(p.least(|each| each.terms as f32).clamp(1.0, 40.0)),
        most_log_terms: log(p.most(|each| each.terms as f32).clamp(1.0, 40.0)),
        least_centrality: p.least(|each| each.centrality),
        most_centrality: p.most(|each| each.centrality),
        log_sentences: log(p.sentences.clamp(5, 150) as f32),
    }
}

#[inline]
pub fn is_promising(analysis: &Analysis, shared: Shared, one: usize, other: usize) -> bool {
    let opens = |sentence: usize| analysis.profiles[sentence].opens_document();
    let both_open = || shared.terms >= 3 && opens(one) && opens(other);
    let (one, other) = (&analysis.content[one], &analysis.content[other]);
    let fewest = one.terms.min(other.terms);
    // One word in common is a shared subject, not a shared point, unless there are few others.
    (shared.terms >= 2 || fewest <= 3 || (fewest <= 6 && shared.words > 0))
        && (shared.rarity >= LEAST_RARITY_SHARE * one.rarity.min(other.rarity)
            || shared.terms as f32 >= LEAST_TERM_SHARE * fewest as f32
            || both_open())
}

pub fn is_mostly_shared(features: &Features) -> bool {
    let [terms_of_smaller, ..] = features;
    *terms_of_smaller >= MOSTLY
}

/// What a pair's features need of one sentence's words.
pub struct Sketch {
    sentence: usize,
    /// A bit for each hashed pair of adjacent terms.
    pairs: [u64; 16],
    /// A bit for each end of a scale.
    poles: u128,
    denies: bool,
}

impl Sketch {
    pub fn new(analysis: &Analysis, sentence: usize) -> Self {
        let (mut sketch, mut previous) = (Self { sentence, pairs: [0; 16], poles: 0, denies: false }, 0);
        for word in analysis.words(sentence) {
            let hash = analysis.terms.hashes[word.term as usize];
            let bit = chain(std::mem::replace(&mut previous, hash), hash) >> 54;
            sketch.pairs[bit as usize / 64] |= 1 << (bit % 64);
            if word.has(cue::POLE | cue::NEGATION) {
                sketch.poles |= u128::from(word.has(cue::POLE)) << (word.value % 128);
                sketch.denies |= word.has(cue::NEGATION);
            }
        }
        sketch
    }
}

pub fn features(analysis: &Analysis, shared: Shared, one: &Sketch, other: &Sketch) -> Features {
    const LOWER_ENDS: u128 = u128::MAX / 3;
    let (one, other) = if one.sentence < other.sentence { (one, other) } else { (other, one) };
    let (sentences, opposites) =
        ([one.sentence, other.sentence], (other.poles & LOWER_ENDS) << 1 | (other.poles >> 1) & LOWER_ENDS);
    pair(&Pair {
        shared,
        content: sentences.map(|sentence| &analysis.content[sentence]),
        profiles: sentences.map(|sentence| &analysis.profiles[sentence]),
        lengths: sentences.map(|sentence| analysis.terms.tokens[sentence].len() as f32),
        pairs: one.pairs.iter().zip(&other.pairs).map(|(a, b)| (a & b).count_ones()).sum::<u32>() as f32,
        agrees: one.poles & other.poles != 0,
        opposes: one.poles & opposites != 0 && one.poles & other.poles == 0,
        denials: u32::from(one.denies) + u32::from(other.denies),
        distance: other.sentence - one.sentence,
        sentences: analysis.totals.sentences,
    })
}
