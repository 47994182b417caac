//! The words that carry a sentence's meaning, each in its class.

use std::ops::Range;

use crate::analysis::reading::Reading;
use crate::analysis::words::{Case, Word, chain, cue};

/// Model-written: what turns a word into its opposite, in the languages of Europe.
const NEGATING_PREFIXES: [&str; 9] = ["un", "in", "im", "il", "ir", "dis", "non", "ne", "не"];
const MOST_TOKENS: usize = 120;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Class {
    Figure,
    Year,
    Month,
    Weekday,
    Name,
    Negation,
    Word,
}

#[derive(Clone, Copy)]
pub(super) struct Token<'a> {
    /// Equal for equal terms, and for a number in digits and in words.
    pub(super) key: u32,
    pub(super) class: Class,
    pub(super) term: &'a str,
    pub(super) pole: Option<u32>,
    pub(super) cues: u64,
    /// Its term's last bytes, which a prefix leaves alone.
    ending: [u8; 4],
    /// Its place in its statement's `words`.
    pub(super) place: usize,
}

/// The words of a sentence that carry its meaning.
pub struct Statement<'a> {
    pub(super) tokens: Vec<Token<'a>>,
    /// The tokens' keys, side by side for a quick search.
    pub(super) keys: Vec<u32>,
    /// Of its grammatical words and their places.
    pub(super) frame: u64,
    pub(super) signs: u8,
    reading: &'a Reading,
    /// Grammatical ones included.
    words: &'a [u32],
}

impl<'a> Statement<'a> {
    pub fn new(reading: &'a Reading, sentences: Range<usize>) -> Self {
        let signs =
            reading.text.sentences[sentences.clone()].iter().fold(0, |signs, each| signs | each.signs);
        let words = &reading.text.tokens.values()[reading.text.tokens.spans(sentences.clone())];
        let mut statement = Self {
            tokens: Vec::with_capacity(32),
            keys: Vec::with_capacity(32),
            frame: 0,
            signs,
            reading,
            words,
        };
        for (at, (place, word)) in
            sentences.flat_map(|sentence| reading.words(sentence).enumerate()).take(MOST_TOKENS).enumerate()
        {
            let hash = reading.terms.hashes[word.term as usize];
            let is_name =
                word.has(cue::CAPITALISED) && (place > 0 || reading.terms.has(word.term, cue::CAPITALISED));
            let class = match () {
                _ if word.has(cue::YEAR) => Class::Year,
                _ if word.has(cue::NUMBER | cue::NUMERAL) => Class::Figure,
                // "may" and "march" are verbs too.
                _ if word.has(cue::MONTH) && (is_name || !word.has(cue::STOP)) => Class::Month,
                _ if word.has(cue::WEEKDAY) => Class::Weekday,
                _ if word.has(cue::NEGATION) => Class::Negation,
                _ if word.has(cue::WITHHOLDS) && statement.withholds(at) => Class::Negation,
                _ if word.case == Case::Upper && word.has(cue::GRAMMATICAL) && statement.is_acronym(at) => {
                    Class::Name
                }
                _ if word.has(cue::GRAMMATICAL) && !word.has(cue::POLE) => {
                    statement.frame = chain(statement.frame, hash ^ place as u64);
                    continue;
                }
                _ if is_name && !word.has(cue::POLE) => Class::Name,
                _ => Class::Word,
            };
            let key = match class {
                Class::Name | Class::Word => hash,
                Class::Negation => chain(class as u64, 0),
                _ => chain(class as u64, word.value.into()),
            };
            let (term, pole) = (
                reading.terms.names.get(word.term).trim_start_matches(' '),
                word.has(cue::POLE).then_some(word.value),
            );
            let key = (key >> 32) as u32;
            statement.keys.push(key);
            statement.tokens.push(Token {
                key,
                class,
                cues: word.cues,
                term,
                pole,
                place: at,
                ending: term.as_bytes().last_chunk().copied().unwrap_or(key.to_le_bytes()),
            });
        }
        statement
    }

    pub(super) fn has(&self, key: u32) -> bool {
        self.keys.iter().fold(false, |found, &own| found | (own == key))
    }

    pub(super) fn lacking_in(&self, other: &Self) -> Vec<usize> {
        (0..self.tokens.len()).filter(|&at| !other.has(self.tokens[at].key)).collect()
    }

    pub(super) fn at(&self, place: usize, step: isize) -> Option<&Token<'_>> {
        self.tokens.get(place.checked_add_signed(step)?)
    }

    pub(super) fn key_at(&self, place: usize, step: isize) -> Option<u32> {
        self.at(place, step).map(|token| token.key)
    }

    /// The word at a place in `words`, and its spelling.
    pub(super) fn word(&self, place: usize) -> Option<(&'a Word, &'a str)> {
        let word = *self.words.get(place)?;
        Some((&self.reading.terms.words[word as usize], self.reading.text.words.get(word)))
    }

    /// Grammatical ones included.
    pub(super) fn all_words(&self) -> impl ExactSizeIterator<Item = &'a Word> {
        self.words.iter().map(|&word| &self.reading.terms.words[word as usize])
    }

    pub(super) fn hash(&self, word: &Word) -> u64 {
        self.reading.terms.hashes[word.term as usize]
    }

    pub(super) fn is_english(&self) -> bool {
        self.reading.lexicons[0].language() == "en"
    }

    /// "US" or "WHO", unless the words beside it are in capitals too.
    fn is_acronym(&self, place: usize) -> bool {
        let is_upper = |place| self.word(place).is_some_and(|(word, _)| word.case == Case::Upper);
        !is_upper(place + 1) && !is_upper(place.wrapping_sub(1))
    }

    /// "failed to attend", and not "failed on Monday" or "declined to 5%".
    fn withholds(&self, place: usize) -> bool {
        let is_followed_by = |step, holds: fn(&Word, &str) -> bool| {
            self.word(place + step).is_some_and(|(word, spelling)| holds(word, spelling))
        };
        !self.is_english()
            || (is_followed_by(1, |_, spelling| spelling == "to")
                && is_followed_by(2, |word, _| !word.has(cue::NUMBER | cue::NUMERAL | cue::DEFINITE)))
    }
}

impl Token<'_> {
    /// 2.1, of 2.123.
    pub(super) fn is_rounding_of(&self, other: &Self) -> bool {
        self.term.contains('.')
            && other
                .term
                .strip_prefix(self.term)
                .is_some_and(|rest| rest.starts_with(['0', '1', '2', '3', '4']))
    }

    /// "paid" of "pay", or "وقعت" of "توقع": what a stemmer may leave of one verb's forms.
    pub(super) fn may_be_form_of(&self, other: &Self) -> bool {
        self.term.chars().next() == other.term.chars().next()
            || self.term.ends_with(other.term)
            || other.term.ends_with(self.term)
    }

    #[inline]
    pub(super) fn may_oppose(&self, other: &Self) -> bool {
        self.ending == other.ending || (self.pole.is_some() && other.pole.is_some())
    }

    pub(super) fn opposes(&self, other: &Self) -> bool {
        let negates = |long: &str, short: &str| {
            short.len() > 3
                && long.strip_suffix(short).is_some_and(|prefix| NEGATING_PREFIXES.contains(&prefix))
        };
        self.pole.zip(other.pole).is_some_and(|(a, b)| a ^ b == 1)
            || negates(self.term, other.term)
            || negates(other.term, self.term)
    }
}
