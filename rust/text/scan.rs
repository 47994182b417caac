//! From documents to numbered sentences of numbered words.

use std::cmp::Reverse;
use std::ops::Range;

use super::boundaries::Boundaries;
use super::chars::{Offsets, is_space};
use super::clauses::cut_run_on;
use super::interner::Interner;
use super::layout::Joiners;
use super::pieces::{Piece, Pieces};
use super::sentence::{Sentence, form};
use super::words::scan_words;
use crate::input::markdown::opening_term;
use crate::input::messages::labels_of;
use crate::input::seams::seams;
use crate::input::{Document, Kind, Labels, Origin};
use crate::rows::Rows;
use crate::workers::{Cancelled, Workers};

/// Words that agree this far are one word. It bounds the work and the caches downstream.
const LONGEST_WORD_BYTES: usize = 200;

#[derive(Default)]
pub struct Splitter {
    pub language: String,
    pub joiners: Joiners,
}

/// A document that has sentences.
#[derive(Clone)]
pub struct Source {
    pub document: u32,
    pub sentences: Range<usize>,
    /// The document whose end this one's start repeats.
    pub follows: Option<u32>,
}

#[derive(Default)]
pub struct Text {
    pub sentences: Vec<Sentence>,
    /// Each sentence's words, as numbers in `words`.
    pub tokens: Rows<u32>,
    pub words: Interner,
    pub sources: Vec<Source>,
    /// The words of each source's title.
    pub titles: Rows<u32>,
    pub origins: Vec<Origin>,
}

impl Text {
    pub fn scan(
        documents: &[Document],
        splitter: &Splitter,
        labels: Labels,
        workers: &Workers,
    ) -> Result<Self, Cancelled> {
        let labels = if labels == Labels::NameSpeakers { labels_of(documents) } else { labels };
        let (seams, mut all) = (seams(documents), Pieces::default());
        let seam = |document: usize| seams.get(document).copied().unwrap_or_default();
        for (index, document) in documents.iter().enumerate() {
            workers.check_every(index, 256)?;
            all.divide(index as u32, document, seam(index), &splitter.joiners, labels);
        }
        let Pieces { pieces, origins } = all;
        let parts = workers.share(
            pieces.len(),
            |piece| pieces[piece].text.len(),
            |share| Self::scan_pieces(&pieces, share, &origins, splitter, workers),
        )?;
        let mut text = Self { origins, ..parts.into_iter().reduce(Self::append).unwrap_or_default() };
        let mut end = 0;
        for run in text.sentences.chunk_by(|a, b| a.document == b.document) {
            let (document, start) = (run[0].document, end);
            end += run.len();
            text.sources.push(Source {
                document,
                sentences: start..end,
                follows: seam(document as usize).follows,
            });
            push_words(
                documents[document as usize].title().unwrap_or_default(),
                &mut text.words,
                &mut text.titles,
            );
        }
        Ok(text)
    }

    /// A text that is taken for one sentence, whatever it holds.
    pub fn of_line(line: &str) -> Self {
        let mut text = Self::default();
        let mut sentence = Sentence::measure(line.trim());
        sentence.words += push_words(line, &mut text.words, &mut text.tokens);
        text.sentences.push(sentence);
        text
    }

    pub fn origin(&self, sentence: usize) -> Option<&Origin> {
        self.origins.get(self.sentences[sentence].origin as usize)
    }

    pub fn speaker(&self, sentence: usize) -> Option<&str> {
        self.origin(sentence)?.speaker.as_deref()
    }

    /// Sorts a source's sentences by time, where it is a thread with the newest message first.
    pub fn time_key(&self, sentence: usize) -> (Reverse<u32>, usize) {
        (Reverse(self.origin(sentence).map_or(0, |origin| origin.age)), sentence)
    }

    /// The index in `sources` of a document.
    pub fn source_of(&self, document: u32) -> Option<usize> {
        self.sources.binary_search_by_key(&document, |source| source.document).ok()
    }

