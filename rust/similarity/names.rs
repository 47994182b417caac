//! Whether two statements name different people, places or bodies.

use super::statement::{Class, Statement};
use crate::analysis::words::{Case, cue};

const LONGEST_NAME: usize = 4;

impl Statement<'_> {
    /// "President" and "Donald" before one surname are not two people.
    pub(super) fn is_beside_name(&self, place: usize, other: &Self) -> bool {
        [-1, 1]
            .into_iter()
            .filter_map(|step| self.at(place, step))
            .any(|token| token.class == Class::Name && other.has(token.key))
    }

    /// Whether a name is the initials of some of the other's words: "US", of "U.S." or "United States".
    pub(super) fn abbreviates(&self, place: usize, other: &Self) -> bool {
        let own = self.tokens[place].place;
        let is_upper = self.word(own).is_some_and(|(word, _)| word.case == Case::Upper);
        let letters =
            |step| self.word(own + step).filter(|(word, _)| word.length == 1).map(|(_, letter)| letter);
        let short: String = match self.word(own) {
            Some((_, spelling)) if is_upper => spelling.into(),
            _ => (0..LONGEST_NAME).map_while(letters).collect(),
        };
        let initials = || {
            let words = (0..).map_while(|place| other.word(place));
            let capitalised = words.filter(|(word, _)| word.has(cue::CAPITALISED));
            capitalised.filter_map(|(_, spelling)| spelling.chars().next()).collect::<String>()
        };
        short.len() > 1 && initials().contains(&short)
    }

    /// "Maria Lopez" for "Elena Ortiz", where little else is changed.
    pub(super) fn swaps_names(&self, other: &Self, lacking: [&[usize]; 2]) -> bool {
        let has_own_name = |statement: &Self, places: &[usize], other: &Self| {
            let is_name = |at: usize| statement.tokens[at].class == Class::Name;
            let is_whole_name = |run: &[usize]| {
                let last = run[run.len() - 1];
                let goes_on = statement.at(last, 1).is_some_and(|next| {
                    next.class == Class::Name && next.place == statement.tokens[last].place + 1
                });
                run.len() >= 2 && !goes_on
            };
            places.iter().filter(|&&at| !is_name(at)).count() <= 1
                && places.len() * 2 <= statement.tokens.len()
                && places.chunk_by(|&a, &b| a + 1 == b && is_name(a) && is_name(b)).any(is_whole_name)
                && !places.iter().any(|&at| is_name(at) && statement.abbreviates(at, other))
        };
        has_own_name(self, lacking[0], other) && has_own_name(other, lacking[1], self)
    }

    /// Whether a few adjacent words that may be a name stand in place of a few others, and all else is the same.
    /// In a script without capitals, any words may be.
    pub(super) fn swaps_phrase(&self, other: &Self, lacking: [&[usize]; 2]) -> bool {
        let surroundings = |statement: &Self, places: &[usize]| {
            let (&first, &last) = (places.first()?, places.last()?);
            let may_be_name = |&at: &usize| {
                let token = &statement.tokens[at];
                let is_caseless =
                    statement.word(token.place).is_some_and(|(word, _)| word.case == Case::Caseless);
                token.class == Class::Name || (token.class == Class::Word && is_caseless)
            };
            let is_unbroken = statement.tokens[last].place - statement.tokens[first].place == last - first;
            ((1..LONGEST_NAME).contains(&(last - first)) && is_unbroken && places.iter().all(may_be_name))
                .then(|| (statement.key_at(first, -1), statement.key_at(last, 1)))
        };
        surroundings(self, lacking[0]).is_some_and(|own| Some(own) == surroundings(other, lacking[1]))
            && !self.abbreviates(lacking[0][0], other)
            && !other.abbreviates(lacking[1][0], self)
    }
}
