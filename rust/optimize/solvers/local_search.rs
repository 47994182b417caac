//! The default solver: fill greedily, then keep dropping a few items and filling again.

use std::ops::Range;

use super::greedy::{factors, fill};
use super::pick::Picker;
use crate::optimize::objectives::Objective;
use crate::optimize::random::Random;
use crate::optimize::search::{Best, Found, Selection, Step, search};
use crate::workers::{Cancelled, Workers};

const ROUNDS: usize = 48;
/// A round takes time in proportion to the number of items, so a long input gets fewer.
const ITEM_ROUNDS: usize = 400_000;
const LEAST_ROUNDS: usize = 4;
const DROPPED: Range<usize> = 4..9;
/// One round in this many starts its refill with a random item, which no gain would have picked.
/// Where a round starts from nothing, half do.
const ROUNDS_PER_LEAP: usize = 8;

pub struct LocalSearch {
    pub effort: usize,
}

impl LocalSearch {
    pub fn solve<O: Objective>(
        &self,
        empty: Selection<O>,
        seed: u64,
        workers: &Workers,
    ) -> Result<Found, Cancelled> {
        let constraint = empty.chosen.constraint;
        let items = constraint.len();
        let rounds = ROUNDS.min(items * 2).min(ITEM_ROUNDS / items.max(1)).max(LEAST_ROUNDS);
        let walk = Walk {
            factors: factors(constraint, true),
            mean_cost: constraint.costs.iter().map(|&cost| cost as f32).sum::<f32>() / items as f32,
            picker: Picker::new(items),
            random: Random::new(seed),
            trial: empty.clone(),
            current: empty,
        };
        search(walk, rounds.saturating_mul(self.effort), workers)
    }
}

struct Walk<'a, O> {
    current: Selection<'a, O>,
    trial: Selection<'a, O>,
    factors: Vec<f32>,
    mean_cost: f32,
    picker: Picker,
    random: Random,
}

impl<O: Objective> Walk<'_, O> {
    fn disturb(&mut self) {
        let Self { trial, factors, random, .. } = self;
        // Gain per cost favours short items and wastes the end of the budget, and plain gain favours
        // long ones. A random charge for each item tries the mixtures between them.
        let charge = random.uniform() * self.mean_cost;
        for (factor, &cost) in factors.iter_mut().zip(&trial.chosen.constraint.costs) {
            *factor = 1.0 / (cost as i32 as f32 + charge);
        }
        let held = trial.chosen.items().len();
        for dropped in 0..held.min(DROPPED.start + random.below(DROPPED.len())) {
            let item = trial.remove_at(random.below(held - dropped));
            if dropped == 0 {
                factors[item] = 0.0;
            }
        }
        let odds = if trial.chosen.items().is_empty() { 2 } else { ROUNDS_PER_LEAP };
        while random.below(odds) == 0 {
            let item = random.below(factors.len());
            if trial.chosen.fits(item) {
                trial.add(item);
            }
        }
    }
}

impl<O: Objective> Step for Walk<'_, O> {
    fn step(&mut self, _progress: f64, best: &mut Best, workers: &Workers) -> Result<(), Cancelled> {
        if !best.items.is_empty() {
            self.trial.restore(&self.current);
            self.disturb();
        }
        fill(&mut self.trial, &self.factors, &mut self.picker, workers)?;
        best.offer(self.trial.value(), self.trial.chosen.items());
        if self.trial.value() >= best.value {
            std::mem::swap(&mut self.current, &mut self.trial);
        }
        Ok(())
    }
}
