//! What makes two like sentences different facts: a figure, a date, a name, a negation or an opposed word.

use std::ops::Range;

use crate::analysis::reading::Reading;
use crate::analysis::words::{chain, cue};

/// Model-written: what turns a word into its opposite, in the languages of Europe.
const NEGATING_PREFIXES: [&str; 9] = ["un", "in", "im", "il", "ir", "dis", "non", "ne", "не"];
/// Model-written: small words that turn a statement round, when one stands where the other did.
const SMALL_OPPOSITES: [(&str, &str); 14] = [
    ("for", "against"),
    ("am", "pm"),
    ("from", "to"),
    ("on", "off"),
    ("in", "out"),
    ("all", "some"),
    ("must", "may"),
    ("must", "can"),
    ("shall", "may"),
    ("will", "might"),
    ("für", "gegen"),
    ("pour", "contre"),
    ("за", "против"),
    ("مع", "ضد"),
];
const MOST_TOKENS: usize = 120;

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

#[derive(Clone, Copy, PartialEq, Eq)]
enum Class {
    Figure,
    Year,
    Month,
    Weekday,
    Name,
    Negation,
    Word,
}

#[derive(Clone, Copy)]
struct Token<'a> {
    /// Equal for equal terms, and for a number in digits and in words.
    key: u32,
    class: Class,
    term: &'a str,
    pole: Option<u32>,
    cues: u64,
    /// Its term's last bytes, which a prefix leaves alone.
    ending: [u8; 4],
    /// Its place in its statement's `words`.
    place: usize,
}

/// The words of a sentence that carry its meaning.
pub struct Statement<'a> {
    tokens: Vec<Token<'a>>,
    /// The tokens' keys, side by side for a quick search.
    keys: Vec<u32>,
    /// Of its grammatical words and their places.
    frame: u64,
    signs: u8,
    reading: &'a Reading,
    /// Grammatical ones included.
    words: &'a [u32],
}

