//! The marks in a plain text that can mean only one thing: fences, `#` headings, pipe tables, turns
//! and mail headers.

use std::ops::Range;

use super::indented;
use super::labels::Turn;
use super::lines::{Line, adjoin, lines};
use super::mail::{Header, Thread, introduces_quotation};
use super::markdown::{
    element_lines, end_of_opening_code, fenced_lines, heading_depth, is_rule, underlined_depth,
};
use super::narration;
use super::stamps::{lone_time, stamp};
use super::turns::{Layout, Time};
use super::{Block, Kind, Labels, Origin};
use crate::text::layout::{self, Joiners};

pub fn blocks(text: &str, joiners: &Joiners, labels: Labels) -> Vec<Block> {
    let mut reader = Reader { text, joiners, blocks: Vec::new(), unread: 0, speaking: None, age: 0 };
    let may_have_marks = memchr::memchr3(b'#', b'|', b':', text.as_bytes()).is_some()
        || memchr::memchr3(b'`', b'~', b'<', text.as_bytes()).is_some()
        || text.contains('=')
        || memchr::memchr_iter(b'\n', text.as_bytes()).nth(1).is_some()
        || memchr::memmem::find(text.as_bytes(), b"\n---").is_some()
        || (!text.is_ascii() && text.contains('：'));
    if may_have_marks {
        reader.read_marks(&lines(text), labels);
    }
    reader.read_prose(text.len());
    reader.blocks
}

/// What each speaker says without a break, and what lies between. Nothing, unless the text is surely a conversation.
pub fn turns(text: &str) -> Vec<Block> {
    let lines = lines(text);
    if Thread::of(&lines).is_none() && !Layout::of(&lines).is_some_and(|layout| layout.is_surely_talk(&lines))
    {
        return Vec::new();
    }
    let mut turns = blocks(text, &Joiners::default(), Labels::NameSpeakers);
    let is_aside = |block: &Block| matches!(block.kind, Kind::Aside | Kind::Subject);
    turns.iter_mut().for_each(|turn| turn.kind = if is_aside(turn) { Kind::Aside } else { Kind::Paragraph });
    turns.dedup_by(|next, turn| {
        let goes_on = (next.kind, &next.origin) == (turn.kind, &turn.origin)
            && text[turn.span.end..next.span.start].trim().is_empty();
        if goes_on {
            turn.span.end = next.span.end;
        }
        goes_on
    });
    turns
}

struct Reader<'a> {
    text: &'a str,
    joiners: &'a Joiners,
    blocks: Vec<Block>,
    /// Where the text starts that is in no block yet.
    unread: usize,
    speaking: Option<Box<Origin>>,
    age: u32,
}

