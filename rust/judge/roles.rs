//! What part a sentence plays on its page, from its block's kind or, failing that, its looks.

use std::ops::Range;

use super::shape::fact::*;
use crate::analysis::Profile;
use crate::analysis::reading::Reading;
use crate::analysis::words::{Case, cue};
use crate::input::Kind;
use crate::text::sentence::form;

const LONGEST_CAPTION: usize = 90;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Role {
    Prose,
    Heading,
    /// Code, or a table's row.
    Listing,
    /// A date line, byline, caption, credit, note or reference.
    Furniture,
    /// Marks alone, or encoded data.
    Wordless,
}

pub fn role(reading: &Reading, sentence: usize, shape: u64) -> Role {
    let (shape, kind) = (Shape(shape), reading.text.sentences[sentence].kind);
    match kind {
        _ if reading.text.tokens[sentence].is_empty() || shape.has(form::ENCODED) => Role::Wordless,
        Kind::Heading(_) | Kind::Subject => Role::Heading,
        Kind::Header | Kind::Row | Kind::Code => Role::Listing,
        Kind::Aside => Role::Furniture,
        _ if shape.has(form::GLUED_ON) => Role::Furniture,
        _ if shape.has(form::CONTINUES_CHUNK) || reading.text.speaker(sentence).is_some() => Role::Prose,
        _ if shape.is_date_line() => Role::Furniture,
        _ if shape.is_label() => Role::Furniture,
        _ if shape.is_heading() => Role::Heading,
        _ if shape.is_credit() => Role::Furniture,
        _ => Role::Prose,
    }
}

/// A short paragraph is a caption if it has no verb in the past and a picture's credit, or opens with "FILE", and a notice if it
/// opens with a credit and a year, as in "Copyright 1999".
pub fn mark_captions(reading: &Reading, document: Range<usize>, profiles: &mut [Profile]) {
    let sentences = &reading.text.sentences[document.clone()];
    let mut end = document.start;
    for block in sentences.chunk_by(|_, next| !next.has(form::STARTS_BLOCK)) {
        let (first, last) = (end, end + block.len() - 1);
        end = last + 1;
        let is_credited = block[block.len() - 1].has(form::GLUED_ON | form::BRACKETED)
            && reading.words(last).any(|word| word.has(cue::PICTURE))
            && profiles[first..end].iter().all(|each| Shape(each.shape).has(LACKS_VERB));
        let is_labelled = Shape(profiles[first].shape).has(OPENS_WITH_CREDIT) && {
            let mut opening =
                (first..end).flat_map(|each| reading.words(each)).filter(|word| word.length > 1);
            match (opening.next(), opening.next()) {
                (Some(label), Some(next)) => {
                    (label.has(cue::PICTURE) && label.case == Case::Upper)
                        || (!label.has(cue::STOP) && next.has(cue::YEAR))
                }
                _ => false,
            }
        };
        if (is_credited || is_labelled)
            && block.len() < sentences.len()
            && reading.text.tokens.spans(first..end).len() <= LONGEST_CAPTION
        {
            profiles[first..end]
                .iter_mut()
                .filter(|each| each.role == Role::Prose)
                .for_each(|each| each.role = Role::Furniture);
        }
    }
}

/// What stands under a heading such as "References" is furniture, if much of it has a year or an address.
pub fn mark_bibliographies(reading: &Reading, document: Range<usize>, profiles: &mut [Profile]) {
    let has = |sentence: usize, cue: u64| reading.words(sentence).any(|word| word.has(cue));
    let is_short = |sentence: usize| reading.text.tokens[sentence].len() <= 4;
    let mut at = document.start;
    while at < document.end {
        at += 1;
        let heading = Shape(profiles[at - 1].shape);
        if !(heading.has(form::STARTS_BLOCK)
            && heading.has(form::ENDS_BLOCK)
            && is_short(at - 1)
            && has(at - 1, cue::BIBLIOGRAPHY))
        {
            continue;
        }
        let ends_list = |&next: &usize| {
            let is_guessed = profiles[next].role == Role::Heading && is_short(next) && !has(next, cue::YEAR);
            reading.text.sentences[next].kind.is_heading() || is_guessed
        };
        let list = at..(at..document.end).find(ends_list).unwrap_or(document.end);
        let entries =
            list.clone().filter(|&each| Shape(profiles[each].shape).has(form::STARTS_BLOCK)).count();
        let is_cited =
            |&each: &usize| has(each, cue::YEAR) || Shape(profiles[each].shape).has(form::HAS_ADDRESS);
        if list.clone().filter(is_cited).count() * 3 >= entries.max(list.len() / 3) {
            profiles[list.clone()]
                .iter_mut()
                .filter(|each| each.role == Role::Prose)
                .for_each(|each| each.role = Role::Furniture);
        }
        at = list.end;
    }
}

