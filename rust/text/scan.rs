//! From documents to numbered sentences of numbered words.

use std::ops::Range;

use super::boundaries::Boundaries;
use super::chars::{is_blank, is_space};
use super::clauses::cut_run_on;
use super::interner::Interner;
use super::layout::{Block, Joiners, blocks};
use super::sentence::{Sentence, form};
use super::words::scan_words;
use crate::rows::Rows;
use crate::workers::{Cancelled, Workers};

/// Longer paragraphs are divided, so that threads can share them and Ctrl-C is seen.
const LONGEST_PIECE_BYTES: usize = 1 << 16;
/// Words that agree this far are one word. It bounds the work and the caches downstream.
const LONGEST_WORD_BYTES: usize = 200;

pub struct Splitter {
    pub language: String,
    pub joiners: Joiners,
}

pub struct Source<'a> {
    pub text: &'a str,
    /// Sentences that the caller has already found, in code points and in order.
    pub spans: Option<&'a [(usize, usize)]>,
}

#[derive(Default)]
pub struct Text {
    pub sentences: Vec<Sentence>,
    /// Each sentence's words, as numbers in `words`.
    pub tokens: Rows<u32>,
    pub words: Interner,
}

/// A stretch of one document that can be scanned on its own.
struct Piece<'a> {
    document: u32,
    text: &'a str,
    first_char: usize,
    form: u32,
    is_sentence: bool,
}

impl Text {
    pub fn scan(sources: &[Source], splitter: &Splitter, workers: &Workers) -> Result<Self, Cancelled> {
        let mut pieces = Vec::new();
        for (document, source) in sources.iter().enumerate() {
            workers.check_every(document, 256)?;
            divide(document as u32, source, &splitter.joiners, &mut pieces);
        }
        let parts = workers.share(
            pieces.len(),
            |piece| pieces[piece].text.len(),
            |share| {
                let pieces = &pieces[share];
                let bytes: usize = pieces.iter().map(|piece| piece.text.len()).sum();
                let mut part = Self {
                    sentences: Vec::with_capacity(bytes / 100),
                    tokens: Rows::with_capacity(bytes / 100, bytes / 5),
                    words: Interner::with_capacity((bytes / 12).min(1 << 13)),
                };
                let mut boundaries = Boundaries::new(&splitter.language);
                for (index, piece) in pieces.iter().enumerate() {
                    workers.check_every(index, if piece.text.len() > 1000 { 1 } else { 64 })?;
                    part.scan_piece(piece, &mut boundaries, &splitter.joiners);
                }
                Ok(part)
            },
        )?;
        Ok(parts.into_iter().reduce(Self::append).unwrap_or_default())
    }

    fn scan_piece(&mut self, piece: &Piece, boundaries: &mut Boundaries, joiners: &Joiners) {
        let first = self.sentences.len();
        let (mut byte, mut char) = (0, piece.first_char);
        let mut push = |span: Range<usize>, placement: u32| {
            let text = &piece.text[span.clone()];
            let start = char + piece.text[byte..span.start].chars().count();
            (byte, char) = (span.end, start + text.chars().count());
            let mut sentence = Sentence::measure(text);
            sentence.words += self.scan_words(text);
            sentence.form |= placement | (piece.form & form::LIST_ITEM);
            (sentence.document, sentence.start, sentence.end) = (piece.document, start as u32, char as u32);
            self.sentences.push(sentence);
        };
        if piece.is_sentence {
            push(0..piece.text.len(), 0);
        } else {
            boundaries.split(piece.text, |whole| {
                cut_run_on(&piece.text[whole.clone()], joiners, |part| {
                    let at_start = if part.start > 0 { form::CUT_AT_START } else { 0 };
                    let at_end = if part.end < whole.len() { form::CUT_AT_END } else { 0 };
                    if !part.is_empty() {
                        push(whole.start + part.start..whole.start + part.end, at_start | at_end);
                    }
                });
            });
        }
        if let Some(last) = self.sentences.len().checked_sub(1).filter(|&last| last >= first) {
            self.sentences[first].form |= piece.form & form::STARTS_BLOCK;
            self.sentences[last].form |= piece.form & form::ENDS_BLOCK;
        }
    }

