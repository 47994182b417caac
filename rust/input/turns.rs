//! Who speaks, in a chat log or a transcript.

use foldhash::HashSet;

use crate::text::chars::{is_decoration, is_terminated};

const LONGEST_LABEL_BYTES: usize = 130;
const LONGEST_VALUE_BYTES: usize = 16;
const MOST_NAME_WORDS: usize = 5;
/// Model-written: labels that recur in mail headers, forms and manuals, and name nobody.
const FIELDS: &str = "from to cc bcc subject date sent name email note warning example default type title source \
    url pros cons rating description update problem solution reason error steps ps edit summary action status \
    added fixed changed removed deprecated info warn debug dose prep cook serves price";
const HALVES_OF_DAY: [&str; 10] = ["a.m.", "p.m.", "am", "pm", "AM", "PM", "ص", "م", "上午", "下午"];

pub struct Turn<'a> {
    pub speaker: &'a str,
    pub time: Option<&'a str>,
    /// The rest of the line.
    pub said: &'a str,
}

impl Turn<'_> {
    fn is_report(&self) -> bool {
        let is_personal = |word: &str| {
            ["i", "we", "you", "my", "our", "me", "us", "yes", "no"]
                .iter()
                .any(|own| word.eq_ignore_ascii_case(own))
        };
        self.time.is_none()
            && self.speaker.len() > 3
            && self.speaker.bytes().all(|byte| byte.is_ascii_uppercase() || byte == b' ')
            && self.said.ends_with('.')
            && !self.said.split(|c: char| !c.is_alphabetic()).any(is_personal)
    }
}

/// How a conversation marks its turns.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    /// "Name: text" or "<name> text", perhaps with a time.
    Labelled,
    /// The same, where every turn opens with a time. So a line without one goes on with the last, and a line
    /// with a time and no name is nobody's.
    Stamped,
    /// The same as the first, with lines that open with "Q." and "A." as well.
    Examination,
    /// A name and a time on a line above the text.
    Headed,
}

impl Layout {
    /// `None` unless enough lines open a turn, and the names come back as speakers do.
    pub fn of<'a>(lines: impl ExactSizeIterator<Item = &'a str> + Clone) -> Option<Self> {
        let count = lines.len();
        let examined = Census::of(lines.clone().filter_map(examined));
        if examined.recur() && examined.turns * 4 >= count {
            return Some(Self::Examination);
        }
        let labelled =
            Census::of(lines.clone().filter(|_| count >= 2).filter_map(|line| Self::Labelled.turn(line)));
        let Census { speakers, turns, timed, values, reports } = labelled;
        let is_dense = turns * 3 >= count || (turns >= speakers * 4 && turns * 8 >= count);
        if is_dense
            && values * 5 < turns * 4
            && reports < turns
            && (labelled.recur() || timed >= 2 || (speakers >= 2 && turns == count && count <= 3))
        {
            let stamped = lines.filter_map(|line| Self::Stamped.turn(line)).count();
            return Some(if stamped * 2 > turns { Self::Stamped } else { Self::Labelled });
        }
        // A timetable has names and times too, but no text between them.
        let headed = Census::of(lines.filter_map(headed));
        (headed.recur() && headed.turns * 2 <= count && headed.turns * 8 >= count).then_some(Self::Headed)
    }

    pub fn turn(self, line: &str) -> Option<Turn<'_>> {
        match self {
            Self::Labelled => labelled(line, is_name),
            Self::Examination => examined(line).or_else(|| labelled(line, is_name)),
            Self::Stamped => stamp(line).and_then(|_| labelled(line, is_account)),
            Self::Headed => headed(line),
        }
    }
}

#[derive(Clone, Copy)]
struct Census {
    speakers: usize,
    turns: usize,
    timed: usize,
    /// How many say only a figure and a word or two, as a form's or a timetable's lines do.
    values: usize,
    /// How many may be news under a date line: "OSLO: Shares fell."
    reports: usize,
}

impl Census {
    fn of<'a>(all: impl Iterator<Item = Turn<'a>>) -> Self {
        let (mut speakers, mut turns, mut timed, mut values, mut reports) = (HashSet::default(), 0, 0, 0, 0);
        for turn in all {
            speakers.insert(turn.speaker);
            turns += 1;
            reports += usize::from(turn.is_report());
            timed += usize::from(turn.time.is_some());
            values += usize::from(
                turn.said.len() < LONGEST_VALUE_BYTES
                    && turn.said.contains(char::is_numeric)
                    && !is_terminated(turn.said),
            );
        }
        Self { speakers: speakers.len(), turns, timed, values, reports }
    }

    fn recur(self) -> bool {
        self.speakers >= 2 && self.turns * 4 >= self.speakers * 5
    }
}

