//! Markdown's marks, each found in the lines that it starts.

use super::lines::{Line, adjoin};

/// In lines.
const LONGEST_ELEMENT: usize = 60;

/// A fence's run of marks, and what follows it.
pub fn fence(line: &str) -> Option<(&str, &str)> {
    let mark = line.chars().next().filter(|mark| matches!(mark, '`' | '~'))?;
    let (marks, language) = line.split_at(line.len() - line.trim_start_matches(mark).len());
    (marks.len() >= 3 && !language.contains(mark)).then_some((marks, language))
}

/// How many lines the code takes that the first one opens, fences included.
pub fn fenced_lines(lines: &[Line]) -> Option<usize> {
    let (opening, language) = fence(lines[0].trimmed)?;
    // People rule off sections, and underline titles, with tildes.
    if opening.starts_with('~') && language.is_empty() && opening.len() > 3 {
        return None;
    }
    let closes = |line: &Line| {
        fence(line.trimmed).is_some_and(|(marks, rest)| marks.starts_with(opening) && rest.is_empty())
    };
    Some(lines[1..].iter().position(closes).map_or(lines.len(), |last| last + 2))
}

/// How many lines an element of HTML takes, if the first one opens it. Markdown may hold tables and comments.
pub fn element_lines(lines: &[Line], opening: &str, closing: &str) -> Option<usize> {
    lines[0].trimmed.starts_with(opening).then_some(())?;
    let last = lines.iter().take(LONGEST_ELEMENT).position(|line| line.trimmed.contains(closing));
    last.is_none_or(|last| lines[last].trimmed.ends_with(closing)).then_some(())?;
    // A chunk may end inside it.
    last.map(|last| last + 1).or((lines.len() <= LONGEST_ELEMENT).then_some(lines.len()))
}

/// A chunk that was cut inside a listing has a closing fence first. This is its line.
pub fn end_of_opening_code(lines: &[Line]) -> Option<usize> {
    let fences = || lines.iter().enumerate().filter(|(_, line)| line.trimmed.starts_with("```"));
    let (first, _) = fences().next().filter(|&(at, line)| at > 0 && line.trimmed == "```")?;
    let next_opens = fences().nth(1).map(|(_, line)| !line.trimmed.trim_start_matches('`').is_empty());
    let is_introduced = lines[first - 1].trimmed.ends_with(':');
    (next_opens == Some(true) || (fences().count() % 2 == 1 && !is_introduced)).then_some(first)
}

/// Of a list item: "timeout" in "* `timeout` is…" and in "- **timeout**: …". Empty if it has none.
pub fn opening_term(item: &str) -> &str {
    let said = item.split_once(' ').map_or("", |(_, said)| said.trim_start());
    let marked = ["`", "**"].into_iter().find_map(|mark| said.strip_prefix(mark)?.split_once(mark));
    marked.map_or("", |(term, _)| term)
}

pub fn heading_text(line: &str) -> &str {
    line.trim_start_matches('#').trim_end_matches(" #").trim()
}

pub fn heading_depth(line: &str) -> Option<u8> {
    let title = line.trim_start_matches('#');
    let depth = line.len() - title.len();
    ((1..=6).contains(&depth) && title.starts_with([' ', '\t']) && title.len() < 300).then_some(depth as u8)
}

/// "|---|:-:|"
pub fn is_rule(line: &str) -> bool {
    line.contains('-') && line.contains('|') && line.bytes().all(|byte| b"|-: \t".contains(&byte))
}

/// The depth of a short line that opens a paragraph and has "===" or "---" right under it.
pub fn underlined_depth(lines: &[Line], starts_with_previous: bool) -> Option<u8> {
    let pair @ [title, rule] = lines[usize::from(starts_with_previous)..].first_chunk()?;
    let depth = ['=', '-']
        .iter()
        .position(|&mark| rule.trimmed.len() >= 3 && rule.trimmed.chars().all(|c| c == mark))?;
    let is_title = title.trimmed.len() < 80
        && title.trimmed.ends_with(char::is_alphanumeric)
        && !title.trimmed.contains(": ");
    (is_title && adjoin(pair) && !(starts_with_previous && adjoin(lines))).then_some(depth as u8 + 1)
}
