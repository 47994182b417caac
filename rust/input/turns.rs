//! Who speaks, in a chat log or a transcript.

use foldhash::HashMap;

const LONGEST_LABEL_BYTES: usize = 90;
const MOST_NAME_WORDS: usize = 5;
/// Model-written: labels that recur in mail headers, forms and manuals, and name nobody.
const FIELDS: &str = "from to cc bcc subject date sent name email note warning example default type title source \
    url pros cons rating description update problem solution reason error steps ps edit summary action status";

pub struct Turn<'a> {
    pub speaker: &'a str,
    pub time: Option<&'a str>,
    /// The rest of the line.
    pub said: &'a str,
}

impl<'a> Turn<'a> {
    /// "Name: text" or "<name> text", perhaps with a time before the name or in brackets after it.
    pub fn parse(line: &'a str) -> Option<Self> {
        let (stamp, rest) = split_stamp(line);
        let head = &rest[..rest.floor_char_boundary(LONGEST_LABEL_BYTES)];
        let is_nick = head.starts_with('<');
        let ends_label = |&(at, c): &(usize, char)| {
            let is_spaced =
                || rest[at + 1..].trim_start_matches('*').chars().next().is_none_or(char::is_whitespace);
            c == '：' || (c == if is_nick { '>' } else { ':' } && is_spaced())
        };
        let (end, mark) = head.char_indices().find(ends_label)?;
        let label = head[usize::from(is_nick)..end].trim_matches(['*', ' ']);
        let timed = label.rsplit_once(['(', '[']).filter(|(_, time)| has_clock(time));
        let speaker = timed.map_or(label, |(name, _)| name.trim_end());
        let time = stamp.or(timed.map(|(_, time)| time.trim_end_matches([')', ']'])));
        let said = rest[end + mark.len_utf8()..].trim_start_matches('*').trim_start();
        is_name(speaker).then_some(Self { speaker, time, said })
    }
}

fn is_name(label: &str) -> bool {
    let words = label.split(' ');
    // "Here is why:" is a clause. A name of several words capitalises its last, in a script that has capitals.
    let is_clause = words.clone().count() > 2
        && words.clone().next_back().is_some_and(|last| last.starts_with(char::is_lowercase));
    label.starts_with(|c: char| c.is_alphabetic() || c == '@' || c == '+')
        && words.count() <= MOST_NAME_WORDS
        && !is_clause
        && !label.starts_with("+ ")
        && !label.contains(['"', '“', '!', '?', ';', '=', '`', '。', '，', '、'])
        && !FIELDS.split(' ').any(|field| label.eq_ignore_ascii_case(field))
}

/// A date and time that open the line, and the rest.
fn split_stamp(line: &str) -> (Option<&str>, &str) {
    let is_stamp = |c: char| c.is_ascii_digit() || "[]()/-–.,: \u{202f}".contains(c);
    let mut rest = line.trim_start_matches(is_stamp);
    if rest.get(..2).is_some_and(|half| half.eq_ignore_ascii_case("am") || half.eq_ignore_ascii_case("pm"))
        && rest[2..].starts_with([' ', ']', ')'])
    {
        rest = rest[2..].trim_start_matches(is_stamp);
    }
    let stamp = line[..line.len() - rest.len()].trim_matches(|c: char| !c.is_alphanumeric());
    if has_clock(stamp) { (Some(stamp), rest) } else { (None, line) }
}

fn has_clock(text: &str) -> bool {
    text.as_bytes().windows(3).any(|w| w[0].is_ascii_digit() && w[1] == b':' && w[2].is_ascii_digit())
}

/// Whether enough lines have a label, and the labels come back as speakers do.
pub fn is_conversation<'a>(lines: impl ExactSizeIterator<Item = &'a str>) -> bool {
    let count = lines.len();
    let mut turns_by_speaker: HashMap<&str, usize> = HashMap::default();
    let (mut turns, mut timed) = (0, 0);
    for turn in lines.filter(|_| count >= 2).filter_map(Turn::parse) {
        *turns_by_speaker.entry(turn.speaker).or_default() += 1;
        turns += 1;
        timed += usize::from(turn.time.is_some());
    }
    let speakers = turns_by_speaker.len();
    let is_exchange = speakers >= 2 && (turns * 4 >= speakers * 5 || turns == count && count <= 3);
    (is_exchange || timed >= 2) && (turns * 3 >= count || (turns >= speakers * 4 && turns * 8 >= count))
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
            let turn = Turn::parse(line).unwrap();
            assert_eq!((turn.speaker, turn.time, turn.said), (speaker, time, "Yes: at 9:30."));
        }
    }

    #[test]
    fn fields_and_sections_are_no_conversation() {
        assert!(is_conversation(["A: Hello.", "B: Well?", "A: Fine."].into_iter()));
        assert!(!is_conversation(["From: a", "To: b", "From: b", "To: a"].into_iter()));
        assert!(!is_conversation(["Aim: a", "Methods: b", "Results: c", "Conclusion: d"].into_iter()));
    }
}
