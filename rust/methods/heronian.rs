//! DPSO-EDA's problem: the Heronian mean of cover and diversity.

use super::{Method, Notes, Problem, Task};
use crate::failure::Failure;
use crate::optimize::Goal;
use crate::optimize::constraint::Filling;
use crate::optimize::objectives::heronian::Heronian;
use crate::similarity::vectors::{Vectors, Weighting};
use crate::workers::Workers;

pub struct CoverAndDiversity {
    /// Whether each of the two sums is divided by its number of terms.
    pub mean: bool,
}

impl Method for CoverAndDiversity {
    fn problem<'a>(&'a self, task: &'a Task, workers: &Workers) -> Result<Problem<'a>, Failure> {
        let goal =
            |sentences: &[u32]| Ok((Goal::Heronian(fitness(task, sentences, self.mean)), Notes::default()));
        let mut problem = task.plain_problem(workers, goal)?;
        // Means do not grow with the selection, so a good solver would stop short of the budget.
        problem.constraint.filling = if self.mean { Filling::Full } else { Filling::AsItFits };
        Ok(problem)
    }
}

pub fn fitness(task: &Task, sentences: &[u32], mean: bool) -> Heronian {
    let vectors = Vectors::new(task.analysis, &task.counted(sentences), Weighting::TfIsf);
    Heronian::new(&vectors, sentences.iter().map(|&sentence| sentence as usize), mean)
}
