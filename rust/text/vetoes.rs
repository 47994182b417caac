//! Stops that sentencex takes for a sentence's end, and that are not.

use sentencex::languages::Language;

use super::chars::{Kind, WIDE_STOPS, is_terminated, is_vowel_sign, is_wordlike, kind};
use super::short_forms::{ends_sentence, is_short_form, opens_sentence};
use super::word_list::WordList;

/// Whether a proposed cut between `sentence` and the `rest` of its block stands.
pub fn is_boundary(rules: &dyn Language, language: &str, sentence: &str, rest: &str) -> bool {
    let (text, after) = (sentence.trim(), rest.trim_start());
    let Some(next) = after.chars().next().filter(|next| !matches!(next, ',' | '،' | ';')) else {
        return false;
    };
    if !text.ends_with(['.', '!', '?']) {
        return text.ends_with(WIDE_STOPS) || !is_terminated(text) || !next.is_lowercase();
    }
    let token = tail(text).rsplit(' ').next().unwrap_or_default();
    let stem = token.trim_end_matches(['.', '!', '?']);
    let word = stem.rsplit(|c| !is_wordlike(c) && !is_vowel_sign(c)).next().unwrap_or_default();
    let stop = FullStop { text, stem, word, letters: word.chars().count(), after };
    if &token[stem.len()..] == "."
        && (stop.ends_et_al()
            || stop.ends_label()
            || stop.runs_on()
            || stop.ends_title(rules)
            || stop.ends_time()
            || (stop.letters > 0
                && is_short_form(&text[..text.len() - word.len() - 1], word, after, language)))
    {
        return false;
    }
    let glued = !sentence.ends_with(' ') && !rest.starts_with(' ');
    !glued || !is_wordlike(next) || is_glued_boundary(stem, word, rest)
}

/// "im 19. Jahrhundert": a short number and a stop, before a word that does not look like a sentence's first.
pub fn ends_in_ordinal(sentence: &str, rest: &str, is_usual: bool) -> bool {
    // Model-written: what shows a German phrase in a text whose language does not usually write ordinals so.
    static BEFORE: WordList =
        WordList::new("im vom zum zur beim der des dem den das ihren seinen ihrem seinem");
    let Some(text) = sentence.trim_end().strip_suffix('.') else { return false };
    let number = tail(text).rsplit([' ', '(', '/', '-', '–']).next().unwrap_or_default();
    let is_number =
        |digits: &str| (1..=3).contains(&number.len()) && number.chars().all(|c| digits.contains(c));
    let next = rest.trim_start().split(|c| !is_wordlike(c)).next().unwrap_or_default();
    let is_german = || tail(text).rsplit(' ').nth(1).is_some_and(|word| BEFORE.has(word));
    (is_number("0123456789") || is_number("IVX"))
        && (is_usual || is_german())
        && !next.is_empty()
        && !opens_sentence(next)
}

/// "avec J. Martin", which sentencex knows in only some languages. A short word after it more likely opens a sentence.
pub fn ends_in_initial(sentence: &str, rest: &str) -> bool {
    let Some(text) = sentence.trim_end().strip_suffix('.') else { return false };
    let mut last = text.chars().rev();
    let next = rest.trim_start().trim_start_matches('-').split(' ').next().unwrap_or_default();
    let is_after_figure = last.clone().nth(2).is_some_and(char::is_numeric);
    last.next().is_some_and(|letter| letter.is_ascii_uppercase())
        && last.next().is_none_or(|before| " (-.".contains(before))
        && !is_after_figure
        && next.starts_with(char::is_uppercase)
        && (next.chars().count() > 3 || next.ends_with('.') || tail(text).ends_with('M'))
        && !ends_sentence(tail(sentence.trim_end()), rest.trim_start())
}

struct FullStop<'a> {
    /// The sentence so far, its last token without the stop, and that token's last word.
    text: &'a str,
    stem: &'a str,
    word: &'a str,
    letters: usize,
    after: &'a str,
}

