//! Sentence boundaries inside one block: sentencex, and a few general rules on top of it.

use std::ops::Range;

use icu_normalizer::ComposingNormalizerBorrowed;
use icu_properties::props::GeneralCategory;
use sentencex::languages::Language;

use super::chars::{
    Kind, WIDE_STOPS, category, is_blank, is_bracket, is_closer, is_decoration, is_quote, is_superscript,
    is_terminator, is_vowel_sign, is_wordlike, kind,
};
use super::credits::{closing_start, opening_end};
use super::short_forms::ends_sentence;
use super::vetoes::{ends_in_initial, ends_in_ordinal, is_boundary};

/// sentencex is quadratic on long lists and unclosed brackets, so it sees this much at a time.
const WINDOW_BYTES: usize = 3000;
const LONGEST_OPENINGS_BYTES: usize = 100;
/// A quotation or aside of more words than this is split into its own sentences.
const LONGEST_QUOTATION: usize = 50;
/// English words that sentencex takes for abbreviations. Most are, when capitalised.
const PLAIN_WORDS: [&str; 12] =
    ["May", "me", "no", "art", "ill", "may", "miss", "ok", "fed", "con", "ore", "arc"];

/// Languages that write an ordinal as a number and a full stop.
const DOT_ORDINALS: [&str; 17] =
    ["de", "cs", "sk", "pl", "hu", "da", "no", "fi", "et", "lv", "sl", "hr", "sr", "bs", "is", "tr", "eu"];

pub struct Boundaries {
    rules: Box<dyn Language>,
    dots_ordinals: bool,
    language: String,
    /// The block as the splitter sees it: on one line, and without what must not affect it.
    view: String,
    /// The block's byte for each of the view's, or nothing where they are the same.
    origin: Vec<u32>,
    cuts: Vec<usize>,
}

impl Boundaries {
    pub fn new(language: &str) -> Self {
        let (rules, dots_ordinals) =
            (sentencex::language_factory(language), DOT_ORDINALS.contains(&language));
        Self {
            rules,
            dots_ordinals,
            language: language.to_owned(),
            view: String::new(),
            origin: Vec::new(),
            cuts: Vec::new(),
        }
    }

    /// Emits the block's sentences, trimmed, each with whether it is a credit that was glued on.
    /// Together they hold all of it that is not blank. `around` is the blocks before and after it.
    pub fn split(&mut self, block: &str, around: [&str; 2], mut emit: impl FnMut(Range<usize>, bool)) {
        self.cuts.clear();
        if may_hold_boundary(block) {
            self.flatten(block);
            self.find_cuts();
        }
        let mut emit_trimmed = |span: Range<usize>, is_glued_on| {
            let piece = block[span.clone()].trim_start_matches(is_blank);
            let from = span.end - piece.len();
            if !piece.is_empty() {
                emit(from..from + piece.trim_end_matches(is_blank).len(), is_glued_on);
            }
        };
        let mut start = 0;
        while let Some(end) = opening_end(&block[start..], around).filter(|_| start < LONGEST_OPENINGS_BYTES)
        {
            emit_trimmed(start..start + end, true);
            start += end + block[start + end..].len() - block[start + end..].trim_start().len();
        }
        let in_block = |&cut: &usize| self.origin.get(cut).map_or(cut, |&byte| byte as usize);
        let report = start;
        for end in self.cuts.iter().map(in_block).filter(|&cut| cut > report).chain([block.len()]) {
            let credit = closing_start(block[start..end].trim_end()).map_or(end, |at| start + at);
            emit_trimmed(start..credit, false);
            emit_trimmed(credit..end, true);
            start = end;
        }
    }

    fn flatten(&mut self, block: &str) {
        let plain = |c: char| match c {
            c if c.is_ascii() => plain_ascii(c as u8).into(),
            c if is_blank(c) => ' ',
            '٠'..='٩' | '۰'..='۹' => char::from(b'0' + (c as u32 & 0xf) as u8),
            'أ' | 'إ' | 'آ' | 'ٱ' => 'ا',
            c => c,
        };
        self.view.clear();
        self.origin.clear();
        if block.is_ascii() {
            let bytes = block.bytes().map(plain_ascii).collect();
            self.view = String::from_utf8(bytes).unwrap_or_default();
            return self.hide_elisions();
        }
        for (at, c) in block.char_indices() {
            if matches!(c, '\u{fb50}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}') {
                let letters = ComposingNormalizerBorrowed::new_nfkc().normalize_iter([c].into_iter());
                self.view.extend(letters.filter(|&c| !is_decoration(c)).map(plain));
            } else if is_superscript(c)
                && self.view.chars().rev().take(4).find(|&c| !is_closer(c)).is_some_and(is_terminator)
            {
                // A note mark stays with the sentence before it, and has no say in where that ends.
            } else if !is_decoration(c) || is_vowel_sign(c) {
                self.view.push(plain(c));
            }
            self.origin.resize(self.view.len(), at as u32);
        }
        self.hide_elisions();
    }