/// The time may be before the name, or in brackets after it.
fn labelled(line: &str, is_speaker: fn(&str) -> bool) -> Option<Turn<'_>> {
    let (time, rest) = stamp(line).map_or((None, line), |(time, rest)| (Some(time), rest));
    let head = &rest[..rest.floor_char_boundary(LONGEST_LABEL_BYTES)];
    let is_nick = head.starts_with('<');
    let ends_label = |&(at, c): &(usize, char)| {
        let is_spaced =
            || rest[at + 1..].trim_start_matches('*').chars().next().is_none_or(char::is_whitespace);
        c == '：' || (c == if is_nick { '>' } else { ':' } && is_spaced())
    };
    let (end, mark) = head.char_indices().find(ends_label)?;
    let label = head[usize::from(is_nick)..end]
        .trim_matches(|c| matches!(c, '*' | ' ' | '~' | '\u{202f}') || is_direction_mark(c));
    let timed = label.rsplit_once(['(', '[']).filter(|(_, time)| has_clock(time));
    let speaker = timed.map_or(label, |(name, _)| name.trim_end());
    // Zoom writes "From A to B".
    let sender =
        speaker.strip_prefix("From ").and_then(|rest| rest.split_once(" to ").or(rest.split_once(" To ")));
    let speaker = sender.map_or(speaker, |(name, _)| name.trim());
    let time = time.or(timed.map(|(_, time)| time.trim_end_matches([')', ']'])));
    let said = rest[end + mark.len_utf8()..].trim_start_matches('*').trim_start();
    let is_markup = is_nick && (said.is_empty() || said.contains("</") || said.starts_with('<'));
    (is_speaker(speaker) && !is_markup).then_some(Turn { speaker, time, said })
}

/// "Q. Who drove?" or "A I did."
fn examined(line: &str) -> Option<Turn<'_>> {
    let (speaker, rest) = line.split_at_checked(1).filter(|(letter, _)| matches!(*letter, "Q" | "A"))?;
    let said = rest.strip_prefix('.').unwrap_or(rest).strip_prefix([' ', '\t'])?.trim_start();
    (rest.starts_with('.') || said.starts_with(char::is_uppercase)).then_some(Turn {
        speaker,
        time: None,
        said,
    })
}

/// "Name  10:02 AM", "[Name] 10:01:12", "Name — Today at 9:14 PM" or "[10:02] Name".
fn headed(line: &str) -> Option<Turn<'_>> {
    (line.len() <= LONGEST_LABEL_BYTES && has_clock(line) && !is_terminated(line)).then_some(())?;
    let timed = |(at, _): (usize, &str)| {
        Some((&line[..at], stamp(&line[at..]).filter(|(_, rest)| rest.is_empty())?.0, at))
    };
    let (label, time) = match stamp(line).filter(|_| line.starts_with('[')) {
        Some((time, label)) => (label, time),
        None => {
            let (label, time, end) = line.match_indices([' ', '\t']).find_map(timed)?;
            // With only a space between them, they may be a book and a verse, or a runner and a result.
            let is_set_off =
                label.contains([']', '—', '*']) || !line[end + 1..].starts_with(char::is_numeric);
            (is_set_off || time.ends_with(char::is_alphabetic)).then_some((label, time))?
        }
    };
    let speaker = label.split(" — ").next()?.trim_matches(['[', ']', '*', '—', ' ', ',']);
    is_name(speaker).then_some(Turn { speaker, time: Some(time), said: "" })
}

/// After a time, nearly anything is a name, since people choose their own.
fn is_account(label: &str) -> bool {
    (1..=2 * MOST_NAME_WORDS).contains(&label.split_whitespace().count()) && !label.starts_with('!')
}

fn is_name(label: &str) -> bool {
    // An office or a seat in brackets may make a name of any length.
    let name = label.strip_suffix(')').and_then(|rest| rest.split_once(" (")).map(|(name, _)| name);
    let is_title = |name: &&str| !name.rsplit(' ').next().unwrap_or_default().starts_with(char::is_lowercase);
    let words =
        name.filter(is_title).map_or(label, |name| name.rsplit(' ').next().unwrap_or(name)).split(' ');
    // "Here is why:" is a clause. A name of several words capitalises its last, in a script that has capitals.
    let is_clause = words.clone().count() > 2
        && words.clone().next_back().is_some_and(|last| last.starts_with(char::is_lowercase));
    label.starts_with(|c: char| c.is_alphabetic() || c == '@' || c == '+')
        && words.count() <= MOST_NAME_WORDS
        && !is_clause
        && !label.starts_with("+ ")
        && !label.contains(['"', '“', '!', '?', ';', '=', '`', '<', '>', '。', '，', '、'])
        && !FIELDS.split(' ').any(|field| label.eq_ignore_ascii_case(field))
}

fn is_direction_mark(c: char) -> bool {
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

fn has_clock(text: &str) -> bool {
    text.match_indices(':')
        .any(|(at, _)| text[..at].ends_with(char::is_numeric) && text[at + 1..].starts_with(char::is_numeric))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_and_times_are_parsed() {
        for (line, speaker, time) in [
            ("Agent: Yes: at 9:30.", "Agent", None),
            ("**Agent:** Yes: at 9:30.", "Agent", None),
            ("[10:15] <agent> Yes: at 9:30.", "agent", Some("10:15")),
            ("3/4/26, 9:05 PM - Night Agent: Yes: at 9:30.", "Night Agent", Some("3/4/26, 9:05 PM")),
            ("Agent (00:14:05): Yes: at 9:30.", "Agent", Some("00:14:05")),
        ] {
            let turn = Layout::Labelled.turn(line).unwrap();
            assert_eq!((turn.speaker, turn.time, turn.said), (speaker, time, "Yes: at 9:30."));
        }
    }

    #[test]
    fn fields_and_sections_are_no_conversation() {
        let is_log = |lines: Vec<&str>| Layout::of(lines.into_iter()).is_some();
        assert!(is_log(["A: Hello.", "B: Well?", "A: Fine."].to_vec()));
        assert!(!is_log(["From: a", "To: b", "From: b", "To: a"].to_vec()));
        assert!(!is_log(["Aim: a", "Methods: b", "Results: c", "Conclusion: d"].to_vec()));
    }
}
