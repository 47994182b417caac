//! The headers of mail that was pasted or saved as plain text.

use std::iter::repeat_n;

use super::lines::Line;
use super::stamps::{has_clock, lone_time};

const LONGEST_FIELD_BYTES: usize = 30;
const MOST_HEADER_LINES: usize = 40;
const MOST_WRAPPED_LINES: usize = 6;

/// Model-written.
const REPLY_MARKS: [&str; 9] = ["re", "fw", "fwd", "aw", "wg", "sv", "tr", "rv", "رد"];
/// Model-written.
const FIELDS: [&str; 12] = [
    "from",
    "name",
    "to",
    "cc",
    "bcc",
    "subject",
    "date",
    "sent",
    "email",
    "reply-to",
    "importance",
    "attachments",
];

pub struct Header<'a> {
    pub lines: usize,
    pub sender: Option<&'a str>,
    pub time: Option<&'a str>,
    /// The subject's line, and the subject.
    pub subject: Option<(usize, &'a str)>,
    /// It has "Sent:", as the copy above a quoted message does.
    is_copy: bool,
}

impl<'a> Header<'a> {
    /// From the first of some lines.
    pub fn parse(lines: &[Line<'a>]) -> Option<Self> {
        Self::in_english(lines).or_else(|| Self::by_shape(lines)).or_else(|| Self::printed(lines))
    }

    /// The sender, an address and a time on one line, above the recipients.
    fn printed(lines: &[Line<'a>]) -> Option<Self> {
        let (sender, time) =
            lines.first()?.trimmed.split_once("> ").filter(|(sender, _)| sender.contains('@'))?;
        let is_addressed = |line: &&Line| field(line.trimmed).is_some_and(|(_, value)| value.contains('@'));
        let recipients = lines[1..].iter().take(FIELDS.len()).take_while(is_addressed).count();
        let time = Some(lone_time(time.trim()).filter(|_| recipients > 0)?);
        Some(Self { lines: 1 + recipients, sender: name_in(sender), time, subject: None, is_copy: false })
    }

    /// In any language, the sender's address comes first, a time soon after, and the subject last. A web page
    /// shows them without their fields' names, and has no subject.
    fn by_shape(lines: &[Line<'a>]) -> Option<Self> {
        let first =
            Some(lines.first()?.trimmed).filter(|line| line.ends_with(['>', ']']) && line.contains('@'))?;
        let block = || {
            lines[1..]
                .iter()
                .take(FIELDS.len())
                .take_while(|line| !line.follows_blank || lines[1].follows_blank)
                .map(|line| line.trimmed)
        };
        let Some((_, sender)) = field(first).filter(|(name, _)| !name.contains(['<', '['])) else {
            let time = Some(lone_time(block().next()?)?);
            let recipients = usize::from(block().nth(1).is_some_and(|line| line.starts_with("to ")));
            return Some(Self {
                lines: 2 + recipients,
                sender: name_in(first),
                time,
                subject: None,
                is_copy: false,
            });
        };
        let values: Vec<&str> = block().map_while(|line| Some(field(line)?.1)).collect();
        let time = Some(*values.iter().find(|value| has_clock(value))?);
        let subject = values.last().filter(|_| values.len() >= 2)?;
        let subject = Some((values.len(), *subject));
        Some(Self { lines: 1 + values.len(), sender: name_in(sender), time, subject, is_copy: true })
    }

    /// It must name a sender, and either a recipient or a subject.
    fn in_english(lines: &[Line<'a>]) -> Option<Self> {
        let fields = fields(lines);
        let place = |wanted: &[&str]| fields.iter().position(|(name, _)| wanted.contains(name));
        // A journey has a "From" and a "To" as well.
        let has_address = fields.iter().any(|(_, value)| value.contains('@'));
        let (sender, subject) = (fields[place(&["from", "name"])?].1, place(&["subject"]));
        (subject.is_some() || (has_address && place(&["to"]).is_some())).then_some(())?;
        Some(Self {
            lines: fields.len(),
            sender: name_in(sender),
            subject: subject.map(|line| (line, fields[line].1)),
            time: place(&["sent", "date"]).map(|line| fields[line].1).filter(|time| !time.is_empty()),
            is_copy: place(&["sent"]).is_some(),
        })
    }

    fn is_reply(&self) -> bool {
        let mark = self.subject.and_then(|(_, subject)| subject.trim_start_matches('"').split_once(':'));
        mark.is_some_and(|(mark, _)| REPLY_MARKS.iter().any(|each| mark.eq_ignore_ascii_case(each)))
    }
}

/// Without the address, if there is more.
fn name_in(sender: &str) -> Option<&str> {
    let name = sender.split(['<', '[']).find(|part| !part.trim().is_empty())?;
    Some(name.trim_matches([' ', '"', '\'', '>'])).filter(|name| !name.is_empty())
}

fn field(line: &str) -> Option<(&str, &str)> {
    let (at, colon) =
        line[..line.floor_char_boundary(LONGEST_FIELD_BYTES)].match_indices([':', '：']).next()?;
    Some((&line[..at], line[at + colon.len()..].trim()))
}

/// The name and value of each of a header's lines. A line that is only the rest of a long value has neither.
fn fields<'a>(lines: &[Line<'a>]) -> Vec<(&'static str, &'a str)> {
    let known = |line: &'a str| {
        let (name, value) = field(line)?;
        let known = FIELDS.into_iter().find(|field| name.eq_ignore_ascii_case(field));
        // "Message-ID", "X-Mailer"
        let is_technical =
            name.contains('-') && name.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'-');
        Some((known.or(is_technical.then_some(""))?, value))
    };
    let (mut found, mut wrapped) = (Vec::new(), 0);
    for line in lines.iter().take(MOST_HEADER_LINES) {
        let has = |wanted: &str| found.iter().any(|&(name, _)| name == wanted);
        match known(line.trimmed) {
            Some(("from", _)) if has("from") => break,
            Some(("", _)) if !found.is_empty() && line.follows_blank => break,
            Some(each) => {
                found.extend(repeat_n(("", ""), std::mem::take(&mut wrapped)).chain([each]));
            }
            None if found.is_empty()
                || has("subject")
                || line.follows_blank
                || wrapped == MOST_WRAPPED_LINES =>
            {
                break;
            }
            None => wrapped += 1,
        }
    }
    found
}

