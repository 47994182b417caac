//! What a summary of a conversation should not miss: the problem, the decision and the outcome.

use foldhash::HashMap;

use crate::analysis::Analysis;
use crate::analysis::words::cue;
use crate::judge::conversation::turns;
use crate::judge::shape::fact;
use crate::rows::Rows;
use crate::text::sentence::form;

const OPENING_FACTOR: f32 = 2.0;
const FIRST_MESSAGE_FACTOR: f32 = 6.0;
const DECISION_FACTOR: f32 = 4.0;
const OUTCOME_FACTOR: f32 = 4.0;
const OPENING_SENTENCES: usize = 2;
const LEAST_TELLING_TERMS: u32 = 4;
/// An outcome is looked for in the last of this many parts.
const PARTS: usize = 4;

pub struct Landmarks {
    /// Sets of passages, each with the factor that any one of them earns.
    pub wanted: Vec<(f32, Vec<u32>)>,
    /// The sentences that may tell how it ended, in order.
    pub outcomes: Vec<usize>,
}

pub fn landmarks(analysis: &Analysis, passages: &Rows<u32>) -> Landmarks {
    let said: Vec<usize> =
        turns(analysis).into_iter().flatten().filter(|&each| analysis.profiles[each].is_real()).collect();
    let is_telling = |&each: &usize| analysis.content[each].terms >= LEAST_TELLING_TERMS;
    let telling = || said.iter().copied().filter(is_telling);
    let source = |sentence: usize| analysis.profiles[sentence].source;
    // A thread opens with its question, but a meeting with small talk.
    let first = telling().next().filter(|_| analysis.totals.documents > 1).map(source);
    let late = &said[said.len() - said.len() / PARTS..];
    let mut outcomes: Vec<usize> = stating(analysis, late, cue::ACHIEVES).collect();
    // Whoever asked comes back to say how it went.
    let [asker, last] = [telling().next(), telling().next_back()];
    let speaker = |sentence: Option<usize>| analysis.text.speaker(sentence?);
    if first.is_some() && speaker(asker).is_some() && speaker(asker) == speaker(last) {
        outcomes.extend(telling().rev().take_while(|&each| Some(source(each)) == last.map(source)));
    }
    let wanted = [
        (OPENING_FACTOR, telling().take(OPENING_SENTENCES).collect()),
        (FIRST_MESSAGE_FACTOR, telling().take_while(|&each| Some(source(each)) == first).collect()),
        (DECISION_FACTOR, decisions(analysis, &said)),
        (OUTCOME_FACTOR, outcomes.clone()),
    ];

    let mut holders: HashMap<usize, Vec<u32>> = HashMap::default();
    for (item, passage) in (0..).zip(passages.iter()) {
        passage.iter().for_each(|&sentence| holders.entry(sentence as usize).or_default().push(item));
    }
    let in_passages = |(factor, sentences): (f32, Vec<usize>)| {
        let mut items: Vec<u32> =
            sentences.iter().filter_map(|each| holders.get(each)).flatten().copied().collect();
        items.sort_unstable();
        items.dedup();
        (factor, items)
    };
    outcomes.sort_unstable();
    Landmarks { wanted: wanted.into_iter().map(in_passages).collect(), outcomes }
}

/// Those that tell outright what is decided or, failing those, the last that proposes what to do.
fn decisions(analysis: &Analysis, said: &[usize]) -> Vec<usize> {
    let mut found: Vec<usize> = stating(analysis, said, cue::SETTLES).collect();
    if found.is_empty() {
        found.extend(stating(analysis, said, cue::PROPOSES).next_back());
    }
    found
}

/// The full statements that have a word with this cue.
fn stating(analysis: &Analysis, sentences: &[usize], cue: u64) -> impl DoubleEndedIterator<Item = usize> {
    sentences.iter().copied().filter(move |&each| {
        analysis.content[each].terms > 0
            && analysis.profiles[each].shape & (fact::UNDER_7_WORDS | u64::from(form::QUESTION)) == 0
            && analysis.words(each).any(|word| word.has(cue))
    })
}
