//! Short forms that sentencex does not know, and those that it knows but that may end a sentence.
//! The lists are model-written.

use super::chars::is_wordlike;
use super::word_list::WordList;

/// No listed form is longer.
const LONGEST_BYTES: usize = 12;
/// They never end a sentence.
static QUALIFIERS: WordList = WordList::new(
    "approx aprox appr incl excl esp resp zzgl inkl exkl abzgl bzgl bzw ggf evtl vgl \
    напр см ср вкл прим ок",
);
/// They stand before a number, or a label such as "B" or "§ 4".
static MEASURES: WordList = WordList::new(
    "avg ca tel ext est max min para paras subpara sec secs sect subsec cl sch sched reg regs ch chap pt \
    app appx ref ver eqn eqs tbl tab pg pgs ln rm ste apt acct qty amt tot \
    mon tue tues wed thu thur thurs fri \
    abs ziff kap nr rn az lfd buchst env al éd chap janv févr fév avr juil sept oct nov déc \
    núm pág págs cap apdo ene abr dic pag \
    ст п пп ч гл рис табл стр кв корп разд абз прил тел янв февр апр авг сент окт нояб дек",
);
/// These are plain words too, or follow a figure, so only a label or a word before them shows what they are.
static AMBIGUOUS: WordList = WordList::new("min sec secs tab app cap pt cl rm ч");
/// They stand before a name.
static TITLES: WordList = WordList::new(
    "Amb Ald Alds Cllr Cllrs Asst Assoc Atty Supt Insp Det Revd Adv Engr Govt Dept Natl Intl Univ Secy \
    Treas Cmdr Brig Pvt Spc Av Avda Profa Dott Doç Cia dhr mevr mw Blvd Bd Pça Sta hab им ім пл св ген डॉ प्रो श्री",
);
/// They shorten a noun in the middle of a sentence.
static NOUNS: WordList = WordList::new(
    "govt dept mgmt acct appt asst mtg pkg qty amt avg est max min misc admin ca oz yr yrs yd yds mos \
    Mon Tue Tues Wed Thu Thur Thurs Fri Sat Sun",
);
/// Few sentences open with these, even where they have no capitals.
static CONTINUATIONS: WordList = WordList::new("of are is were per except unless through thru than de du di");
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
/// The commonest first words of sentences in German, where nouns have capitals too, Russian and English.
static OPENINGS: WordList = WordList::new(
    "Der Die Das Den Dem Des Ein Eine Einen Er Sie Es Wir Ich Man Im In Am An Auf Aus Bei Mit \
    Nach Seit Von Vor Zu Zum Zur Für Dies Diese Dieser Dieses Damit Dabei Danach Dann Daher Doch Aber Auch Und \
    Als Wenn Da So Sein Seine Ihr Ihre Alle Nun Dort Hier \
    Он Она Оно Они Мы Я Это Этот Эта Эти Его Её Ее Их Но А И В На По При После Об Для Как Там Тогда Затем Теперь Однако \
    The This That These There It He She We They But However",
);

pub fn opens_sentence(rest: &str) -> bool {
    let (word, after) = first_word(rest);
    let is_initial = word.chars().count() == 1 && after.starts_with('.');
    !is_initial && OPENINGS.has_exactly(word)
}

/// Whether the stop between a word and the `rest` only shortens it. `before` is the text up to the word.
pub fn is_short_form(before: &str, word: &str, rest: &str, language: &str) -> bool {
    if word.len() > LONGEST_BYTES {
        let may_go_on = language == "de" || rest.starts_with(char::is_numeric);
        return may_go_on && is_cut_off(word) && !opens_sentence(rest);
    }
    let is_german = language == "de";
    let is_after_figure = ends_in_figure(before);
    let is_qualifier = QUALIFIERS.has_exactly(word) || (is_german && ["gem", "lt", "sog"].contains(&word));
    if is_qualifier && (word.is_ascii() || !is_after_figure) {
        return !opens_sentence(rest);
    }
    let is_measure = || {
        let lower = word.to_lowercase();
        let is_plain = is_after_figure || ["the", "this", "my", "a"].contains(&last_word(before));
        (MEASURES.has(&lower) || QUALIFIERS.has(&lower)) && !(is_plain && AMBIGUOUS.has(&lower))
    };
    if rest.starts_with(|c: char| c.is_numeric() || matches!(c, '$' | '€' | '£' | '§')) {
        // "article L. 121-1".
        let is_code = word.len() == 1 && last_word(before).contains("art");
        return is_measure() || is_code || is_cut_off(word) || (language == "pl" && word == "ok");
    }
    if rest.starts_with(char::is_lowercase) {
        return is_within_sentence(before, word, rest, language);
    }
    if opens_with_label(rest)
        && word.ends_with(char::is_lowercase)
        && (is_measure() || (word.eq_ignore_ascii_case("art") && language != "en"))
    {
        return true;
    }
    // Where sentences end in a danda, a full stop after a short word ends none.
    let is_before_danda = || {
        word.starts_with(|c| ('\u{900}'..'\u{a80}').contains(&c))
            && word.chars().count() <= 4
            && rest.chars().take(300).any(|c| c == '।')
    };
    (TITLES.has_exactly(word) || is_before_danda() || (is_german && is_cut_off(word)))
        && !opens_sentence(rest)
}

/// The same before a small letter, which opens a sentence only in careless text.
fn is_within_sentence(before: &str, word: &str, rest: &str, language: &str) -> bool {
    let lower = word.to_lowercase();
    let has_no_vowel = word.chars().all(|c| c.is_ascii_alphabetic() && !"aeiouyAEIOUY".contains(c));
    if language != "en" && (is_roman(word) || has_no_vowel || (language == "de" && is_cut_off(word))) {
        return true;
    }
    let is_capitalised = before.trim_start().starts_with(char::is_uppercase) || word != lower;
    let is_noun = NOUNS.has_exactly(word)
        || NOUNS.has_exactly(&lower)
        || QUALIFIERS.has(word)
        || (has_no_vowel && word.len() > 1 && word == lower && !word.contains("mm") && word != "tv");
    let goes_on = CONTINUATIONS.has_exactly(rest.split(' ').next().unwrap_or_default())
        || (ends_in_figure(before) && language != "en");
    is_capitalised && (is_noun || (word.chars().count() <= 4 && goes_on))
}

fn ends_in_figure(text: &str) -> bool {
    text.trim_end().ends_with(char::is_numeric)
}

fn is_roman(word: &str) -> bool {
    word.len() > 1 && word.chars().all(|c| "IVX".contains(c))
}

/// With what follows it.
fn first_word(text: &str) -> (&str, &str) {
    text.split_at(text.find(|c| !is_wordlike(c)).unwrap_or(text.len()))
}

fn last_word(text: &str) -> &str {
    text.trim_end().rsplit(' ').next().unwrap_or_default()
}

/// "B", "L." or "IV", but not the words "A" and "I".
fn opens_with_label(rest: &str) -> bool {
    let (label, after) = first_word(rest);
    let is_letter = label.len() == 1 && (!["A", "I"].contains(&label) || after.starts_with(['.', ',']));
    label.starts_with(char::is_uppercase) && (is_letter || is_roman(label))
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
