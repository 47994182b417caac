//! A short list of words, written with spaces between them.

use std::sync::OnceLock;

pub struct WordList {
    text: &'static str,
    words: OnceLock<Vec<&'static str>>,
}

impl WordList {
    pub const fn new(text: &'static str) -> Self {
        Self { text, words: OnceLock::new() }
    }

    fn words(&self) -> &[&'static str] {
        self.words.get_or_init(|| self.text.split(' ').collect())
    }

    /// In any case, if it is ASCII.
    pub fn has(&self, word: &str) -> bool {
        self.words().iter().any(|each| each.eq_ignore_ascii_case(word))
    }

    pub fn has_exactly(&self, word: &str) -> bool {
        self.words().contains(&word)
    }
}
