//! Cutting a run-on into pieces that can be chosen.

use std::ops::Range;

use icu_properties::props::Script;

use super::chars::{is_blank, is_colon, is_comma, is_opener, is_space, is_terminator, plain_chars, script};
use super::layout::Joiners;
use super::words::scan_words;

const LONGEST_SENTENCE: usize = 80;
/// Thai and Lao end sentences with a space and nothing else, so shorter stretches are run-ons.
const LONGEST_UNMARKED_SENTENCE: usize = 30;
/// The first byte of their letters in UTF-8.
const THAI_OR_LAO_LEAD: u8 = 0xe0;
/// Words joined by punctuation alone count as one, up to this many.
const LONGEST_COMPOUND: usize = 8;
const PIECE_WORDS: Range<usize> = 10..46;
const IDEAL_PIECE_WORDS: usize = 22;

/// A place before a word where the text could be cut.
struct Gap {
    at: usize,
    strength: usize,
}

/// Emits the sentence whole, or in pieces if it runs on.
pub fn cut_run_on(sentence: &str, joiners: &Joiners, mut emit: impl FnMut(Range<usize>)) {
    let spaces = || sentence.bytes().filter(|&byte| byte <= b' ').count();
    let is_short = sentence.len() <= 2 * LONGEST_SENTENCE
        || (sentence.len() < 1000 && spaces() < LONGEST_SENTENCE && sentence.bytes().all(|byte| byte < 0xe0))
        || (sentence.chars().count() <= LONGEST_SENTENCE && !sentence.as_bytes().contains(&THAI_OR_LAO_LEAD));
    if is_short {
        return emit(0..sentence.len());
    }
    let (gaps, unmarked) = gaps(sentence, joiners);
    let longest = if unmarked { LONGEST_UNMARKED_SENTENCE } else { LONGEST_SENTENCE };
    let (mut start, mut word) = (0, 0);
    while gaps.len() > longest && gaps.len() - word >= PIECE_WORDS.end.min(longest) {
        let last = (word + PIECE_WORDS.end).min(gaps.len() - PIECE_WORDS.start + 1);
        let merit =
            |&next: &usize| 100 + gaps[next].strength * 12 - (next - word).abs_diff(IDEAL_PIECE_WORDS);
        let Some(next) = (word + PIECE_WORDS.start..last).max_by_key(merit) else { break };
        emit(start..start + sentence[start..gaps[next].at].trim_end_matches(is_blank).len());
        (start, word) = (sentence.len() - sentence[gaps[next].at..].trim_start_matches(is_blank).len(), next);
    }
    emit(start..sentence.len());
}

/// A gap for each word, and whether the text is mostly in a script without sentence marks.
fn gaps(sentence: &str, joiners: &Joiners) -> (Vec<Gap>, bool) {
    let mut gaps: Vec<Gap> = Vec::new();
    let (mut previous, mut previous_unspaced) = (0..0, false);
    let (mut compound, mut unmarked) = (0, 0);
    scan_words(sentence, |word, unspaced| {
        let between = &sentence[previous.end..word.start];
        let space = between.char_indices().rfind(|&(_, c)| is_space(c));
        compound += 1;
        if gaps.is_empty() || space.is_some() || unspaced || previous_unspaced || compound > LONGEST_COMPOUND
        {
            let strength = if between.contains(|c| is_terminator(c) || matches!(c, ';' | '؛' | '；')) {
                6
            } else if between.contains(|c| is_colon(c) || matches!(c, '—' | '–' | '\n')) {
                5
            } else if between.contains(is_comma) || (space.is_some() && unspaced && previous_unspaced) {
                4
            } else {
                let last: String = plain_chars(&sentence[previous.clone()]).take(12).collect();
                usize::from(!joiners.contains(&last))
            };
            let within = space.map_or_else(|| between.trim_end_matches(is_opener).len(), |(at, _)| at);
            gaps.push(Gap { at: previous.end + within, strength });
            compound = 0;
        }
        unmarked += usize::from(
            unspaced
                && sentence[word.clone()].starts_with(|c| matches!(script(c), Script::Thai | Script::Lao)),
        );
        (previous, previous_unspaced) = (word, unspaced);
    });
    let mostly_unmarked = unmarked * 2 > gaps.len();
    (gaps, mostly_unmarked)
}
