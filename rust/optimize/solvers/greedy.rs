//! Takes the item that gains most, until none fits.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::pick::Picker;
use crate::optimize::constraint::{Constraint, Filling};
use crate::optimize::objectives::Objective;
use crate::optimize::search::{Found, Selection};
use crate::workers::{Cancelled, Workers};

/// After this many scans of all the items, a heap is cheaper.
const SCANS_BEFORE_HEAP: usize = 64;

pub struct Greedy {
    /// Whether gains are divided by costs.
    pub per_cost: bool,
}

impl Greedy {
    pub fn solve<O: Objective>(
        &self,
        mut selection: Selection<O>,
        workers: &Workers,
    ) -> Result<Found, Cancelled> {
        let factors = factors(selection.chosen.constraint, self.per_cost);
        fill(&mut selection, &factors, &mut Picker::new(factors.len()), workers)?;
        Ok(Found {
            items: selection.chosen.items().to_vec(),
            trace: vec![selection.value()],
            is_optimal: false,
        })
    }
}

/// What each item's gain is multiplied by.
pub fn factors(constraint: &Constraint, per_cost: bool) -> Vec<f32> {
    constraint.costs.iter().map(|&cost| if per_cost { 1.0 / cost as f32 } else { 1.0 }).collect()
}

pub fn fill<O: Objective>(
    selection: &mut Selection<O>,
    factors: &[f32],
    picker: &mut Picker,
    workers: &Workers,
) -> Result<(), Cancelled> {
    for scans in 0.. {
        // The scans go on after the heap, for the items that have gained from a link or a shared overhead.
        if O::DIMINISHING && scans > 0 && scans % SCANS_BEFORE_HEAP == 0 {
            fill_lazily(selection, factors, workers)?;
        }
        workers.check_every(scans, 16)?;
        let Some(item) = picker.best(&selection.chosen, selection.objective.gains(), factors) else { break };
        selection.add(item);
    }
    Ok(())
}

/// Gains seldom rise, so an item whose old appeal still holds at the top of the heap is the best.
fn fill_lazily<O: Objective>(
    selection: &mut Selection<O>,
    factors: &[f32],
    workers: &Workers,
) -> Result<(), Cancelled> {
    let entry =
        |gains: &[f32], item: usize| ((gains[item] * factors[item]).max(0.0).to_bits(), Reverse(item as u32));
    let gains = selection.objective.gains();
    let mut heap: BinaryHeap<_> = (0..factors.len()).map(|item| entry(gains, item)).collect();
    for pops in 0.. {
        workers.check_every(pops, 256)?;
        let Some(old) = heap.pop().filter(|_| selection.chosen.may_fit_more()) else { break };
        let item = old.1.0 as usize;
        if selection.chosen.fits(item) {
            let current = entry(selection.objective.gains(), item);
            if heap.peek().is_some_and(|next| current < *next) {
                heap.push(current);
            } else if current.0 > 0 || selection.chosen.constraint.filling != Filling::WhileItPays {
                selection.add(item);
            }
        }
    }
    Ok(())
}
