//! The clauses in which documents say something.

use super::opinions::Sense;
use crate::analysis::Analysis;
use crate::analysis::words::cue;
use crate::judge::roles::Role;
use crate::rows::Rows;
use crate::workers::{Cancelled, Workers};

const LEAST_CLAUSE_WORDS: usize = 4;
/// A denial reverses this many words after it.
const DENIED_WORDS: usize = 3;
/// A judgement may be of a word this far back, as in "the quality of the bag is outstanding".
const JUDGED_WORDS: usize = 6;
/// Model-written: pairs of words that deny what follows, though neither does alone.
const DENYING_PAIRS: [[&str; 2]; 4] = [["far", "from"], ["anyth", "but"], ["anything", "but"], ["i", "wish"]];
/// "It does not connect" is probably a complaint, though no word of it is.
const BARE_DENIAL: f32 = -0.5;
/// People may agree on a shorter text word for word. A longer one that recurs was posted twice.
const LEAST_COPIED_WORDS: usize = 25;

pub struct Remark {
    pub sentence: u32,
    pub source: u32,
    /// By the listed words: above 0 for praise, and below for a complaint.
    pub tone: f32,
    /// It has a word of praise or blame, or its writer speaks of themself.
    pub is_personal: bool,
    /// It has a word such as "not" or "too".
    pub has_denial: bool,
    pub is_whole_sentence: bool,
}

/// A term, or a term that is denied.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Mention(pub u32);

impl Mention {
    pub fn new(term: u32, is_denied: bool) -> Self {
        Self(2 * term + u32::from(is_denied))
    }

    /// More than any mention's number.
    pub fn count(analysis: &Analysis) -> usize {
        2 * analysis.terms.len()
    }

    pub fn term(self) -> u32 {
        self.0 / 2
    }

    pub fn is_denied(self) -> bool {
        self.0 % 2 == 1
    }
}

#[derive(Default)]
pub struct Remarks {
    pub all: Vec<Remark>,
    /// Each one's distinct mentions, less stop words and numbers.
    pub mentions: Rows<Mention>,
    /// The terms that each one passes judgement on, or with.
    pub judged: Rows<u32>,
}

/// A review's "and" or "but" starts another remark, where an argument's goes on with the same.
pub fn find(
    analysis: &Analysis,
    senses: &[Sense],
    as_reviews: bool,
    workers: &Workers,
) -> Result<Remarks, Cancelled> {
    let (mut remarks, mut mentions) = (Remarks::default(), Vec::new());
    let mut texts = foldhash::HashSet::default();
    for (source, own) in (0..).zip(analysis.sources()) {
        let words = &analysis.terms.tokens.values()[analysis.terms.tokens.spans(own.sentences.clone())];
        if words.len() >= LEAST_COPIED_WORDS && !texts.insert(words) {
            continue;
        }
        for sentence in own.sentences.clone() {
            workers.check_every(sentence, 1024)?;
            let (profile, tokens) = (&analysis.profiles[sentence], &analysis.terms.tokens[sentence]);
            if !matches!(profile.role, Role::Prose | Role::Heading) {
                continue;
            }
            for clause in if as_reviews { clauses(analysis, senses, tokens) } else { vec![tokens] } {
                let tone = read(analysis, senses, clause, as_reviews, &mut mentions);
                remarks.mentions.push_row(mentions.drain(..));
                remarks.judged.push_row(judged(analysis, senses, clause));
                remarks.all.push(Remark {
                    sentence: sentence as u32,
                    source,
                    tone,
                    is_personal: clause.iter().any(|&term| {
                        senses[term as usize].is_verdict() || analysis.terms.has(term, cue::FIRST_PERSON)
                    }),
                    has_denial: (0..clause.len()).any(|place| {
                        matches!(sense_at(analysis, senses, clause, place), Sense::Denial | Sense::Excess)
                    }),
                    is_whole_sentence: clause.len() == tokens.len(),
                });
            }
        }
    }
    Ok(remarks)
}

fn sense_at(analysis: &Analysis, senses: &[Sense], tokens: &[u32], place: usize) -> Sense {
    let name = |place: usize| analysis.terms.names.get(tokens[place]).trim_start();
    let ends_pair = place > 0 && DENYING_PAIRS.contains(&[name(place - 1), name(place)]);
    if ends_pair { Sense::Denial } else { senses[tokens[place] as usize] }
}

/// A sentence is parted at "but", and at an "and" that goes on as in "and the fan is loud".
fn clauses<'a>(analysis: &Analysis, senses: &[Sense], tokens: &'a [u32]) -> Vec<&'a [u32]> {
    let (mut clauses, mut start) = (Vec::new(), 0);
    for place in 0..tokens.len() {
        let rest = &tokens[place + 1..];
        let parts = match sense_at(analysis, senses, tokens, place) {
            Sense::Contrast => true,
            Sense::Addition => rest.len() >= LEAST_CLAUSE_WORDS && analysis.terms.is_stop(rest[0]),
            _ => false,
        };
        if parts {
            clauses.push(&tokens[std::mem::replace(&mut start, place + 1)..place]);
        }
    }
    clauses.push(&tokens[start..]);
    clauses.retain(|clause| !clause.is_empty());
    clauses
}

/// Each word that takes a side, the nearest aspect on either hand of it, and the aspect after a "not" or a "too".
fn judged(analysis: &Analysis, senses: &[Sense], clause: &[u32]) -> Vec<u32> {
    let names_aspect = |term: &&u32| {
        !analysis.terms.has(**term, cue::STOP | cue::NUMBER)
            && matches!(senses[**term as usize], Sense::Plain | Sense::Working | Sense::Name)
    };
    let mut judged = Vec::new();
    for (place, &term) in clause.iter().enumerate() {
        let (sense, after) = (sense_at(analysis, senses, clause, place), clause[place + 1..].iter());
        if sense.tone() != 0.0 {
            judged.push(term);
            judged.extend(clause[..place].iter().rev().take(JUDGED_WORDS).find(names_aspect));
        }
        if sense.tone() != 0.0 || matches!(sense, Sense::Denial | Sense::Excess) {
            judged.extend(after.take(DENIED_WORDS).find(names_aspect));
        }
    }
    judged
}

/// Returns the clause's tone.
fn read(
    analysis: &Analysis,
    senses: &[Sense],
    clause: &[u32],
    as_reviews: bool,
    mentions: &mut Vec<Mention>,
) -> f32 {
    let (mut tone, mut denied_until, mut is_denial_bare, mut is_excessive) = (0.0, 0, false, false);
    for (place, &term) in clause.iter().enumerate() {
        let sense = sense_at(analysis, senses, clause, place);
        if sense == Sense::Denial {
            (denied_until, is_denial_bare) = (place + 1 + DENIED_WORDS, true);
            continue;
        }
        let is_denied = place < denied_until;
        let own = if std::mem::replace(&mut is_excessive, sense == Sense::Excess)
            && !analysis.terms.is_stop(term)
        {
            -1.0
        } else {
            sense.tone()
        };
        tone += if is_denied { -own } else { own };
        is_denial_bare &= !is_denied || own == 0.0;
        let is_reason = sense == Sense::Reason && !as_reviews;
        if sense.tone() != 0.0 || is_reason || !analysis.terms.has(term, cue::STOP | cue::NUMBER) {
            mentions.push(Mention::new(term, is_denied));
        }
    }
    mentions.sort_unstable();
    mentions.dedup();
    if is_denial_bare { tone + BARE_DENIAL } else { tone }
}
