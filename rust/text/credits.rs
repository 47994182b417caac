//! A credit, date line or caption that is glued to a paragraph's edge, and is no part of its sentences.

use super::chars::{is_dash, is_terminated, is_terminator, is_wordlike};
use super::word_list::WordList;

const LONGEST_OPENING_BYTES: usize = 70;
const LEAST_REPORT_BYTES: usize = 40;
/// Model-written. One of them, in a bracket that ends a sentence, makes the bracket a credit.
const CREDIT_WORDS: [&str; 12] = [
    "photo",
    "photograph",
    "foto",
    "image",
    "images",
    "getty",
    "reporting",
    "editing",
    "credit",
    "pictured",
    "courtesy",
    "file",
];
/// Model-written: what pages print between paragraphs, in capitals.
const BANNERS: [&str; 10] = [
    "ADVERTISEMENT",
    "CLOSE:",
    "BREAKING",
    "EXCLUSIVE",
    "WATCH:",
    "VIDEO:",
    "UPDATED:",
    "SPONSORED",
    "FILE PHOTO -",
    "FILE -",
];
/// Model-written, as is the next.
static AGENCIES: WordList = WordList::new(
    "Reuters AP AFP UPI CNN CNNMoney Bloomberg Xinhua EFE ANSA PTI IANS AAP PA TASS Agency News Press Wire",
);
/// Where the news is most often filed from. A country's name there is more likely the paragraph's subject.
static CITIES: WordList = WordList::new(
    "WASHINGTON YORK ANGELES FRANCISCO CHICAGO BOSTON ATLANTA MIAMI HOUSTON DALLAS AUSTIN SEATTLE DENVER \
    PHOENIX DETROIT PHILADELPHIA BALTIMORE MINNEAPOLIS ORLEANS VEGAS DIEGO PORTLAND NASHVILLE CLEVELAND \
    CINCINNATI PITTSBURGH MILWAUKEE SACRAMENTO CHARLOTTE TORONTO OTTAWA MONTREAL VANCOUVER CALGARY LONDON \
    PARIS BERLIN BRUSSELS ROME MADRID LISBON VIENNA GENEVA AMSTERDAM DUBLIN OSLO STOCKHOLM COPENHAGEN \
    HELSINKI WARSAW PRAGUE BUDAPEST ATHENS ISTANBUL ANKARA MOSCOW KYIV KIEV JERUSALEM AVIV BEIRUT AMMAN \
    DAMASCUS BAGHDAD TEHRAN RIYADH DUBAI DOHA CAIRO NAIROBI LAGOS JOHANNESBURG KABUL ISLAMABAD DELHI MUMBAI \
    BANGKOK JAKARTA MANILA BEIJING SHANGHAI KONG TAIPEI SEOUL TOKYO SYDNEY CANBERRA WELLINGTON HAVANA \
    CARACAS JANEIRO AIRES NATIONS CITY",
);
/// Capitals that warn or label, and are no place.
static NOT_PLACES: WordList = WordList::new(
    "NEVER ALWAYS WARNING CAUTION DANGER NOTE NOTICE IMPORTANT URGENT DEPRECATED OPTIONAL REQUIRED \
    CANCELLED CANCELED DRAFT FALSE MYTH FACT DONE TODO ERROR FAILED BEFORE AFTER ONLY",
);
/// Shorter capitals are more often a firm's or a body's initials.
const LEAST_PLACE_LETTERS: usize = 4;

/// Where the report starts, in a text that opens with something else. `around` is the blocks beside it.
pub fn opening_end(text: &str, around: [&str; 2]) -> Option<usize> {
    // Each of them has a bracket, a dash, a year or capitals, which one pass rules out for most paragraphs.
    let is_mark = |byte: u8| matches!(byte, b')' | b'-' | b'0'..=b'9' | 0xe2);
    let is_shouted = text.bytes().take(4).all(|byte| byte.is_ascii_uppercase());
    (is_shouted || head(text).bytes().fold(false, |found, byte| found | is_mark(byte))).then_some(())?;
    // A report has one date line. Where several paragraphs open so, those are the names of their subjects.
    let date_line_end = |text| agency_end(text).or_else(|| place_end(text));
    let is_alone = |&end: &usize| {
        names_agency(&text[..end])
            || around.iter().all(|other| date_line_end(other).is_none() && !opens_with_label(other))
    };
    let end = banner_end(text).or_else(|| date_line_end(text).filter(is_alone)).or_else(|| date_end(text))?;
    let report = text[end..].trim_start();
    let first = report.chars().find(|&c| is_wordlike(c))?;
    (!first.is_lowercase() && report.len() > LEAST_REPORT_BYTES && report.contains(is_terminator))
        .then_some(end)
}

/// Where the credit starts with which a sentence ends: "… on Monday. (Agency Photo/Name)".
pub fn closing_start(sentence: &str) -> Option<usize> {
    let is_credit = |word: &str| CREDIT_WORDS.iter().any(|credit| word.eq_ignore_ascii_case(credit));
    // "Photo: Name/Agency" is wholly one.
    if sentence.len() < LONGEST_OPENING_BYTES
        && !sentence.ends_with('.')
        && sentence.split_once(": ").is_some_and(|(label, _)| is_credit(label.trim_start()))
    {
        return Some(0);
    }
    let body = sentence.strip_suffix('.').unwrap_or(sentence).strip_suffix([')', ']'])?;
    let start = body.rfind(['(', '['])?;
    let mut words = body[start + 1..].split(|c| !is_wordlike(c));
    ((is_terminated(&body[..start]) || body[..start].trim().is_empty()) && words.any(is_credit))
        .then_some(start)
}

