//! Who speaks, in a chat log or a transcript.

use super::census::Census;
use super::labels::{
    Turn, dotted, examined, headed, is_account, is_field, is_lone_name, is_long_name, is_name, labelled,
};
use super::lines::Line;
use super::stamps::{lone_time, stamp};

const SCRIPT_OPENING_LINES: usize = 4;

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
    /// "NAME. Text"
    Dotted,
    /// A name and a time on a line above the text.
    Headed,
    /// The same with one space between them, as a PDF has it.
    Clocked,
    /// A name on a line of its own, and a time on another.
    Stacked(Time),
    /// A name on a line of its own, as in a script.
    Script,
}

/// Where a message's time stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Time {
    AboveName,
    BelowName,
    BelowText,
}

impl Layout {
    /// `None` unless enough lines open a turn, and the names come back as speakers do.
    pub fn of(lines: &[Line]) -> Option<Self> {
        (lines.len() >= 2).then_some(())?;
        Self::with_labels(lines).or_else(|| Self::with_headings(lines))
    }

    fn with_labels(lines: &[Line]) -> Option<Self> {
        let (count, examined) =
            (lines.len(), Census::of(lines.iter().filter_map(|line| examined(line.trimmed))));
        if examined.recur() && examined.turns * 4 >= count {
            return Some(Self::Examination);
        }
        let named = Census::of(lines.iter().filter_map(|line| labelled(line.trimmed, is_name)));
        let Census { speakers, turns, timed, .. } = named;
        let is_exchange = named.recur() || timed >= 2 || (speakers >= 2 && turns == count && count <= 3);
        let is_form =
            || lines.iter().filter_map(|line| labelled(line.trimmed, is_field)).count() * 2 >= turns;
        if named.are_titled() || (is_exchange && named.fill(count) && !named.are_entries() && !is_form()) {
            let is_stamped = Self::Stamped.census(lines).turns * 2 > turns;
            return Some(if is_stamped { Self::Stamped } else { Self::Labelled });
        }
        let dotted = Self::Dotted.census(lines);
        (dotted.are_titled() || (dotted.recur() && dotted.fill(count) && !dotted.are_entries()))
            .then_some(Self::Dotted)
    }

    fn with_headings(lines: &[Line]) -> Option<Self> {
        // A timetable has names and times too, but no text between them.
        let heads = |layout: Self, lines_each: usize| {
            let own = layout.census(lines);
            let is_exchange =
                own.recur() || (layout == Self::Headed && own.speakers >= 3 && own.are_personal());
            let is_dense = (own.turns * lines_each..=own.turns * 8).contains(&lines.len());
            (is_exchange && is_dense && !own.are_entries()).then_some(own)
        };
        if lines.iter().any(|line| headed(line.trimmed, false).is_some()) && heads(Self::Headed, 2).is_some()
        {
            return Some(Self::Headed);
        }
        let clocks = || lines.iter().filter_map(|line| headed(line.trimmed, true)?.time);
        if clocks().next().is_some()
            && clocks().is_sorted_by_key(|time| (time.len(), time))
            && heads(Self::Clocked, 2).is_some_and(|own| own.changes * 2 >= own.turns)
        {
            return Some(Self::Clocked);
        }
        let is_time = |line: &Line| lone_time(line.trimmed).is_some();
        let times = lines.iter().filter(|line| is_time(line)).count();
        if times <= 2 {
            return Self::is_script(lines).then_some(Self::Script);
        }
        let after_time = if lines.last().is_some_and(is_time) { Time::BelowText } else { Time::AboveName };
        let stacked = [after_time, Time::BelowName].map(Self::Stacked).into_iter();
        let fitting = stacked.filter_map(|layout| Some((layout, heads(layout, 3)?)));
        let best =
            fitting.filter(|(_, own)| own.turns * 2 > times).max_by_key(|(_, own)| own.turns - own.speakers);
        best.map(|(layout, _)| layout)
    }

    /// Manuals and changelogs have labels that recur too, but they are short, impersonal and among other text.
    pub fn is_surely_talk(self, lines: &[Line]) -> bool {
        let census = self.census(lines);
        census.changes * 3 >= census.turns
            && (census.timed * 2 > census.turns
                || census.are_titled()
                || census.personal * 3 >= census.turns
                || (census.statements * 5 >= lines.len() * 3 && census.turns >= census.speakers * 2))
    }

    fn census(self, lines: &[Line]) -> Census {
        // What is said under a heading is on the next line.
        let said = |at: usize| {
            lines[at + 1..].iter().take(2).map(|line| line.trimmed).find(|line| lone_time(line).is_none())
        };
        let turn = |at: usize| match self.turn(lines, at)? {
            turn @ Turn { said: "", .. } => Some(Turn { said: said(at).unwrap_or_default(), ..turn }),
            turn => Some(turn),
        };
        Census::of((0..lines.len()).filter_map(turn))
    }

