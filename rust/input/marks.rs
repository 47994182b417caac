//! The marks in a plain text that can mean only one thing: fences, `#` headings, pipe tables, turns
//! and mail headers.

use std::ops::Range;

use super::indented;
use super::mail::{Header, introduces_quotation};
use super::turns::{Layout, Turn, stamp};
use super::{Block, Kind, Labels, Origin};
use crate::text::layout::{self, Joiners};

/// In lines.
const LONGEST_ELEMENT: usize = 60;

struct Line<'a> {
    /// Without its line end.
    span: Range<usize>,
    trimmed: &'a str,
}

pub fn blocks(text: &str, joiners: &Joiners, labels: Labels) -> Vec<Block> {
    let mut reader = Reader { text, joiners, blocks: Vec::new(), unread: 0, speaking: None };
    let may_have_marks = memchr::memchr3(b'#', b'|', b':', text.as_bytes()).is_some()
        || memchr::memchr3(b'`', b'~', b'<', text.as_bytes()).is_some()
        || text.contains('=')
        || memchr::memmem::find(text.as_bytes(), b"\n---").is_some()
        || (!text.is_ascii() && text.contains('：'));
    if may_have_marks {
        reader.read_marks(&lines(text), labels);
    }
    reader.read_prose(text.len());
    reader.blocks
}

fn lines(text: &str) -> Vec<Line<'_>> {
    let mut start = 0;
    let line = |end: usize| {
        let span = std::mem::replace(&mut start, end + 1)..end;
        let trimmed = text[span.clone()].trim().trim_start_matches('\u{feff}');
        (!trimmed.is_empty()).then_some(Line { span, trimmed })
    };
    memchr::memchr2_iter(b'\n', b'\r', text.as_bytes()).chain([text.len()]).filter_map(line).collect()
}

struct Reader<'a> {
    text: &'a str,
    joiners: &'a Joiners,
    blocks: Vec<Block>,
    /// Where the text starts that is in no block yet.
    unread: usize,
    speaking: Option<Box<Origin>>,
}

impl<'a> Reader<'a> {
    fn read_marks(&mut self, lines: &[Line<'a>], labels: Labels) {
        let header = |lines: &'_ [Line<'a>]| Header::parse(lines.iter().map(|line| line.trimmed));
        let is_mail = labels == Labels::NameSpeakers && header(lines).is_some();
        let may_have_turns = labels == Labels::NameSpeakers && !is_mail;
        let turns = may_have_turns.then(|| Layout::of(lines.iter().map(|line| line.trimmed))).flatten();
        let mut at = 0;
        if let Some(last) = end_of_opening_code(lines) {
            self.push(lines[0].span.start..lines[last].span.end, Kind::Code);
            at = last + 1;
        }
        while let Some(line) = lines.get(at) {
            let rest = &lines[at..];
            at += if let Some(header) = is_mail.then(|| header(rest)).flatten() {
                self.read_header(&header, rest)
            } else if is_mail && (line.trimmed.starts_with('>') || introduces_quotation(line.trimmed)) {
                self.read_quotation(rest)
            } else if let Some(count) = fenced_lines(rest) {
                self.push(line.span.start..rest[count - 1].span.end, Kind::Code);
                count
            } else if let Some(depth) = heading_depth(line.trimmed) {
                self.push(line.span.clone(), Kind::Heading(depth));
                self.speaking = None;
                1
            } else if let Some(depth) = self.underlined_depth(&lines[at.saturating_sub(1)..], at > 0) {
                self.push(line.span.clone(), Kind::Heading(depth));
                1
            } else if let Some(count) = self.read_table(rest) {
                count
            } else if let Some(count) = element_lines(rest, "<!--", "-->") {
                self.push(line.span.start..rest[count - 1].span.end, Kind::Aside);
                count
            } else if let Some(count) = element_lines(rest, "<tr>", "</tr>") {
                let span = line.span.start..rest[count - 1].span.end;
                self.push(
                    span.clone(),
                    if self.text[span].contains("<td") { Kind::Row } else { Kind::Header },
                );
                count
            } else if let Some(layout) = turns {
                self.read_turn(layout, &lines[..=at]);
                1
            } else {
                at.checked_sub(1).and_then(|above| self.read_indented_code(&lines[above..])).unwrap_or(1)
            };
        }
    }

    fn read_table(&mut self, lines: &[Line]) -> Option<usize> {
        let has_header =
            lines[0].trimmed.contains('|') && lines.get(1).is_some_and(|next| is_rule(next.trimmed));
        // A chunk may start below its table's header.
        let is_row = |line: &&Line| {
            let text = line.trimmed;
            if has_header { text.contains('|') } else { text.starts_with('|') && text.ends_with('|') }
        };
        is_row(&&lines[0]).then_some(())?;
        let count = 1 + lines.windows(2).take_while(|pair| self.adjoin(pair) && is_row(&&pair[1])).count();
        (count >= 2).then_some(())?;
        if has_header {
            self.push(lines[0].span.start..lines[1].span.end, Kind::Header);
        }
        for line in &lines[if has_header { 2 } else { 0 }..count] {
            self.push(line.span.clone(), Kind::Row);
        }
        Some(count)
    }

