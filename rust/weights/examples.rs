//! What a model is fitted to: the features it will see, beside what people's summaries held.

use foldhash::{HashMap, HashSet};

use super::features::{Extractor, task};
use super::relevance::Query;
use crate::analysis::terms::{Terms, concepts_of};
use crate::analysis::{Analysis, runs};
use crate::text::scan::Text;
use crate::workers::{Cancelled, Workers};

#[derive(Default)]
pub struct Examples {
    pub features: Vec<f32>,
    pub targets: Vec<f32>,
}

/// The share of the references that hold each concept.
pub struct References(HashMap<(u32, u32), f32>);

impl References {
    pub fn new(analysis: &Analysis, text: &Text, terms: &Terms) -> Self {
        let tokens = analysis.terms.translate(terms);
        let references = runs(&text.sentences, |a, b| a.document == b.document);
        let mut shares = HashMap::default();
        for reference in &references {
            let held: HashSet<_> =
                reference.clone().flat_map(|sentence| concepts_of(&tokens[sentence])).collect();
            held.into_iter()
                .for_each(|concept| *shares.entry(concept).or_default() += 1.0 / references.len() as f32);
        }
        Self(shares)
    }

    fn share(&self, concept: (u32, u32)) -> f32 {
        self.0.get(&concept).map_or(0.0, |share| share.min(1.0))
    }
}

pub fn of_concepts(
    analysis: &Analysis,
    references: &References,
    budget: f32,
    workers: &Workers,
) -> Result<Examples, Cancelled> {
    let (mut examples, task) = (Examples::default(), task(analysis, budget));
    Extractor::new(analysis, workers)?.visit(0..analysis.terms.len(), workers, |concept| {
        examples.features.extend(concept.features.iter().chain(&task));
        examples.targets.push(references.share(concept.terms));
    })?;
    Ok(examples)
}

/// A sentence's target is the mean share of its pairs.
pub fn of_sentences(analysis: &Analysis, references: &References, budget: f32, query: &Query) -> Examples {
    let (mut examples, task) = (Examples::default(), task(analysis, budget));
    query.visit(analysis, |features| examples.features.extend(features.iter().chain(&task)));
    let target = |tokens: &[u32]| {
        tokens.windows(2).map(|pair| references.share((pair[0], pair[1]))).sum::<f32>()
            / tokens.len().max(1) as f32
    };
    examples.targets = analysis.terms.tokens.iter().map(target).collect();
    examples
}