    /// The apostrophe of "'t", "'em" or "'90s" opens no quotation.
    fn hide_elisions(&mut self) {
        let is_elision = |&at: &usize| {
            let word = self.view[at + 1..].split(|c: char| !c.is_alphanumeric()).next().unwrap_or_default();
            let is_year = word.len() <= 3 && word.starts_with(|c: char| c.is_ascii_digit());
            self.view[..at].ends_with(' ')
                && (is_year || ["t", "s", "n", "em", "til", "cause"].contains(&word))
        };
        let elisions: Vec<usize> =
            memchr::memchr_iter(b'\'', self.view.as_bytes()).filter(is_elision).collect();
        elisions.into_iter().for_each(|at| self.view.replace_range(at..=at, "_"));
    }

    fn find_cuts(&mut self) {
        let (view, rules) = (self.view.as_str(), self.rules.as_ref());
        let mut proposed = Vec::new();
        let mut start = 0;
        while start < view.len() {
            let end = view.floor_char_boundary(start + WINDOW_BYTES);
            let mut pieces = ranges(rules, &view[start..end], start);
            // The last piece may be cut off by the window, so the next window starts with it.
            let unfinished = if end < view.len() && pieces.len() > 1 { pieces.pop() } else { None };
            for piece in pieces {
                propose_inner_cuts(
                    rules,
                    view,
                    piece.start..settle(view, piece.end).clamp(piece.start, piece.end),
                    &mut proposed,
                );
                if piece.end < end {
                    proposed.push(piece.end);
                }
            }
            start = unfinished.map_or(end, |piece| piece.start);
        }
        proposed.sort_unstable();
        let last_word = view.rfind(is_wordlike).unwrap_or(0);
        let mut sentence_start = 0;
        let mut first_word = view.find(is_wordlike).unwrap_or(view.len());
        for cut in proposed.into_iter().map(|cut| settle(view, cut)) {
            if first_word < cut
                && cut <= last_word
                && is_boundary(rules, &self.language, &view[sentence_start..cut], &view[cut..])
                && !ends_in_ordinal(&view[sentence_start..cut], &view[cut..], self.dots_ordinals)
                && (self.language == "en" || !ends_in_initial(&view[sentence_start..cut], &view[cut..]))
            {
                self.cuts.push(cut);
                sentence_start = cut;
                first_word = cut + view[cut..].find(is_wordlike).unwrap_or(0);
            }
        }
    }
}

/// Angle brackets and braces are more often comparisons and code than pairs that enclose a sentence.
#[inline(always)]
fn plain_ascii(byte: u8) -> u8 {
    let is_false_bracket = (byte == b'<') | (byte == b'>') | (byte == b'{') | (byte == b'}');
    if is_false_bracket { b'_' } else { byte.max(b' ') }
}

/// Most blocks of news and reviews are one sentence, with no punctuation before the last.
fn may_hold_boundary(block: &str) -> bool {
    let inner = block.trim_end_matches(['.', '!', '?', ' ', '"']);
    // Lists run on after ")", and Greek, Armenian and Burmese have stops that are not terminators elsewhere.
    has_terminator(inner)
        || inner.contains(')')
        || (!inner.is_ascii() && inner.contains([';', ':', '\u{37e}', '၏', '•']))
}

fn has_terminator(text: &str) -> bool {
    memchr::memchr3(b'.', b'!', b'?', text.as_bytes()).is_some()
        || (!text.is_ascii() && text.contains(is_terminator))
}

fn ranges(rules: &dyn Language, text: &str, offset: usize) -> Vec<Range<usize>> {
    let range = |piece: &str| {
        let start = offset + (piece.as_ptr() as usize - text.as_ptr() as usize);
        start..start + piece.len()
    };
    rules.segment(text).into_iter().map(range).collect()
}

