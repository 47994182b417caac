//! A sentence's shape: the facts that its role and its faults are judged by, as the bits of one number.

use std::ops::Range;

use crate::analysis::reading::Reading;
use crate::analysis::runs;
use crate::analysis::words::{Word, cue};
use crate::text::scan::Text;
use crate::text::sentence::{Sentence, form};
use crate::workers::{Cancelled, Workers, concatenate};

/// These follow the bits of `form`. A block is a paragraph, heading or list item.
pub mod fact {
    crate::flags! { u64, 20;
        UNDER_4_WORDS,
        UNDER_7_WORDS,
        UNDER_15_WORDS,
        UNDER_25_WORDS,
        /// Nearly all its longer words are capitalised.
        TITLE_CASE,
        /// Most of its words are numbers or single letters.
        SYMBOLIC,
        /// It opens with a word that refers to what came before.
        LOOKS_BACK,
        /// It opens with, or soon has, a word like "this".
        DEMONSTRATES,
        OPENS_WITH_CREDIT,
        /// It is largely names and words that are common in credits, or credits "this report".
        CREDITS,
        /// It has no known verb, in a language whose verbs are known.
        LACKS_VERB,
        /// It has two or more capitalised words.
        NAMES_THINGS,
        MOSTLY_NAMES,
        OPENS_WITH_NUMBER,
        /// Its first verb, or the one that attributes its quotation, follows a pronoun.
        PRONOUN_SUBJECT,
        /// It points to a section, table or figure.
        CITES_PART,
        FIRST_PERSON,
        HAS_NUMBER,
        /// It has a word with which authors state their point.
        ANNOUNCES,
        HAS_FILLER,
        HAS_COURTESY,
        SECOND_PERSON,
        FIRST_IN_DOCUMENT,
        BLOCK_UNDER_10_WORDS,
        BLOCK_UNDER_30_WORDS,
        BLOCK_TERMINATED,
        BLOCK_ASKS,
        /// A few words with a year, or a day and a time.
        BLOCK_DATED,
        FIRST_BLOCK,
        /// It comes before the first paragraph of 15 words or more.
        BEFORE_BODY,
        LAST_BLOCK,
        /// Its document has at least four.
        AMONG_BLOCKS,
        NEXT_BLOCK_DATED,
        /// The next block is a short credit, such as "Image: agency".
        NEXT_BLOCK_CREDITS,
        /// Most words of the document's other blocks are in sentences with final punctuation.
        AMID_PUNCTUATED,
        /// Few of the collection's sentences start in lower case.
        AMID_CAPITALISED,
        /// Most of them are in title case or in capitals.
        AMID_TITLE_CASE,
    }
}

/// A pronoun this far into a sentence probably refers to something in it.
const OPENING_WORDS: usize = 4;

struct Block {
    sentences: Range<usize>,
    words: usize,
    terminated_words: usize,
}

pub fn shapes(reading: &Reading, workers: &Workers) -> Result<Vec<u64>, Cancelled> {
    let Reading { text, terms, .. } = reading;
    let (sources, knows_verbs) = (&text.sources, terms.words.iter().any(|word| word.has(cue::VERB)));
    let words = Words { text, words: &terms.words, knows_verbs };
    let own = |index: usize| u64::from(text.sentences[index].form) | words.facts(index);
    let mut shapes = workers.map(text.sentences.len(), |index| text.tokens[index].len(), || own)?;

    let lowercase = text.sentences.iter().filter(|sentence| sentence.has(form::STARTS_LOWERCASE)).count();
    let titles = shapes.iter().filter(|&shape| shape & fact::TITLE_CASE != 0).count();
    let everywhere = flag(fact::AMID_CAPITALISED, lowercase * 4 < shapes.len())
        | flag(fact::AMID_TITLE_CASE, titles * 2 > shapes.len());
    let placed = workers.share(
        sources.len(),
        |source| sources[source].sentences.len() * 10,
        |share| {
            let mut facts = Vec::new();
            for source in &sources[share] {
                words.place(source.sentences.clone(), &shapes, &mut facts);
            }
            Ok(facts)
        },
    )?;
    shapes.iter_mut().zip(concatenate(placed)).for_each(|(shape, facts)| *shape |= facts | everywhere);
    Ok(shapes)
}