/// The order of the messages in one text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Thread {
    AsWritten,
    NewestFirst,
}

impl Thread {
    /// `None` unless the text opens with a header, or has a mail program's copy of one.
    pub fn of(lines: &[Line]) -> Option<Self> {
        if (0..lines.len().min(MOST_HEADER_LINES)).any(|at| Header::printed(&lines[at..]).is_some()) {
            return Some(Self::AsWritten);
        }
        let first = Header::parse(lines);
        let starts = (1..lines.len())
            .filter(|&at| lines[at].trimmed.starts_with("From:") || lines[at].trimmed.ends_with('>'));
        let last = starts.rev().find_map(|at| Some((at, Header::parse(&lines[at..])?)));
        let Some((at, last)) = last else { return first.map(|_| Self::AsWritten) };
        let is_quoted = introduces_quotation(lines[at - 1].trimmed);
        let is_answered = match first {
            Some(first) => first.is_reply() && (is_quoted || !last.is_reply()),
            None => (is_quoted || last.is_copy).then_some(true)?,
        };
        Some(if is_answered { Self::NewestFirst } else { Self::AsWritten })
    }
}

/// "On Monday, someone wrote:", after which the words are someone else's.
pub fn introduces_quotation(line: &str) -> bool {
    line.ends_with("wrote:")
        || line.ends_with("writes:")
        || (line.starts_with("--") && line.to_lowercase().contains("message"))
}
