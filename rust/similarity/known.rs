//! What the reader has already been told.

use foldhash::HashSet;

use super::difference::Statement;
use super::overlap::Overlaps;
use crate::analysis::Analysis;
use crate::analysis::reading::Reading;
use crate::analysis::terms::concepts_of;
use crate::workers::{Cancelled, Workers};

/// A sentence is old if one known sentence holds this share of its rarity,
const IN_ONE_SENTENCE: f32 = 0.55;
/// or if two neighbouring ones hold this share.
const IN_TWO_SENTENCES: f32 = 0.7;

pub struct Known {
    /// For each sentence, whether it tells the reader nothing new.
    pub is_old: Vec<bool>,
    pub concepts: HashSet<(u32, u32)>,
}

impl Known {
    pub fn new(analysis: &Analysis, known: &Reading, workers: &Workers) -> Result<Self, Cancelled> {
        let tokens = analysis.terms.translate(&known.terms);
        let concepts = tokens.iter().flat_map(concepts_of).collect();
        let wordings: HashSet<u64> =
            (0..tokens.len()).map(|sentence| known.terms.wording(sentence)).collect();
        let mut is_old: Vec<bool> =
            analysis.profiles.iter().map(|each| wordings.contains(&each.wording)).collect();

        // A sentence that differs from the known one most like it is news, whatever a looser match holds.
        let mut closest = vec![0.0; is_old.len()];
        let mut overlaps = Overlaps::new(analysis, 2 * tokens.len());
        for (length, share) in [(1, IN_ONE_SENTENCE), (2, IN_TWO_SENTENCES)] {
            let is_settled: Vec<bool> =
                (0..is_old.len()).map(|each| is_old[each] || closest[each] >= IN_TWO_SENTENCES).collect();
            for told in (length..=tokens.len()).map(|end| end - length..end) {
                workers.check_every(told.start, 16)?;
                let mut statement = None;
                overlaps.visit(analysis, &tokens.values()[tokens.spans(told.clone())], |sentence, shared| {
                    let held = shared.rarity / analysis.content[sentence].rarity;
                    if !is_settled[sentence]
                        && held >= share
                        && (held > closest[sentence] || (held == closest[sentence] && !is_old[sentence]))
                    {
                        let (own, told) = (
                            Statement::new(analysis, sentence..sentence + 1),
                            statement.get_or_insert_with(|| Statement::new(known, told.clone())),
                        );
                        (is_old[sentence], closest[sentence]) =
                            (!own.adds_figure_to(told) && own.difference(told).is_none(), held);
                    }
                });
            }
        }
        Ok(Self { is_old, concepts })
    }
}
