//! MDS-ACS's problem: cover the words that sentences and words reinforce.

pub mod reinforcement;
mod word_graph;

use super::{Method, Notes, Problem, Task};
use crate::failure::Failure;
use crate::optimize::Goal;
use crate::optimize::objectives::coverage::CoverageBuilder;
use crate::workers::Workers;
use reinforcement::Reinforcement;

impl Method for Reinforcement {
    fn problem<'a>(&'a self, task: &'a Task, workers: &Workers) -> Result<Problem<'a>, Failure> {
        let analysis = task.analysis;
        task.plain_problem(workers, |sentences| {
            let scores = self.score(analysis, &task.counted(sentences), workers)?;
            let mut items = vec![None; analysis.profiles.len()];
            sentences.iter().zip(0u32..).for_each(|(&sentence, item)| items[sentence as usize] = Some(item));
            let (mut coverage, mut holders) = (CoverageBuilder::new(sentences.len()), Vec::new());
            for (term, &score) in (0..).zip(&scores.by_term).filter(|(_, score)| **score > 0.0) {
                holders.clear();
                holders.extend(analysis.holders(term).filter_map(|(sentence, _)| items[sentence]));
                coverage.push(score, &holders);
            }
            let notes = Notes {
                term_weights: Some(scores.by_term),
                words_are_shortlisted: scores.is_shortlisted,
                ..Notes::default()
            };
            Ok((Goal::Coverage(coverage.build(workers)?), notes))
        })
    }
}
