//! Which earlier sentence one needs, if it needs any.

use super::arithmetic::log;
use super::roles::Role;
use super::shape::fact;
use crate::analysis::{Analysis, Profile};
use crate::features;
use crate::text::sentence::form;

const NEAREST: usize = 3;

struct Pair<'a> {
    own: &'a Profile,
    earlier: &'a Profile,
    distance: usize,
    is_introducer: bool,
    same_speaker: bool,
    previous_needs: f32,
    earlier_words: usize,
}

features! { ANTECEDENT,
    fn antecedent(p: &Pair) {
        is_previous: p.distance == 1,
        is_two_back: p.distance == 2,
        log_distance: log(p.distance.min(50) as f32),
        opens_document: p.earlier.opens_document(),
        is_introducer: p.is_introducer,
        has_introducer: p.own.faults.introducer.is_some(),
        same_speaker: p.same_speaker,
        previous_needs: p.previous_needs,
        earlier_needs: p.earlier.faults.needs,
        earlier_junk: p.earlier.faults.junk,
        earlier_asks: p.earlier.shape & u64::from(form::QUESTION) != 0,
        earlier_starts_block: p.earlier.shape & u64::from(form::STARTS_BLOCK) != 0,
        earlier_is_quoted: p.earlier.shape & u64::from(form::OPENS_WITH_QUOTE) != 0,
        earlier_names_things: p.earlier.shape & fact::NAMES_THINGS != 0,
        earlier_log_words: log(p.earlier_words.clamp(1, 60) as f32),
        needs: p.own.faults.needs,
        looks_back: p.own.shape & (fact::LOOKS_BACK | fact::PRONOUN_SUBJECT) != 0,
        demonstrates: p.own.shape & fact::DEMONSTRATES != 0,
        starts_block: p.own.shape & u64::from(form::STARTS_BLOCK) != 0,
        is_quoted: p.own.shape & u64::from(form::OPENS_WITH_QUOTE) != 0,
        log_rank: log(1.0 + p.own.rank.min(50) as f32),
    }
}

/// Each sentence that this one might need, with the features of the two.
pub fn possible(
    analysis: &Analysis,
    sentence: usize,
) -> impl Iterator<Item = (usize, [f32; ANTECEDENT.len()])> {
    let (profiles, own) = (&analysis.profiles, &analysis.profiles[sentence]);
    let start = analysis.sources()[own.source as usize].sentences.start;
    let nearest = sentence.saturating_sub(NEAREST).max(start)..sentence;
    let opening = (start..nearest.start).take(20).find(|&first| profiles[first].opens_document());
    let introducer = own.faults.introducer.map(|each| each as usize);
    let others =
        opening.into_iter().chain(introducer.filter(|&each| each < nearest.start && Some(each) != opening));
    nearest.chain(others).filter(|&earlier| profiles[earlier].role == Role::Prose).map(move |earlier| {
        let pair = Pair {
            own,
            earlier: &profiles[earlier],
            distance: sentence - earlier,
            is_introducer: introducer == Some(earlier),
            same_speaker: analysis.text.speaker(earlier) == analysis.text.speaker(sentence),
            previous_needs: profiles[sentence - 1].faults.needs,
            earlier_words: analysis.terms.tokens[earlier].len(),
        };
        (earlier, antecedent(&pair))
    })
}

/// The likeliest, and the chance that it is the one.
pub fn likeliest(analysis: &Analysis, sentence: usize) -> Option<(usize, f32)> {
    let chances = possible(analysis, sentence)
        .map(|(earlier, features)| (earlier, analysis.judge.antecedent.chance(&features)));
    chances.max_by(|a, b| a.1.total_cmp(&b.1))
}
