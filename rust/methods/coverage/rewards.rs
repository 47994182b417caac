//! What a sentence of a general summary earns for its place, beside the worth of its concepts.

use super::general::SENTENCE_WORDS;
use crate::analysis::words::cue;
use crate::methods::Task;
use crate::rows::Rows;
use crate::select::budget::Unit;
use crate::select::order::{NEARLY, NEARLY_IF_DATED, states_main_point};

/// Later reports take the event itself for granted, so a story that develops needs its start the more.
const FIRST_REPORT_FACTOR: f32 = 5.0;
/// A number of sentences is a request as well as a limit, so each earns this many times as much for its place.
const REQUEST_FACTOR: f32 = 7.0;
/// This far into its document, a sentence earns half of `lead_weight`.
const LEAD_WORDS: f32 = 12.0;

/// What each sentence earns beside its concepts: for the words that it fills, for coming early, for its document's
/// weight, and for the sentences that it corrects.
pub fn rewards(
    task: &Task,
    worths: &[f32],
    updates: &[Option<u32>],
    per_word: f32,
    lead_weight: f32,
) -> Vec<f32> {
    let (analysis, weights) = (task.analysis, task.analysis.relative_weights());
    let reward = |sentence: usize| {
        let words = if task.costs.unit == Unit::Sentences {
            REQUEST_FACTOR * SENTENCE_WORDS
        } else {
            analysis.sentences()[sentence].words as f32
        };
        let weight =
            weights.as_ref().map_or(1.0, |weights| weights[analysis.profiles[sentence].source as usize]);
        let is_synopsis = |heading: usize| {
            analysis.words(heading).len() <= 3 && analysis.words(heading).any(|word| word.has(cue::SYNOPSIS))
        };
        // What the authors sum up in counts as an opening, wherever it stands.
        let offset = if analysis.headings(sentence).next().is_some_and(is_synopsis) {
            0
        } else {
            analysis.profiles[sentence].offset
        };
        let lead = 1.0 + lead_weight / (1.0 + offset as f32 / LEAD_WORDS);
        per_word * words * weight.min(1.0) + worths[sentence] * (weight * lead - 1.0)
    };
    let mut rewards: Vec<f32> = (0..worths.len()).map(reward).collect();
    for (outdated, update) in
        updates.iter().enumerate().filter_map(|(outdated, update)| Some((outdated, (*update)? as usize)))
    {
        rewards[update] = rewards[update].max(reward(update) + worths[outdated] - worths[update]);
    }
    rewards
}

/// The passages that state the main point of several documents. Any one of them earns the factor for it.
pub fn openers(task: &Task, passages: &Rows<u32>) -> (f32, Vec<u32>) {
    let analysis = task.analysis;
    let opens = |sentence: usize| analysis.profiles[sentence].opens_document();
    let merits: Vec<f32> = passages
        .iter()
        .map(|each| if opens(each[0] as usize) { states_main_point(analysis, each[0] as usize) } else { 0.0 })
        .collect();
    let best = merits.iter().copied().fold(1e-6, f32::max);
    let reaching = |share: f32| -> Vec<u32> {
        let items = (0..).zip(&merits).filter(|&(_, &merit)| merit >= best * share);
        items.map(|(item, _)| item).filter(|_| analysis.totals.documents > 1).collect()
    };
    // A story that develops starts with its first reports.
    let date = |&item: &u32| analysis.date(passages[item as usize][0] as usize);
    let fair = reaching(NEARLY_IF_DATED);
    let dates: Option<Vec<_>> = fair.iter().map(date).collect();
    match dates.filter(|dates| dates.iter().any(|each| *each != dates[0])) {
        Some(dates) => {
            let is_first = |item: &u32| dates.iter().all(|&other| date(item) <= Some(other));
            (FIRST_REPORT_FACTOR, fair.into_iter().filter(is_first).collect())
        }
        None => (1.0, reaching(NEARLY)),
    }
}