/// Boundaries inside what sentencex took for one sentence.
fn propose_inner_cuts(rules: &dyn Language, view: &str, piece: Range<usize>, cuts: &mut Vec<usize>) {
    let text = view[piece.clone()].trim_end_matches(|c| !is_wordlike(c));
    if !has_terminator(text) {
        return;
    }
    if !is_balanced(&view[piece.clone()]) || text.matches(' ').count() > LONGEST_QUOTATION || text.len() > 600
    {
        let mut masked = String::with_capacity(text.len());
        for c in text.chars() {
            if is_quote(c) || is_bracket(c) {
                masked.extend(std::iter::repeat_n(' ', c.len_utf8()));
            } else {
                masked.push(c);
            }
        }
        for part in ranges(rules, &masked, 0).into_iter().filter(|part| part.end < masked.len()) {
            cuts.push(piece.start + masked[..part.end].trim_end().len());
        }
    }
    // sentencex goes on before a digit or a small letter, whatever the stop.
    for (at, stop) in text.match_indices(WIDE_STOPS).take(if text.is_ascii() { 0 } else { usize::MAX }) {
        let (before, after) = text.split_at(at + stop.len());
        if after.trim_start().starts_with(|c| kind(c) == Kind::Letter) && is_balanced(before) {
            cuts.push(piece.start + before.len());
        }
    }
    for space in memchr::memchr_iter(b' ', text.as_bytes()) {
        let before = &text[..space];
        let may_end = before.ends_with(|c: char| matches!(c, '.' | '!' | '?' | ')') || c.is_numeric());
        if may_end && is_missed_boundary(before, text[space..].trim_start()) {
            cuts.push(piece.start + space);
        }
    }
}

fn is_missed_boundary(before: &str, after: &str) -> bool {
    let last_token = before.rsplit(' ').next().unwrap_or_default();
    let ends_aside =
        last_token.ends_with(".)") && last_token.matches('.').count() == 1 && last_token.len() > 5;
    let emphatic = last_token.ends_with("!!") || last_token.ends_with("??");
    let plain_word = last_token.strip_suffix('.').is_some_and(|word| PLAIN_WORDS.contains(&word));
    let is_end = ends_aside || emphatic || plain_word || ends_in_note_mark(last_token);
    after.starts_with(char::is_uppercase) && (is_end || ends_sentence(before, after)) && is_balanced(before)
}

/// "stroke.4" or "it.5,6", and not "Fig.4" or "v.2".
fn ends_in_note_mark(token: &str) -> bool {
    let stop = token.trim_end_matches(|c: char| c.is_numeric() || matches!(c, ',' | '-' | '–'));
    let is_word = |word: &str| {
        word.chars().all(char::is_lowercase)
            && word.len() >= 2
            && !["no", "pp", "vol", "fig", "eq", "ch", "art"].contains(&word)
    };
    let is_long_word = |word: &str| word.chars().count() >= 6 && word.chars().skip(1).all(char::is_lowercase);
    stop.len() < token.len()
        && stop
            .strip_suffix('.')
            .is_some_and(|word| is_word(word) || word.ends_with(')') || is_long_word(word))
}

/// Whether its brackets and double quotes pair up.
pub fn is_balanced(text: &str) -> bool {
    let (mut quotes, mut depth) = (0u32, 0i32);
    let may_be_mark = |&(_, byte): &(usize, u8)| {
        matches!(byte, b'"' | b'(' | b')' | b'[' | b']' | 0xc2 | 0xe2 | 0xe3 | 0xef)
    };
    for (at, _) in text.bytes().enumerate().filter(may_be_mark) {
        match text[at..].chars().next().unwrap_or(' ') {
            // "2)" and ":)" close nothing.
            ')' if depth == 0 && text[..at].chars().rev().take(3).take_while(|&c| c != ' ').count() < 3 => {}
            '"' | '“' | '”' | '„' | '«' | '»' => quotes += 1,
            '(' | '[' | '（' | '「' => depth += 1,
            ')' | ']' | '）' | '」' => depth -= 1,
            _ => {}
        }
    }
    quotes % 2 == 0 && depth == 0
}

/// Moves a cut past the closing marks of the sentence before it, and before the next one's opening marks.
fn settle(view: &str, cut: usize) -> usize {
    let before = &view[..cut];
    if let Some(spaced) = before.strip_suffix(is_quote).filter(|rest| rest.ends_with(' '))
        && view[cut..].starts_with(is_wordlike)
    {
        return spaced.len();
    }
    if before.ends_with(' ') {
        // A smiley belongs to the sentence before it.
        let token =
            view[cut..view.floor_char_boundary(cut + 24)].split_once(' ').map_or("", |(token, _)| token);
        let is_smiley = token
            .starts_with(|c: char| matches!(c, ':' | ';') || category(c) == GeneralCategory::OtherSymbol)
            && !token.contains(is_wordlike);
        return if is_smiley { cut + token.len() } else { cut };
    }
    let rest = view[cut..].trim_start_matches(is_closer);
    let opens_next = rest.starts_with(|c| kind(c) == Kind::Letter) && view[cut..].starts_with(['“', '«']);
    if opens_next { cut } else { view.len() - rest.len() }
}
