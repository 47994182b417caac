//! Which line breaks end something, and which only wrap it.

use std::ops::Range;

use foldhash::HashSet;

use crate::input::{Block, Kind};

use super::chars::{
    final_mark, is_blank, is_colon, is_comma, is_decoration, is_space, is_terminated, is_terminator,
    is_wordlike, plain_chars,
};

/// A wrapped sentence ends within this many lines; a list of unpunctuated items does not.
const LINES_TO_SENTENCE_END: usize = 8;
const WRAP_WIDTHS: Range<usize> = 30..160;

/// Words that cannot end a sentence, such as articles and prepositions.
pub type Joiners = HashSet<String>;

struct Line<'a> {
    start: usize,
    text: &'a str,
    after_gap: bool,
}

impl Line<'_> {
    fn width(&self) -> usize {
        // Unspaced scripts take two columns a character.
        let columns = |c| if ('\u{2e80}'..'\u{fb00}').contains(&c) { 2 } else { 1 };
        if self.text.is_ascii() { self.text.len() } else { plain_chars(self.text).map(columns).sum() }
    }

    fn starts_lowercase(&self) -> bool {
        plain_chars(self.text).take(4).find(|&c| is_wordlike(c)).is_some_and(char::is_lowercase)
    }

    fn ends_mid_phrase(&self, joiners: &Joiners) -> bool {
        let last_word = self.text.rsplit(is_space).next().unwrap_or_default();
        last_word.len() < 40 && joiners.contains(&plain_chars(last_word).collect::<String>())
    }
}

pub fn blocks(text: &str, joiners: &Joiners) -> Vec<Block> {
    let lines = lines(text);
    let mut blocks: Vec<Block> = Vec::with_capacity(lines.len());
    let mut at = 0usize;
    let mut opening = 0;
    for lines_of_paragraph in lines.chunk_by(|_, next| !next.after_gap) {
        let paragraph = Paragraph::measure(lines_of_paragraph);
        for line in lines_of_paragraph {
            let is_item = paragraph.is_item(line, at.checked_sub(1).map(|previous| &lines[previous]));
            let end = line.start + line.text.len();
            match blocks.last_mut() {
                Some(block) if !is_item && paragraph.continues(&lines, opening, at, joiners) => {
                    block.span.end = end;
                }
                _ => {
                    let kind =
                        if is_item && starts_list_item(line.text) { Kind::Item } else { Kind::Paragraph };
                    blocks.push(Block { span: line.start..end, kind, is_listed: is_item, origin: None });
                    opening = at;
                }
            }
            at += 1;
        }
    }
    blocks
}

fn lines(text: &str) -> Vec<Line<'_>> {
    let mut lines = Vec::new();
    let mut start = 0;
    let mut after_gap = true;
    let line_ends = memchr::memchr3_iter(b'\n', b'\r', b'\x0c', text.as_bytes());
    for end in line_ends.chain([text.len()]) {
        let completes_crlf = start == end && text[..end].ends_with('\r') && text[end..].starts_with('\n');
        if !completes_crlf {
            let mut push = |raw: Range<usize>| {
                let trimmed = text[raw.clone()].trim_start_matches(is_blank);
                let (start, line) = (raw.end - trimmed.len(), trimmed.trim_end_matches(is_blank));
                let is_empty = line.chars().all(|c| is_blank(c) || is_decoration(c));
                if !is_empty {
                    lines.push(Line { start, text: line, after_gap });
                }
                after_gap = is_empty;
            };
            let mut from = start;
            // U+2028 and U+2029, the line and paragraph separators.
            for lead in memchr::memchr_iter(0xe2, &text.as_bytes()[start..end]).map(|at| start + at) {
                if text[lead..].starts_with(['\u{2028}', '\u{2029}']) {
                    push(from..lead);
                    from = lead + 3;
                    if text[lead..].starts_with('\u{2029}') {
                        push(from..from);
                    }
                }
            }
            push(from..end);
        }
        start = end + 1;
    }
    lines
}

/// What the lines between two blank ones have in common.
#[derive(Default)]
struct Paragraph {
    /// The width of its lines, if they were wrapped to one.
    wrap_width: Option<usize>,
    is_chat: bool,
}

impl Paragraph {
    fn measure(lines: &[Line]) -> Self {
        if lines.len() < 2 {
            return Self::default();
        }
        let turns = lines.iter().filter(|line| starts_turn(line.text)).count();
        let width = lines.iter().map(Line::width).max().unwrap_or(0);
        let (mut open, mut full, mut tight) = (0, 0, 0);
        for pair in lines.windows(2).filter(|pair| !is_terminated(pair[0].text)) {
            let reach = reach(&pair[0], &pair[1]);
            open += 1;
            full += usize::from(reach * 4 > width * 3);
            tight += usize::from(reach > width);
        }
        let has_sentences = lines.iter().any(|line| is_terminated(line.text));
        // Without punctuation, only an exact wrap tells a transcript from a list.
        let wrapped =
            if has_sentences { full * 3 >= open * 2 } else { width >= 60 && open >= 3 && tight == open };
        Self {
            wrap_width: (wrapped && WRAP_WIDTHS.contains(&width)).then_some(width),
            is_chat: turns >= 2 && turns * 3 >= lines.len(),
        }
    }

