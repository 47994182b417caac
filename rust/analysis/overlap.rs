//! Which sentences say much the same thing.

use super::Analysis;
use super::terms::NO_TERM;

/// Where a search was cut short, a sentence with this share of the terms read is checked for the rest.
const PROMISING_SHARE: f32 = 0.4;
/// One word in common is a shared subject, not a shared fact.
const LEAST_SHARED_TERMS: u32 = 2;

#[derive(Clone, Copy, Default)]
pub struct Shared {
    pub mass: f32,
    pub terms: u32,
}

/// Finds the sentences that share terms with a given one, through the terms' occurrences.
pub struct Overlaps {
    /// How many occurrences one search may read. Past it, the commonest terms are left out.
    effort: usize,
    shared: Vec<Shared>,
    touched: Vec<u32>,
    terms: Vec<u32>,
    others: Vec<u32>,
}

impl Overlaps {
    /// All `searches` together stay linear in the input. A few, or a small input's, are exhaustive.
    pub fn new(analysis: &Analysis, searches: usize) -> Self {
        Self {
            effort: (analysis.occurrences.values().len() * 4).max(1 << 21) / searches.max(1),
            shared: vec![Shared::default(); analysis.standings.len()],
            touched: Vec::new(),
            terms: Vec::new(),
            others: Vec::new(),
        }
    }

    /// Visits the sentences that have something in common with `tokens`.
    pub fn visit(&mut self, analysis: &Analysis, tokens: &[u32], mut visit: impl FnMut(usize, Shared)) {
        let Self { effort, shared, touched, terms, others } = self;
        terms.clear();
        terms.extend(tokens.iter().filter(|&&term| term != NO_TERM && !analysis.terms.is_stop(term)));
        terms.sort_unstable_by_key(|&term| (analysis.occurrences[term as usize].len(), term));
        terms.dedup();
        let rarity = |term: u32| analysis.usage[term as usize].rarity;
        let (mut spent, mut read, mut read_mass) = (0, 0, 0.0);
        for &term in terms.iter() {
            spent += analysis.occurrences[term as usize].len();
            if spent > *effort {
                break;
            }
            (read, read_mass) = (read + 1, read_mass + rarity(term));
            for (sentence, _) in analysis.holders(term) {
                if shared[sentence].terms == 0 {
                    touched.push(sentence as u32);
                }
                shared[sentence].mass += rarity(term);
                shared[sentence].terms += 1;
            }
        }
        for sentence in touched.drain(..).map(|sentence| sentence as usize) {
            let mut common = std::mem::take(&mut shared[sentence]);
            if read < terms.len() && common.mass >= read_mass * PROMISING_SHARE {
                analysis.content_terms(sentence, others);
                for &term in terms[read..].iter().filter(|term| others.contains(term)) {
                    common.mass += rarity(term);
                    common.terms += 1;
                }
            }
            visit(sentence, common);
        }
    }

    /// Emits the other sentences with which this one has more than `share` of the lighter one's mass in common.
    pub fn repeats(&mut self, analysis: &Analysis, sentence: usize, share: f32, mut emit: impl FnMut(usize)) {
        let mass = analysis.content[sentence].mass;
        self.visit(analysis, &analysis.terms.tokens[sentence], |other, shared| {
            let lighter = mass.min(analysis.content[other].mass);
            if other != sentence
                && shared.terms >= LEAST_SHARED_TERMS
                && shared.mass * 0.9999 > lighter * share
            {
                emit(other);
            }
        });
    }
}
