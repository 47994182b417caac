//! What a summary of a conversation should not miss: the problem, the decision and the outcome.

use crate::analysis::Analysis;
use crate::judge::conversation::turns;
use crate::judge::landmarks::{Chances, estimate};
use crate::methods::Task;
use crate::rows::Rows;

// Each is a multiple of what stating the main point earns.
const PROBLEM_FACTOR: f32 = 5.0;
const DECISION_FACTOR: f32 = 10.0;
const OUTCOME_FACTOR: f32 = 5.0;
const FIRST_MESSAGE_FACTOR: f32 = 10.0;
const LIKELY: f32 = 0.2;
const LEAST_TELLING_TERMS: u32 = 4;

/// There are none outside a conversation, or where it all fits.
pub struct Landmarks(Vec<Chances>);

impl Landmarks {
    pub fn new(task: &Task) -> Self {
        Self(if task.is_conversation && task.everything.is_none() {
            estimate(task.analysis)
        } else {
            Vec::new()
        })
    }

    /// That a sentence is any of the three.
    pub fn chance(&self, sentence: usize) -> f32 {
        self.0.get(sentence).map_or(0.0, |each| (each.problem + each.decision + each.outcome).min(1.0))
    }

    pub fn is_likely(&self, sentence: usize) -> bool {
        self.chance(sentence) > LIKELY
    }

    pub fn factor(&self, sentence: usize) -> f32 {
        self.0.get(sentence).map_or(0.0, |each| {
            PROBLEM_FACTOR * each.problem + DECISION_FACTOR * each.decision + OUTCOME_FACTOR * each.outcome
        })
    }

    /// The sentences that may tell how it ended, in order.
    pub fn outcomes(&self) -> Vec<usize> {
        (0..self.0.len()).filter(|&each| self.0[each].outcome > LIKELY).collect()
    }
}

/// The passages of a thread's first message, which asks its question. Any one of them earns the factor.
pub fn first_message(analysis: &Analysis, passages: &Rows<u32>) -> (f32, Vec<u32>) {
    let is_telling = |each: usize| {
        analysis.totals.documents > 1
            && analysis.profiles[each].is_real()
            && analysis.content[each].terms >= LEAST_TELLING_TERMS
    };
    let source = |each: usize| analysis.profiles[each].source;
    let first = turns(analysis).into_iter().flatten().find(|&each| is_telling(each)).map(source);
    let is_in_it = |&each: &u32| Some(source(each as usize)) == first && is_telling(each as usize);
    let items = (0..).zip(passages.iter()).filter(|(_, passage)| passage.iter().any(is_in_it));
    (FIRST_MESSAGE_FACTOR, items.map(|(item, _)| item).collect())
}
