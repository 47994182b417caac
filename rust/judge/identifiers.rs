//! Names such as "--dry-run" and "max_depth", whose words alone would match their longer relatives as well.

use crate::text::chars::{Kind, is_quote, kind};

const JOINERS: [char; 4] = ['-', '_', '.', '/'];
const MOST_IDENTIFIERS: usize = 4;

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mention {
    #[default]
    None,
    Within,
    /// No word comes before it, so this may be its definition.
    Opening,
}

pub fn of_query(query: &str) -> Vec<String> {
    let is_edge = |c: char| is_quote(c) || "()[]?!,;:.؟،*".contains(c);
    let is_identifier = |token: &&str| {
        token.trim_end_matches(JOINERS).contains(JOINERS)
            && token.len() >= 4
            && token.contains(|c: char| c.is_ascii_alphabetic())
    };
    let tokens = query.split(|c: char| c.is_whitespace() || c == '=' || kind(c) == Kind::Unspaced);
    tokens
        .map(|token| token.trim_matches(is_edge))
        .filter(is_identifier)
        .take(MOST_IDENTIFIERS)
        .map(str::to_ascii_lowercase)
        .collect()
}

/// The strongest mention in a text of any of them, whole and in any case.
pub fn mention(identifiers: &[String], text: &str) -> Mention {
    let text = text.to_ascii_lowercase();
    let is_letter = |c: char| kind(c) == Kind::Letter;
    let first_whole = |identifier: &String| {
        text.match_indices(identifier.as_str()).map(|(at, _)| text.split_at(at)).find(|(before, rest)| {
            let after = &rest[identifier.len()..];
            !before.strip_suffix(JOINERS).unwrap_or(before).ends_with(is_letter)
                && !after.strip_prefix(JOINERS).unwrap_or(after).starts_with(is_letter)
        })
    };
    // Its short form may come first, as in "-n, --dry-run".
    let strength = |(before, _): (&str, &str)| {
        let opens = before.matches(is_letter).count() <= usize::from(before.ends_with(", "));
        if opens { Mention::Opening } else { Mention::Within }
    };
    identifiers.iter().filter_map(first_whole).map(strength).max().unwrap_or_default()
}
