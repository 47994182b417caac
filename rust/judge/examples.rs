//! What the networks are fitted to: the very features that they will see.

use foldhash::{HashMap, HashSet};

use super::concept_features::{EVIDENCE, Extractor, TASK, WORDS, task};
use super::matches::Matches;
use super::query::Query;
use super::relevance::{self, SENTENCE, nominal_task};
use super::talk::TALK;
use super::{antecedents, fitness};
use crate::analysis::Analysis;
use crate::analysis::reading::Reading;
use crate::analysis::terms::concepts_of;
use crate::similarity::Neighbours;
use crate::similarity::same::PAIR;
use crate::workers::{Cancelled, Workers};

/// Each network's inputs, in order.
pub fn feature_names() -> Vec<(&'static str, Vec<String>)> {
    let owned = |lists: &[&[&str]]| lists.concat().into_iter().map(str::to_owned).collect();
    vec![
        ("general", owned(&[EVIDENCE, WORDS, TASK])),
        ("conversation", owned(&[EVIDENCE, WORDS, TALK, TASK])),
        ("query", owned(&[SENTENCE, TASK])),
        ("junk", fitness::feature_names()),
        ("lost", fitness::feature_names()),
        ("needs", fitness::feature_names()),
        ("antecedent", owned(&[antecedents::ANTECEDENT])),
        ("same", owned(&[PAIR])),
    ]
}

/// The share of the references that hold each concept.
pub struct References(HashMap<(u32, u32), f32>);

impl References {
    pub fn new(analysis: &Analysis, references: &Reading) -> Self {
        let (tokens, sources) = (analysis.terms.translate(&references.terms), &references.text.sources);
        let mut shares = HashMap::default();
        for source in sources {
            let held: HashSet<_> =
                source.sentences.clone().flat_map(|sentence| concepts_of(&tokens[sentence])).collect();
            held.into_iter()
                .for_each(|concept| *shares.entry(concept).or_default() += 1.0 / sources.len() as f32);
        }
        Self(shares)
    }

    fn share(&self, concept: (u32, u32)) -> f32 {
        self.0.get(&concept).map_or(0.0, |share| share.min(1.0))
    }

    /// For each sentence, the mean share of its pairs.
    pub fn of_sentences(&self, analysis: &Analysis) -> Vec<f32> {
        let mean = |tokens: &[u32]| {
            tokens.windows(2).map(|pair| self.share((pair[0], pair[1]))).sum::<f32>()
                / tokens.len().max(1) as f32
        };
        analysis.terms.tokens.iter().map(mean).collect()
    }
}

/// Each concept's features, end to end, and its share of the references.
pub fn of_concepts(
    analysis: &Analysis,
    references: &References,
    is_conversation: bool,
    budget: f32,
    workers: &Workers,
) -> Result<(Vec<f32>, Vec<f32>), Cancelled> {
    let (mut features, mut targets, task) = (Vec::new(), Vec::new(), task(analysis, budget));
    let extractor = Extractor::new(analysis, is_conversation, workers)?;
    extractor.visit(0..analysis.terms.len(), workers, |concept| {
        features.extend(extractor.evidence(concept.occurrences).iter().chain(&concept.words));
        features.extend(extractor.talk(concept).iter().flatten().chain(&task));
        targets.push(references.share(concept.terms));
    })?;
    Ok((features, targets))
}

pub fn of_relevance(analysis: &Analysis, query: &Query) -> Vec<f32> {
    let (matches, task) = (Matches::new(analysis, query), nominal_task(analysis));
    let rows =
        (0..analysis.profiles.len()).map(|sentence| relevance::features(analysis, query, &matches, sentence));
    rows.flat_map(|row| row.into_iter().chain(task)).collect()
}

/// Pairs of sentences, and their features end to end.
pub type Pairs = (Vec<(usize, usize)>, Vec<f32>);

pub fn of_antecedents(analysis: &Analysis) -> Pairs {
    let (mut pairs, mut all) = Pairs::default();
    for sentence in 0..analysis.profiles.len() {
        for (earlier, features) in antecedents::possible(analysis, sentence) {
            pairs.push((sentence, earlier));
            all.extend(features);
        }
    }
    (pairs, all)
}

pub fn of_same_points(analysis: &Analysis) -> Pairs {
    let ((mut pairs, mut all), mut neighbours) = (Pairs::default(), Neighbours::new(analysis, 1));
    for sentence in 0..analysis.profiles.len() {
        neighbours.visit_pairs(
            sentence,
            |other| other < sentence,
            |other, features| {
                pairs.push((sentence, other));
                all.extend(features);
            },
        );
    }
    (pairs, all)
}
