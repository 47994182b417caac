//! A linear model of a sentence's faults, on its hashed words and their shapes.

use super::conversation::lead_in;
use crate::analysis::Analysis;
use crate::analysis::words::{Word, chain, cue, hash_of};
use crate::text::chars::plain_chars;

pub const SLOTS: usize = 1 << 17;
/// What one step of a stored weight is worth.
pub const WEIGHT_STEP: f32 = 1.0 / 32.0;
const OPENING_WORDS: usize = 3;

/// The kinds of feature, which hash apart.
#[derive(Clone, Copy)]
enum Feature {
    Bias,
    Word,
    Pair,
    WordAt,
    LastWord,
    Opening,
    Marks,
    ShapePair,
    Length,
    LeadIn,
}

#[inline(always)]
fn slot(feature: Feature, knows_words: bool, hash: u64) -> usize {
    (chain(hash, 2 * feature as u64 + u64::from(knows_words)) >> 40) as usize % SLOTS
}

/// Visits each feature's slot and value. Without `knows_words`, they are the shapes alone, in slots of their own.
#[inline]
pub fn visit(analysis: &Analysis, sentence: usize, knows_words: bool, mut visit: impl FnMut(usize, f32)) {
    let mut emit = |feature: Feature, hash: u64, value: f32| visit(slot(feature, knows_words, hash), value);
    let (mut words, text) = (analysis.words(sentence), analysis.quote(sentence));
    if let Some(last) = lead_in(analysis, sentence).checked_sub(1).and_then(|last| words.nth(last)) {
        emit(Feature::LeadIn, last.cues & (cue::ASSENTS | cue::FILLER), 1.0);
    }
    let shape = |word: &Word| {
        1 + word.case as u64 * 4 + u64::from(word.has(cue::STOP)) * 2 + u64::from(word.length == 1)
    };
    let mark = |c: Option<char>| c.filter(|c| !c.is_alphanumeric()).map_or(0, u64::from);
    let opening = || words.clone().take(OPENING_WORDS);
    emit(Feature::Bias, 0, 1.0);
    emit(Feature::Length, u64::from((words.len() * words.len() + 1).ilog2()), 1.0);
    emit(Feature::Marks, hash_of([0, mark(plain_chars(text).next())]), 1.0);
    emit(Feature::Marks, hash_of([1, mark(plain_chars(text).next_back())]), 1.0);
    emit(
        Feature::Marks,
        hash_of([2, mark(plain_chars(text).next_back()), words.clone().next_back().map_or(0, shape)]),
        1.0,
    );
    emit(Feature::Opening, hash_of(opening().map(shape)), 1.0);

    let share = 1.5 / (words.len() as f32 + 1.0).sqrt();
    let mut previous: Option<&Word> = None;
    for word in words.clone() {
        if !knows_words {
            emit(Feature::ShapePair, previous.map_or(0, shape) << 8 | shape(word), share / 2.0);
        } else {
            emit(Feature::Word, word.hash.into(), share);
            if let Some(previous) = previous.filter(|previous| (previous.cues | word.cues) & cue::STOP != 0) {
                emit(Feature::Pair, hash_of([previous.hash, word.hash]), share * 0.7);
            }
        }
        previous = Some(word);
    }
    if knows_words {
        for (place, word) in (0u32..).zip(opening()) {
            emit(Feature::WordAt, hash_of([place, word.hash]), if place == 0 { 1.0 } else { 0.7 });
        }
        let mut first = opening();
        if let (Some(first), Some(second)) = (first.next(), first.next()) {
            emit(Feature::Opening, hash_of([first.hash, second.hash]), 0.7);
            emit(Feature::Opening, hash_of([first.hash.into(), shape(second)]), 0.7);
        }
        emit(Feature::LastWord, previous.map_or(0, |last| last.hash.into()), 0.5);
    }
}

pub fn knows_words(analysis: &Analysis, sentence: usize) -> bool {
    let language = analysis.languages[analysis.profiles[sentence].source as usize];
    analysis.judge.knows(analysis.lexicons[usize::from(language)].language())
}

/// The log odds of junk, lost and needs.
pub fn score(analysis: &Analysis, sentence: usize) -> [f32; 3] {
    let (weights, mut sums) = (&analysis.judge.wording[..SLOTS], [0.0; 4]);
    visit(
        analysis,
        sentence,
        knows_words(analysis, sentence),
        #[inline(always)]
        |slot, value| {
            sums = std::array::from_fn(|fault| sums[fault] + value * f32::from(weights[slot][fault]));
        },
    );
    std::array::from_fn(|fault| (sums[fault] * WEIGHT_STEP).clamp(-6.0, 6.0))
}