fn flag(fact: u64, holds: bool) -> u64 {
    if holds { fact } else { 0 }
}

struct Words<'a> {
    text: &'a Text,
    words: &'a [Word],
    knows_verbs: bool,
}

impl Words<'_> {
    fn has(&self, word: u32, cue: u64) -> bool {
        self.words[word as usize].has(cue)
    }

    fn facts(&self, sentence: usize) -> u64 {
        let words = &self.text.tokens[sentence];
        let (mut any, mut content, mut capitalised, mut symbols) = (0, 0, 0, 0);
        for &word in words {
            let Word { cues, length, .. } = self.words[word as usize];
            any |= cues;
            let is_content = cues & (cue::STOP | cue::NUMBER) == 0;
            content += usize::from(is_content);
            capitalised += usize::from(is_content & (cues & cue::CAPITALISED != 0));
            symbols += usize::from((cues & cue::NUMBER != 0) | (length == 1));
        }
        flag(fact::UNDER_4_WORDS, words.len() < 4)
            | flag(fact::UNDER_7_WORDS, words.len() < 7)
            | flag(fact::UNDER_15_WORDS, words.len() < 15)
            | flag(fact::UNDER_25_WORDS, words.len() < 25)
            | flag(fact::TITLE_CASE, content >= 2 && capitalised * 10 >= content * 9)
            | flag(fact::SYMBOLIC, symbols * 3 >= words.len() * 2)
            | flag(
                fact::LOOKS_BACK,
                self.opening_has(words, cue::OPENS_BACK | cue::POINTS_BACK, cue::POINTS_BACK),
            )
            | flag(fact::PRONOUN_SUBJECT, any & cue::PRONOUN != 0 && self.has_pronoun_subject(sentence))
            | flag(fact::CITES_PART, any & cue::PART != 0 && self.has_pair(words, cue::PART, cue::NUMBER))
            | flag(fact::OPENS_WITH_NUMBER, words.iter().take(1).any(|&word| self.has(word, cue::NUMBER)))
            | flag(fact::MOSTLY_NAMES, (capitalised + symbols) * 3 >= words.len() * 2)
            | flag(fact::LACKS_VERB, self.knows_verbs && any & cue::VERB == 0)
            | flag(fact::DEMONSTRATES, self.opening_has(words, cue::DEMONSTRATIVE, cue::DEMONSTRATIVE))
            | flag(fact::OPENS_WITH_CREDIT, words.iter().take(1).any(|&word| self.has(word, cue::CREDIT)))
            | flag(fact::CREDITS, any & cue::CREDIT != 0 && self.credits(words))
            | flag(fact::NAMES_THINGS, capitalised >= 2)
            | flag(fact::ANNOUNCES, any & cue::ANNOUNCES != 0)
            | flag(fact::HAS_FILLER, any & cue::FILLER != 0)
            | flag(fact::HAS_COURTESY, any & cue::COURTESY != 0)
            | flag(fact::SECOND_PERSON, any & cue::SECOND_PERSON != 0)
            | flag(fact::HAS_NUMBER, any & cue::NUMBER != 0)
            | flag(fact::FIRST_PERSON, any & cue::FIRST_PERSON != 0)
    }

    /// Whether the first word has one of the `first` cues, or another early word one of the `later`.
    fn opening_has(&self, words: &[u32], first: u64, later: u64) -> bool {
        for (at, &word) in words.iter().enumerate().take(OPENING_WORDS) {
            let is_anchored = || words.get(at + 1).is_some_and(|&next| self.has(next, cue::ANCHORS));
            if self.has(word, if at == 0 { first } else { later }) && !is_anchored() {
                return true;
            }
            // After a name, a pronoun has something to refer to.
            if self.has(word, cue::CAPITALISED) && !self.has(word, cue::STOP) && at > 0 {
                return false;
            }
        }
        false
    }

    fn has_pair(&self, words: &[u32], first: u64, second: u64) -> bool {
        words.windows(2).any(|pair| self.has(pair[0], first) && self.has(pair[1], second))
    }

    fn has_pronoun_subject(&self, sentence: usize) -> bool {
        let words = &self.text.tokens[sentence];
        let first_verb = words.iter().position(|&word| self.has(word, cue::VERB)).unwrap_or(0);
        let is_quotation = self.text.sentences[sentence].has(form::OPENS_WITH_QUOTE);
        self.has_pair(if is_quotation { words } else { &words[..=first_verb] }, cue::PRONOUN, cue::VERB)
    }

    fn credits(&self, words: &[u32]) -> bool {
        let count = |any: u64, none: u64| {
            words.iter().filter(|&&word| self.has(word, any) && !self.has(word, none)).count()
        };
        let plain = words.len() - count(cue::STOP | cue::CREDIT | cue::CAPITALISED | cue::NUMBER, 0);
        let credits = count(cue::CREDIT, 0);
        (credits >= 2 && credits * 4 >= words.len() && plain == 0)
            || (count(cue::CREDIT, cue::STOP) > 0
                && self.has_pair(words, cue::DEMONSTRATIVE, cue::PUBLICATION))
    }

    fn is_dated(&self, block: &Block) -> bool {
        let words = || block.sentences.clone().flat_map(|sentence| &self.text.tokens[sentence]);
        let numbers = || words().filter(|&&word| self.has(word, cue::NUMBER));
        block.words < 12 && {
            let others = block.words - numbers().count();
            let has_year = numbers().any(|&word| self.words[word as usize].length == 4);
            (others <= 3 && has_year) || (others <= 5 && has_year && numbers().count() >= 2)
        }
    }

    /// Appends the facts about each of a document's sentences that depend on its neighbours.
    fn place(&self, document: Range<usize>, shapes: &[u64], facts: &mut Vec<u64>) {
        let sentences = &self.text.sentences;
        let block = |range: Range<usize>| {
            let range = document.start + range.start..document.start + range.end;
            let length = |sentence: usize| self.text.tokens[sentence].len();
            let terminated = range.clone().filter(|&sentence| sentences[sentence].has(form::TERMINATED));
            Block {
                words: range.clone().map(length).sum(),
                terminated_words: terminated.map(length).sum(),
                sentences: range,
            }
        };
        let continues = |_: &Sentence, next: &Sentence| !next.has(form::STARTS_BLOCK);
        let blocks: Vec<Block> =
            runs(&sentences[document.clone()], continues).into_iter().map(block).collect();
        let words: usize = blocks.iter().map(|block| block.words).sum();
        let terminated: usize = blocks.iter().map(|block| block.terminated_words).sum();
        let is_credit = |block: &Block| {
            let shape = shapes[block.sentences.start];
            block.words < 10 && shape & fact::OPENS_WITH_CREDIT != 0 && shape & u64::from(form::LABELLED) != 0
        };
        let body =
            blocks.iter().position(|block| block.words >= 15 && block.terminated_words > 0).unwrap_or(0);
        for (index, block) in blocks.iter().enumerate() {
            let own = &sentences[block.sentences.clone()];
            let (last, next) = (
                own.iter().rfind(|each| !each.has(form::GLUED_ON | form::BRACKETED)).unwrap_or(&own[0]),
                blocks.get(index + 1),
            );
            let shared = flag(fact::BLOCK_UNDER_10_WORDS, block.words < 10)
                | flag(fact::BLOCK_UNDER_30_WORDS, block.words < 30)
                | flag(fact::BLOCK_TERMINATED, last.has(form::TERMINATED))
                | flag(fact::BLOCK_ASKS, last.has(form::QUESTION))
                | flag(fact::BLOCK_DATED, self.is_dated(block))
                | flag(fact::FIRST_BLOCK, index == 0)
                | flag(fact::BEFORE_BODY, index < body)
                | flag(fact::LAST_BLOCK, next.is_none())
                | flag(fact::AMONG_BLOCKS, blocks.len() >= 4)
                | flag(fact::NEXT_BLOCK_DATED, index < 4 && next.is_some_and(|next| self.is_dated(next)))
                | flag(fact::NEXT_BLOCK_CREDITS, next.is_some_and(is_credit))
                | flag(
                    fact::AMID_PUNCTUATED,
                    (terminated - block.terminated_words) * 3 > (words - block.words) * 2,
                );
            let first = |sentence| flag(fact::FIRST_IN_DOCUMENT, sentence == document.start);
            facts.extend(block.sentences.clone().map(|sentence| shared | first(sentence)));
        }
    }
}
