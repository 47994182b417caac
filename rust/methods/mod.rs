//! Each method turns a task into a problem that any solver can take.

pub mod centroid;
pub mod coverage;
pub mod heronian;
pub mod lead;
pub mod mds_acs;

use foldhash::HashMap;

use crate::analysis::Analysis;
use crate::failure::Failure;
use crate::judge::roles::Role;
use crate::optimize::Goal;
use crate::optimize::constraint::{Constraint, Overheads};
use crate::rows::Rows;
use crate::select::budget::Costs;
use crate::select::candidates::{self, Tier};
use crate::select::highest;
use crate::similarity::known::Known;
use crate::workers::{Cancelled, Workers};

pub trait Method: Send + Sync {
    fn problem<'a>(&'a self, task: &'a Task, workers: &Workers) -> Result<Problem<'a>, Failure>;

    /// Whether a sentence stays out even where the whole input fits.
    fn leaves_out(&self, _: &Analysis, _sentence: usize) -> bool {
        false
    }
}

/// What a method is asked to do.
pub struct Task<'a> {
    pub analysis: &'a Analysis,
    pub is_conversation: bool,
    pub costs: Costs,
    pub known: Option<Known>,
    /// The whole input, if it fits. Then there is nothing to search for, and these are the items.
    pub everything: Option<Vec<u32>>,
    pub min_words: u32,
    /// The most items that the method and the solver can take.
    pub most_items: usize,
}

/// An objective and a constraint, whose items are passages.
pub struct Problem<'a> {
    /// Each item's sentences, in order. Nearly always there is one.
    pub passages: Rows<u32>,
    /// The headings and stems that each item brings with it, which are overheads.
    pub preambles: Rows<u32>,
    pub constraint: Constraint<'a>,
    pub goal: Goal<'a>,
    pub notes: Notes,
}

/// What a method learnt on the way.
#[derive(Default)]
pub struct Notes {
    /// Some sentences, or some words, were left out because there were too many.
    pub sentences_are_shortlisted: bool,
    pub words_are_shortlisted: bool,
    /// What each term is worth.
    pub term_weights: Option<Vec<f32>>,
    /// Whether the query's words are in the documents, and the chance that each sentence helps to answer it.
    pub answers: Option<(bool, Vec<f32>)>,
    /// What steered the search, for each sentence: its relevance, or the caller's score.
    pub merits: Option<Vec<f32>>,
    /// What a unit of the budget is typically worth, if the search may leave some unused.
    pub unit_worth: Option<f32>,
}

impl Problem<'_> {
    /// Makes every unit of the budget earn this many times its typical worth more. False if that is no use.
    pub fn reward_filling(&mut self, times: f32) -> bool {
        let (Goal::Coverage(goal), Some(worth)) = (&mut self.goal, self.notes.unit_worth) else {
            return false;
        };
        self.constraint
            .costs
            .iter()
            .enumerate()
            .for_each(|(item, &cost)| goal.reward(item, times * worth * cost as f32));
        true
    }
}