    /// Headings recur too, so these must come often and from the start, above what sounds like talk.
    fn is_script(lines: &[Line]) -> bool {
        (0..SCRIPT_OPENING_LINES.min(lines.len())).any(|at| Self::Script.turn(lines, at).is_some()) && {
            let census = Self::Script.census(lines);
            census.changes * 3 >= census.turns * 2
                && census.turns * 2 >= census.speakers * 3
                && census.turns * 4 >= lines.len()
                && census.sound_spoken()
        }
    }

    /// Whether a line that is only a time is the program's, rather than a message such as "Friday at 9:30".
    pub fn sets_apart(self, time: &str) -> bool {
        matches!(self, Self::Stacked(_)) || (self == Self::Headed && !time.starts_with(char::is_alphabetic))
    }

    /// The turn that one of the lines opens.
    pub fn turn<'a>(self, lines: &[Line<'a>], at: usize) -> Option<Turn<'a>> {
        let (line, above) = (lines[at].trimmed, at.checked_sub(1).map(|above| lines[above].trimmed));
        match self {
            Self::Labelled => labelled(line, is_long_name),
            Self::Examination => examined(line).or_else(|| labelled(line, is_long_name)),
            Self::Stamped => stamp(line).and_then(|_| labelled(line, is_account)),
            Self::Dotted => {
                // A wrapped sentence may end in a name.
                let is_set_off = lines[at].follows_blank || lines[at].is_indented;
                let is_open = |above: &str| above.ends_with(|c: char| c.is_lowercase() || c == ',');
                dotted(line).filter(|_| is_set_off || !above.is_some_and(is_open))
            }
            Self::Clocked => headed(line, true),
            Self::Headed => headed(line, false).or_else(|| {
                Self::Stacked(Time::BelowName).turn(lines, at).filter(|turn| {
                    // A meeting's title stands above its date.
                    let is_title = at == 0 && turn.time.is_some_and(|time| time.contains(", "));
                    !is_title
                        && turn.time.is_some_and(|time| time.ends_with(char::is_alphabetic))
                        && turn.speaker.starts_with(char::is_uppercase)
                })
            }),
            Self::Script => {
                // What is said may look like a name too, as "Yes" does.
                let below = lines.get(at + 1).filter(|_| is_lone_name(line))?;
                let opens_paragraph = (at == 0 || lines[at].follows_blank) && !below.follows_blank;
                let is_amid_text =
                    !is_lone_name(below.trimmed) && (at <= 1 || !above.is_some_and(is_lone_name));
                (opens_paragraph || is_amid_text).then_some(Turn { speaker: line, time: None, said: "" })
            }
            Self::Stacked(place) => {
                is_lone_name(line).then_some(())?;
                let mut below = lines[at + 1..].iter().map(|line| lone_time(line.trimmed));
                let time = match place {
                    Time::AboveName => lone_time(above?),
                    Time::BelowName => below.next()?,
                    Time::BelowText => above.map_or(Some(""), lone_time).and_then(|_| below.flatten().next()),
                };
                Some(Turn { speaker: line, time: Some(time?), said: "" })
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::lines::lines;

    #[test]
    fn labels_and_times_are_parsed() {
        for (line, speaker, time) in [
            ("Agent: Yes: at 9:30.", "Agent", None),
            ("**Agent:** Yes: at 9:30.", "Agent", None),
            ("[10:15] <agent> Yes: at 9:30.", "agent", Some("10:15")),
            ("3/4/26, 9:05 PM - Night Agent: Yes: at 9:30.", "Night Agent", Some("3/4/26, 9:05 PM")),
            ("Agent (00:14:05): Yes: at 9:30.", "Agent", Some("00:14:05")),
        ] {
            let turn = labelled(line, is_name).unwrap();
            assert_eq!((turn.speaker, turn.time, turn.said), (speaker, time, "Yes: at 9:30."));
        }
    }

    #[test]
    fn fields_and_sections_are_no_conversation() {
        let is_log = |each: Vec<&str>| Layout::of(&lines(&each.join("\n"))).is_some();
        assert!(is_log(["A: Hello.", "B: Well?", "A: Fine."].to_vec()));
        assert!(!is_log(["From: a", "To: b", "From: b", "To: a"].to_vec()));
        assert!(!is_log(["Aim: a", "Methods: b", "Results: c", "Conclusion: d"].to_vec()));
    }
}
