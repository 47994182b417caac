//! Small words that turn a statement into another, though stop lists drop them.

use super::statement::{Class, Statement, Token};
use crate::analysis::words::cue;

/// Model-written: a word of the first kind says something else than one of the second in its place.
const CONTRASTS: [(&[&str], &[&str]); 37] = [
    (&["for"], &["against"]),
    (&["am"], &["pm"]),
    (&["from"], &["to", "until"]),
    (&["by"], &["to"]),
    (&["this", "next"], &["last"]),
    (&["this"], &["next"]),
    (&["i", "my", "we", "our"], &["you", "your"]),
    (&["um"], &["auf"]),
    (&["yesterday"], &["today", "tomorrow"]),
    (&["today"], &["tomorrow"]),
    (&["on"], &["off"]),
    (&["in"], &["out"]),
    (&["and"], &["or"]),
    (&["since"], &["until"]),
    (&["if", "when"], &["unless"]),
    (&["because"], &["although", "though"]),
    (&["he", "his"], &["she", "her"]),
    (&["all", "every", "each", "both"], &["some", "several", "many", "most", "few"]),
    (&["many", "most"], &["few"]),
    (&["most"], &["some"]),
    (&["must", "shall"], &["may", "can", "might", "could", "should"]),
    (&["will"], &["may", "might", "could", "was", "were"]),
    (&["für"], &["gegen"]),
    (&["mit"], &["ohne"]),
    (&["alle"], &["einige", "manche", "viele", "wenige"]),
    (&["pour"], &["contre"]),
    (&["avec"], &["sans"]),
    (&["tous", "toutes"], &["certains", "certaines", "quelques"]),
    (&["con", "com"], &["sin", "senza", "sem"]),
    (&["todos", "todas"], &["algunos", "algunas", "alguns", "algumas"]),
    (&["tutti", "tutte"], &["alcuni", "alcune"]),
    (&["за"], &["против"]),
    (&["с", "со"], &["без"]),
    (&["все", "всех"], &["некоторые", "некоторых"]),
    (&["مع"], &["ضد", "دون", "بدون", "بلا"]),
    (&["كل", "جميع"], &["بعض", "معظم"]),
    (&["met"], &["zonder"]),
];
const TENSES: [[&str; 2]; 3] = [["is", "was"], ["are", "were"], ["has", "had"]];
/// "all of the" stands before "passengers".
const FURTHEST_BEFORE: usize = 3;

impl<'a> Statement<'a> {
    /// Whether a word that both have has "for" beside it in one and "against" in the other, or "A" and "B".
    pub(super) fn turns_round(&self, other: &Self) -> bool {
        let are_opposed = |own: usize, theirs: usize| {
            let (a, b) = (&self.tokens[own], &other.tokens[theirs]);
            let is_label = |spelling: &str| {
                spelling.len() == 1 && (a.class == Class::Figure || spelling.starts_with(char::is_uppercase))
            };
            let has_other_label = (self.after(a).zip(other.after(b)))
                .any(|(x, y)| is_label(x) && is_label(y) && !x.eq_ignore_ascii_case(y));
            has_other_label
                || contrast(self.after(a), other.after(b))
                || contrast(self.before(own), other.before(theirs))
        };
        (0..self.keys.len()).any(|own| {
            let mut same =
                (0..other.keys.len()).filter(|&theirs| other.keys[theirs] == self.keys[own]).peekable();
            same.peek().is_some() && same.all(|theirs| are_opposed(own, theirs))
        })
    }

    /// Whether one grammatical word alone differs. Outside English any short stop word counts as one, so it may matter.
    pub(super) fn swaps_small_word(&self, other: &Self) -> bool {
        let pairs = self.all_words().zip(other.all_words());
        let mut changes = pairs.filter(|(a, b)| self.hash(a) != other.hash(b)).map(|(a, b)| a.cues | b.cues);
        let is_small = |cues: u64| cues & cue::GRAMMATICAL != 0 && cues & (cue::NUMERAL | cue::NEGATION) == 0;
        !self.is_english()
            && self.all_words().len() == other.all_words().len()
            && changes.next().is_some_and(is_small)
            && changes.next().is_none()
    }

    /// Whether it is the other word for word, but for "was" in place of "is", or the reverse.
    pub fn changes_tense(&self, other: &Self) -> bool {
        let mut changes = self.spellings().zip(other.spellings()).filter(|(a, b)| !a.eq_ignore_ascii_case(b));
        let is_tense = |(a, b)| TENSES.contains(&[a, b]) || TENSES.contains(&[b, a]);
        changes.next().is_some_and(is_tense) && changes.next().is_none()
    }

    /// The spellings back to the token before this one, which is included.
    fn before(&self, token: usize) -> impl Iterator<Item = &'a str> + Clone {
        let (start, end) =
            (self.at(token, -1).map_or(0, |previous| previous.place), self.tokens[token].place);
        (start.max(end.saturating_sub(FURTHEST_BEFORE))..end).filter_map(|place| Some(self.word(place)?.1))
    }

    fn after(&self, token: &Token) -> impl Iterator<Item = &'a str> + Clone {
        self.word(token.place + 1).map(|(_, spelling)| spelling).into_iter()
    }
}

/// Whether each has a word that the other lacks, and the two stand in contrast.
fn contrast<'a>(
    own: impl Iterator<Item = &'a str> + Clone,
    theirs: impl Iterator<Item = &'a str> + Clone,
) -> bool {
    let only_own = own.clone().filter(|&a| !theirs.clone().any(|b| a.eq_ignore_ascii_case(b)));
    let only_theirs = theirs.clone().filter(|&b| !own.clone().any(|a| a.eq_ignore_ascii_case(b)));
    only_own.flat_map(|a| only_theirs.clone().map(move |b| (a, b))).any(|(a, b)| {
        let (a, b) = (a.to_lowercase(), b.to_lowercase());
        let (a, b) = (a.as_str(), b.as_str());
        CONTRASTS
            .iter()
            .any(|(x, y)| (x.contains(&a) && y.contains(&b)) || (x.contains(&b) && y.contains(&a)))
    })
}
