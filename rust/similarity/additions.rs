//! A statement that is repeated with a word or a clause put in, or a qualifier taken out.

use super::statement::{Class, Statement, Token};
use crate::analysis::words::cue;
use crate::text::word_list::WordList;

/// Model-written: they limit a claim, though most are stop words.
static QUALIFIERS: WordList = WordList::new(
    "only almost nearly partly least up unless except if until provided allegedly reportedly probably possibly \
    perhaps likely may might could should former vice deputy acting \
    nur fast mindestens höchstens außer falls angeblich vielleicht seulement presque sauf \
    solo sólo casi salvo только почти кроме если якобы فقط تقريبا إلا إذا ربما",
);

impl Statement<'_> {
    /// Whether it is the other with more to it. Who said it, and the rest of a name, are not more.
    pub fn extends(&self, other: &Self) -> bool {
        let is_more = |&at: &usize| {
            let token = &self.tokens[at];
            token.cues & cue::STOP == 0 && !(token.class == Class::Name && self.is_beside_name(at, other))
        };
        let added = self.lacking_in(other);
        let is_attribution = added.iter().any(|&at| self.tokens[at].cues & cue::ATTRIBUTES != 0);
        other.lacking_in(self).is_empty() && !is_attribution && added.iter().any(is_more)
    }

    /// Whether a word such as "only" or "allegedly" is in one alone.
    pub(super) fn is_qualified_unlike(&self, other: &Self) -> bool {
        let has_own = |one: &Self, two: &Self| {
            one.spellings().any(|a| QUALIFIERS.has(a) && !two.spellings().any(|b| a.eq_ignore_ascii_case(b)))
        };
        has_own(self, other) || has_own(other, self)
    }

    /// "30 business days" for "30 days": all that differs is next to a figure that both have.
    pub(super) fn has_other_unit(&self, other: &Self, lacking: [&[usize]; 2]) -> bool {
        let is_in_unit = |statement: &Self, at: usize, other: &Self| {
            let token = &statement.tokens[at];
            let is_its_figure = |each: &Token| {
                each.class == Class::Figure && each.place + 2 >= token.place && other.has(each.key)
            };
            token.class == Class::Word && statement.tokens[at.saturating_sub(2)..at].iter().any(is_its_figure)
        };
        lacking[0].len() + lacking[1].len() > 0
            && lacking[0].iter().all(|&at| is_in_unit(self, at, other))
            && lacking[1].iter().all(|&at| is_in_unit(other, at, self))
    }

    pub(super) fn spellings(&self) -> impl Iterator<Item = &str> {
        (0..).map_while(|place| Some(self.word(place)?.1))
    }
}
