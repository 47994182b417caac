//! What is known of a distinct word, whatever text it is in.

use icu_normalizer::ComposingNormalizerBorrowed;

use crate::text::chars::plain_chars;

/// What the language's rules say of a word. `python/swarmsum/text/cues.py` describes the lists.
pub mod cue {
    crate::flags! { u64, 0;
        STOP,
        /// A stop word that is never what a query asks about.
        GRAMMATICAL,
        /// In digits.
        NUMBER,
        /// A number that is unlikely to recur by chance, unlike a day or a year.
        FIGURE,
        YEAR,
        /// A number in words.
        NUMERAL,
        MONTH,
        WEEKDAY,
        /// One end of a scale, such as "rose" or "fell". The two ends' values differ in their lowest bit.
        POLE,
        CAPITALISED,
        OPENS_BACK,
        POINTS_BACK,
        DEMONSTRATIVE,
        DEFINITE,
        ANCHORS,
        CREDIT,
        PUBLICATION,
        VERB,
        FIRST_PERSON,
        ANNOUNCES,
        NEGATION,
        ASKS_FIGURE,
        ASKS_TIME,
        ASKS_NAME,
        ASKS_REASON,
        PRONOUN,
        PART,
        BIBLIOGRAPHY,
        SYNOPSIS,
        PICTURE,
        ATTRIBUTES,
        DEATH,
        FILLER,
        COURTESY,
        GREETS,
        SECOND_PERSON,
        PLURAL_PERSON,
        ASSENTS,
        QUALIFIES,
        DECIDES,
        SETTLES,
        PROPOSES,
        ACHIEVES,
        COMPLAINS,
        WITHHOLDS,
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Case {
    Lower,
    Title,
    Upper,
    /// Two words run together, or a name from code.
    Mixed,
    Digits,
    Caseless,
}

#[derive(Clone, Copy)]
pub struct Word {
    pub term: u32,
    pub cues: u64,
    /// Which number, month, weekday or pole it is.
    pub value: u32,
    /// Of its spelling in lower case, with every digit alike. The fitted tables go by it, so no stemmer changes it.
    pub hash: u32,
    pub case: Case,
    /// In characters. Only in ASCII is one letter a symbol, so elsewhere it is at least 2.
    pub length: u8,
}

impl Word {
    pub fn new(spelling: &str, cues: u64, value: u32) -> Self {
        if spelling.contains(|c| matches!(c, '\u{fb00}'..='\u{fefc}')) {
            // Ligatures and Arabic presentation forms.
            let plain = ComposingNormalizerBorrowed::new_nfkc().normalize(spelling);
            if plain != spelling {
                return Self::new(&plain, cues, value);
            }
        }
        let fold = |c: char| match c {
            '’' => '\'',
            'أ' | 'إ' | 'آ' => 'ا',
            c if c.is_numeric() => '0',
            c => c.to_lowercase().next().unwrap_or(c),
        };
        let letters = || plain_chars(spelling);
        let (capitals, lower) =
            (letters().filter(|c| c.is_uppercase()).count(), spelling.contains(char::is_lowercase));
        let is_capitalised = spelling.starts_with(char::is_uppercase);
        let case = match (capitals, lower) {
            _ if cues & cue::NUMBER != 0 => Case::Digits,
            (0, true) => Case::Lower,
            (0, false) => Case::Caseless,
            (1, _) if is_capitalised => Case::Title,
            (_, false) => Case::Upper,
            (_, true) => Case::Mixed,
        };
        Self {
            term: 0,
            cues: if is_capitalised { cues | cue::CAPITALISED } else { cues },
            value,
            hash: (hash_of(letters().map(fold)) >> 32) as u32,
            case,
            length: if spelling.len() == 1 { 1 } else { letters().count().clamp(2, 255) as u8 },
        }
    }

    #[inline]
    pub fn has(&self, cues: u64) -> bool {
        self.cues & cues != 0
    }
}

/// The same in every release and on every platform, since fitted tables and the order of ties rest on it.
#[inline]
pub fn hash_of(values: impl IntoIterator<Item = impl Into<u64>>) -> u64 {
    values.into_iter().fold(1, |hash, value| chain(hash, value.into()))
}

/// Extends the hash of a sequence by one value.
#[inline]
pub fn chain(hash: u64, value: u64) -> u64 {
    (hash.rotate_left(23) ^ value).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}
