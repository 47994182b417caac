//! Words as the language's rules left them.

use std::hash::BuildHasher;

use foldhash::quality::FixedState;

use crate::rows::Rows;
use crate::text::interner::Interner;
use crate::text::scan::Text;

pub const NO_TERM: u32 = u32::MAX;

/// What the language's rules say of a word.
pub mod cue {
    crate::flags! { u32, 0;
        STOP,
        NUMBER,
        /// A number that is unlikely to recur by chance, unlike a day or a year.
        FIGURE,
        CAPITALISED,
        /// As a sentence's first word, it refers to what came before.
        OPENS_BACK,
        /// Anywhere in a sentence's opening, it refers to what came before.
        POINTS_BACK,
        /// Like "this": it refers to what came before, or where nothing did, to the subject at hand.
        DEMONSTRATIVE,
        /// Makes the word before it refer to nothing earlier, as in "this paper".
        ANCHORS,
        /// Common in bylines, captions and credits.
        CREDIT,
        /// What a piece of journalism calls itself.
        PUBLICATION,
        /// Surely a finite verb. Many verbs lack this cue.
        VERB,
        FIRST_PERSON,
        /// With which authors state their point, such as "propose" and "overall".
        ANNOUNCES,
        NEGATION,
        /// In a query, it asks for a number or a date.
        ASKS_FIGURE,
        /// A third-person subject pronoun.
        PRONOUN,
        /// Before a number, it points to another part of the document, as in "Table 2".
        PART,
        /// The lowest of four bits that hold the number of the month it names.
        MONTH,
    }
}

pub struct Terms {
    pub names: Interner,
    /// Each sentence's terms, stop words included.
    pub tokens: Rows<u32>,
    /// For each distinct word of the text.
    pub word_cues: Vec<u32>,
    /// For each term, what holds of all its words.
    pub cues: Vec<u32>,
    /// Of each term's name. Unlike its number, that does not depend on the order of the documents.
    pub hashes: Vec<u64>,
}

/// Collects the term and cues of each of a text's distinct words, in order.
pub struct TermsBuilder {
    names: Interner,
    word_terms: Vec<u32>,
    word_cues: Vec<u32>,
}

impl TermsBuilder {
    pub fn with_capacity(words: usize) -> Self {
        let names = Interner::with_capacity(words);
        Self { names, word_terms: Vec::with_capacity(words), word_cues: Vec::with_capacity(words) }
    }

    pub fn push(&mut self, word: &str, term: &str, cues: u32) {
        self.word_terms.push(self.names.intern(term));
        self.word_cues.push(if word.starts_with(char::is_uppercase) {
            cues | cue::CAPITALISED
        } else {
            cues
        });
    }

    pub fn build(self, text: &Text) -> Terms {
        let mut cues = vec![u32::MAX; self.names.len()];
        for (&term, word_cues) in self.word_terms.iter().zip(&self.word_cues) {
            cues[term as usize] &= word_cues;
        }
        let tokens = text.tokens.map(|word| self.word_terms[word as usize]);
        let hashes = self.names.iter().map(|name| FixedState::default().hash_one(name)).collect();
        Terms { names: self.names, tokens, word_cues: self.word_cues, cues, hashes }
    }
}

impl Terms {
    pub fn len(&self) -> usize {
        self.names.len()
    }

    pub fn is_empty(&self) -> bool {
        self.names.is_empty()
    }

    #[inline]
    pub fn has(&self, term: u32, cue: u32) -> bool {
        self.cues[term as usize] & cue != 0
    }

    #[inline]
    pub fn is_stop(&self, term: u32) -> bool {
        self.has(term, cue::STOP)
    }

    /// Equal for sentences with the same terms in the same order, in this text or any other.
    pub fn wording(&self, sentence: usize) -> u64 {
        self.tokens[sentence].iter().fold(0, |hash, &term| chain(hash, self.hashes[term as usize]))
    }

    /// Another text's sentences in these terms' numbers, with `NO_TERM` for those absent here.
    pub fn translate(&self, other: &Self) -> Rows<u32> {
        let numbers: Vec<u32> =
            other.names.iter().map(|name| self.names.find(name).unwrap_or(NO_TERM)).collect();
        other.tokens.map(|term| numbers[term as usize])
    }
}

/// Extends the hash of a sequence by one value.
#[inline]
pub fn chain(hash: u64, value: u64) -> u64 {
    (hash.rotate_left(23) ^ value).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

/// A sentence's concepts: each term, as `(term, NO_TERM)`, and each pair of adjacent terms.
pub fn concepts_of(tokens: &[u32]) -> impl Iterator<Item = (u32, u32)> {
    let pairs = tokens.windows(2).filter(|pair| pair[1] != NO_TERM).map(|pair| (pair[0], pair[1]));
    tokens.iter().map(|&term| (term, NO_TERM)).chain(pairs)
}
