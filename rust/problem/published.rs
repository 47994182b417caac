//! The two papers' problems, and the baselines'. Their passages are single sentences.

use std::sync::Arc;

use super::{Goal, Problem};
use crate::analysis::Analysis;
use crate::candidates::Candidates;
use crate::objectives::coverage::{Coverage, CoverageBuilder};
use crate::objectives::heronian::Heronian;
use crate::vectors::{Vectors, Weighting};
use crate::weights::reinforcement::Reinforcement;
use crate::workers::{Cancelled, Workers};

pub fn word_coverage(
    analysis: &Arc<Analysis>,
    candidates: Candidates,
    reinforcement: &Reinforcement,
    workers: &Workers,
) -> Result<Problem, Cancelled> {
    let scores = reinforcement.score(analysis, &counted(analysis, &candidates), workers)?;
    let mut items = vec![None; analysis.standings.len()];
    candidates.firsts().zip(0u32..).for_each(|(sentence, item)| items[sentence] = Some(item));
    let (mut coverage, mut holders) = (CoverageBuilder::new(candidates.len()), Vec::new());
    for (term, &score) in (0..).zip(&scores.by_term).filter(|(_, score)| **score > 0.0) {
        holders.clear();
        holders.extend(analysis.holders(term).filter_map(|(sentence, _)| items[sentence]));
        coverage.push(score, &holders);
    }
    Ok(Problem {
        term_weights: Some(scores.by_term),
        words_are_shortlisted: scores.is_shortlisted,
        ..Problem::new(analysis, candidates, Goal::Coverage(coverage.build(workers)?))
    })
}

pub fn heronian(analysis: &Arc<Analysis>, candidates: Candidates, mean: bool) -> Problem {
    let goal = Goal::Heronian(fitness(analysis, &candidates, mean));
    let mut problem = Problem::new(analysis, candidates, goal);
    // Means do not grow with the selection, so a good solver would stop short of the budget.
    problem.constraint.full = mean;
    problem
}

/// A sentence scores its cosine with the collection's centre.
pub fn centroid(analysis: &Arc<Analysis>, candidates: Candidates) -> Problem {
    let scores = fitness(analysis, &candidates, false).centralities();
    Problem::new(analysis, candidates, Goal::Coverage(Coverage::of_scores(scores)))
}

/// Each document's first candidate in turn, then each one's second, and so on. The nth scores 1 / n.
pub fn lead(analysis: &Arc<Analysis>, candidates: Candidates) -> Problem {
    let mut turns: Vec<(usize, usize, usize)> =
        candidates.firsts().enumerate().map(|(item, s)| (0, s, item)).collect();
    turns.sort_unstable();
    let document = |sentence: usize| analysis.sentences()[sentence].document;
    for run in turns.chunk_by_mut(|a, b| document(a.1) == document(b.1)) {
        run.iter_mut().enumerate().for_each(|(round, turn)| turn.0 = round);
    }
    turns.sort_unstable();
    let mut scores = vec![0.0; candidates.len()];
    turns.iter().zip(1u32..).for_each(|(&(.., item), place)| scores[item] = 1.0 / f64::from(place));
    Problem::new(analysis, candidates, Goal::Coverage(Coverage::of_scores(scores)))
}

fn fitness(analysis: &Analysis, candidates: &Candidates, mean: bool) -> Heronian {
    let vectors = Vectors::new(analysis, &counted(analysis, candidates), Weighting::TfIsf);
    Heronian::new(&vectors, candidates.firsts(), mean)
}

/// The papers' collection D: all the prose, whether or not it can be chosen.
fn counted(analysis: &Analysis, candidates: &Candidates) -> Vec<bool> {
    let mut counted: Vec<bool> =
        analysis.standings.iter().map(|standing| standing.grade.is_prose()).collect();
    candidates.firsts().for_each(|sentence| counted[sentence] = true);
    counted
}
