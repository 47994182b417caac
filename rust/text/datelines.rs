//! A place or date that opens a report's first paragraph, and is no part of its first sentence.

use super::chars::{is_dash, is_terminated, is_wordlike};

pub fn dateline_end(block: &str) -> Option<usize> {
    place_end(block).or_else(|| glued_date_end(block))
}

/// The end of the "OSLO, Norway (Agency) —" with which a report may open.
fn place_end(block: &str) -> Option<usize> {
    let head = &block[..block.floor_char_boundary(60)];
    let (at, dash) =
        head.char_indices().find(|&(at, c)| is_dash(c) && (c != '-' || head[..at].ends_with(' ')))?;
    let (place, rest) = (head[..at].trim_end(), block[at + dash.len_utf8()..].trim_start_matches(is_dash));
    let first_word = place.split([' ', ',']).next()?;
    let in_capitals = first_word.chars().count() >= 3 && first_word.chars().all(char::is_uppercase);
    let is_place =
        place.split(' ').count() <= 5 && !place.split(' ').any(|word| word.starts_with(char::is_lowercase));
    let mut next = rest.trim_start().chars().filter(|&c| is_wordlike(c));
    let opens_report =
        next.next().is_some_and(|c| !c.is_lowercase()) && is_terminated(rest) && rest.len() > 40;
    (is_place
        && (in_capitals || place.ends_with(')') || (dash == '—' && place.contains(", ")))
        && opens_report)
        .then(|| block.len() - rest.len())
}

/// Stripping markup can leave a date line stuck to the report: "3 May 2020Storms closed…".
fn glued_date_end(block: &str) -> Option<usize> {
    let is_join = |w: &[u8]| {
        matches!(w, [b' ', b'1' | b'2', b'0' | b'9', b'0'..=b'9', b'0'..=b'9', b'A'..=b'Z', b'a'..=b'z'])
    };
    block.as_bytes().windows(7).take(30).position(is_join).map(|at| at + 5)
}
