//! The ways in which a line says who speaks.

use super::stamps::{has_clock, is_direction_mark, stamp};
use crate::text::chars::is_terminated;
use crate::text::word_list::WordList;

const LONGEST_LABEL_BYTES: usize = 130;
const LONGEST_DOTTED_LABEL_BYTES: usize = 70;
const MOST_NAME_WORDS: usize = 5;
/// Model-written: labels that recur in mail headers, forms and manuals, and name nobody.
static FIELDS: WordList = WordList::new(
    "from to cc bcc subject date sent name email note warning example default type title source \
    url pros cons rating description update problem solution reason error steps ps edit summary action status \
    added fixed changed removed deprecated info warn debug dose prep cook serves price \
    done doing blocked blockers todo next decision owner goal risk \
    proof theorem lemma definition remark exercise caution important tip myth fact role address city phone \
    الاسم العنوان المدينة الهاتف التاريخ الموضوع ملاحظة مثال تحذير المقادير الطريقة",
);
/// Model-written, as are the next three.
static SHORT_TITLES: WordList = WordList::new("mr mrs ms dr prof hon sen rep gov m mme mlle sr sra");
static OFFICES: WordList = WordList::new(
    "senator chairman chairwoman chair speaker president presiding acting secretary governor \
    justice judge court witness general admiral ambassador commissioner councillor mayor clerk",
);
static DAYS: WordList =
    WordList::new("yesterday today monday tuesday wednesday thursday friday saturday sunday");
static NAME_LINKS: WordList = WordList::new("of the for and pro tempore de der van von");
const NOT_IN_NAMES: [char; 12] = ['"', '“', '!', '?', ';', '=', '`', '<', '>', '。', '，', '、'];

pub struct Turn<'a> {
    pub speaker: &'a str,
    pub time: Option<&'a str>,
    /// The rest of the line.
    pub said: &'a str,
}

/// The time may be before the name, or in brackets after it.
pub fn labelled(line: &str, is_speaker: fn(&str) -> bool) -> Option<Turn<'_>> {
    // A changelog's bullets have labels too.
    (!line.starts_with("* ")).then_some(())?;
    let (time, rest) = stamp(line).map_or((None, line), |(time, rest)| (Some(time), rest));
    let head = &rest[..rest.floor_char_boundary(LONGEST_LABEL_BYTES)];
    let is_nick = head.starts_with('<');
    let ends_label = |&(at, c): &(usize, char)| {
        let is_spaced =
            || rest[at + 1..].trim_start_matches('*').chars().next().is_none_or(char::is_whitespace);
        c == '：' || (c == if is_nick { '>' } else { ':' } && is_spaced())
    };
    let (end, mark) = head.char_indices().find(ends_label)?;
    let label = head[usize::from(is_nick)..end]
        .trim_matches(|c| matches!(c, '*' | ' ' | '~' | '\u{202f}') || is_direction_mark(c));
    let timed = label.rsplit_once(['(', '[']).filter(|(_, time)| has_clock(time));
    let speaker = timed.map_or(label, |(name, _)| name.trim_end());
    // Zoom writes "From A to B".
    let sender =
        speaker.strip_prefix("From ").and_then(|rest| rest.split_once(" to ").or(rest.split_once(" To ")));
    let speaker = sender.map_or(speaker, |(name, _)| name.trim());
    let time = time.or(timed.map(|(_, time)| time.trim_end_matches([')', ']'])));
    let said = rest[end + mark.len_utf8()..].trim_start_matches('*').trim_start();
    let is_markup = is_nick && (said.is_empty() || said.contains("</") || said.starts_with('<'));
    (is_speaker(speaker) && !is_markup).then_some(Turn { speaker, time, said })
}

/// "Mr. SMITH of Texas. I object.", as parliaments, hearings and plays are printed.
pub fn dotted(line: &str) -> Option<Turn<'_>> {
    let head = &line[..line.floor_char_boundary(LONGEST_DOTTED_LABEL_BYTES)];
    let ends_label = |&at: &usize| {
        let last = head[..at].rsplit([' ', '(']).next().unwrap_or_default();
        head[at + 1..].starts_with(' ') && last.chars().nth(1).is_some() && !SHORT_TITLES.has(last)
    };
    let end = memchr::memchr_iter(b'.', head.as_bytes()).find(ends_label)?;
    let (speaker, said) = (&line[..end], line[end + 1..].trim_start_matches([' ', '–', '—', '-']));
    let mut words = speaker.split(" (").next()?.split(' ');
    // "M. le président"
    let is_office = words.clone().nth(1).is_some_and(|second| ["le", "la"].contains(&second));
    let is_part = |word: &str| {
        (word.starts_with(char::is_uppercase) || is_office || NAME_LINKS.has(word))
            && !word.contains(|c: char| c.is_numeric() || c == ',' || c == ':')
            && !word.trim_end_matches('.').contains('.')
    };
    let is_shouted = |word: &str| {
        word.chars().filter(|c| c.is_uppercase()).count() > 2 && !word.ends_with(char::is_lowercase)
    };
    let is_numbered = speaker.rsplit(' ').next()?.chars().all(|c| "IVX".contains(c));
    (words.clone().all(is_part)
        && words.clone().count() <= MOST_NAME_WORDS + 1
        && (has_title(speaker) || (!is_office && words.any(is_shouted)))
        && !is_numbered
        && !is_field(speaker))
    .then_some(Turn { speaker, time: None, said })
}

