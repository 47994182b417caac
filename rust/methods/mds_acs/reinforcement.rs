//! Word scores by mutual reinforcement of sentences and words. Equation numbers are MDS-ACS's.

use super::word_graph::WordGraph;
use crate::analysis::Analysis;
use crate::similarity::vectors::{Vectors, Weighting};
use crate::workers::{Cancelled, Workers};

/// The word graph is quadratic, so beyond this many words it links only the weightiest.
pub const MOST_LINKED_WORDS: usize = 4000;

pub struct Reinforcement {
    pub alpha: f64,
    pub beta: f64,
    pub tolerance: f64,
    pub max_rounds: usize,
    pub first_sentence_factor: f64,
    pub weighting: Weighting,
}

pub struct WordScores {
    pub by_term: Vec<f32>,
    pub is_shortlisted: bool,
}

impl Reinforcement {
    pub fn score(
        &self,
        analysis: &Analysis,
        counted: &[bool],
        workers: &Workers,
    ) -> Result<WordScores, Cancelled> {
        // The bipartite graph W. The sentence graph U is the unit rows times their transpose, less
        // the diagonal, and is applied as such: it is never built.
        let bipartite = Vectors::new(analysis, counted, self.weighting);
        let unit_rows = bipartite.unit_rows();
        let has_words: Vec<f64> = bipartite.rows.iter().map(|row| f64::from(!row.is_empty())).collect();
        let sentence_graph = |scores: &[f64]| {
            let mut sums = unit_rows.times(&unit_rows.transposed_times(scores));
            sums.iter_mut().zip(scores).zip(&has_words).for_each(|((sum, own), unit)| *sum -= own * unit);
            sums
        };
        let word_totals = bipartite.transposed_times(&has_words);
        let in_use: Vec<f64> = word_totals.iter().map(|&total| f64::from(total > 0.0)).collect();

        let mut linked: Vec<usize> = (0..word_totals.len()).filter(|&term| word_totals[term] > 0.0).collect();
        let is_shortlisted = linked.len() > MOST_LINKED_WORDS;
        if is_shortlisted {
            linked.sort_by(|&a, &b| word_totals[b].total_cmp(&word_totals[a]));
            linked.truncate(MOST_LINKED_WORDS);
        }
        let names: Vec<&str> = linked.iter().map(|&term| analysis.terms.names.get(term as u32)).collect();
        let graph = WordGraph::new(&names, workers)?;
        let word_graph = |scores: &[f64]| {
            let sums = graph.times(&linked.iter().map(|&term| scores[term]).collect::<Vec<_>>());
            let mut by_term = vec![0.0; scores.len()];
            linked.iter().zip(sums).for_each(|(&term, sum)| by_term[term] = sum);
            by_term
        };

        let sentence_totals = bipartite.times(&in_use);
        let (sentence_degrees, word_degrees) = (sentence_graph(&has_words), word_graph(&in_use));
        let (mut sentences, mut words) = (has_words.clone(), in_use);
        for _ in 0..self.max_rounds {
            workers.check()?;
            let new_sentences = self.blend(
                sentence_graph(&divided(&sentences, &sentence_degrees)),
                &bipartite.times(&divided(&words, &word_totals)),
            ); // (6)
            let new_words = self.blend(
                word_graph(&divided(&words, &word_degrees)),
                &bipartite.transposed_times(&divided(&sentences, &sentence_totals)),
            ); // (7), with v for the misprinted u
            let moves = new_sentences.iter().zip(&sentences).chain(new_words.iter().zip(&words));
            let settled = moves.into_iter().all(|(new, old)| (new - old).abs() < self.tolerance);
            (sentences, words) = (new_sentences, new_words);
            if settled {
                break;
            }
        }

        let mut by_term: Vec<f32> = words.iter().map(|&score| score as f32).collect();
        for sentence in (0..counted.len()).filter(|&sentence| analysis.profiles[sentence].opens_document()) {
            for &term in &analysis.terms.tokens[sentence] {
                by_term[term as usize] = (words[term as usize] * self.first_sentence_factor) as f32;
            }
        }
        Ok(WordScores { by_term, is_shortlisted })
    }

    /// α × `same_kind` + β × `other_kind`, scaled to sum to 1.
    fn blend(&self, mut same_kind: Vec<f64>, other_kind: &[f64]) -> Vec<f64> {
        for (score, other) in same_kind.iter_mut().zip(other_kind) {
            *score = self.alpha * score.max(0.0) + self.beta * other;
        }
        let total = same_kind.iter().sum::<f64>().max(f64::MIN_POSITIVE);
        same_kind.iter_mut().for_each(|score| *score /= total);
        same_kind
    }
}

/// Dividing by its row's sum before a graph is applied is the same as normalising the graph's rows.
fn divided(scores: &[f64], row_sums: &[f64]) -> Vec<f64> {
    scores.iter().zip(row_sums).map(|(score, &sum)| if sum > 1e-9 { score / sum } else { 0.0 }).collect()
}