impl Task<'_> {
    pub fn is_old(&self, sentence: usize) -> bool {
        self.known.as_ref().is_some_and(|known| known.is_old[sentence])
    }

    /// Where a sentence's role and junk put it. `None` if it is old, or has no words.
    pub fn tier(&self, sentence: usize) -> Option<Tier> {
        let profile = &self.analysis.profiles[sentence];
        Some(match profile.role {
            _ if self.is_old(sentence) => return None,
            Role::Wordless => return None,
            // A headline is no worse than junk.
            Role::Heading if profile.rank == 0 && !self.analysis.sentences()[sentence].kind.is_heading() => {
                Tier::Faulty
            }
            Role::Heading | Role::Listing | Role::Furniture => Tier::Furniture,
            Role::Prose if !profile.is_real() => Tier::Faulty,
            Role::Prose if (self.analysis.terms.tokens[sentence].len() as u32) < self.min_words => {
                Tier::Spare
            }
            Role::Prose => Tier::Preferred,
        })
    }

    /// The problem of a method whose items are single sentences: the most central ones, if there are too many.
    pub fn plain_problem<'a>(
        &self,
        workers: &Workers,
        goal: impl FnOnce(&[u32]) -> Result<(Goal<'a>, Notes), Cancelled>,
    ) -> Result<Problem<'a>, Failure> {
        let analysis = self.analysis;
        let mut sentences = match &self.everything {
            Some(all) => all.clone(),
            None => candidates::choose(
                analysis,
                &self.costs,
                |each| self.tier(each),
                |each| analysis.profiles[each].wording,
            )?,
        };
        let sentences_are_shortlisted = self.everything.is_none() && sentences.len() > self.most_items;
        if sentences_are_shortlisted {
            let merits: Vec<f32> =
                sentences.iter().map(|&each| analysis.content[each as usize].centrality).collect();
            sentences = highest(self.most_items, &merits).into_iter().map(|place| sentences[place]).collect();
        }
        let (goal, notes) = goal(&sentences)?;
        let passages: Rows<u32> = sentences.iter().map(|&sentence| [sentence]).collect();
        let preambles = sentences.iter().map(|_| []).collect();
        Ok(self.problem(passages, preambles, goal, Notes { sentences_are_shortlisted, ..notes }, workers)?)
    }

    pub fn problem<'a>(
        &self,
        passages: Rows<u32>,
        preambles: Rows<u32>,
        goal: Goal<'a>,
        notes: Notes,
        workers: &Workers,
    ) -> Result<Problem<'a>, Cancelled> {
        let costs = passages.iter().map(|passage| self.costs.sum(passage) as u32).collect();
        let has_overheads = !preambles.values().is_empty() || !self.costs.citations.is_empty();
        let overheads = if has_overheads {
            self.overheads(&passages, &preambles, workers)?
        } else {
            Overheads::default()
        };
        Ok(Problem {
            constraint: Constraint::new(costs, self.costs.limit, overheads),
            passages,
            preambles,
            goal,
            notes,
        })
    }

    /// Each item's preamble sentences, and the citations of all its sentences' sources.
    fn overheads(
        &self,
        passages: &Rows<u32>,
        preambles: &Rows<u32>,
        workers: &Workers,
    ) -> Result<Overheads, Cancelled> {
        #[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
        enum Overhead {
            Sentence(u32),
            Citation(u32),
        }
        let (mut overheads, mut numbers, mut own) = (Overheads::default(), HashMap::default(), Vec::new());
        for (passage, preamble) in passages.iter().zip(preambles.iter()) {
            let cited = passage.iter().chain(preamble).filter(|_| !self.costs.citations.is_empty());
            own.clear();
            own.extend(preamble.iter().map(|&sentence| Overhead::Sentence(sentence)));
            own.extend(
                cited.map(|&sentence| Overhead::Citation(self.analysis.profiles[sentence as usize].source)),
            );
            own.sort_unstable();
            own.dedup();
            overheads.of_items.push_row(own.iter().map(|&overhead| {
                *numbers.entry(overhead).or_insert_with(|| {
                    overheads.costs.push(match overhead {
                        Overhead::Sentence(sentence) => self.costs.sentences[sentence as usize],
                        Overhead::Citation(source) => self.costs.citations[source as usize],
                    });
                    overheads.costs.len() as u32 - 1
                })
            }));
        }
        Ok(Overheads { holders: overheads.of_items.transpose(overheads.costs.len(), workers)?, ..overheads })
    }

    /// The papers' collection D: all the prose, whether or not it is among these candidates.
    pub fn counted(&self, candidates: &[u32]) -> Vec<bool> {
        let mut counted: Vec<bool> =
            self.analysis.profiles.iter().map(|profile| profile.role == Role::Prose).collect();
        candidates.iter().for_each(|&sentence| counted[sentence as usize] = true);
        counted
    }
}
