//! From texts to numbered words, in sentences, within the length limit.

use std::ops::Range;

use super::work::{Error, MAX_BYTES};
use crate::text::chars::{Kind, kind};
use crate::text::interner::Interner;
use crate::text::words::scan_runs;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Limit {
    Words(usize),
    Bytes(usize),
}

/// How texts become words.
#[derive(Clone, Debug)]
pub struct Reading {
    /// The original's rule: whatever is not an ASCII letter or digit separates words.
    pub ascii_only: bool,
    pub limit: Option<Limit>,
}

#[derive(Default)]
pub struct Sentences {
    pub words: Vec<u32>,
    ends: Vec<u32>,
}

impl Sentences {
    /// No span is empty.
    pub fn spans(&self) -> impl Iterator<Item = Range<usize>> {
        let mut start = 0;
        self.ends.iter().map(move |&end| std::mem::replace(&mut start, end as usize)..end as usize)
    }

    pub fn iter(&self) -> impl Iterator<Item = &[u32]> {
        self.spans().map(|span| &self.words[span])
    }

    fn end_sentence(&mut self) {
        if self.words.len() as u32 > self.ends.last().copied().unwrap_or(0) {
            self.ends.push(self.words.len() as u32);
        }
    }

    fn rename(&mut self, terms: &[Option<u32>]) {
        let mut renamed = Self { words: Vec::with_capacity(self.words.len()), ends: Vec::new() };
        for sentence in self.iter() {
            renamed.words.extend(sentence.iter().filter_map(|&word| terms[word as usize]));
            renamed.end_sentence();
        }
        *self = renamed;
    }
}

pub struct Text {
    counted: Sentences,
    /// For its subsequences the original holds each line, not their sum, to a byte limit.
    aligned: Option<Sentences>,
}

impl Text {
    pub fn words(&self) -> &[u32] {
        &self.counted.words
    }

    pub fn aligned(&self) -> &Sentences {
        self.aligned.as_ref().unwrap_or(&self.counted)
    }
}

/// A candidate and its references, over one vocabulary.
pub struct Tokens {
    pub(super) candidate: Text,
    pub(super) references: Vec<Text>,
    vocabulary: Interner,
}

impl Tokens {
    pub fn new(candidate: &str, references: &[impl AsRef<str>], reading: &Reading) -> Result<Self, Error> {
        let bytes = candidate.len() + references.iter().map(|text| text.as_ref().len()).sum::<usize>();
        if bytes > MAX_BYTES {
            return Err(Error::TooManyBytes);
        }
        let mut vocabulary = Interner::with_capacity((bytes / 5).min(4096));
        let candidate = reading.text(candidate, &mut vocabulary);
        let references = references.iter().map(|text| reading.text(text.as_ref(), &mut vocabulary)).collect();
        Ok(Self { candidate, references, vocabulary })
    }

    /// An upper bound on the words' numbers.
    pub(super) fn terms(&self) -> usize {
        self.vocabulary.len()
    }

    /// Replaces each distinct word that `wanted` picks with its term, or drops it if that is empty.
    pub fn normalize<T: AsRef<str>, E>(
        &mut self,
        wanted: impl Fn(&str) -> bool,
        mut term: impl FnMut(&str) -> Result<T, E>,
    ) -> Result<(), E> {
        let mut terms = Vec::with_capacity(self.terms());
        for id in 0..self.terms() as u32 {
            let word = self.vocabulary.get(id);
            terms.push(if wanted(word) {
                let term = term(word)?;
                (!term.as_ref().is_empty()).then(|| self.vocabulary.intern(term.as_ref()))
            } else {
                Some(id)
            });
        }
        if terms.iter().zip(0..).any(|(&term, id)| term != Some(id)) {
            for text in self.references.iter_mut().chain([&mut self.candidate]) {
                text.aligned.iter_mut().chain([&mut text.counted]).for_each(|words| words.rename(&terms));
            }
        }
        Ok(())
    }
}

impl Reading {
    fn text(&self, text: &str, vocabulary: &mut Interner) -> Text {
        let by_bytes = matches!(self.limit, Some(Limit::Bytes(_)));
        Text {
            counted: self.sentences(text, true, vocabulary),
            aligned: by_bytes.then(|| self.sentences(text, false, vocabulary)),
        }
    }

    fn sentences(&self, text: &str, sum_lines: bool, vocabulary: &mut Interner) -> Sentences {
        let mut sentences = Sentences { words: Vec::with_capacity(text.len() / 4), ends: Vec::new() };
        let mut lowered = String::new();
        let mut used = 0;
        for line in text.split('\n') {
            let (kept, full) = self.within_limit(line, &mut used);
            self.lower(kept, &mut lowered);
            scan_runs(&lowered, false, |run, unspaced| {
                let mut emit = |word: &str| sentences.words.push(vocabulary.intern(word));
                if unspaced { characters(&lowered[run], emit) } else { emit(&lowered[run]) }
            });
            sentences.end_sentence();
            if full {
                break;
            }
            if !sum_lines {
                used = 0;
            }
        }
        sentences
    }

    /// The part of a line that the limit admits after `used`, and whether that reaches the limit.
    fn within_limit<'a>(&self, line: &'a str, used: &mut usize) -> (&'a str, bool) {
        match self.limit {
            None => (line, false),
            Some(Limit::Bytes(limit)) => {
                let room = limit - *used;
                *used += line.len();
                (&line[..line.floor_char_boundary(room)], *used >= limit)
            }
            Some(Limit::Words(limit)) => {
                let is_space = |c: char| c.is_whitespace() && (c.is_ascii() || !self.ascii_only);
                let mut rest = line.trim_end_matches(is_space);
                let end = rest.len();
                // The original counts a line's indentation as a word.
                while !rest.is_empty() && *used < limit {
                    rest = rest.trim_start_matches(|c| !is_space(c)).trim_start_matches(is_space);
                    *used += 1;
                }
                (&line[..end - rest.len()], *used >= limit)
            }
        }
    }

    fn lower(&self, text: &str, lowered: &mut String) {
        lowered.clear();
        if self.ascii_only && !text.is_ascii() {
            lowered.extend(text.chars().map(|c| if c.is_ascii() { c } else { ' ' }));
        } else {
            lowered.push_str(text);
        }
        lowered.make_ascii_lowercase();
    }
}

/// Emits each character of a script without spaces, with its marks.
fn characters(run: &str, mut emit: impl FnMut(&str)) {
    let mut start = 0;
    for (at, c) in run.char_indices().skip(1) {
        // Half-width kana write their voicing marks as letters.
        if kind(c) != Kind::Mark && !matches!(c, 'ﾞ' | 'ﾟ') {
            emit(&run[std::mem::replace(&mut start, at)..at]);
        }
    }
    emit(&run[start..]);
}
