//! From texts to numbered words, in sentences, within the length limit.

use std::ops::Range;

use super::vocabulary::{Memo, Vocabulary};
use super::work::{Error, MAX_BYTES};
use crate::text::boundaries::Boundaries;
use crate::text::chars::{Kind, kind};
use crate::text::scan::Splitter;
use crate::workers::Workers;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Limit {
    Words(usize),
    Bytes(usize),
}

/// How texts become words.
pub struct Reading {
    /// The original's rule: whatever is not an ASCII letter or digit separates words.
    pub ascii_only: bool,
    pub limit: Option<Limit>,
    /// Splits lines further into sentences.
    pub splitter: Option<Splitter>,
}

#[derive(Default)]
pub struct Sentences {
    pub words: Vec<u32>,
    ends: Vec<u32>,
}

impl Sentences {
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
        let (mut start, mut kept) = (0, 0);
        for end in &mut self.ends {
            for at in std::mem::replace(&mut start, *end)..*end {
                if let Some(term) = terms[self.words[at as usize] as usize] {
                    self.words[kept] = term;
                    kept += 1;
                }
            }
            *end = kept as u32;
        }
        self.words.truncate(kept);
        self.ends.dedup();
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
    vocabulary: Vocabulary,
}

impl Tokens {
    pub fn new(
        candidate: &str,
        references: &[impl AsRef<str>],
        reading: &Reading,
        workers: &Workers,
    ) -> Result<Self, Error> {
        let bytes = candidate.len() + references.iter().map(|text| text.as_ref().len()).sum::<usize>();
        if bytes > MAX_BYTES {
            return Err(Error::TooManyBytes);
        }
        let mut reader =
            Reader { reading, workers, vocabulary: Vocabulary::with_capacity((bytes / 5).min(4096)) };
        let candidate = reader.text(candidate)?;
        let references =
            references.iter().map(|text| reader.text(text.as_ref())).collect::<Result<_, _>>()?;
        Ok(Self { candidate, references, vocabulary: reader.vocabulary })
    }

    /// An upper bound on the words' numbers.
    pub(super) fn terms(&self) -> usize {
        self.vocabulary.len()
    }

    /// Replaces each distinct word with its term, or drops it if that is empty.
    pub fn normalize<T: AsRef<str>, E>(
        &mut self,
        ascii_too: bool,
        memo: &mut Memo,
        mut term: impl FnMut(&str) -> Result<T, E>,
    ) -> Result<(), E> {
        if !ascii_too && !self.vocabulary.has_spellings() {
            return Ok(());
        }
        let mut terms = Vec::with_capacity(self.terms());
        for id in 0..self.terms() as u32 {
            terms.push(if ascii_too || !self.vocabulary.is_ascii(id) {
                self.vocabulary.term_of(id, memo, &mut term)?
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

struct Reader<'a> {
    reading: &'a Reading,
    workers: &'a Workers<'a>,
    vocabulary: Vocabulary,
}

impl Reader<'_> {
    fn text(&mut self, text: &str) -> Result<Text, Error> {
        let by_bytes = matches!(self.reading.limit, Some(Limit::Bytes(_)));
        let counted = self.sentences(text, true)?;
        Ok(Text { counted, aligned: by_bytes.then(|| self.sentences(text, false)).transpose()? })
    }

    fn sentences(&mut self, text: &str, sum_lines: bool) -> Result<Sentences, Error> {
        let Self { reading, workers, vocabulary } = self;
        let mut sentences = Sentences { words: Vec::with_capacity(text.len() / 4), ends: Vec::new() };
        let mut add = |sentence: &str| {
            vocabulary.read(sentence, reading.ascii_only, &mut sentences.words);
            sentences.end_sentence();
        };
        let lines = reading.lines(text, sum_lines).filter(|line| !line.is_empty());
        match &reading.splitter {
            Some(splitter) => split(lines, splitter, workers, add)?,
            None => lines.for_each(&mut add),
        }
        Ok(sentences)
    }
}

/// Emits each line in pieces, cut where the summarizer would start a sentence. Run-ons stay whole.
fn split<'a>(
    lines: impl Iterator<Item = &'a str>,
    splitter: &Splitter,
    workers: &Workers,
    mut emit: impl FnMut(&str),
) -> Result<(), Error> {
    let mut boundaries = Boundaries::new(&splitter.language);
    for (number, line) in lines.enumerate() {
        workers.check_every(number, 64)?;
        let mut start = 0;
        if may_hold_two(line) {
            let mut is_first = true;
            boundaries.split(line, ["", ""], |sentence, _| {
                let (before, after) = line.split_at(sentence.start);
                let is_inside_word = before.ends_with(is_in_word) && after.starts_with(is_in_word);
                if !std::mem::take(&mut is_first) && !is_inside_word {
                    emit(&line[std::mem::replace(&mut start, sentence.start)..sentence.start]);
                }
            });
        }
        emit(&line[start..]);
    }
    Ok(())
}

/// Most lines are plainly one sentence, and splitting takes several times as long as scoring.
fn may_hold_two(line: &str) -> bool {
    let inner = line.trim_end_matches(|c: char| c.is_ascii() && !c.is_ascii_alphanumeric());
    inner.bytes().fold(false, |found, byte| {
        found | !matches!(byte, b' '..=b'~') | matches!(byte, b'.' | b'!' | b'?' | b')')
    })
}

fn is_in_word(c: char) -> bool {
    matches!(kind(c), Kind::Letter | Kind::Unspaced | Kind::Mark)
}

impl Reading {
    /// The lines that the limit admits, the last of them cut short.
    fn lines<'a>(&self, text: &'a str, sum_lines: bool) -> impl Iterator<Item = &'a str> {
        let (mut used, mut full) = (0, false);
        text.split('\n').map_while(move |line| {
            if full {
                return None;
            }
            let kept;
            (kept, full) = self.within_limit(line, &mut used);
            used *= usize::from(sum_lines);
            Some(kept)
        })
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
}
