//! Which of a collection's terms pass judgement. `python/swarmsum/text/opinions.py` describes the lists.

use std::collections::HashMap;

use crate::analysis::Analysis;
use crate::analysis::words::{Case, cue};
use crate::failure::Failure;

/// A term that follows "this" or "these" in such a share of its uses names what is being reviewed.
const SUBJECT_SHARE: f32 = 0.14;
/// Where more of the words have capitals, as in German, capitals do not mark names.
const MOST_NAMES: f32 = 0.2;

/// By language, and then by the name of a list, its words with spaces between.
pub type Lists = HashMap<String, HashMap<String, String>>;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Sense {
    Plain,
    Praise,
    Blame,
    Merit,
    Fault,
    Filler,
    Working,
    Reason,
    Contrast,
    Addition,
    Excess,
    Denial,
    /// Such as "kettle" in reviews of one.
    Subject,
    /// Such as a brand.
    Name,
}

/// Where two lists have one stem, the later holds.
const LISTED: [(&str, Sense); 11] = [
    ("reason", Sense::Reason),
    ("filler", Sense::Filler),
    ("working", Sense::Working),
    ("merit", Sense::Merit),
    ("fault", Sense::Fault),
    ("praise", Sense::Praise),
    ("blame", Sense::Blame),
    ("contrast", Sense::Contrast),
    ("addition", Sense::Addition),
    ("excess", Sense::Excess),
    ("denial", Sense::Denial),
];

impl Sense {
    pub fn tone(self) -> f32 {
        match self {
            Self::Praise | Self::Merit => 1.0,
            Self::Blame | Self::Fault => -1.0,
            _ => 0.0,
        }
    }

    pub fn is_verdict(self) -> bool {
        matches!(self, Self::Praise | Self::Blame)
    }
}

/// For each term.
pub fn senses(analysis: &Analysis, lists: &Lists) -> Result<Vec<Sense>, Failure> {
    let terms = &analysis.terms;
    let mut senses = vec![Sense::Plain; terms.len()];
    for word in terms.words.iter().filter(|word| word.has(cue::NEGATION)) {
        senses[word.term as usize] = Sense::Denial;
    }
    for lexicon in analysis.lexicons.iter().rev() {
        for (name, sense) in LISTED {
            let Some(words) = lists.get(lexicon.language()).and_then(|lists| lists.get(name)) else {
                continue;
            };
            lexicon.look_up(&words.split_whitespace().collect::<Vec<_>>(), |_, name| {
                if let Some(term) = terms.names.find(name) {
                    senses[term as usize] = sense;
                }
            })?;
        }
    }
    mark_subjects_and_names(analysis, &mut senses);
    Ok(senses)
}

#[derive(Clone, Copy, Default)]
struct Uses {
    /// As in "this kettle" and "this electric kettle".
    pointed_at: u32,
    /// As in "great kettle".
    is_praised: bool,
    /// Where a sentence's start does not call for one.
    has_capital: bool,
}

fn mark_subjects_and_names(analysis: &Analysis, senses: &mut [Sense]) {
    let (terms, mut uses) = (&analysis.terms, vec![Uses::default(); senses.len()]);
    let (mut capitals, mut words) = (0, 0);
    for sentence in 0..terms.tokens.len() {
        let (mut pointing, mut before) = (0u32, None);
        for word in analysis.words(sentence) {
            if word.has(cue::STOP | cue::DEMONSTRATIVE) {
                pointing = if word.has(cue::DEMONSTRATIVE) { 2 } else { 0 };
            } else {
                let (uses, has_capital) =
                    (&mut uses[word.term as usize], before.is_some() && word.case == Case::Title);
                uses.pointed_at += pointing.min(1);
                uses.is_praised |= before == Some(Sense::Praise);
                uses.has_capital |= has_capital;
                (pointing, capitals, words) =
                    (pointing.saturating_sub(1), capitals + usize::from(has_capital), words + 1);
            }
            before = Some(senses[word.term as usize]);
        }
    }
    let capitals_mark_names = (capitals as f32) < MOST_NAMES * words as f32;
    for (term, (sense, uses)) in
        senses.iter_mut().zip(uses).enumerate().filter(|(_, (sense, _))| **sense == Sense::Plain)
    {
        let is_often_pointed_at =
            uses.pointed_at as f32 > SUBJECT_SHARE * analysis.occurrences[term].len() as f32;
        if is_often_pointed_at && (uses.pointed_at > 1 || uses.is_praised) {
            *sense = Sense::Subject;
        } else if capitals_mark_names && uses.has_capital && terms.has(term as u32, cue::CAPITALISED) {
            *sense = Sense::Name;
        }
    }
}
