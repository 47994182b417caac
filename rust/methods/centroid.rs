//! A baseline: a sentence scores its cosine with the collection's centre.

use super::heronian::fitness;
use super::{Method, Notes, Problem, Task};
use crate::failure::Failure;
use crate::optimize::Goal;
use crate::optimize::objectives::coverage::Coverage;
use crate::workers::Workers;

pub struct Centroid;

impl Method for Centroid {
    fn problem<'a>(&'a self, task: &'a Task, workers: &Workers) -> Result<Problem<'a>, Failure> {
        task.plain_problem(workers, |sentences| {
            let scores = fitness(task, sentences, false).centralities();
            Ok((Goal::Coverage(Coverage::of_scores(scores)), Notes::default()))
        })
    }
}