    fn is_item(&self, line: &Line, previous: Option<&Line>) -> bool {
        if self.is_chat && starts_turn(line.text) {
            return true;
        }
        // A wrap can leave a dash or a number at the start of a line.
        let wrapped_onto = |previous: &Line| {
            !line.after_gap
                && self.is_full(previous, line)
                && !starts_list_item(previous.text)
                && final_mark(previous.text).is_some_and(is_wordlike)
        };
        starts_list_item(line.text) && !previous.is_some_and(wrapped_onto)
    }

    fn is_full(&self, line: &Line, next: &Line) -> bool {
        self.wrap_width.is_some_and(|width| reach(line, next) * 4 > width * 3)
    }

    /// Whether line `at` carries on the block that line `opening` began.
    fn continues(&self, lines: &[Line], opening: usize, at: usize, joiners: &Joiners) -> bool {
        let (previous, line) = (&lines[at - 1], &lines[at]);
        let Some(mark) = final_mark(previous.text) else { return false };
        if !plain_chars(line.text).any(is_wordlike) {
            return false;
        }
        let is_indented = line.start > previous.start + previous.text.len() + 2;
        if is_indented
            && !line.after_gap
            && starts_list_item(lines[opening].text)
            && (line.starts_lowercase() || is_terminator(mark) || line.text.starts_with(['*', '`', '[']))
        {
            return true;
        }
        if is_terminator(mark) {
            // In wrapped text the stop may be an abbreviation's, which the splitter will know.
            return !line.after_gap && self.is_full(previous, line);
        }
        let ends_soon = || {
            let holds_end = |line: &Line| is_terminated(line.text) || line.text.contains(". ");
            lines[at..].iter().take(LINES_TO_SENTENCE_END).any(holds_end)
        };
        let lowercase = line.starts_lowercase();
        if line.after_gap {
            let cut_short = is_comma(mark) || previous.ends_mid_phrase(joiners);
            let double_spaced = || (45..100).contains(&previous.width()) && is_wordlike(mark);
            return lowercase
                && !lines[opening].starts_lowercase()
                && (cut_short || double_spaced())
                && ends_soon();
        }
        if is_colon(mark) && !lowercase {
            return false;
        }
        self.is_full(previous, line)
            || previous.ends_mid_phrase(joiners)
            || (is_comma(mark) && (lowercase || previous.width() >= WRAP_WIDTHS.start))
            || (lowercase && !lines[opening].starts_lowercase() && self.is_prose(lines, at) && ends_soon())
    }

    /// Tells narrow or ragged prose from a list whose items are only sometimes capitalised.
    fn is_prose(&self, lines: &[Line], at: usize) -> bool {
        let rest = lines[at..].iter().take(LINES_TO_SENTENCE_END);
        let open =
            rest.take_while(|line| !line.after_gap && !is_terminated(line.text) && !line.text.contains(". "));
        self.wrap_width.is_some() || open.count() <= 3
    }
}

/// How wide `line` would be with the next line's first word on it.
fn reach(line: &Line, next: &Line) -> usize {
    line.width() + 1 + plain_chars(next.text).take(30).take_while(|&c| !is_space(c)).count()
}

/// "- item", "• item", "3. item" or "(b) item".
fn starts_list_item(line: &str) -> bool {
    let mut chars = plain_chars(line);
    let Some(first) = chars.next() else { return false };
    if matches!(first, '•' | '◦' | '▪' | '‣' | '●' | '■' | '・' | '·') {
        return true;
    }
    if matches!(first, '-' | '*' | '+' | '–' | '—') {
        return chars.next().is_some_and(is_space);
    }
    let label = plain_chars(line).skip(usize::from(first == '('));
    let digits = label.clone().take(3).take_while(|c| c.is_numeric()).count();
    let mut rest = label.skip(digits.max(1));
    let closed = rest.next().is_some_and(|c| c == ')' || (digits > 0 && matches!(c, '.' | '-')));
    closed && rest.next().is_some_and(is_space)
}

/// "Name: text", "<name> text", or a line that opens with a time.
fn starts_turn(line: &str) -> bool {
    let head: Vec<char> = plain_chars(line).take(44).collect();
    let label_end = head.windows(2).position(|pair| {
        pair[0] == '：' || ((pair[0] == ':' || (pair[0] == '>' && head[0] == '<')) && is_space(pair[1]))
    });
    let timed = head.iter().take(2).any(|c| c.is_numeric())
        && head.windows(3).take(20).any(|w| w[0].is_numeric() && w[1] == ':' && w[2].is_numeric());
    timed || label_end.is_some_and(|end| head[..end].iter().filter(|&&c| is_space(c)).count() <= 2)
}