impl FullStop<'_> {
    fn is_number(&self) -> bool {
        self.letters > 0 && self.word.chars().all(char::is_numeric)
    }

    fn is_alone(&self) -> bool {
        self.stem.len() + 1 == self.text.len()
    }

    /// "et. al. on", with or without its first stop.
    fn ends_et_al(&self) -> bool {
        (self.stem == "et" && self.after.starts_with("al"))
            || (self.stem == "al" && self.after.starts_with(|c: char| c.is_lowercase() || c.is_numeric()))
    }

    /// An item's number, or an initial outside ASCII.
    fn ends_label(&self) -> bool {
        (self.is_number() && self.letters <= 2 && self.is_alone())
            || (self.letters == 1 && !self.word.is_ascii() && self.word.starts_with(is_initial_letter))
    }

    /// A writer who capitalises sentences goes on in lower case after an ordinal or a short form.
    fn runs_on(&self) -> bool {
        let is_short =
            self.letters == 1 || (self.letters <= 4 && !self.after.starts_with(|c: char| c.is_ascii()));
        self.after.starts_with(char::is_lowercase)
            && self.text.starts_with(char::is_uppercase)
            && (self.is_number() || self.stem.contains('.') || is_short)
    }

    /// "then-Gov.", with something stuck to it; "Spc.", with no vowel; or "Eq.", before a number.
    fn ends_title(&self, rules: &dyn Language) -> bool {
        let Self { stem, word, letters, after, .. } = *self;
        let is_stuck = || word.len() < stem.len() && rules.get_abbreviations().contains(&word.to_lowercase());
        let has_no_vowel =
            word.is_ascii() && !word.contains(|c: char| "aeiouyh".contains(c.to_ascii_lowercase()));
        let is_numbered = after.trim_start_matches('(').starts_with(char::is_numeric);
        word.starts_with(char::is_uppercase)
            && word.ends_with(char::is_lowercase)
            && !stem.contains('.')
            && (is_stuck()
                || ["Sens", "Reps", "Govs", "Drs", "Profs", "Mme", "Mlle", "Mevr"].contains(&word)
                || (letters <= 4 && has_no_vowel && !self.is_alone())
                || (letters <= 3 && is_numbered))
    }

    /// "9 a.m. GMT" or "9 a.m. Friday".
    fn ends_time(&self) -> bool {
        matches!(self.stem, "a.m" | "p.m" | "A.M" | "P.M") && {
            let next = self.after.split(|c| !is_wordlike(c)).next().unwrap_or_default();
            next.ends_with("day") || (next.len() > 1 && next.chars().all(char::is_uppercase))
        }
    }
}

fn is_initial_letter(c: char) -> bool {
    c.is_uppercase() || ('\u{590}'..'\u{700}').contains(&c)
}

/// "overnight.Pumps" is two sentences; "ASP.NET", "os.Exit()" and "example.com/?Page" are not.
fn is_glued_boundary(token: &str, word: &str, rest: &str) -> bool {
    let next_token = rest[..rest.floor_char_boundary(60)].split(' ').next().unwrap_or_default();
    let mut next = next_token.chars();
    let Some(first) = next.next() else { return false };
    if kind(first) == Kind::Unspaced {
        return true;
    }
    let is_code = |text: &str| text.contains(['/', '@', '_', '=', '\\']);
    let starts_sentence = if first.is_uppercase() {
        next.next().is_none_or(|second| second.is_lowercase() || matches!(second, '\'' | '’'))
            && !next_token.contains('(')
            && !next_token.trim_end_matches('.').contains('.')
    } else {
        first.is_alphabetic() && !first.is_lowercase()
    };
    let is_name = first.is_uppercase() && word.len() <= 3 && word.starts_with(char::is_uppercase);
    starts_sentence && !is_name && !is_code(token) && !is_code(next_token) && !token.starts_with("www.")
}

/// Enough of the end of a sentence to hold its last token.
fn tail(text: &str) -> &str {
    &text[text.ceil_char_boundary(text.len().saturating_sub(100))..]
}