fn head(text: &str) -> &str {
    &text[..text.floor_char_boundary(LONGEST_OPENING_BYTES)]
}

fn banner_end(text: &str) -> Option<usize> {
    let rest = BANNERS.iter().find_map(|banner| text.strip_prefix(banner))?;
    let report = rest.trim_start_matches([':', ' ']);
    let is_shouting = report.chars().take(4).filter(|c| c.is_uppercase()).count() > 2;
    (text[..text.len() - report.len()].ends_with([':', ' ']) && !is_shouting)
        .then_some(text.len() - report.len())
}

/// "(Agency)" or "Oslo (Agency)", with any dash after it.
fn agency_end(text: &str) -> Option<usize> {
    let close = memchr::memchr(b')', head(text).as_bytes())?;
    let (place, agency) = text[..close].split_once('(')?;
    // A second dash, after a space, is a minus.
    let report = text[close + 1..].trim_start_matches([' ', ':']).trim_start_matches(is_dash).trim_start();
    let has_dash = text[close + 1..text.len() - report.len()].contains(is_dash);
    // Without a dash, "Acme (ACM) Chief Executive…" is a sentence, so only capitals or a glued word show a date line.
    let is_set_off =
        has_dash || !place.contains(char::is_lowercase) || report.len() == text.len() - close - 1;
    let is_agency = agency.chars().filter(|c| c.is_alphabetic()).count() >= 2
        && is_place(agency)
        && !agency.bytes().all(|byte| b"IVX".contains(&byte));
    let opens_report = report.starts_with(|c: char| {
        c.is_uppercase() || matches!(c, '"' | '“') || (has_dash && (is_wordlike(c) || c == '-'))
    });
    // "Acme (USA) - Sales fell" is about Acme, and "OPTION A (Rejected)" is a label.
    let is_filed = || opens_in_capitals(place) && !agency.contains(char::is_lowercase);
    let is_date_line = names_agency(agency) || place.is_empty() || place.contains(", ") || is_filed();
    (is_agency && is_date_line && !is_label(place) && is_place(place) && is_set_off && opens_report)
        .then_some(text.len() - report.len())
}

/// "OSLO —", "Oslo, Norway —" or "Oslo — The…".
fn place_end(text: &str) -> Option<usize> {
    let head = head(text);
    let (at, dash) = head.char_indices().find(|&(at, c)| {
        is_dash(c) && (c != '-' || head[..at].ends_with(' ') || head[at..].starts_with("--"))
    })?;
    let (place, rest) = (head[..at].trim_end(), text[at + dash.len_utf8()..].trim_start_matches(is_dash));
    let opens_anew = ["The ", "A ", "An "].iter().any(|article| rest.trim_start().starts_with(article));
    let is_one_name = opens_anew && !place.contains(' ') && place.starts_with(char::is_uppercase);
    let has_region = place.contains(", ");
    let is_set_off = opens_in_capitals(place) || (dash == '—' && (has_region || is_one_name));
    // Any other word, such as "MYTH" or "GERMANY", says how the sentence is to be taken.
    let is_known = || {
        let is_named_again = rest.split(" in ").skip(1).any(|after| starts_with_name(after, place));
        has_region || place.rsplit(' ').next().is_some_and(|word| CITIES.has(word)) || is_named_again
    };
    (is_place(place) && is_set_off && is_known()).then(|| text.len() - rest.len())
}

fn opens_with_label(text: &str) -> bool {
    head(text).split_once(is_dash).is_some_and(|(label, _)| label.ends_with(' ') && opens_in_capitals(label))
}

fn starts_with_name(text: &str, name: &str) -> bool {
    text.starts_with(char::is_uppercase)
        && text.get(..name.len()).is_some_and(|start| start.eq_ignore_ascii_case(name))
}

fn names_agency(text: &str) -> bool {
    text.split(|c| !is_wordlike(c)).any(|word| AGENCIES.has(word))
}

fn opens_in_capitals(place: &str) -> bool {
    let name = place.split(',').next().unwrap_or_default().trim();
    name.matches(char::is_uppercase).count() >= LEAST_PLACE_LETTERS
        && !name.contains(|c: char| c.is_lowercase() || c.is_numeric())
        && !is_label(name)
}

fn is_label(words: &str) -> bool {
    words.split(' ').any(|word| word == "NOT" || NOT_PLACES.has_exactly(word))
}

fn is_place(words: &str) -> bool {
    words.split_whitespace().count() <= 6
        && !words.split(' ').any(|word| word.starts_with(char::is_lowercase))
}

/// Stripping markup can leave a date line stuck to the report: "3 May 2020Storms…" or "Monday, May 4, 2020 Storms…".
fn date_end(text: &str) -> Option<usize> {
    let is_year = |w: &[u8]| matches!(w, [b' ', b'1' | b'2', b'0' | b'9', b'0'..=b'9', b'0'..=b'9']);
    let end = text.as_bytes().windows(5).take(30).position(is_year)? + 5;
    let has_weekday =
        text.split_once(", ").is_some_and(|(day, _)| day.ends_with("day") && !day.contains(' '));
    match text.as_bytes()[end..] {
        [b'A'..=b'Z', b'a'..=b'z', ..] => Some(end),
        [b' ', b'A'..=b'Z', ..] if has_weekday && is_place(&text[..end]) => Some(end),
        _ => None,
    }
}
