//! What the reader has already been told.

use foldhash::HashSet;

use super::LEAST_SELF_CONTAINED_WORDS;
use super::overlap::Overlaps;
use super::statement::Statement;
use crate::analysis::Analysis;
use crate::analysis::reading::Reading;
use crate::analysis::terms::concepts_of;
use crate::analysis::words::hash_of;
use crate::text::sentence::form;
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
        let (own_labels, known_labels) = (labels(analysis), labels(known));
        let may_be_same = |sentence: usize, told: usize| {
            own_labels[sentence].zip(known_labels[told]).is_none_or(|(own, theirs)| own == theirs)
        };
        let wordings: HashSet<(u64, Option<u64>)> = (0..tokens.len())
            .flat_map(|told| [known_labels[told], None].map(|label| (known.wording(told), label)))
            .collect();
        let mut is_old: Vec<bool> = analysis
            .profiles
            .iter()
            .zip(&own_labels)
            .map(|(each, &label)| wordings.contains(&(each.wording, label)))
            .collect();

        // A sentence that differs from the known one most like it is news, whatever a looser match holds.
        let mut closest = vec![0.0; is_old.len()];
        let mut overlaps = Overlaps::thorough(analysis, 2 * tokens.len());
        for (length, share) in [(1, IN_ONE_SENTENCE), (2, IN_TWO_SENTENCES)] {
            let is_settled: Vec<bool> =
                (0..is_old.len()).map(|each| is_old[each] || closest[each] >= IN_TWO_SENTENCES).collect();
            for told in (length..=tokens.len()).map(|end| end - length..end) {
                workers.check_every(told.start, 16)?;
                let mut statement = None;
                overlaps.visit(analysis, &tokens.values()[tokens.spans(told.clone())], |sentence, shared| {
                    let held = shared.rarity / analysis.content[sentence].rarity;
                    if !is_settled[sentence]
                        && (is_question(analysis, sentence)
                            || !told.clone().all(|each| is_question(known, each)))
                        && told.clone().all(|each| may_be_same(sentence, each))
                        && held >= share
                        && (held > closest[sentence] || (held == closest[sentence] && !is_old[sentence]))
                    {
                        let (own, told) = (
                            Statement::new(analysis, sentence..sentence + 1),
                            statement.get_or_insert_with(|| Statement::new(known, told.clone())),
                        );
                        let is_new = own.adds_figure_to(told)
                            || own.extends(told)
                            || own.changes_tense(told)
                            || own.difference(told).is_some();
                        (is_old[sentence], closest[sentence]) = (!is_new, held);
                    }
                });
            }
        }
        Ok(Self { is_old, concepts })
    }
}

/// A known question does not make its answer old.
fn is_question(reading: &Reading, sentence: usize) -> bool {
    reading.text.sentences[sentence].has(form::QUESTION)
}

/// For each sentence that is too short to name its subject, its speaker or else its heading, if it has one.
fn labels(reading: &Reading) -> Vec<Option<u64>> {
    let mut labels = Vec::with_capacity(reading.text.sentences.len());
    for source in &reading.text.sources {
        let mut heading = None;
        for sentence in source.sentences.clone() {
            let is_heading = reading.text.sentences[sentence].kind.is_heading();
            let label = reading.text.speaker(sentence).map(|name| hash_of(name.bytes())).or(heading);
            labels.push(
                label.filter(|_| {
                    !is_heading && reading.text.tokens[sentence].len() < LEAST_SELF_CONTAINED_WORDS
                }),
            );
            if is_heading {
                heading = Some(reading.wording(sentence));
            }
        }
    }
    labels
}
