//! The dates and times in a chat log.

use crate::text::chars::{is_decoration, is_terminated};

const LONGEST_TIME_BYTES: usize = 90;
/// "Tuesday, 3 March 2026 at 9:14 AM"
const MOST_TIME_WORDS: usize = 4;
const HALVES_OF_DAY: [&str; 10] = ["a.m.", "p.m.", "am", "pm", "AM", "PM", "ص", "م", "上午", "下午"];

pub fn is_direction_mark(c: char) -> bool {
    c > '\u{2000}' && c < '\u{2070}' && is_decoration(c)
}

/// A date and time that open the line, and the rest.
pub fn stamp(line: &str) -> Option<(&str, &str)> {
    let is_stamp = |c: char| c.is_numeric() || "[]()/-–.,،: \t\u{202f}".contains(c) || is_direction_mark(c);
    let mut rest = line.trim_start_matches(is_stamp);
    (rest.len() + "0:00".len() <= line.len()).then_some(())?;
    let after_half = HALVES_OF_DAY.iter().find_map(|half| rest.strip_prefix(half));
    if let Some(after) = after_half.filter(|after| after.chars().next().is_none_or(is_stamp)) {
        rest = after.trim_start_matches(is_stamp);
    }
    let time = line[..line.len() - rest.len()].trim_matches(|c: char| !c.is_alphanumeric());
    has_clock(time).then_some((time, rest))
}

/// The time, if the line says no more than that, but for a remark in brackets.
pub fn lone_time(line: &str) -> Option<&str> {
    if line.ends_with(" ago") && line.starts_with(char::is_numeric) && line.matches(' ').count() <= 2 {
        return Some(line);
    }
    (line.len() <= LONGEST_TIME_BYTES && has_clock(line)).then_some(())?;
    let time = line.split(" (").next()?.trim_matches(['[', ']', '(', ')']);
    let words = time.split_whitespace().filter(|word| word.starts_with(char::is_alphabetic)).count();
    let ends_in_clock = |(at, _)| stamp(&time[at..]).is_some_and(|(_, rest)| rest.is_empty());
    // "See you at 9:30", unlike "Today at 9:30" and "Mar 3, 2026 at 9:30".
    let is_message = time.split(' ').take(2).any(|word| {
        word.starts_with(char::is_lowercase) && !["at", "am", "pm", "a.m.", "p.m."].contains(&word)
    }) || time.starts_with("at ");
    let is_sentence = is_terminated(time) && !time.ends_with(".m.");
    (words <= MOST_TIME_WORDS
        && !is_sentence
        && !is_message
        && time.match_indices(char::is_numeric).any(ends_in_clock))
    .then_some(time)
}

pub fn has_clock(text: &str) -> bool {
    text.match_indices(':')
        .any(|(at, _)| text[..at].ends_with(char::is_numeric) && text[at + 1..].starts_with(char::is_numeric))
}
