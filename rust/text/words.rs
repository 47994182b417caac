//! The word scanner.

use std::ops::Range;
use std::sync::LazyLock;

use icu_segmenter::{WordSegmenter, WordSegmenterBorrowed};

use super::chars::{Kind, kind};

static DICTIONARY: LazyLock<WordSegmenterBorrowed<'static>> =
    LazyLock::new(|| WordSegmenter::new_dictionary(Default::default()));

/// The dictionary segmenter's time grows faster than its input, so it is given runs in pieces.
const LONGEST_RUN_BYTES: usize = 600;

/// Emits the byte range of each run of letters and digits with their marks, and whether its script
/// is written without spaces. With `compounds`, "don't" and "16.4" are one run each.
#[inline]
pub fn scan_runs(text: &str, compounds: bool, mut emit: impl FnMut(Range<usize>, bool)) {
    let bytes = text.as_bytes();
    let mut at = 0;
    while let Some(first) = char_at(text, at) {
        let start = at;
        at += first.len_utf8();
        let run = kind(first);
        if !matches!(run, Kind::Letter | Kind::Unspaced) {
            continue;
        }
        loop {
            while run == Kind::Letter && bytes.get(at).is_some_and(u8::is_ascii_alphanumeric) {
                at += 1;
            }
            let Some(next) = char_at(text, at).filter(|&c| c != ' ') else { break };
            let after = at + next.len_utf8();
            let continues = match kind(next) {
                Kind::Mark => true,
                Kind::Other if compounds && matches!(next, '\'' | '’') => {
                    run == Kind::Letter && char_at(text, after).is_some_and(|c| kind(c) == run)
                }
                Kind::Other if compounds && matches!(next, '.' | ',' | '٫' | '٬') => {
                    text[..at].ends_with(char::is_numeric) && text[after..].starts_with(char::is_numeric)
                }
                other => other == run,
            };
            if !continues {
                break;
            }
            at = after;
        }
        emit(start..at, run == Kind::Unspaced);
    }
}

/// Emits the byte range of each word, and whether a dictionary had to find it.
#[inline]
pub fn scan_words(text: &str, mut emit: impl FnMut(Range<usize>, bool)) {
    scan_runs(text, true, |run, unspaced| {
        if unspaced { split_by_dictionary(text, run, &mut |word| emit(word, true)) } else { emit(run, false) }
    });
}

fn split_by_dictionary(text: &str, run: Range<usize>, emit: &mut dyn FnMut(Range<usize>)) {
    let mut start = run.start;
    while start < run.end {
        let piece = start..text.floor_char_boundary(start + LONGEST_RUN_BYTES).min(run.end);
        for boundary in DICTIONARY.segment_str(&text[piece.clone()]).skip(1) {
            emit(start..piece.start + boundary);
            start = piece.start + boundary;
        }
        start = piece.end;
    }
}

#[inline]
fn char_at(text: &str, at: usize) -> Option<char> {
    let byte = *text.as_bytes().get(at)?;
    if byte.is_ascii() { Some(byte as char) } else { text[at..].chars().next() }
}
