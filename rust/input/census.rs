//! Whether some turns are people talking, or only look so.

use foldhash::HashSet;

use super::labels::{Turn, has_title};
use crate::text::chars::is_terminated;
use crate::text::word_list::WordList;

const LONGEST_VALUE_BYTES: usize = 16;
/// Model-written.
static PERSONAL: WordList =
    WordList::new("i we you my our me us yes no ich wir nein je nous vous oui yo نعم أنا نحن أنت لدينا عندي");

#[derive(Clone, Copy, Default)]
pub struct Census {
    pub speakers: usize,
    pub turns: usize,
    pub timed: usize,
    /// How many have another speaker than the turn before.
    pub changes: usize,
    /// How many are timed to a whole quarter of an hour.
    punctual: usize,
    titled: usize,
    questions: usize,
    /// How many ask, or speak of "I" or "you".
    pub personal: usize,
    /// How many end as a sentence does.
    pub statements: usize,
    /// How many say only a figure and a word or two, as a form's or a timetable's lines do.
    values: usize,
    /// How many may be news under a date line: "OSLO: Shares fell."
    reports: usize,
}

impl Census {
    pub fn of<'a>(all: impl Iterator<Item = Turn<'a>>) -> Self {
        let (mut speakers, mut census) = (HashSet::default(), Self::default());
        let mut previous = None;
        for Turn { speaker, time, said } in all {
            let (asks, is_personal) = (said.contains(['?', '؟', '？']), is_personal(said));
            let is_place =
                speaker.len() > 3 && speaker.bytes().all(|byte| byte.is_ascii_uppercase() || byte == b' ');
            speakers.insert(speaker);
            census.turns += 1;
            census.changes += usize::from(previous.replace(speaker).is_some_and(|last| last != speaker));
            census.timed += usize::from(time.is_some());
            census.punctual += usize::from(time.is_some_and(is_punctual));
            census.titled += usize::from(has_title(speaker));
            census.questions += usize::from(asks);
            census.personal += usize::from(asks || is_personal);
            census.statements += usize::from(is_terminated(said));
            census.values += usize::from(
                said.len() < LONGEST_VALUE_BYTES && said.contains(char::is_numeric) && !is_terminated(said),
            );
            census.reports += usize::from(time.is_none() && is_place && said.ends_with('.') && !is_personal);
        }
        Self { speakers: speakers.len(), ..census }
    }

    pub fn recur(self) -> bool {
        self.speakers >= 2 && self.turns * 4 >= self.speakers * 5
    }

    /// Whether the turns are close enough together to make up so many lines.
    pub fn fill(self, lines: usize) -> bool {
        self.turns * 3 >= lines || (self.turns >= self.speakers * 4 && self.turns * 8 >= lines)
    }

    /// In a debate or a hearing, a speech may run for pages.
    pub fn are_titled(self) -> bool {
        self.recur() && self.titled * 3 >= self.turns * 2 && self.values == 0
    }

    /// Whether they are a form, a timetable or news.
    pub fn are_entries(self) -> bool {
        let is_timetable = self.punctual == self.turns && self.turns >= 3 && !self.are_personal();
        is_timetable || self.values * 5 >= self.turns * 4 || self.reports == self.turns
    }

    /// Whether the words alone suggest talk, where the layout could be anything's.
    pub fn sound_spoken(self) -> bool {
        self.questions > 0 && (self.questions * 5 >= self.turns || self.are_personal())
    }

    pub fn are_personal(self) -> bool {
        self.personal * 2 >= self.turns
    }
}

pub fn is_personal(said: &str) -> bool {
    said.split(|c: char| !c.is_alphabetic()).take(50).any(|word| PERSONAL.has(word))
}

fn is_punctual(time: &str) -> bool {
    let after_hour = time.split_once(':').map_or("", |(_, rest)| rest);
    !after_hour.contains(':')
        && ["00", "15", "30", "45"].iter().any(|minutes| after_hour.starts_with(minutes))
}