impl<'a> Statement<'a> {
    pub fn new(reading: &'a Reading, sentences: Range<usize>) -> Self {
        let signs =
            reading.text.sentences[sentences.clone()].iter().fold(0, |signs, each| signs | each.signs);
        let words = &reading.text.tokens.values()[reading.text.tokens.spans(sentences.clone())];
        let mut statement = Self {
            tokens: Vec::with_capacity(32),
            keys: Vec::with_capacity(32),
            frame: 0,
            signs,
            reading,
            words,
        };
        for (at, (place, word)) in
            sentences.flat_map(|sentence| reading.words(sentence).enumerate()).take(MOST_TOKENS).enumerate()
        {
            let hash = reading.terms.hashes[word.term as usize];
            let is_name =
                word.has(cue::CAPITALISED) && (place > 0 || reading.terms.has(word.term, cue::CAPITALISED));
            let class = match () {
                _ if word.has(cue::YEAR) => Class::Year,
                _ if word.has(cue::NUMBER | cue::NUMERAL) => Class::Figure,
                // "may" and "march" are verbs too.
                _ if word.has(cue::MONTH) && (is_name || !word.has(cue::STOP)) => Class::Month,
                _ if word.has(cue::WEEKDAY) => Class::Weekday,
                _ if word.has(cue::NEGATION) => Class::Negation,
                _ if word.has(cue::GRAMMATICAL) && !word.has(cue::POLE) => {
                    statement.frame = chain(statement.frame, hash ^ place as u64);
                    continue;
                }
                _ if is_name && !word.has(cue::POLE) => Class::Name,
                _ => Class::Word,
            };
            let key = if matches!(class, Class::Name | Class::Word) {
                hash
            } else {
                chain(class as u64, word.value.into())
            };
            let (term, pole) = (
                reading.terms.names.get(word.term).trim_start_matches(' '),
                word.has(cue::POLE).then_some(word.value),
            );
            let key = (key >> 32) as u32;
            statement.keys.push(key);
            statement.tokens.push(Token {
                key,
                class,
                cues: word.cues,
                term,
                pole,
                place: at,
                ending: term.as_bytes().last_chunk().copied().unwrap_or(key.to_le_bytes()),
            });
        }
        statement
    }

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
        let (own_denials, their_denials) = (self.denials(), other.denials());
        if self.denies(other)
            || other.denies(self)
            || (apart == 0 && (own_denials.min(1) != their_denials.min(1) || self.has_other_signs(other)))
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
            let is_only_change = apart == 1 && agrees(-1) && agrees(1);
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
        found
    }

    fn has(&self, key: u32) -> bool {
        self.keys.iter().fold(false, |found, &own| found | (own == key))
    }

    fn lacking_in(&self, other: &Self) -> Vec<usize> {
        (0..self.tokens.len()).filter(|&at| !other.has(self.tokens[at].key)).collect()
    }

    fn at(&self, place: usize, step: isize) -> Option<&Token<'_>> {
        self.tokens.get(place.checked_add_signed(step)?)
    }

    fn key_at(&self, place: usize, step: isize) -> Option<u32> {
        self.at(place, step).map(|token| token.key)
    }

    fn shares_any(&self, other: &Self, class: Class) -> bool {
        self.tokens.iter().any(|token| token.class == class && other.has(token.key))
    }

    /// "President" and "Donald" before one surname are not two people.
    fn is_beside_name(&self, place: usize, other: &Self) -> bool {
        [-1, 1]
            .into_iter()
            .filter_map(|step| self.at(place, step))
            .any(|token| token.class == Class::Name && other.has(token.key))
    }

    /// A currency may be named in words instead, but a minus may not be left out.
    fn has_other_signs(&self, other: &Self) -> bool {
        (self.signs ^ other.signs) & 1 != 0
            || (self.signs & !other.signs != 0 && other.signs & !self.signs != 0)
    }

    fn denials(&self) -> usize {
        self.tokens.iter().filter(|token| token.class == Class::Negation).count()
    }

    /// Whether it negates a word that the other has with no negation near it.
    fn denies(&self, other: &Self) -> bool {
        let is_affirmed = |key: u32| {
            let is_negated = |at: usize| {
                other.tokens[at.saturating_sub(3)..]
                    .iter()
                    .take(6)
                    .any(|token| token.class == Class::Negation)
            };
            let mut places = (0..other.tokens.len()).filter(|&at| other.tokens[at].key == key).peekable();
            places.peek().is_some() && !places.any(is_negated)
        };
        self.tokens.windows(2).any(|pair| {
            pair[0].class == Class::Negation && pair[1].class == Class::Word && is_affirmed(pair[1].key)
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

    /// Whether a word that both have has "for" beside it in one and "against" in the other, or "A" and "B".
    fn turns_round(&self, other: &Self) -> bool {
        let are_opposed = |own: &Token, theirs: &Token, step: isize| {
            let (Some(a), Some(b)) = (self.beside(own, step), other.beside(theirs, step)) else {
                return false;
            };
            let is_label = |spelling: &str| {
                step > 0
                    && spelling.len() == 1
                    && (own.class == Class::Figure || spelling.starts_with(char::is_uppercase))
            };
            let is_pair = |x: &str, y: &str| a.eq_ignore_ascii_case(x) && b.eq_ignore_ascii_case(y);
            !a.eq_ignore_ascii_case(b)
                && ((is_label(a) && is_label(b))
                    || SMALL_OPPOSITES.iter().any(|&(x, y)| is_pair(x, y) || is_pair(y, x)))
        };
        self.tokens.iter().any(|own| {
            let mut same = other.tokens.iter().filter(|theirs| theirs.key == own.key).peekable();
            same.peek().is_some()
                && same.all(|theirs| are_opposed(own, theirs, -1) || are_opposed(own, theirs, 1))
        })
    }

    /// The spelling of the word before or after a token.
    fn beside(&self, token: &Token, step: isize) -> Option<&str> {
        Some(self.reading.text.words.get(*self.words.get(token.place.checked_add_signed(step)?)?))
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

impl Token<'_> {
    /// 2.1, of 2.123.
    fn is_rounding_of(&self, other: &Self) -> bool {
        self.term.contains('.')
            && other
                .term
                .strip_prefix(self.term)
                .is_some_and(|rest| rest.starts_with(['0', '1', '2', '3', '4']))
    }

    #[inline]
    fn may_oppose(&self, other: &Self) -> bool {
        self.ending == other.ending || (self.pole.is_some() && other.pole.is_some())
    }

    fn opposes(&self, other: &Self) -> bool {
        let negates = |long: &str, short: &str| {
            short.len() > 3
                && long.strip_suffix(short).is_some_and(|prefix| NEGATING_PREFIXES.contains(&prefix))
        };
        self.pole.zip(other.pole).is_some_and(|(a, b)| a ^ b == 1)
            || negates(self.term, other.term)
            || negates(other.term, self.term)
    }
}
