//! A text's words as the language's rules left them.

use super::lexicon::Lexicon;
use super::words::{Word, cue, hash_of};
use crate::failure::Failure;
use crate::rows::Rows;
use crate::text::interner::Interner;
use crate::text::scan::Text;

pub const NO_TERM: u32 = u32::MAX;
/// It bounds the memory that Python takes for new words.
const WORDS_AT_ONCE: usize = 8192;

#[derive(Default)]
pub struct Terms {
    /// A stop word's starts with a space, which keeps it apart from any stem spelt the same.
    pub names: Interner,
    /// Each sentence's terms, stop words included.
    pub tokens: Rows<u32>,
    /// For each distinct word of the text.
    pub words: Vec<Word>,
    /// For each term, what holds of all its words.
    pub cues: Vec<u64>,
    /// Of each term's name. Unlike its number, that does not depend on the order of the documents.
    pub hashes: Vec<u64>,
}

impl Terms {
    pub fn of(text: &Text, lexicon: &Lexicon) -> Result<Self, Failure> {
        let mut terms = Self::with_capacity(text.words.len());
        for batch in text.words.iter().collect::<Vec<_>>().chunks(WORDS_AT_ONCE) {
            lexicon.look_up(batch, |word, term| terms.push(word, term))?;
        }
        terms.number_tokens(text);
        Ok(terms)
    }

    pub fn with_capacity(words: usize) -> Self {
        let (cues, hashes) = (Vec::with_capacity(words), Vec::with_capacity(words));
        Self {
            names: Interner::with_capacity(words),
            words: Vec::with_capacity(words),
            cues,
            hashes,
            ..Self::default()
        }
    }

    /// Adds the text's next distinct word.
    #[inline]
    pub fn push(&mut self, word: Word, name: &str) {
        let term = self.names.intern(name);
        if let Some(cues) = self.cues.get_mut(term as usize) {
            *cues &= word.cues;
        } else {
            self.cues.push(word.cues);
            self.hashes.push(hash_of(name.bytes()));
        }
        self.words.push(Word { term, ..word });
    }

    /// Once every word is pushed.
    pub fn number_tokens(&mut self, text: &Text) {
        self.tokens = text.tokens.map(|word| self.words[word as usize].term);
    }

    pub fn len(&self) -> usize {
        self.names.len()
    }

    pub fn is_empty(&self) -> bool {
        self.names.is_empty()
    }

    #[inline]
    pub fn has(&self, term: u32, cue: u64) -> bool {
        self.cues[term as usize] & cue != 0
    }

    #[inline]
    pub fn is_stop(&self, term: u32) -> bool {
        self.has(term, cue::STOP)
    }

    pub fn of_words<'a>(&'a self, words: &'a [u32]) -> impl Iterator<Item = u32> + 'a {
        words.iter().map(|&word| self.words[word as usize].term)
    }

    /// Another text's sentences in these terms' numbers, with `NO_TERM` for those absent here.
    pub fn translate(&self, other: &Self) -> Rows<u32> {
        let numbers: Vec<u32> =
            other.names.iter().map(|name| self.names.find(name).unwrap_or(NO_TERM)).collect();
        other.tokens.map(|term| numbers[term as usize])
    }
}

/// A sentence's concepts: each term, as `(term, NO_TERM)`, and each pair of adjacent terms.
pub fn concepts_of(tokens: &[u32]) -> impl Iterator<Item = (u32, u32)> {
    let pairs = tokens.windows(2).filter(|pair| pair[1] != NO_TERM).map(|pair| (pair[0], pair[1]));
    tokens.iter().map(|&term| (term, NO_TERM)).chain(pairs)
}