/// Whether it opens with "Mr." or an office, and so is surely a person's.
pub fn has_title(name: &str) -> bool {
    let first = name.strip_prefix("The ").or(name.strip_prefix("THE ")).unwrap_or(name);
    let first = first.split([' ', '.']).next().unwrap_or_default();
    SHORT_TITLES.has(first) || OFFICES.has(first)
}

/// "Q. Who drove?" or "A I did."
pub fn examined(line: &str) -> Option<Turn<'_>> {
    let (speaker, rest) = line.split_at_checked(1).filter(|(letter, _)| matches!(*letter, "Q" | "A"))?;
    let said = rest.strip_prefix('.').unwrap_or(rest).strip_prefix([' ', '\t'])?.trim_start();
    (rest.starts_with('.') || said.starts_with(char::is_uppercase)).then_some(Turn {
        speaker,
        time: None,
        said,
    })
}

/// "Name  10:02 AM", "[Name] 10:01:12", "Name — Today at 9:14 PM" or "[10:02] Name". With only a space between
/// them, they may be a book and a verse, or a runner and a result.
pub fn headed(line: &str, may_be_close: bool) -> Option<Turn<'_>> {
    (line.len() <= LONGEST_LABEL_BYTES && has_clock(line) && !is_terminated(line)).then_some(())?;
    let line = line.trim_end_matches(" Edited");
    let timed = |(at, _): (usize, &str)| {
        // The number in "Speaker 2" is part of the name.
        let is_numbered = line[at..].split_whitespace().next()?.parse::<u8>().is_ok();
        let (time, _) = stamp(&line[at..]).filter(|(_, rest)| rest.is_empty() && !is_numbered)?;
        Some((&line[..at], time, at))
    };
    let (label, time) = match stamp(line).filter(|_| line.starts_with('[')) {
        Some((time, label)) => (label, time),
        None => {
            let (label, time, end) = line.match_indices([' ', '\t']).find_map(timed)?;
            let is_set_off =
                label.contains([']', '—', '*']) || !line[end + 1..].starts_with(char::is_numeric);
            // "March 12, 2024, 10:02" is all one date.
            let is_date = time.split_once(", ").is_some_and(|(day, _)| day.len() <= 2);
            (!is_date && (may_be_close || is_set_off || time.ends_with(char::is_alphabetic)))
                .then_some((label, time))?
        }
    };
    let speaker = label.split(" — ").next()?.trim_matches(['[', ']', '*', '—', ' ', ',']);
    // The day belongs to the time.
    let (speaker, time) = match speaker.rsplit_once(' ').filter(|(_, last)| DAYS.has(last)) {
        Some((name, _)) if line.starts_with(name) => (name, line[name.len()..].trim()),
        _ => (speaker, time),
    };
    (is_name(speaker) && !DAYS.has(speaker)).then_some(Turn { speaker, time: Some(time), said: "" })
}

/// After a time, nearly anything is a name, since people choose their own.
pub fn is_account(label: &str) -> bool {
    (1..=2 * MOST_NAME_WORDS).contains(&label.split_whitespace().count()) && !label.starts_with('!')
}

pub fn is_name(label: &str) -> bool {
    // An office or a seat in brackets may make a name of any length.
    let name = label.strip_suffix(')').and_then(|rest| rest.split_once(" (")).map(|(name, _)| name);
    let is_title = |name: &&str| !name.rsplit(' ').next().unwrap_or_default().starts_with(char::is_lowercase);
    let words =
        name.filter(is_title).map_or(label, |name| name.rsplit(' ').next().unwrap_or(name)).split(' ');
    // "Here is why:" is a clause. A name of several words capitalises its last, in a script that has capitals.
    let is_clause = words.clone().count() > 2
        && words.clone().next_back().is_some_and(|last| last.starts_with(char::is_lowercase));
    label.starts_with(|c: char| c.is_alphabetic() || c == '@' || c == '+')
        && words.count() <= MOST_NAME_WORDS
        && !is_clause
        && !label.starts_with("+ ")
        && !label.contains(NOT_IN_NAMES)
        && label.contains('(') == label.contains(')')
        && !is_field(label)
}

/// Among turns, a post or a firm may make a name longer.
pub fn is_long_name(label: &str) -> bool {
    let is_part = |word: &str| !word.starts_with(char::is_lowercase) || NAME_LINKS.has(word);
    is_name(label)
        || (is_account(label)
            && label.split(' ').all(is_part)
            && label.starts_with(char::is_alphabetic)
            && !is_field(label)
            && !label.contains(NOT_IN_NAMES))
}

pub fn is_field(label: &str) -> bool {
    FIELDS.has(label)
}

/// A name that has a line to itself.
pub fn is_lone_name(line: &str) -> bool {
    let is_phrase = || line.rsplit_once(' ').is_some_and(|(_, last)| last.starts_with(char::is_lowercase));
    line.len() <= LONGEST_LABEL_BYTES
        && !is_terminated(line)
        && !is_phrase()
        && !line.contains(':')
        && is_name(line)
}
