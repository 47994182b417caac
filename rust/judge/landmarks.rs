//! Which sentence of a conversation states its problem, its decision or its outcome: a linear model on hashed features.

use std::iter::successors;

use super::arithmetic::exp;
use super::conversation::turns;
use super::roles::Role;
use super::wording::{self, WEIGHT_STEP};
use crate::analysis::Analysis;
use crate::analysis::words::hash_of;
use crate::text::sentence::form;

pub const SLOTS: usize = 1 << 15;
/// What the words count for beside the course of the talk.
const WORDING_SHARE: f32 = 1.3;
const PARTS: f32 = 6.0;
const NEAR_AN_END: usize = 4;

/// A sentence's chances of being the one that states each. Over a conversation, each sums to at most 1.
pub struct Chances {
    pub problem: f32,
    pub decision: f32,
    pub outcome: f32,
}

/// The kinds of feature, which hash apart.
#[derive(Clone, Copy)]
enum Feature {
    Part,
    FromStart,
    FromEnd,
    Measure,
    Cue,
    FirstCue,
    PreviousCue,
    NextCue,
}

/// Visits each feature of each sentence that is said, as the sentence, a slot and a value.
pub fn visit(
    analysis: &Analysis,
    knows_words: impl Fn(usize) -> bool,
    mut visit: impl FnMut(usize, usize, f32),
) {
    let profiles = &analysis.profiles;
    let said: Vec<(usize, bool)> = turns(analysis)
        .into_iter()
        .flat_map(|turn| turn.clone().map(move |each| (each, each == turn.start)))
        .filter(|&(each, _)| profiles[each].role == Role::Prose)
        .collect();
    let cues: Vec<u64> =
        said.iter().map(|&(each, _)| analysis.words(each).fold(0, |cues, word| cues | word.cues)).collect();
    let real = || said.iter().map(|&(each, _)| each).filter(|&each| profiles[each].is_real());
    let (Some(first), Some(last), count) = (real().next(), real().next_back(), real().count()) else {
        return;
    };
    let asks = |sentence: usize| analysis.sentences()[sentence].has(form::QUESTION);
    let is_in_message = |sentence: usize, other: usize| {
        analysis.totals.documents > 1 && profiles[sentence].source == profiles[other].source
    };
    let mut passed = 0;
    for (place, &(sentence, opens_turn)) in said.iter().enumerate() {
        let knows_words = knows_words(sentence);
        wording::visit(analysis, sentence, knows_words, |slot, value| {
            visit(sentence, slot % SLOTS, value * WORDING_SHARE)
        });
        let mut emit = |feature: Feature, which: usize, value: f32| {
            let hash = hash_of([feature as u64, which as u64, knows_words.into()]);
            visit(sentence, (hash >> 40) as usize % SLOTS, value);
        };
        let (progress, content) = (passed as f32 / count as f32, &analysis.content[sentence]);
        emit(Feature::Part, (progress * PARTS) as usize, 1.0);
        emit(Feature::FromStart, passed.min(NEAR_AN_END), 1.0);
        emit(Feature::FromEnd, (count - passed).min(NEAR_AN_END), 1.0);
        let speaker = analysis.text.speaker(sentence);
        let measures = [
            2.0 * progress,
            2.0 * progress * progress,
            2.0 / (1.0 + passed as f32),
            2.0 * content.centrality,
            f32::from(opens_turn),
            f32::from(asks(sentence)),
            f32::from(place > 0 && asks(said[place - 1].0)),
            f32::from(speaker.is_some() && speaker == analysis.text.speaker(first)),
            f32::from(is_in_message(sentence, first)),
            f32::from(is_in_message(sentence, last)),
        ];
        measures.into_iter().enumerate().for_each(|(which, value)| emit(Feature::Measure, which, value));
        let cues_at = |place: usize| cues.get(place).copied().unwrap_or(0);
        for (feature, cues, value) in [
            (Feature::Cue, cues[place], 1.0),
            (Feature::FirstCue, analysis.words(sentence).next().map_or(0, |word| word.cues), 0.7),
            (Feature::PreviousCue, cues_at(place.wrapping_sub(1)), 0.4),
            (Feature::NextCue, cues_at(place + 1), 0.4),
        ] {
            bits(cues).for_each(|bit| emit(feature, bit, value));
        }
        passed += usize::from(profiles[sentence].is_real());
    }
}

/// Cues go by their bits, so a change in their order needs `make model`.
fn bits(set: u64) -> impl Iterator<Item = usize> {
    let rests = successors(Some(set), |rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize)
}

/// For each sentence. The sentences compete with each other, and with there being none, whose score is 0.
pub fn estimate(analysis: &Analysis) -> Vec<Chances> {
    let mut scores = vec![None; analysis.profiles.len()];
    visit(
        analysis,
        |sentence| wording::knows_words(analysis, sentence),
        |sentence, slot, value| {
            let sums = scores[sentence].get_or_insert([0.0; 3]);
            for (sum, &weight) in sums.iter_mut().zip(&analysis.judge.landmarks[slot]) {
                *sum += value * f32::from(weight) * WEIGHT_STEP;
            }
        },
    );
    let odds: Vec<[f32; 3]> = scores.iter().map(|each| each.map_or([0.0; 3], |each| each.map(exp))).collect();
    let totals = [0, 1, 2].map(|kind| 1.0 + odds.iter().map(|each| each[kind]).sum::<f32>());
    let shares = |own: &[f32; 3]| {
        let [problem, decision, outcome] = [0, 1, 2].map(|kind| own[kind] / totals[kind]);
        Chances { problem, decision, outcome }
    };
    odds.iter().map(shares).collect()
}
