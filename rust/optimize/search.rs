//! The one loop: it owns the best selection so far, the trace, the limit and cancellation.

use crate::optimize::constraint::{Constraint, FeasibleSet};
use crate::optimize::objectives::Objective;
use crate::workers::{Cancelled, Workers};

/// A feasible set of items together with its value.
#[derive(Clone)]
pub struct Selection<'a, O> {
    pub chosen: FeasibleSet<'a>,
    pub objective: O,
}

impl<'a, O: Objective> Selection<'a, O> {
    pub fn new(constraint: &'a Constraint<'a>, objective: O) -> Self {
        Self { chosen: FeasibleSet::new(constraint), objective }
    }

    #[inline]
    pub fn add(&mut self, item: usize) {
        self.chosen.add(item);
        self.objective.add(item);
    }

    pub fn remove_at(&mut self, place: usize) -> usize {
        let item = self.chosen.remove_at(place);
        self.objective.remove(item);
        item
    }

    pub fn restore(&mut self, other: &Self) {
        self.chosen.restore(&other.chosen);
        self.objective.restore(&other.objective);
    }

    pub fn value(&self) -> f64 {
        self.objective.value()
    }
}

/// A search in progress.
pub trait Step {
    /// Runs one iteration, with `progress` rising from 0 towards 1, and offers `best` what it finds.
    fn step(&mut self, progress: f64, best: &mut Best, workers: &Workers) -> Result<(), Cancelled>;
}

pub struct Best {
    pub items: Vec<u32>,
    pub value: f64,
}

/// Running sums round differently along different paths, so a smaller gain than this is a tie.
const TOLERANCE: f64 = 1e-9;

#[inline]
pub fn improves(value: f64, on: f64) -> bool {
    value > on + TOLERANCE * value.abs()
}

impl Best {
    #[inline]
    pub fn offer(&mut self, value: f64, items: &[u32]) {
        if improves(value, self.value) && !items.is_empty() {
            self.value = value;
            self.items.clear();
            self.items.extend(items);
        }
    }
}

#[derive(Default)]
pub struct Found {
    pub items: Vec<u32>,
    /// The best value after each iteration.
    pub trace: Vec<f64>,
    pub is_optimal: bool,
}

pub fn search(mut solver: impl Step, iterations: usize, workers: &Workers) -> Result<Found, Cancelled> {
    let mut best = Best { items: Vec::new(), value: f64::NEG_INFINITY };
    let mut trace = Vec::with_capacity(iterations.min(1024));
    for iteration in 0..iterations {
        workers.check()?;
        solver.step(iteration as f64 / iterations as f64, &mut best, workers)?;
        trace.push(if best.items.is_empty() { 0.0 } else { best.value });
    }
    Ok(Found { items: best.items, trace, is_optimal: false })
}
