//! Stretches of documents that can each be scanned on their own.

use std::ops::Range;

use super::chars::{Offsets, is_blank, is_space};
use super::layout::Joiners;
use super::sentence::form;
use crate::input::seams::Seam;
use crate::input::{Block, Document, Kind, Labels, Origin};

/// Longer paragraphs are divided, so that threads can share them and Ctrl-C is seen.
const LONGEST_PIECE_BYTES: usize = 1 << 16;
const NO_ORIGIN: u32 = u32::MAX;

pub struct Piece<'a> {
    pub document: u32,
    pub text: &'a str,
    pub first_byte: usize,
    pub first_char: usize,
    pub form: u32,
    pub kind: Kind,
    pub origin: u32,
    /// It is not to be split.
    pub is_sentence: bool,
}

#[derive(Default)]
pub struct Pieces<'a> {
    pub pieces: Vec<Piece<'a>>,
    pub origins: Vec<Origin>,
}

impl<'a> Pieces<'a> {
    pub fn divide(
        &mut self,
        index: u32,
        document: &'a Document,
        seam: Seam,
        joiners: &Joiners,
        labels: Labels,
    ) {
        let (text, first) = (document.text(), self.pieces.len());
        let mut offsets = Offsets::new(text);
        let mut push = |span: Range<usize>, block: &Block, form: u32, is_sentence: bool| {
            let span = trimmed(text, span, block.kind);
            if span.is_empty() {
                return;
            }
            if let Some(origin) =
                block.origin.as_deref().filter(|&origin| self.origins.last() != Some(origin))
            {
                self.origins.push(origin.clone());
            }
            self.pieces.push(Piece {
                document: index,
                first_byte: span.start,
                first_char: offsets.char(span.start),
                text: &text[span],
                form: form | if block.is_listed { form::LIST_ITEM } else { 0 },
                kind: block.kind,
                origin: if block.origin.is_some() { self.origins.len() as u32 - 1 } else { NO_ORIGIN },
                is_sentence,
            });
        };
        if let Some(given) = document.given_sentences() {
            let (blocks, plain, mut done) = (document.blocks(joiners, labels), Block::default(), 0);
            let is_marked =
                |block: &Block| block.origin.is_some() || !matches!(block.kind, Kind::Paragraph | Kind::Item);
            for (span, edges) in given_sentences(text, given) {
                let later = &blocks[blocks.partition_point(|block| block.span.end <= span.start)..];
                let own = &later[..later.iter().take_while(|block| block.span.start < span.end).count()];
                if !own.iter().any(is_marked) {
                    push(span, own.first().unwrap_or(&plain), edges, true);
                    continue;
                }
                // Even the caller's sentences cross no speaker's turn, and cut no code.
                for block in own {
                    let part = if block.kind.is_preformatted() {
                        block.span.clone()
                    } else {
                        span.start.max(block.span.start)..span.end.min(block.span.end)
                    };
                    if part.start >= done {
                        done = part.end;
                        push(part, block, edges, true);
                    }
                }
            }
            return;
        }
        let kept = seam.skipped.0..text.len() - seam.skipped.1;
        for block in document.blocks(joiners, labels) {
            let mut span = block.span.start.max(kept.start)..block.span.end.min(kept.end);
            let is_whole =
                block.kind.is_preformatted() || matches!(block.kind, Kind::Heading(_) | Kind::Subject);
            let mut starts = form::STARTS_BLOCK;
            while span.len() > 2 * LONGEST_PIECE_BYTES && !is_whole {
                let cut = safe_cut(text, span.start + LONGEST_PIECE_BYTES);
                push(span.start..cut, &block, starts, false);
                (span.start, starts) = (cut, 0);
            }
            if !span.is_empty() {
                push(span, &block, starts | form::ENDS_BLOCK, is_whole);
            }
        }
        if let Some(piece) = self.pieces.get_mut(first).filter(|_| seam.continues_sentence) {
            piece.form |= form::CONTINUES_CHUNK;
        }
    }
}

/// Without blanks at its ends, but for the indentation of code.
fn trimmed(text: &str, span: Range<usize>, kind: Kind) -> Range<usize> {
    let body = text[span.clone()].trim_end_matches(is_blank);
    let blanks = &body[..body.len() - body.trim_start_matches(is_blank).len()];
    let skipped = if kind == Kind::Code { blanks.trim_end_matches([' ', '\t']) } else { blanks };
    span.start + skipped.len()..span.start + body.len()
}

/// The byte ranges of the caller's sentences, each with whether it starts and ends a line.
fn given_sentences(text: &str, spans: &[(usize, usize)]) -> Vec<(Range<usize>, u32)> {
    let mut offsets = Offsets::new(text);
    let in_bytes = |&(start, end): &(usize, usize)| {
        trimmed(text, offsets.byte(start)..offsets.byte(end), Kind::Paragraph)
    };
    let spans: Vec<Range<usize>> = spans.iter().map(in_bytes).filter(|span| !span.is_empty()).collect();
    let breaks = |gap: Range<usize>| text[gap].contains('\n');
    let with_edges = |(index, span): (usize, &Range<usize>)| {
        let starts = index == 0 || breaks(spans[index - 1].end..span.start);
        let ends = spans.get(index + 1).is_none_or(|next| breaks(span.end..next.start));
        (span.clone(), u32::from(starts) * form::STARTS_BLOCK + u32::from(ends) * form::ENDS_BLOCK)
    };
    spans.iter().enumerate().map(with_edges).collect()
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
