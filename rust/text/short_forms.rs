//! Short forms that sentencex does not know, and those that it knows but that may end a sentence.
//! The lists are model-written.

use super::chars::is_wordlike;
use super::word_list::WordList;

/// They stand before a number.
const MEASURES: [&str; 9] = ["approx", "aprox", "appr", "avg", "incl", "excl", "ca", "tel", "ext"];
/// They stand before a name.
const TITLES: [&str; 17] = [
    "Av",
    "Avda",
    "Profa",
    "Dott",
    "Blvd",
    "Bd",
    "Pça",
    "Sta",
    "hab",
    "им",
    "ім",
    "пл",
    "св",
    "ген",
    "डॉ",
    "प्रो",
    "श्री",
];
/// A capital after these is a label, and no initial.
const LABELLED: [&str; 17] = [
    "vitamin",
    "vitamine",
    "vitamina",
    "hepatitis",
    "hépatite",
    "plan",
    "type",
    "grade",
    "group",
    "class",
    "option",
    "category",
    "appendix",
    "annex",
    "series",
    "gate",
    "platform",
];
/// They follow what they belong to.
const CLOSING: [&str; 9] =
    [" руб.", " долл.", " коп.", " грн.", " т. д.", " т.д.", " т. п.", " т.п.", " др."];
/// The commonest first words of German sentences, where nouns have capitals too, and of Russian ones.
static OPENINGS: WordList = WordList::new(
    "Der Die Das Den Dem Des Ein Eine Einen Er Sie Es Wir Ich Man Im In Am An Auf Aus Bei Mit \
    Nach Seit Von Vor Zu Zum Zur Für Dies Diese Dieser Dieses Damit Dabei Danach Dann Daher Doch Aber Auch Und \
    Als Wenn Da So Sein Seine Ihr Ihre Alle Nun Dort Hier \
    Он Она Оно Они Мы Я Это Этот Эта Эти Его Её Ее Их Но А И В На По При После Об Для Как Там Тогда Затем Теперь Однако",
);

pub fn opens_sentence(rest: &str) -> bool {
    let (word, after) = rest.split_at(rest.find(|c| !is_wordlike(c)).unwrap_or(rest.len()));
    let is_initial = word.chars().count() == 1 && after.starts_with('.');
    !is_initial && OPENINGS.has_exactly(word)
}

/// Whether the stop between a word and the `rest` only shortens it.
pub fn is_short_form(word: &str, rest: &str, language: &str) -> bool {
    let is_german = language == "de";
    if rest.starts_with(|c: char| c.is_numeric() || matches!(c, '$' | '€' | '£')) {
        return MEASURES.iter().any(|each| each.eq_ignore_ascii_case(word)) || is_cut_off(word);
    }
    if rest.starts_with(char::is_lowercase) {
        let is_roman = word.len() > 1 && word.chars().all(|c| "IVX".contains(c));
        let has_no_vowel = word.chars().all(|c| c.is_ascii_alphabetic() && !"aeiouyAEIOUY".contains(c));
        return MEASURES.contains(&word)
            || (language != "en" && (is_roman || has_no_vowel || (is_german && is_cut_off(word))));
    }
    // Where sentences end in a danda, a full stop after a short word ends none.
    let is_before_danda = || {
        word.starts_with(|c| ('\u{900}'..'\u{a80}').contains(&c))
            && word.chars().count() <= 4
            && rest.chars().take(300).any(|c| c == '।')
    };
    (TITLES.contains(&word) || is_before_danda() || (is_german && is_cut_off(word))) && !opens_sentence(rest)
}

/// "zzgl", "inkl" or "Goethestr": no whole German word ends so.
fn is_cut_off(word: &str) -> bool {
    ["str", "gl", "kl", "tl", "chl", "ßl"].iter().any(|ending| word.ends_with(ending))
        && (word.ends_with("str") || word.starts_with(char::is_lowercase))
}

/// "vitamin D." or "5 млн руб.", before a capital.
pub fn ends_sentence(text: &str, rest: &str) -> bool {
    let mut tokens = text.rsplit(' ');
    let Some(word) = tokens.next().and_then(|token| token.strip_suffix('.')) else { return false };
    let before = tokens.next().unwrap_or_default();
    let mut next = rest.chars();
    // Neither another initial nor an acronym, as in "долл. США".
    let is_word = next.next().is_some_and(char::is_uppercase)
        && next.next().is_some_and(|second| second.is_lowercase() || second == ' ');
    if word.is_ascii() {
        let is_letter = word.len() == 1 && word.starts_with(char::is_uppercase);
        return is_word && is_letter && LABELLED.iter().any(|each| each.eq_ignore_ascii_case(before));
    }
    let is_unit = before.ends_with(char::is_numeric);
    is_word && (CLOSING.iter().any(|each| text.ends_with(each)) || (is_unit && opens_sentence(rest)))
}