    /// Reads any code that starts at the second of these lines, after a blank one.
    fn read_indented_code(&mut self, lines: &[Line]) -> Option<usize> {
        let whole = |line: &Line| &self.text[line.span.clone()];
        (whole(&lines[1]).starts_with([' ', '\t']) && !self.adjoin(lines)).then_some(())?;
        let count = indented::code_lines(whole(&lines[0]), lines[1..].iter().map(whole))?;
        // A line of prose further on shows that this is a paragraph's start.
        lines[count..].first_chunk::<2>().is_none_or(|pair| !self.adjoin(pair)).then_some(())?;
        self.push(lines[1].span.start..lines[count].span.end, Kind::Code);
        Some(count)
    }

    /// The depth of a short line that opens a paragraph and has "===" or "---" right under it.
    fn underlined_depth(&self, lines: &[Line], starts_with_previous: bool) -> Option<u8> {
        let pair @ [title, rule] = lines[usize::from(starts_with_previous)..].first_chunk()?;
        let depth = ['=', '-']
            .iter()
            .position(|&mark| rule.trimmed.len() >= 3 && rule.trimmed.chars().all(|c| c == mark))?;
        let is_title = title.trimmed.len() < 80
            && title.trimmed.ends_with(char::is_alphanumeric)
            && !title.trimmed.contains(": ");
        (is_title && self.adjoin(pair) && !(starts_with_previous && self.adjoin(lines)))
            .then_some(depth as u8 + 1)
    }

    /// Whether no blank line parts two lines.
    fn adjoin(&self, pair: &[Line]) -> bool {
        self.text[pair[0].span.end..pair[1].span.start].matches('\n').count() < 2
    }

    /// The subject is a heading, and what follows is the sender's.
    fn read_header(&mut self, header: &Header, lines: &[Line]) -> usize {
        for (index, line) in lines[..header.lines].iter().enumerate() {
            let subject = header.subject.filter(|&(own, subject)| own == index && !subject.is_empty());
            let start = subject.map_or(line.span.end, |(_, subject)| {
                line.span.start + self.text[line.span.clone()].trim_end().len() - subject.len()
            });
            self.push(line.span.start..start, Kind::Aside);
            self.push(start..line.span.end, Kind::Subject);
        }
        self.speaking = header
            .sender
            .map(|name| Box::new(Origin { speaker: Some(name.to_owned()), ..Origin::default() }));
        header.lines
    }

    /// What a reply quotes is not its sender's.
    fn read_quotation(&mut self, lines: &[Line]) -> usize {
        // A mail program may wrap a quoted line again, and leave its tail without a mark.
        let is_tail = |pair: &[Line]| {
            pair[0].trimmed.starts_with('>')
                && pair[0].trimmed.ends_with(char::is_alphabetic)
                && pair[1].trimmed.starts_with(char::is_lowercase)
                && self.adjoin(pair)
        };
        let quoted =
            lines.windows(2).take_while(|pair| pair[1].trimmed.starts_with('>') || is_tail(pair)).count();
        self.push(lines[0].span.start..lines[quoted].span.end, Kind::Aside);
        // Where no mark shows where the quotation ends, nothing more is known to be the sender's.
        if quoted == 0 && !lines[0].trimmed.starts_with('>') {
            self.speaking = None;
        }
        1 + quoted
    }