    /// Adds a row of tokens. Returns how many words it holds beyond those that spaces separate.
    fn scan_words(&mut self, text: &str) -> u32 {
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
            self.tokens.push(self.words.intern(word));
        });
        self.tokens.end_row();
        unseparated
    }

    fn append(mut self, other: Self) -> Self {
        let numbers: Vec<u32> = other.words.iter().map(|word| self.words.intern(word)).collect();
        self.tokens.append_with(&other.tokens, |word| numbers[word as usize]);
        self.sentences.extend(other.sentences);
        self
    }
}

fn divide<'a>(document: u32, source: &Source<'a>, joiners: &Joiners, pieces: &mut Vec<Piece<'a>>) {
    let text = source.text;
    let (mut byte, mut char) = (0, 0);
    let mut push = |span: Range<usize>, form: u32| {
        char += text[byte..span.start].chars().count();
        byte = span.start;
        let is_sentence = source.spans.is_some();
        pieces.push(Piece { document, text: &text[span], first_char: char, form, is_sentence });
    };
    if let Some(spans) = source.spans {
        let spans = given_sentences(text, spans);
        for (index, span) in spans.iter().enumerate() {
            let breaks = |gap: Range<usize>| text[gap].contains('\n');
            let starts = index == 0 || breaks(spans[index - 1].end..span.start);
            let ends = spans.get(index + 1).is_none_or(|next| breaks(span.end..next.start));
            push(span.clone(), u32::from(starts) * form::STARTS_BLOCK + u32::from(ends) * form::ENDS_BLOCK);
        }
        return;
    }
    for Block { mut bytes, is_item } in blocks(text, joiners) {
        let item = if is_item { form::LIST_ITEM } else { 0 };
        let mut starts = form::STARTS_BLOCK;
        while bytes.len() > 2 * LONGEST_PIECE_BYTES {
            let cut = safe_cut(text, bytes.start + LONGEST_PIECE_BYTES);
            push(bytes.start..cut, item | starts);
            (bytes.start, starts) = (cut, 0);
        }
        push(bytes, item | starts | form::ENDS_BLOCK);
    }
}

/// The trimmed byte ranges of the caller's spans.
fn given_sentences(text: &str, spans: &[(usize, usize)]) -> Vec<Range<usize>> {
    let (mut byte, mut char) = (0, 0);
    let mut advance = |to: usize| {
        let rest = &text[byte..];
        byte += rest.char_indices().nth(to.saturating_sub(char)).map_or(rest.len(), |(at, _)| at);
        char = to.max(char);
        byte
    };
    let trim = |&(start, end): &(usize, usize)| {
        let (start, end) = (advance(start), advance(end));
        let sentence = text[start..end].trim_start_matches(is_blank);
        end - sentence.len()..end - sentence.len() + sentence.trim_end_matches(is_blank).len()
    };
    spans.iter().map(trim).filter(|span| !span.is_empty()).collect()
}

/// A place soon after `from` that is surely a sentence's end, or failing that a word's.
fn safe_cut(text: &str, from: usize) -> usize {
    let from = text.ceil_char_boundary(from);
    let ahead = &text[from..text.floor_char_boundary(from + LONGEST_PIECE_BYTES / 2)];
    let ends_sentence = |&(at, _): &(usize, &str)| {
        ahead[..at].chars().rev().take(7).filter(|c| c.is_alphabetic()).count() == 7
            && ahead[at + 2..].starts_with(|c: char| c.is_alphabetic() && !c.is_lowercase())
    };
    let cut = ahead.match_indices(". ").find(ends_sentence).map(|(at, _)| at + 1);
    let cut = cut.or_else(|| ahead.find('。').map(|at| at + '。'.len_utf8()));
    from + cut.or_else(|| ahead.find(is_space)).unwrap_or(0)
}
