//! Where a sentence is, how long it is, and what it looks like.

use std::hash::BuildHasher;

use foldhash::quality::FixedState;

use crate::input::Kind;

use super::boundaries::is_balanced;
use super::chars::{
    final_mark, is_colon, is_comma, is_quote, is_space, is_terminator, is_wordlike, plain_chars,
};

/// An unbroken run of more ASCII than this is no word, and is charged a word for every so many characters.
const LONGEST_WORD: usize = 60;
const CHARS_PER_WORD: usize = 8;
const LONGEST_LINK: usize = 400;

/// Declares bit flags, and lists them by name.
#[macro_export]
macro_rules! flags {
    ($type:ty, $first:expr; $($(#[$doc:meta])* $name:ident),+ $(,)?) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Bit { $($name),+ }
        $($(#[$doc])* pub const $name: $type = 1 << ($first + Bit::$name as u32);)+
        pub const NAMES: &[(&str, u64)] = &[$((stringify!($name), $name as u64)),+];
    };
}

/// What a sentence's characters and place on the page show.
pub mod form {
    flags! { u32, 0;
        TERMINATED,
        QUESTION,
        ENDS_WITH_COLON,
        STARTS_LOWERCASE,
        STARTS_WITH_COMMA,
        /// Its final stop is that of an abbreviation such as "U.S.".
        ENDS_ABBREVIATED,
        OPENS_WITH_QUOTE,
        HAS_QUOTE,
        UNBALANCED,
        /// Wholly in brackets.
        BRACKETED,
        /// Opens with up to three words and a colon.
        LABELLED,
        /// Holds a web or mail address, or a copyright sign.
        HAS_ADDRESS,
        STARTS_BLOCK,
        ENDS_BLOCK,
        LIST_ITEM,
        /// A piece of a run-on, other than the first.
        CUT_AT_START,
        /// A piece of a run-on, other than the last.
        CUT_AT_END,
        /// A credit or date line that was cut from a paragraph's edge.
        GLUED_ON,
        /// The rest of the last sentence of the chunk that its document follows.
        CONTINUES_CHUNK,
        /// Mostly data, such as base64.
        ENCODED,
    }
}

#[derive(Clone, Copy, Default)]
pub struct Sentence {
    pub document: u32,
    /// In code points.
    pub start: u32,
    pub end: u32,
    pub bytes: (u32, u32),
    /// What it takes of a budget, with any speaker's label.
    pub words: u32,
    pub chars: u32,
    pub form: u32,
    pub kind: Kind,
    /// A bit for each kind of sign that goes with its numbers, such as a minus or a currency.
    pub signs: u8,
    /// In a list item that opens with a term in code or bold, how many words that has.
    pub term_words: u8,
    /// Its place in `Text::origins`, if it has one.
    pub origin: u32,
    /// Equal for sentences that are equal with whitespace collapsed.
    pub fingerprint: u64,
}

impl Sentence {
    /// Measures trimmed text. The caller fills in its place.
    pub fn measure(text: &str) -> Self {
        let collapsed;
        let line = if is_collapsed(text) {
            text
        } else {
            collapsed = collapse(text);
            &collapsed
        };
        let words = 1 + line.bytes().map(|byte| u32::from(byte == b' ')).sum::<u32>();
        let encoded = encoded_words(line);
        Self {
            words: words + encoded,
            chars: line.chars().count() as u32,
            form: form_of(line) | if encoded > 2 * words { form::ENCODED } else { 0 },
            signs: signs_of(line),
            fingerprint: FixedState::default().hash_one(line),
            ..Self::default()
        }
    }

    /// Whether it is one of several lines of the form "Name: value".
    pub fn is_field(&self) -> bool {
        self.has(form::LABELLED) && self.has(form::LIST_ITEM)
    }

    pub fn has(&self, flags: u32) -> bool {
        self.form & flags != 0
    }
}

fn is_collapsed(text: &str) -> bool {
    let bytes = text.as_bytes();
    // No white space but the plain one starts with another byte.
    let may_be_space = |byte: u8| matches!(byte, ..b' ' | 0xc2 | 0xe1..=0xe3);
    let pairs = bytes.iter().zip(bytes.get(1..).unwrap_or_default());
    !pairs.fold(false, |run, (&a, &b)| run | ((a == b' ') & (b == b' ')))
        && (!bytes.iter().fold(false, |found, &byte| found | may_be_space(byte))
            || !text.contains(|c| c != ' ' && is_space(c)))
}

/// Two bits of a sentence's `signs`. Other marks of one side or the other borrow them.
pub const MINUS: u8 = 1;
pub const PLUS: u8 = 128;

fn signs_of(line: &str) -> u8 {
    let sign = |(at, _): (usize, u8)| {
        let mut before = line[..at].chars().rev();
        let (last, after) = (before.next().unwrap_or(' '), &line[at + 1..]);
        let is_minus =
            matches!(last, '-' | '−' | '–') && before.clone().next().is_none_or(|c| matches!(c, ' ' | '('));
        match if last == ' ' { before.next().unwrap_or(' ') } else { last } {
            _ if is_minus => MINUS,
            // "$20+", and megabits as against megabytes.
            _ if after.starts_with('+')
                || matches!(after.trim_start().as_bytes(), [b'K' | b'M' | b'G', b'b', ..]) =>
            {
                PLUS
            }
            '<' | '≤' => 2,
            '>' | '≥' => 4,
            '$' => 8,
            '€' => 16,
            '£' => 32,
            '¥' | '₹' | '₽' => 64,
            _ => 0,
        }
    };
    let has_digit = line.bytes().fold(false, |found, byte| found | byte.is_ascii_digit());
    let digits = line
        .bytes()
        .enumerate()
        .take(if has_digit { usize::MAX } else { 0 })
        .filter(|(_, byte)| byte.is_ascii_digit());
    // "AA+", "C++" and "C#".
    let suffixes = memchr::memchr2_iter(b'+', b'#', line.as_bytes())
        .filter(|&at| line[..at].ends_with(|c: char| c.is_ascii_uppercase()))
        .map(|at| if line.as_bytes()[at] == b'+' { PLUS } else { PLUS | MINUS });
    let verdicts = memchr::memchr_iter(0xe2, line.as_bytes()).map(|at| match line[at..].chars().next() {
        Some('↑' | '▲' | '✓' | '✔' | '✅') => PLUS,
        Some('↓' | '▼' | '✗' | '✘' | '❌' | '☐') => PLUS | MINUS,
        _ => 0,
    });
    digits.map(sign).chain(suffixes).chain(verdicts).fold(0, |signs, sign| signs | sign)
}

/// What a line's overlong runs cost, beyond one word each.
fn encoded_words(line: &str) -> u32 {
    if !line.as_bytes().chunks_exact(LONGEST_WORD / 2).any(|chunk| !chunk.contains(&b' ') && chunk.is_ascii())
    {
        return 0;
    }
    let is_link = |run: &str| run.len() <= LONGEST_LINK && (run.contains("://") || run.contains("]("));
    let is_rule = |run: &str| !run.contains(|c: char| c.is_ascii_alphanumeric());
    let runs = line.split(|c: char| c == ' ' || !c.is_ascii());
    runs.filter(|run| run.len() > LONGEST_WORD && !is_link(run) && !is_rule(run))
        .map(|run| (run.len() / CHARS_PER_WORD) as u32)
        .sum()
}

pub fn collapse(text: &str) -> String {
    let mut line = String::with_capacity(text.len());
    for word in text.split(is_space).filter(|word| !word.is_empty()) {
        if !line.is_empty() {
            line.push(' ');
        }
        line.push_str(word);
    }
    line
}

fn form_of(line: &str) -> u32 {
    let mark = final_mark(line).unwrap_or(' ');
    let first = plain_chars(line).next().unwrap_or(' ');
    let first_letter = plain_chars(line).take(8).find(|&c| is_wordlike(c));
    // One vectorised pass rules out the rarer marks for most sentences.
    let is_unusual =
        |byte: u8| matches!(byte, b'"' | b'(' | b')' | b'[' | b']' | b':' | b'@' | b'/' | 0xc2 | 0xe2..);
    let unusual = line.bytes().fold(false, |found, byte| found | is_unusual(byte));
    let closes = |closer| line.trim_end_matches('.').ends_with(closer) && line.matches(closer).count() == 1;
    let label = || {
        let head = plain_chars(line).take(32).take_while(|&c| !is_colon(c));
        let after = plain_chars(line).nth(head.clone().count() + 1);
        head.clone().count() < 32
            && head.filter(|&c| c == ' ').count() <= 2
            && after.is_some_and(|c| !c.is_numeric())
    };
    let address = || line.contains("://") || line.contains('©') || line.split(' ').any(is_mail_address);
    [
        (form::TERMINATED, is_terminator(mark)),
        (form::QUESTION, matches!(mark, '?' | '؟' | '？')),
        (form::ENDS_WITH_COLON, is_colon(mark)),
        (form::STARTS_WITH_COMMA, is_comma(first) || is_colon(first) || first == ';'),
        (form::ENDS_ABBREVIATED, matches!(line.as_bytes(), [.., b'.', b'A'..=b'Z', b'.'])),
        (form::STARTS_LOWERCASE, first_letter.is_some_and(char::is_lowercase)),
        (form::OPENS_WITH_QUOTE, is_quote(first)),
        (form::HAS_QUOTE, unusual && line.contains(['"', '“', '”', '«', '»', '„', '「'])),
        (form::UNBALANCED, unusual && !is_balanced(line)),
        (form::BRACKETED, (first == '(' && closes(')')) || (first == '[' && closes(']'))),
        (form::LABELLED, unusual && label()),
        (form::HAS_ADDRESS, (unusual && address()) || line.contains("www.")),
    ]
    .into_iter()
    .fold(0, |form, (flag, set)| if set { form | flag } else { form })
}

fn is_mail_address(token: &str) -> bool {
    token
        .split_once('@')
        .is_some_and(|(name, host)| !name.is_empty() && host.trim_end_matches('.').contains('.'))
}