#[derive(Clone, Copy)]
struct Shape(u64);

impl Shape {
    /// Any of the bits.
    fn has(self, bits: impl Into<u64>) -> bool {
        self.0 & bits.into() != 0
    }

    fn is_only_block(self) -> bool {
        self.has(FIRST_BLOCK) && self.has(LAST_BLOCK)
    }

    /// "Advertisement" or "(Agency photo)" on a line of its own heads nothing.
    fn is_label(self) -> bool {
        self.has(form::STARTS_BLOCK)
            && self.has(form::ENDS_BLOCK)
            && !self.is_only_block()
            && (self.has(form::BRACKETED) || (self.has(OPENS_WITH_CREDIT) && self.has(UNDER_4_WORDS)))
    }

    fn is_heading(self) -> bool {
        if !self.has(BLOCK_UNDER_30_WORDS) || self.is_only_block() {
            return false;
        }
        let (is_first, is_item) = (self.has(FIRST_BLOCK), self.has(form::LIST_ITEM));
        if is_first && self.has(NEXT_BLOCK_DATED) {
            return true;
        }
        // Words that introduce a list or a listing are its stem.
        if self.has(form::ENDS_WITH_COLON) {
            return false;
        }
        // Among reviews and chat lines that have no full stops, a line without one is not a heading.
        if !self.has(AMID_PUNCTUATED) || (is_item && !is_first) {
            return is_first && self.has(TITLE_CASE) && !self.has(BLOCK_TERMINATED) && !is_item;
        }
        if is_first {
            return !self.has(BLOCK_TERMINATED)
                || self.has(BLOCK_ASKS)
                || (self.has(TITLE_CASE) && !self.has(AMID_TITLE_CASE));
        }
        let is_open = !self.has(BLOCK_TERMINATED) && !self.has(form::TERMINATED);
        let ends_abbreviated =
            self.has(form::ENDS_ABBREVIATED) && self.has(form::ENDS_BLOCK) && self.has(UNDER_7_WORDS);
        self.has(form::STARTS_BLOCK) && ((is_open && self.has(UNDER_15_WORDS)) || ends_abbreviated)
    }

    fn is_date_line(self) -> bool {
        let is_headline = self.has(FIRST_BLOCK) && self.has(NEXT_BLOCK_DATED);
        let is_open = !self.has(BLOCK_TERMINATED) || self.has(UNDER_7_WORDS);
        self.has(BLOCK_DATED)
            && is_open
            && !self.is_only_block()
            && !is_headline
            && !self.has(form::LIST_ITEM)
    }

    /// Bylines, captions, credits and notes.
    fn is_credit(self) -> bool {
        let stands_alone = self.has(form::STARTS_BLOCK)
            && self.has(form::ENDS_BLOCK)
            && self.has(UNDER_25_WORDS)
            && !self.has(form::LIST_ITEM);
        // Such as "The north pier in Whitby after the storm." among an article's paragraphs.
        let is_caption = [
            LACKS_VERB,
            NAMES_THINGS,
            UNDER_15_WORDS | MOSTLY_NAMES,
            AMONG_BLOCKS,
            AMID_PUNCTUATED,
            BEFORE_BODY,
        ]
        .into_iter()
        .all(|bits| self.has(bits));
        let is_byline = self.has(OPENS_WITH_CREDIT) && (self.has(form::LABELLED) || self.has(TITLE_CASE));
        self.has(form::BRACKETED)
            || (stands_alone && (self.has(NEXT_BLOCK_CREDITS) || is_caption))
            || (self.has(UNDER_15_WORDS) && (self.has(form::HAS_ADDRESS) || is_byline))
            || (self.has(CREDITS) && self.has(UNDER_25_WORDS))
    }
}
