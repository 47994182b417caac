//! The default solver: fill greedily, then keep dropping a few items and filling again.

use super::greedy::{factors, fill};
use super::pick::Picker;
use crate::objectives::Objective;
use crate::random::Random;
use crate::search::{Best, Outcome, Selection, Step, search};
use crate::workers::{Cancelled, Workers};

pub struct LocalSearch {
    pub effort: usize,
}

pub fn tune(name: &str, default: f64) -> f64 {
    std::env::var(name).ok().and_then(|v| v.parse().ok()).unwrap_or(default)
}

impl LocalSearch {
    pub fn solve<O: Objective>(
        &self,
        empty: Selection<O>,
        seed: u64,
        workers: &Workers,
    ) -> Result<Outcome, Cancelled> {
        let constraint = empty.basket.constraint;
        let items = constraint.len();
        let rounds = (items * 4).min(tune("R", 200.0) as usize).min(400_000 / items.max(1)).max(4);
        let walk = Walk {
            per_cost: factors(constraint, true),
            plain: factors(constraint, false),
            picker: Picker::new(items),
            random: Random::new(seed),
            trial: empty.clone(),
            current: empty,
            slack: tune("S", 0.01),
            drop: tune("D", 3.0) as usize,
        };
        search(walk, rounds.saturating_mul(self.effort), workers)
    }
}

struct Walk<'a, O> {
    current: Selection<'a, O>,
    trial: Selection<'a, O>,
    per_cost: Vec<f32>,
    plain: Vec<f32>,
    picker: Picker,
    random: Random,
    slack: f64,
    drop: usize,
}

impl<O: Objective> Step for Walk<'_, O> {
    fn step(&mut self, progress: f64, best: &mut Best, workers: &Workers) -> Result<(), Cancelled> {
        let Self { current, trial, per_cost, plain, picker, random, .. } = self;
        trial.restore(current);
        let held = trial.basket.items().len();
        let mut dropped = [0; 8];
        let count = (1 + random.below(self.drop)).min(held);
        for (left, item) in (0..=held).rev().zip(&mut dropped[..count]) {
            *item = trial.remove_at(random.below(left));
        }
        if count > 0 {
            // What was dropped may come back, but not at once.
            let factors = if random.below(3) == 0 { plain } else { &mut *per_cost };
            let kept = dropped.map(|item| factors[item]);
            dropped[..count].iter().for_each(|&item| factors[item] = 0.0);
            if let Some(item) = picker.best(&trial.basket, trial.objective.gains(), factors) {
                trial.add(item);
            }
            dropped[..count].iter().zip(kept).for_each(|(&item, factor)| factors[item] = factor);
        }
        fill(trial, per_cost, picker, workers)?;
        best.offer(trial.value(), trial.basket.items());
        if trial.value() >= best.value * (1.0 - self.slack * (1.0 - progress)) {
            std::mem::swap(current, trial);
        }
        Ok(())
    }
}