impl<'a> Reader<'a> {
    fn read_marks(&mut self, lines: &[Line<'a>], labels: Labels) {
        let thread = (labels != Labels::StayInText).then(|| Thread::of(lines)).flatten();
        let is_mail = thread.is_some();
        let turns = match labels {
            Labels::NameSpeakers if !is_mail => Layout::of(lines),
            Labels::OpenMessages if !is_mail => Some(Layout::Labelled),
            _ => None,
        };
        let narration = turns.map(|layout| narration::starts(layout, lines)).unwrap_or_default();
        let mut at = 0;
        if let Some(last) = end_of_opening_code(lines) {
            self.push(lines[0].span.start..lines[last].span.end, Kind::Code);
            at = last + 1;
        }
        while let Some(line) = lines.get(at) {
            if narration.binary_search(&at).is_ok() {
                self.read_prose(line.span.start);
                self.speaking = None;
            }
            let rest = &lines[at..];
            at += if let Some(header) = is_mail.then(|| Header::parse(rest)).flatten() {
                self.read_prose(line.span.start);
                self.age += u32::from(at > 0 && thread == Some(Thread::NewestFirst));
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
            } else if let Some(depth) = underlined_depth(&lines[at.saturating_sub(1)..], at > 0) {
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
                self.read_turn(layout, lines, at);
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
        let count = 1 + lines.windows(2).take_while(|pair| adjoin(pair) && is_row(&&pair[1])).count();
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
        (lines[1].is_indented && !adjoin(lines)).then_some(())?;
        let count = indented::code_lines(whole(&lines[0]), lines[1..].iter().map(whole))?;
        // A line of prose further on shows that this is a paragraph's start.
        lines[count..].first_chunk::<2>().is_none_or(|pair| !adjoin(pair)).then_some(())?;
        self.push(lines[1].span.start..lines[count].span.end, Kind::Code);
        Some(count)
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
        self.name_speaker(header.sender, header.time);
        header.lines
    }

    fn name_speaker(&mut self, speaker: Option<&str>, time: Option<&str>) {
        let (speaker, time) = (speaker.map(|name| name.replace("**", "")), time.map(str::to_owned));
        self.speaking = Some(Box::new(Origin { speaker, time, age: self.age, page: None }));
    }

    /// What a reply quotes is not its sender's.
    fn read_quotation(&mut self, lines: &[Line]) -> usize {
        // A mail program may wrap a quoted line again, and leave its tail without a mark.
        let is_tail = |pair: &[Line]| {
            pair[0].trimmed.starts_with('>')
                && pair[0].trimmed.ends_with(char::is_alphabetic)
                && pair[1].trimmed.starts_with(char::is_lowercase)
                && adjoin(pair)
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

    fn read_turn(&mut self, layout: Layout, lines: &[Line], at: usize) {
        let line = &lines[at];
        let is_notice = line.trimmed.starts_with("***")
            || line.trimmed.starts_with("-->")
            || line.trimmed.starts_with("<--");
        // In a log with no blank lines between its turns, one ends the conversation.
        let ends_log = || {
            matches!(layout, Layout::Labelled | Layout::Stamped | Layout::Examination)
                && lines[..=at].last_chunk::<3>().is_some_and(|three| {
                    adjoin(&three[..2])
                        && !adjoin(&three[1..])
                        && (at - 2..at).all(|each| layout.turn(lines, each).is_some())
                })
        };
        if let Some(Turn { speaker, time, said }) = layout.turn(lines, at) {
            self.read_prose(line.span.start);
            self.unread = line.span.start + self.text[line.span.clone()].trim_end().len() - said.len();
            self.name_speaker(Some(speaker), time);
            // "<Media omitted>" is the program's remark.
            if said.starts_with('<') && said.ends_with('>') {
                self.push(self.unread..line.span.end, Kind::Aside);
            }
        } else if let Some(time) = lone_time(line.trimmed).filter(|time| layout.sets_apart(time)) {
            self.read_prose(line.span.start);
            self.unread = line.span.end;
            // Under a heading the same speaker goes on later. Elsewhere, a name may have gone unrecognised.
            let is_bare = stamp(line.trimmed).is_some_and(|(_, rest)| rest.is_empty());
            let is_own =
                at > 0 && layout != Layout::Stacked(Time::BelowText) && layout.turn(lines, at - 1).is_some();
            let goes_on = self.speaking.take().filter(|_| is_own || (layout == Layout::Headed && is_bare));
            self.speaking = goes_on.map(|origin| Box::new(Origin { time: Some(time.to_owned()), ..*origin }));
        } else if layout == Layout::Stamped && stamp(line.trimmed).is_some() {
            // Someone joined or left.
            self.push(line.span.clone(), Kind::Aside);
            self.speaking = None;
        } else if ends_log() {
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
        let origin = self.unspoken();
        self.blocks.extend((!span.is_empty()).then_some(Block { span, kind, origin, is_listed: false }));
    }

    fn read_prose(&mut self, end: usize) {
        let start = std::mem::replace(&mut self.unread, end);
        for block in layout::blocks(&self.text[start..end], self.joiners) {
            let span = start + block.span.start..start + block.span.end;
            self.blocks.push(Block {
                span,
                origin: self.speaking.clone().or_else(|| self.unspoken()),
                ..block
            });
        }
    }

    /// What is nobody's words still belongs to its message.
    fn unspoken(&self) -> Option<Box<Origin>> {
        (self.age > 0).then(|| Box::new(Origin { age: self.age, ..Origin::default() }))
    }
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
