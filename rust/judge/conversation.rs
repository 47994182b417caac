//! Whether people are talking to each other, and who speaks when.

use std::ops::Range;

use super::roles::Role;
use super::shape::fact;
use crate::analysis::words::cue;
use crate::analysis::{Analysis, runs};
use crate::text::chars::is_comma;
use crate::text::sentence::form;

/// Talk with no speakers' names is told from reviews and fiction by these shares of its sentences.
const LEAST_PERSONAL: f32 = 0.08;
const LEAST_ADDRESSING: f32 = 0.12;
const MOST_QUOTING: f32 = 0.15;
const LEAST_UNLABELLED_SENTENCES: usize = 8;
const LONGEST_GREETING: usize = 5;
const LEAST_POINT_WORDS: usize = 3;

/// Most sentences are by one of several speakers, or else people speak for themselves and ask, greet, hesitate or quote each other.
pub fn is_conversation(analysis: &Analysis) -> bool {
    let prose = || (0..analysis.profiles.len()).filter(|&each| analysis.profiles[each].role == Role::Prose);
    let count = prose().count();
    let share =
        |holds: &dyn Fn(usize) -> bool| prose().filter(|&each| holds(each)).count() as f32 / count as f32;
    let has = |sentence: usize, shape: u64| analysis.profiles[sentence].shape & shape != 0;
    let addresses =
        |each: usize| has(each, u64::from(form::QUESTION) | fact::HAS_FILLER | fact::HAS_COURTESY);
    let mut speakers = prose().filter_map(|each| analysis.text.speaker(each));
    let is_exchange = speakers.next().is_some_and(|first| speakers.any(|other| other != first));
    (is_exchange && share(&|each| analysis.text.speaker(each).is_some()) > 0.5)
        || (count >= LEAST_UNLABELLED_SENTENCES
            && share(&|each| has(each, fact::FIRST_PERSON)) >= LEAST_PERSONAL
            && share(&|each| has(each, form::HAS_QUOTE.into())) <= MOST_QUOTING
            && share(&|each| addresses(each) || is_quoted(analysis, each)) >= LEAST_ADDRESSING)
}

/// Whether a reply only repeats it from an earlier message. Archives on the web escape the mark, and an export
/// that loses line ends leaves it inside sentences.
pub fn is_quoted(analysis: &Analysis, sentence: usize) -> bool {
    let quote = analysis.quote(sentence);
    quote.starts_with('>') || quote.starts_with("&gt;") || quote.contains(" &gt;") || quote.contains(" >> ")
}

/// A speaker's greeting, thanks or hesitation that has no figure and answers nothing.
pub fn is_pleasantry(analysis: &Analysis, sentence: usize) -> bool {
    let (profile, words) = (&analysis.profiles[sentence], analysis.words(sentence));
    if analysis.text.speaker(sentence).is_none() || profile.is_real() {
        return false;
    }
    let count = |cues: u64| words.clone().filter(|word| word.has(cues)).count();
    let is_polite = count(cue::COURTESY) > 0 || count(cue::GREETS) > 1;
    let may_answer = sentence > 0 && analysis.sentences()[sentence - 1].has(form::QUESTION);
    // A name is only whom it greets.
    let idle = cue::GRAMMATICAL
        | cue::FILLER
        | if is_polite { cue::COURTESY | cue::GREETS | cue::CAPITALISED } else { 0 };
    let telling =
        cue::VERB | cue::DECIDES | cue::NEGATION | cue::ASSENTS | cue::NUMERAL | cue::WEEKDAY | cue::MONTH;
    (is_polite || (count(cue::FILLER) > 0 && !may_answer))
        && count(idle) == words.len()
        && count(telling) == 0
}

/// How many words a speaker spends before the point, as in "Hi team, the van is late". They do not make it junk.
pub fn lead_in(analysis: &Analysis, sentence: usize) -> usize {
    let has =
        |place: usize, cues: u64| analysis.words(sentence).nth(place).is_some_and(|word| word.has(cues));
    let idle = cue::COURTESY | cue::FILLER;
    if !has(0, idle | cue::GREETS) || analysis.text.speaker(sentence).is_none() {
        return 0;
    }
    let mut spent = 0;
    for words in analysis.quote(sentence).split(is_comma).map(|clause| clause.split_whitespace().count()) {
        if words > LONGEST_GREETING || !has(spent, idle | cue::GREETS) {
            break;
        }
        spent += words;
    }
    // "hi my card was declined", but not "thanks for waiting".
    while has(spent, idle) && has(spent + 1, idle | cue::FIRST_PERSON | cue::PLURAL_PERSON | cue::OPENS_BACK)
    {
        spent += 1;
    }
    if analysis.words(sentence).len() >= spent + LEAST_POINT_WORDS { spent } else { 0 }
}

/// Each source's date. One that has none, such as a quotation, goes with the next that has.
pub fn times(analysis: &Analysis) -> Vec<f64> {
    let (mut times, mut next) = (vec![0.0; analysis.dates.len()], f64::INFINITY);
    for (time, date) in times.iter_mut().zip(&analysis.dates).rev() {
        next = date.unwrap_or(next);
        *time = next;
    }
    times
}

/// What one person says without a break, in order of time. In one text that names nobody, that is a paragraph.
pub fn turns(analysis: &Analysis) -> Vec<Range<usize>> {
    let mut sources: Vec<usize> = (0..analysis.sources().len()).collect();
    let times = times(analysis);
    sources.sort_by(|&a, &b| times[a].total_cmp(&times[b]));
    let is_alone = sources.len() == 1;
    let mut turns: Vec<Range<usize>> = Vec::new();
    for source in sources {
        let sentences = analysis.sources()[source].sentences.clone();
        let said: Vec<usize> =
            sentences.filter(|&each| analysis.profiles[each].role == Role::Prose).collect();
        let goes_on = |&last: &usize, &next: &usize| match analysis.text.speaker(next) {
            None if is_alone && analysis.sentences()[next].has(form::STARTS_BLOCK) => false,
            speaker => speaker == analysis.text.speaker(last),
        };
        let first = turns.len();
        turns.extend(runs(&said, goes_on).into_iter().map(|run| said[run.start]..said[run.end - 1] + 1));
        turns[first..].sort_by_key(|turn| analysis.text.time_key(turn.start));
    }
    turns
}
