//! A text's lines that are not blank.

use std::ops::Range;

pub struct Line<'a> {
    /// Without its line end.
    pub span: Range<usize>,
    pub trimmed: &'a str,
    pub follows_blank: bool,
    pub is_indented: bool,
}

pub fn lines(text: &str) -> Vec<Line<'_>> {
    let (mut start, mut last_end) = (0, 0);
    let line = |end: usize| {
        let span = std::mem::replace(&mut start, end + 1)..end;
        let trimmed = text[span.clone()].trim().trim_start_matches('\u{feff}');
        (!trimmed.is_empty()).then_some(())?;
        let gap = &text[std::mem::replace(&mut last_end, end)..span.start];
        let follows_blank = gap.matches(if gap.contains('\n') { '\n' } else { '\r' }).nth(1).is_some();
        Some(Line { is_indented: text[span.start..].starts_with([' ', '\t']), span, trimmed, follows_blank })
    };
    memchr::memchr2_iter(b'\n', b'\r', text.as_bytes()).chain([text.len()]).filter_map(line).collect()
}

/// Whether no blank line parts the first two lines.
pub fn adjoin(lines: &[Line]) -> bool {
    !lines[1].follows_blank
}
