//! What kind of character this is, from the Unicode tables.

use std::sync::LazyLock;

use icu_properties::props::{GeneralCategory, GeneralCategoryGroup, Script, SentenceTerminal};
use icu_properties::{CodePointMapData, CodePointSetData};

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Kind {
    /// A letter or digit of a script that puts spaces between words.
    Letter,
    /// A letter of a script that does not: Han, kana, Thai, Lao, Khmer, Myanmar.
    Unspaced,
    /// Belongs to the word before it: a combining mark, a joiner, a direction mark or a tatweel.
    Mark,
    Other,
}

const ASCII_KINDS: [Kind; 128] = {
    let mut kinds = [Kind::Other; 128];
    let mut byte = 0u8;
    while byte < 128 {
        if byte.is_ascii_alphanumeric() {
            kinds[byte as usize] = Kind::Letter;
        }
        byte += 1;
    }
    kinds
};

/// Latin, Greek, Cyrillic, Hebrew and Arabic.
static ALPHABET_KINDS: LazyLock<[Kind; 0x800]> = LazyLock::new(|| {
    std::array::from_fn(|code| char::from_u32(code as u32).map_or(Kind::Other, kind_beyond_ascii))
});

#[inline]
pub fn kind(c: char) -> Kind {
    if c.is_ascii() {
        return ASCII_KINDS[c as usize];
    }
    if matches!(c, '\u{4e00}'..='\u{9fff}' | 'ぁ'..='ゖ' | 'ァ'..='ヺ') {
        return Kind::Unspaced;
    }
    ALPHABET_KINDS.get(c as usize).copied().unwrap_or_else(|| kind_beyond_ascii(c))
}

fn kind_beyond_ascii(c: char) -> Kind {
    let category = category(c);
    if c == 'ـ' {
        Kind::Mark
    } else if GeneralCategoryGroup::Letter.contains(category) {
        if c >= '\u{e00}' && is_unspaced_script(c) { Kind::Unspaced } else { Kind::Letter }
    } else if GeneralCategoryGroup::Number.contains(category) {
        Kind::Letter
    } else if GeneralCategoryGroup::Mark.contains(category)
        || (category == GeneralCategory::Format && c != '\u{200b}')
    {
        Kind::Mark
    } else {
        Kind::Other
    }
}

fn is_unspaced_script(c: char) -> bool {
    // The long-vowel marks of kana have no script of their own.
    matches!(c, 'ー' | 'ｰ' | 'ﾞ' | 'ﾟ')
        || matches!(
            script(c),
            Script::Han
                | Script::Hiragana
                | Script::Katakana
                | Script::Thai
                | Script::Lao
                | Script::Khmer
                | Script::Myanmar
        )
}

#[inline]
pub fn category(c: char) -> GeneralCategory {
    CodePointMapData::<GeneralCategory>::new().get(c)
}

#[inline]
pub fn script(c: char) -> Script {
    CodePointMapData::<Script>::new().get(c)
}

/// What Python's `str.split` splits at.
#[inline]
pub fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{1c}'..='\u{1f}')
}

#[inline]
pub fn is_wordlike(c: char) -> bool {
    matches!(kind(c), Kind::Letter | Kind::Unspaced)
}

#[inline]
pub fn is_terminator(c: char) -> bool {
    if c.is_ascii() {
        return matches!(c, '.' | '!' | '?');
    }
    kind(c) == Kind::Other && (c == '…' || CodePointSetData::new::<SentenceTerminal>().contains(c))
}

/// Quotation marks open or close depending on the language, so they count as either.
pub fn is_quote(c: char) -> bool {
    matches!(c, '"' | '\'' | '`' | '„' | '‚' | '「' | '」' | '『' | '』')
        || (!c.is_ascii()
            && kind(c) == Kind::Other
            && matches!(category(c), GeneralCategory::InitialPunctuation | GeneralCategory::FinalPunctuation))
}

pub fn is_bracket(c: char) -> bool {
    kind(c) == Kind::Other
        && matches!(category(c), GeneralCategory::OpenPunctuation | GeneralCategory::ClosePunctuation)
}

pub fn is_opener(c: char) -> bool {
    c == '“' || category(c) == GeneralCategory::OpenPunctuation
}

/// Unlike a full stop, these end no abbreviation and are part of no number.
pub const WIDE_STOPS: [char; 3] = ['。', '！', '？'];

/// What may follow a sentence's final punctuation and still be part of the sentence.
pub fn is_closer(c: char) -> bool {
    category(c) == GeneralCategory::ClosePunctuation
        || (is_quote(c) && category(c) != GeneralCategory::OpenPunctuation)
}

pub fn is_superscript(c: char) -> bool {
    matches!(c, '¹' | '²' | '³' | '⁰' | '⁴'..='⁹')
}

pub fn is_comma(c: char) -> bool {
    matches!(c, ',' | '،' | '，' | '、')
}

pub fn is_dash(c: char) -> bool {
    matches!(c, '-' | '–' | '—')
}

pub fn is_colon(c: char) -> bool {
    matches!(c, ':' | '：')
}

/// Decoration that never changes how text is read: marks, direction controls and tatweel.
#[inline]
pub fn is_decoration(c: char) -> bool {
    !c.is_ascii() && kind(c) == Kind::Mark
}

/// Trimmed from the ends of lines and sentences.
#[inline]
pub fn is_blank(c: char) -> bool {
    is_space(c) || c.is_control() || matches!(c, '\u{feff}' | '\u{200b}')
}

/// The characters that a reader sees as separate.
pub fn plain_chars(text: &str) -> impl DoubleEndedIterator<Item = char> + Clone {
    text.chars().filter(|&c| !is_decoration(c))
}

/// The last character, looking past closing quotes, brackets, note marks and citations such as "[12]".
pub fn final_mark(text: &str) -> Option<char> {
    let mut in_citation = false;
    plain_chars(text).rev().find(|&c| {
        let skipped =
            is_closer(c) || is_superscript(c) || is_blank(c) || (in_citation && (c == '[' || c.is_numeric()));
        in_citation = c == ']' || (in_citation && c.is_numeric());
        !skipped
    })
}

pub fn is_terminated(text: &str) -> bool {
    final_mark(text).is_some_and(is_terminator)
}

/// Indic and South-East Asian marks are part of the spelling, abbreviations' included.
pub fn is_vowel_sign(c: char) -> bool {
    ('\u{900}'..'\u{2000}').contains(&c)
}

/// Converts between bytes and code points, for places that come in order.
pub struct Offsets<'a> {
    text: &'a str,
    byte: usize,
    char: usize,
}

impl<'a> Offsets<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, byte: 0, char: 0 }
    }

    pub fn char(&mut self, byte: usize) -> usize {
        self.char += self.text[self.byte..byte].chars().count();
        self.byte = byte;
        self.char
    }

    pub fn byte(&mut self, char: usize) -> usize {
        let rest = &self.text[self.byte..];
        self.byte += rest.char_indices().nth(char.saturating_sub(self.char)).map_or(rest.len(), |(at, _)| at);
        self.char = self.char.max(char);
        self.byte
    }
}