    fn scan_pieces(
        all: &[Piece],
        share: Range<usize>,
        origins: &[Origin],
        splitter: &Splitter,
        workers: &Workers,
    ) -> Result<Self, Cancelled> {
        let pieces = &all[share.clone()];
        let bytes: usize = pieces.iter().map(|piece| piece.text.len()).sum();
        let mut part = Self {
            sentences: Vec::with_capacity(bytes / 80),
            tokens: Rows::with_capacity(bytes / 80, bytes / 5),
            words: Interner::with_capacity((bytes / 8).min(1 << 12)),
            ..Self::default()
        };
        let mut boundaries = Boundaries::new(&splitter.language);
        for (index, piece) in pieces.iter().enumerate() {
            workers.check_every(index, if piece.text.len() > 1000 { 1 } else { 64 })?;
            let speaker = origins.get(piece.origin as usize).and_then(|origin| origin.speaker.as_deref());
            let around = [-1, 1].map(|step| {
                let neighbour = all.get((share.start + index).wrapping_add_signed(step));
                neighbour.filter(|other| other.document == piece.document).map_or("", |other| other.text)
            });
            part.scan_piece(piece, around, speaker, &mut boundaries, &splitter.joiners);
        }
        Ok(part)
    }

    fn scan_piece(
        &mut self,
        piece: &Piece,
        around: [&str; 2],
        speaker: Option<&str>,
        boundaries: &mut Boundaries,
        joiners: &Joiners,
    ) {
        let first = self.sentences.len();
        let label = speaker.map(|name| Self::of_line(&format!("{name}:")).sentences[0]);
        let mut offsets = Offsets::new(piece.text);
        let mut push = |span: Range<usize>, placement: u32| {
            let text = &piece.text[span.clone()];
            let mut sentence = Sentence::measure(text);
            sentence.words += push_words(text, &mut self.words, &mut self.tokens);
            if piece.kind == Kind::Item && span.start == 0 {
                scan_words(opening_term(text), |_, _| {
                    sentence.term_words = sentence.term_words.saturating_add(1)
                });
            }
            if piece.kind.is_preformatted() {
                sentence.chars = (text.chars().count() - text.matches("\r\n").count()) as u32;
            } else if let Some(label) = label {
                sentence.words += label.words;
                sentence.chars += label.chars + 1;
            }
            self.sentences.push(Sentence {
                document: piece.document,
                start: (piece.first_char + offsets.char(span.start)) as u32,
                end: (piece.first_char + offsets.char(span.end)) as u32,
                bytes: ((piece.first_byte + span.start) as u32, (piece.first_byte + span.end) as u32),
                form: sentence.form | placement | (piece.form & form::LIST_ITEM),
                kind: piece.kind,
                origin: piece.origin,
                ..sentence
            });
        };
        if piece.is_sentence {
            push(0..piece.text.len(), 0);
        } else {
            boundaries.split(piece.text, around, |whole, is_glued_on| {
                cut_run_on(&piece.text[whole.clone()], joiners, |part| {
                    let at_start = if part.start > 0 { form::CUT_AT_START } else { 0 };
                    let at_end = if part.end < whole.len() { form::CUT_AT_END } else { 0 };
                    let glued = if is_glued_on { form::GLUED_ON } else { 0 };
                    if !part.is_empty() {
                        push(whole.start + part.start..whole.start + part.end, at_start | at_end | glued);
                    }
                });
            });
        }
        if let Some(last) = self.sentences.len().checked_sub(1).filter(|&last| last >= first) {
            self.sentences[first].form |= piece.form & (form::STARTS_BLOCK | form::CONTINUES_CHUNK);
            self.sentences[last].form |= piece.form & form::ENDS_BLOCK;
        }
    }

    fn append(mut self, other: Self) -> Self {
        let numbers: Vec<u32> = other.words.iter().map(|word| self.words.intern(word)).collect();
        self.tokens.append_with(&other.tokens, |word| numbers[word as usize]);
        self.sentences.extend(other.sentences);
        self
    }
}

/// Adds a row of tokens. Returns how many words it holds beyond those that spaces separate.
fn push_words(text: &str, words: &mut Interner, tokens: &mut Rows<u32>) -> u32 {
    let (mut unseparated, mut previous) = (0, None::<(usize, bool)>);
    scan_words(text, |span, unspaced| {
        if let Some((end, previous_unspaced)) = previous
            && (unspaced || previous_unspaced)
        {
            unseparated += u32::from(!text[end..span.start].contains(is_space));
        }
        previous = Some((span.end, unspaced));
        let mut word = &text[span];
        if word.len() > LONGEST_WORD_BYTES {
            word = &word[..word.floor_char_boundary(LONGEST_WORD_BYTES)];
        }
        tokens.push(words.intern(word));
    });
    tokens.end_row();
    unseparated
}
