//! What the reader has already been told.

use foldhash::HashSet;

use super::Analysis;
use super::overlap::Overlaps;
use super::terms::{Terms, concepts_of, cue};
use crate::workers::{Cancelled, Workers};

/// A sentence is old if one known sentence holds this share of its mass,
const IN_ONE_SENTENCE: f32 = 0.55;
/// or if two neighbouring ones hold this share.
const IN_TWO_SENTENCES: f32 = 0.7;

pub struct Known {
    /// For each sentence, whether it tells the reader nothing new.
    pub is_old: Vec<bool>,
    pub concepts: HashSet<(u32, u32)>,
}

impl Known {
    pub fn new(analysis: &Analysis, known: &Terms, workers: &Workers) -> Result<Self, Cancelled> {
        let tokens = analysis.terms.translate(known);
        let concepts = tokens.iter().flat_map(concepts_of).collect();
        let wordings: HashSet<u64> = (0..tokens.len()).map(|sentence| known.wording(sentence)).collect();
        let mut is_old: Vec<bool> =
            analysis.standings.iter().map(|s| wordings.contains(&s.wording)).collect();

        let mut overlaps = Overlaps::new(analysis, 2 * tokens.len());
        for first in 0..tokens.len() {
            workers.check_every(first, 16)?;
            for (last, share) in
                [(first, IN_ONE_SENTENCE), ((first + 1).min(tokens.len() - 1), IN_TWO_SENTENCES)]
            {
                let span = tokens.span(first).start..tokens.span(last).end;
                let told = &tokens.values()[span.clone()];
                let denies =
                    |terms: &Terms, tokens: &[u32]| tokens.iter().any(|&term| terms.has(term, cue::NEGATION));
                overlaps.visit(analysis, told, |sentence, shared| {
                    if is_old[sentence] || shared.mass < analysis.content[sentence].mass * share {
                        return;
                    }
                    // A changed figure or a denial is news, however familiar the words around it.
                    let own = &analysis.terms.tokens[sentence];
                    let is_new_figure =
                        |term: &u32| analysis.terms.has(*term, cue::NUMBER) && !told.contains(term);
                    is_old[sentence] = !own.iter().any(is_new_figure)
                        && denies(&analysis.terms, own)
                            == denies(known, &known.tokens.values()[span.clone()]);
                });
            }
        }
        Ok(Self { is_old, concepts })
    }
}
