//! What makes two like sentences different facts: a figure, a date, a name, a negation or an opposed word.

use super::statement::{Class, Statement, Token};
use crate::analysis::words::cue;
use crate::text::sentence::{MINUS, PLUS};

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Difference {
    /// The same statement, with another figure.
    Figure,
    Fact,
    /// One word stands in place of another, which may mean the same.
    Word,
    /// A name stands in place of another, among other changes of wording.
    Name,
}

impl Statement<'_> {
    /// Whether it has a figure or a date that the other lacks.
    pub fn adds_figure_to(&self, other: &Self) -> bool {
        let is_figure =
            |token: &Token| matches!(token.class, Class::Figure | Class::Year) && token.term != "one";
        self.tokens.iter().any(|token| is_figure(token) && !other.has(token.key))
    }

    /// Whether little but their difference tells the two apart, so that it must be their point.
    pub fn shares_wording(&self, other: &Self) -> bool {
        let apart = self.lacking_in(other).len().min(other.lacking_in(self).len());
        apart <= 2 + self.tokens.len().min(other.tokens.len()) / 8
    }

    pub fn difference(&self, other: &Self) -> Option<Difference> {
        let (own, theirs) = (self.lacking_in(other), other.lacking_in(self));
        let plain = |statement: &Self, places: &[usize]| {
            places.iter().filter(|&&at| statement.tokens[at].class != Class::Negation).count()
        };
        // How far apart they are, by the one that the other holds more of.
        let apart = plain(self, &own).min(plain(other, &theirs));
        let is_mostly_shared = apart * 2 <= self.tokens.len().min(other.tokens.len());
        let is_nearly_same = apart == 0 || (apart == 1 && own.len().max(theirs.len()) <= 2);
        if self.denies(other)
            || other.denies(self)
            || (is_nearly_same && self.has_denial() != other.has_denial())
            || (apart == 0 && self.has_other_signs(other))
            || self.swaps_names(other, [&own, &theirs])
            || self.swaps_roles(other)
            || (apart <= 1 && self.turns_round(other))
        {
            return Some(Difference::Fact);
        }
        let mut found = self.has_other_toll(other, [&own, &theirs]).then_some(Difference::Figure);
        let is_toll = found.is_some();
        for (&x, &y) in own.iter().flat_map(|x| theirs.iter().map(move |y| (x, y))) {
            let (a, b) = (self.tokens[x], other.tokens[y]);
            let may_matter = apart == 1 || (a.class == b.class && a.class != Class::Word) || a.may_oppose(&b);
            if !may_matter {
                continue;
            }
            let agrees = |step: isize| self.key_at(x, step) == other.key_at(y, step);
            let shares = |step: isize| agrees(step) && self.key_at(x, step).is_some();
            let in_same_place = shares(-1) || shares(1);
            // The clauses may be in another order.
            let is_sole_pair = own.len() == 1 && theirs.len() == 1 && in_same_place;
            let is_only_change = apart == 1 && ((agrees(-1) && agrees(1)) || is_sole_pair);
            let is_date = matches!(a.class, Class::Year | Class::Month | Class::Weekday);
            let difference = match (a.class, b.class) {
                _ if a.opposes(&b) && (in_same_place || is_mostly_shared) => Difference::Fact,
                _ if is_date && a.class == b.class && (in_same_place || !self.shares_any(other, a.class)) => {
                    Difference::Fact
                }
                (Class::Figure, Class::Figure) if is_toll => continue,
                (Class::Figure, Class::Figure) if a.is_rounding_of(&b) || b.is_rounding_of(&a) => continue,
                (Class::Figure, Class::Figure) if in_same_place || apart == 1 => {
                    if is_mostly_shared && self.counts_the_same(x, other, y) {
                        Difference::Figure
                    } else {
                        Difference::Fact
                    }
                }
                (Class::Name, Class::Name) if self.abbreviates(x, other) || other.abbreviates(y, self) => {
                    continue;
                }
                (Class::Name, Class::Name)
                    if !self.is_beside_name(x, other) && !other.is_beside_name(y, self) =>
                {
                    if is_only_change || (apart == 1 && in_same_place) {
                        Difference::Fact
                    } else if in_same_place {
                        Difference::Name
                    } else {
                        continue;
                    }
                }
                _ if is_only_change && (a.pole.is_none() || a.pole != b.pole) => Difference::Word,
                _ => continue,
            };
            // A second difference beside a figure's shows that the two are about different things.
            found = match (found, difference) {
                (_, Difference::Fact)
                | (Some(Difference::Figure), Difference::Name)
                | (Some(Difference::Name), Difference::Figure) => {
                    return Some(Difference::Fact);
                }
                (Some(Difference::Figure), _) => found,
                _ => Some(difference),
            };
        }
        found.or_else(|| {
            (self.swaps_phrase(other, [&own, &theirs])
                || (apart == 0 && self.swaps_small_word(other))
                || (apart <= 1 && self.has_other_unit(other, [&own, &theirs]))
                || (own.len().max(theirs.len()) <= 1 && self.is_qualified_unlike(other)))
            .then_some(Difference::Word)
        })
    }

    fn shares_any(&self, other: &Self, class: Class) -> bool {
        self.tokens.iter().any(|token| token.class == class && other.has(token.key))
    }

    /// A currency may be named in words instead, but a minus or a plus may not be left out.
    fn has_other_signs(&self, other: &Self) -> bool {
        (self.signs ^ other.signs) & (PLUS | MINUS) != 0
            || (self.signs & !other.signs != 0 && other.signs & !self.signs != 0)
    }

    fn has_denial(&self) -> bool {
        self.tokens.iter().any(|token| token.class == Class::Negation)
    }

    /// Whether it negates a word that the other has, in some form, with no negation near it.
    fn denies(&self, other: &Self) -> bool {
        let is_negated = |at: usize| {
            other.tokens[at.saturating_sub(3)..].iter().take(6).any(|token| token.class == Class::Negation)
        };
        let is_affirmed = |at: usize| {
            let (word, is_shared) = (&self.tokens[at], other.has(self.keys[at]));
            // "did not pay" changes the form of "paid", which is then known by its neighbours.
            let stands_for_it = |theirs: usize| {
                let shares = |own, step| {
                    self.key_at(at, own).is_some_and(|key| other.key_at(theirs, step) == Some(key))
                };
                let (before, after) = (shares(-2, -1), shares(1, 1));
                (before || after)
                    && !self.has(other.keys[theirs])
                    && ((before && after) || word.may_be_form_of(&other.tokens[theirs]))
            };
            let mut places = (0..other.tokens.len())
                .filter(
                    |&theirs| if is_shared { other.keys[theirs] == word.key } else { stands_for_it(theirs) },
                )
                .peekable();
            places.peek().is_some() && !places.any(is_negated)
        };
        self.tokens.windows(2).enumerate().any(|(at, pair)| {
            pair[0].class == Class::Negation && pair[1].class == Class::Word && is_affirmed(at + 1)
        })
    }

    /// Whether a figure stands beside a month.
    fn is_day(&self, place: usize) -> bool {
        [-1, 1].iter().any(|&step| self.at(place, step).is_some_and(|token| token.class == Class::Month))
    }

    /// The figure that is nearest to a word for death.
    fn toll(&self) -> Option<u32> {
        let places =
            |holds: fn(&Token) -> bool| (0..self.tokens.len()).filter(move |&at| holds(&self.tokens[at]));
        let death = places(|token| token.cues & cue::DEATH != 0).next()?;
        let figures = places(|token| token.class == Class::Figure)
            .filter(|&at| !self.is_day(at) && at + 3 >= death && at <= death + 7);
        figures.min_by_key(|&at| at.abs_diff(death)).map(|at| self.keys[at])
    }

    /// "killed 20" and "the toll rose to 85", unless each names a place or a person that the other does not.
    fn has_other_toll(&self, other: &Self, lacking: [&[usize]; 2]) -> bool {
        let names_more = |statement: &Self, places: &[usize]| {
            places.iter().any(|&at| statement.tokens[at].class == Class::Name)
        };
        self.toll().zip(other.toll()).is_some_and(|(own, theirs)| !other.has(own) && !self.has(theirs))
            && !(names_more(self, lacking[0]) && names_more(other, lacking[1]))
    }

    /// "A beat B" and "B beat A".
    fn swaps_roles(&self, other: &Self) -> bool {
        let mut changes =
            self.tokens.iter().zip(&other.tokens).enumerate().filter(|(_, (a, b))| a.key != b.key);
        self.frame == other.frame
            && self.tokens.len() == other.tokens.len()
            && matches!((changes.next(), changes.next(), changes.next()), (Some((i, (a, b))), Some((j, (c, d))), None)
                if a.key == d.key && b.key == c.key && (j > i + 1 || a.class == Class::Figure))
    }

    /// "12 people were killed" counts what "killing 47 people" does, and "30 people were injured" does not.
    fn counts_the_same(&self, place: usize, other: &Self, theirs: usize) -> bool {
        let is_told = |statement: &Self, place: usize, step: isize, to: &Self| {
            statement.key_at(place, step).is_none_or(|key| to.has(key))
        };
        let either_tells = |step| is_told(self, place, step, other) || is_told(other, theirs, step, self);
        let is_attributed = |statement: &Self, place| {
            (2..=4)
                .filter_map(|step| statement.at(place, step))
                .any(|token| token.cues & cue::ATTRIBUTES != 0)
                && statement.at(place, 2).is_some_and(|next| next.cues & cue::VERB == 0)
        };
        // "Room 12" and "Ticket 7" are labels, which count nothing.
        let is_label = self.at(place, -1).is_some_and(|token| token.class == Class::Name)
            && self.key_at(place, -1) == other.key_at(theirs, -1);
        let (unit, their_unit) = (self.key_at(place, 1), other.key_at(theirs, 1));
        let has_same_unit = unit == their_unit || unit.is_none() || their_unit.is_none();
        !self.is_day(place)
            && !is_label
            && has_same_unit
            && (either_tells(2) || (is_attributed(self, place) && is_attributed(other, theirs)))
            && either_tells(-1)
    }
}
