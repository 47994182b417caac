//! When each document was written.

use super::Profile;
use super::reading::Reading;
use super::words::cue;
use crate::input::Document;
use crate::judge::roles::Role;
use crate::text::scan::Source;

const HEAD_SENTENCES: usize = 5;
const LONGEST_DATE_LINE: usize = 10;
pub const DAY_SECONDS: f64 = 86_400.0;

pub fn of_sources(documents: &[Document], reading: &Reading, profiles: &[Profile]) -> Vec<Option<f64>> {
    let is_date_line = |&line: &usize| {
        profiles[line].role == Role::Furniture && reading.text.tokens[line].len() < LONGEST_DATE_LINE
    };
    let date = |source: &Source| {
        let written = || {
            source
                .sentences
                .clone()
                .take(HEAD_SENTENCES)
                .filter(is_date_line)
                .find_map(|line| read(reading, line))
        };
        documents[source.document as usize].date().or_else(written)
    };
    reading.text.sources.iter().map(date).collect()
}

fn read(reading: &Reading, line: usize) -> Option<f64> {
    let values = |cue: u64| reading.words(line).filter(move |word| word.has(cue)).map(|word| word.value);
    let (year, numbers) = (values(cue::YEAR).next()?, values(cue::NUMBER).collect::<Vec<_>>());
    let (month, day) = match (values(cue::MONTH).next(), numbers.as_slice()) {
        (Some(month), _) => (month, numbers.iter().copied().find(|&day| day <= 31).unwrap_or(1)),
        // Without a month's name, only a date that starts with its year is unambiguous.
        (None, &[first, month @ 1..=12, day @ 1..=31, ..]) if first == year => (month, day),
        _ => return None,
    };
    // Counting from March puts the leap day last.
    let (years, months) = (i64::from(year) - i64::from(month < 3), i64::from((month + 9) % 12));
    let days = years * 365 + years / 4 - years / 100 + years / 400 + (153 * months + 2) / 5 + i64::from(day)
        - 719_469;
    Some(days as f64 * DAY_SECONDS)
}