    fn read_turn(&mut self, layout: Layout, so_far: &[Line]) {
        let Some(line) = so_far.last() else { return };
        let is_notice = line.trimmed.starts_with("***")
            || line.trimmed.starts_with("-->")
            || line.trimmed.starts_with("<--");
        // In a log with no blank lines between its turns, one ends the conversation.
        let ends_log = so_far.last_chunk::<3>().is_some_and(|three| {
            self.adjoin(&three[..2])
                && !self.adjoin(&three[1..])
                && three[..2].iter().all(|each| layout.turn(each.trimmed).is_some())
        });
        if let Some(Turn { speaker, time, said }) = layout.turn(line.trimmed) {
            self.read_prose(line.span.start);
            self.unread = line.span.start + self.text[line.span.clone()].trim_end().len() - said.len();
            let (speaker, time) = (Some(speaker.to_owned()), time.map(str::to_owned));
            self.speaking = Some(Box::new(Origin { page: None, speaker, time }));
            // "<Media omitted>" is the program's remark.
            if said.starts_with('<') && said.ends_with('>') {
                self.push(self.unread..line.span.end, Kind::Aside);
            }
        } else if let Some((time, rest)) =
            stamp(line.trimmed).filter(|_| matches!(layout, Layout::Stamped | Layout::Headed))
        {
            // Someone joined or left or, under a name, the same speaker goes on later.
            if layout == Layout::Stamped || rest.is_empty() {
                self.push(line.span.clone(), Kind::Aside);
                let goes_on = self.speaking.take().filter(|_| layout == Layout::Headed);
                self.speaking =
                    goes_on.map(|origin| Box::new(Origin { time: Some(time.to_owned()), ..*origin }));
            }
        } else if ends_log {
            self.read_prose(line.span.start);
            self.speaking = None;
        } else if is_notice
            || line.trimmed.starts_with(['[', '*', '-', '=']) && line.trimmed.ends_with([']', '*', '-', '='])
        {
            // A stage direction or a notice is nobody's words.
            self.read_prose(line.span.start);
            let speaking = self.speaking.take();
            self.read_prose(line.span.end);
            self.speaking = speaking;
        }
    }

    fn push(&mut self, span: Range<usize>, kind: Kind) {
        self.read_prose(span.start);
        self.unread = span.end;
        self.blocks.extend((!span.is_empty()).then(|| Block { span, kind, ..Block::default() }));
    }

    fn read_prose(&mut self, end: usize) {
        let start = std::mem::replace(&mut self.unread, end);
        for block in layout::blocks(&self.text[start..end], self.joiners) {
            let span = start + block.span.start..start + block.span.end;
            self.blocks.push(Block { span, origin: self.speaking.clone(), ..block });
        }
    }
}

/// A fence's run of marks, and what follows it.
pub fn fence(line: &str) -> Option<(&str, &str)> {
    let mark = line.chars().next().filter(|mark| matches!(mark, '`' | '~'))?;
    let (marks, language) = line.split_at(line.len() - line.trim_start_matches(mark).len());
    (marks.len() >= 3 && !language.contains(mark)).then_some((marks, language))
}

/// How many lines the code takes that the first one opens, fences included.
fn fenced_lines(lines: &[Line]) -> Option<usize> {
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
fn element_lines(lines: &[Line], opening: &str, closing: &str) -> Option<usize> {
    lines[0].trimmed.starts_with(opening).then_some(())?;
    let last = lines.iter().take(LONGEST_ELEMENT).position(|line| line.trimmed.contains(closing));
    last.is_none_or(|last| lines[last].trimmed.ends_with(closing)).then_some(())?;
    // A chunk may end inside it.
    last.map(|last| last + 1).or((lines.len() <= LONGEST_ELEMENT).then_some(lines.len()))
}

/// A chunk that was cut inside a listing has a closing fence first. This is its line.
fn end_of_opening_code(lines: &[Line]) -> Option<usize> {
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

fn heading_depth(line: &str) -> Option<u8> {
    let title = line.trim_start_matches('#');
    let depth = line.len() - title.len();
    ((1..=6).contains(&depth) && title.starts_with([' ', '\t']) && title.len() < 300).then_some(depth as u8)
}

/// "|---|:-:|"
fn is_rule(line: &str) -> bool {
    line.contains('-') && line.contains('|') && line.bytes().all(|byte| b"|-: \t".contains(&byte))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Vec<(Kind, &str)> {
        blocks(text, &Joiners::default(), Labels::NameSpeakers)
            .into_iter()
            .map(|block| (block.kind, &text[block.span]))
            .collect()
    }

    #[test]
    fn markdown_is_typed() {
        let text = "## Use\r\nRun it:\r\n```sh\r\n# quietly\r\n\r\nrun\r\n```\r\n| a |\r\n|---|\r\n| 1 |\r\n\r\n- done";
        let expected = [
            (Kind::Heading(2), "## Use"),
            (Kind::Paragraph, "Run it:"),
            (Kind::Code, "```sh\r\n# quietly\r\n\r\nrun\r\n```"),
            (Kind::Header, "| a |\r\n|---|"),
            (Kind::Row, "| 1 |"),
            (Kind::Item, "- done"),
        ];
        assert_eq!(read(text), expected);
    }

    #[test]
    fn a_chunk_may_start_inside_code() {
        assert_eq!(
            read("  x = 1\n```\n\nThen go."),
            [(Kind::Code, "  x = 1\n```"), (Kind::Paragraph, "Then go.")]
        );
    }

    #[test]
    fn look_alikes_are_prose() {
        for text in ["#1 seller", "Either a | b works.", "Title\n~~~~~\nText."] {
            assert!(read(text).iter().all(|(kind, _)| *kind == Kind::Paragraph), "{text}");
        }
    }
}
