//! How a sentence's words are tied to the earlier ones of its document.

use std::ops::Range;

use crate::analysis::Analysis;
use crate::analysis::words::{Case, cue};
use crate::judge::roles::Role;

/// A definite noun this far into a sentence is seldom its subject.
const OPENING_WORDS: usize = 6;

#[derive(Clone, Copy, Default)]
pub struct Ties {
    /// The shares of its content words that its document has used, and that the previous sentence has.
    pub given: f32,
    pub from_previous: f32,
    /// From 0 to 1: it uses the short form of a name that was given in full, and that is not the subject at hand.
    pub short_name: f32,
    /// It opens with "the" and a word that the document has used, or with one that is new, though common.
    pub given_definite: f32,
    pub new_definite: f32,
    /// Names of two words or more that it is the first to use.
    pub new_names: f32,
    /// The sentence that introduced the short name or the given definite.
    pub introducer: Option<u32>,
    /// How much its first content word is the subject at hand.
    pub subject: f32,
    pub stop_share: f32,
    pub capital_share: f32,
    pub number_share: f32,
    pub odd_share: f32,
    pub commonness: f32,
    pub word_length: f32,
    /// Capitalised words inside it that are no names, as where a heading or a list was run into the text.
    pub stray_capitals: f32,
}

/// A term's first and latest sentences in a document, and whether it first came after a name.
#[derive(Clone, Copy, Default)]
pub struct Mention {
    first: u32,
    /// One more than the sentence's number.
    latest: u32,
    in_full_name: bool,
}

/// Appends the ties of a document's sentences. `mentions`, by term, is reused from one document to the next.
pub fn of_document(
    analysis: &Analysis,
    document: Range<usize>,
    mentions: &mut [Mention],
    all: &mut Vec<Ties>,
) {
    // The share of the collection that is about a term.
    let per_sentence = 4.0 / (analysis.totals.sentences as f32 + 4.0);
    let subject =
        |term: u32| ((analysis.usage[term as usize].sentences.max(1) - 1) as f32 * per_sentence).min(1.0);
    for sentence in document.clone() {
        let (mut ties, mut content) = (Ties::default(), 0.0);
        let (mut after_name, mut after_definite) = (false, false);
        let (words, is_prose) = (analysis.words(sentence), analysis.profiles[sentence].role == Role::Prose);
        let per_word = 1.0 / words.len().max(1) as f32;
        for (place, word) in words.enumerate() {
            let usage = &analysis.usage[word.term as usize];
            let is_name = word.has(cue::CAPITALISED) && !word.has(cue::STOP) && (place > 0 || usage.is_name);
            ties.stop_share += f32::from(word.has(cue::STOP));
            let is_stray =
                place > 0 && word.case == Case::Title && !after_name && !usage.is_name && word.length > 1;
            ties.stray_capitals += f32::from(is_stray) * if word.has(cue::STOP) { 1.0 } else { 0.4 };
            ties.word_length += f32::from(word.length.min(15)) * per_word;
            ties.capital_share += f32::from(is_name);
            ties.number_share += f32::from(word.case == Case::Digits);
            ties.odd_share += f32::from(matches!(word.case, Case::Mixed | Case::Upper));
            if !word.has(cue::STOP) {
                let mention = &mut mentions[word.term as usize];
                let is_mentioned = mention.latest as usize > document.start;
                let is_given = is_mentioned && (mention.first as usize) < sentence;
                let is_minor = 1.0 - subject(word.term);
                if content == 0.0 {
                    ties.subject = 1.0 - is_minor;
                }
                content += 1.0;
                ties.commonness += usage.commonness;
                ties.given += f32::from(is_given);
                ties.from_previous += f32::from(is_given && mention.latest as usize == sentence);
                ties.new_names += f32::from(is_name && after_name && !is_mentioned);
                if is_given && is_name && !after_name && mention.in_full_name && is_minor > ties.short_name {
                    (ties.short_name, ties.introducer) = (is_minor, Some(mention.first));
                }
                if (after_definite || word.has(cue::DEFINITE)) && !is_name && place < OPENING_WORDS {
                    if !is_given {
                        ties.new_definite = ties.new_definite.max(usage.commonness * is_minor);
                    } else if is_minor > ties.given_definite {
                        (ties.given_definite, ties.introducer) =
                            (is_minor, ties.introducer.or(Some(mention.first)));
                    }
                }
                if is_prose {
                    if !is_mentioned {
                        (mention.first, mention.in_full_name) = (sentence as u32, is_name && after_name);
                    }
                    mention.latest = sentence as u32 + 1;
                }
            }
            (after_name, after_definite) = (is_name, word.has(cue::DEFINITE) && word.has(cue::STOP));
        }
        for share in
            [&mut ties.stop_share, &mut ties.capital_share, &mut ties.number_share, &mut ties.odd_share]
        {
            *share *= per_word;
        }
        for share in [&mut ties.given, &mut ties.from_previous, &mut ties.commonness] {
            *share /= f32::max(content, 1.0);
        }
        all.push(ties);
    }
}
