//! A baseline: each document's first candidate in turn, then each one's second, and so on. The nth scores 1 / n.

use super::{Method, Notes, Problem, Task};
use crate::failure::Failure;
use crate::optimize::Goal;
use crate::optimize::objectives::coverage::Coverage;
use crate::workers::Workers;

pub struct Lead;

impl Method for Lead {
    fn problem<'a>(&'a self, task: &'a Task, workers: &Workers) -> Result<Problem<'a>, Failure> {
        task.plain_problem(workers, |sentences| {
            let mut turns: Vec<(usize, u32, usize)> =
                sentences.iter().enumerate().map(|(item, &each)| (0, each, item)).collect();
            turns.sort_unstable();
            let source = |sentence: u32| task.analysis.profiles[sentence as usize].source;
            for run in turns.chunk_by_mut(|a, b| source(a.1) == source(b.1)) {
                run.iter_mut().enumerate().for_each(|(round, turn)| turn.0 = round);
            }
            turns.sort_unstable();
            let mut scores = vec![0.0; sentences.len()];
            turns.iter().zip(1u32..).for_each(|(&(.., item), place)| scores[item] = 1.0 / f64::from(place));
            Ok((Goal::Coverage(Coverage::of_scores(scores)), Notes::default()))
        })
    }
}
