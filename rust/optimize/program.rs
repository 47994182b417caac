//! A coverage problem as an integer program, for a solver outside the core.

use std::collections::{BTreeMap, BTreeSet};

use super::constraint::Constraint;
use super::objectives::coverage::Coverage;
use crate::failure::Failure;
use crate::rows::Rows;

/// A solver's tolerances are absolute, so the values are scaled until the optimum is about this.
const SCALED_OPTIMUM: f64 = 1000.0;

/// Returns the columns that are 1 in the best solution found, and whether that was proved the best.
pub type SolveProgram = Box<dyn Fn(&Program) -> Result<(Vec<u32>, bool), Failure> + Send + Sync>;

/// Maximise the columns' values, with each column from 0 to 1 and each row's sum at most its limit.
#[derive(Default)]
pub struct Program {
    pub values: Vec<f64>,
    /// The first columns are the items, and must be whole.
    pub items: usize,
    /// Each row's columns and their factors.
    pub rows: Rows<(u32, f64)>,
    pub limits: Vec<f64>,
}

impl Program {
    pub fn new(coverage: &Coverage, constraint: &Constraint, known_value: f64) -> Self {
        let mut program =
            Self { values: coverage.private.clone(), items: constraint.len(), ..Self::default() };
        let overheads = constraint.overheads();
        let mut costs: Vec<(u32, f64)> =
            (0..).zip(constraint.costs.iter().map(|&cost| f64::from(cost))).collect();
        for (&cost, holders) in overheads.costs.iter().zip(overheads.holders.iter()) {
            let paid = program.column(0.0);
            costs.push((paid, cost.into()));
            for &holder in holders {
                costs[holder as usize].1 -= f64::from(cost);
                program.row([(holder, 1.0), (paid, -1.0)], 0.0);
            }
        }
        program.row(costs, constraint.budget.into());
        // A shared concept counts only if a holder is chosen.
        for (&weight, holders) in coverage.weights.iter().zip(coverage.holders.iter()) {
            let covered = program.column(weight.into());
            program.row(holders.iter().map(|&holder| (holder, -1.0)).chain([(covered, 1.0)]), 0.0);
        }
        program.relate(constraint);
        let scale = SCALED_OPTIMUM / known_value.max(1e-12);
        program.values.iter_mut().for_each(|value| *value *= scale);
        program
    }

    fn relate(&mut self, constraint: &Constraint) {
        let Some(relations) = &constraint.relations else { return };
        let (mut conflicts, mut links) = (BTreeSet::new(), BTreeMap::<_, f64>::new());
        for item in 0..constraint.len() as u32 {
            let related = relations.of(item as usize);
            conflicts.extend(related.conflicts.iter().map(|&other| (item.min(other), item.max(other))));
            for &(other, value) in related.links.iter().filter(|&&(other, _)| other < item) {
                *links.entry((other, item)).or_default() += f64::from(value);
            }
        }
        for ((one, other), value) in links.into_iter().filter(|(pair, _)| !conflicts.contains(pair)) {
            let both = self.column(value);
            if value > 0.0 {
                self.row([(both, 1.0), (one, -1.0)], 0.0);
                self.row([(both, 1.0), (other, -1.0)], 0.0);
            } else {
                self.row([(one, 1.0), (other, 1.0), (both, -1.0)], 1.0);
            }
        }
        conflicts.into_iter().for_each(|(one, other)| self.row([(one, 1.0), (other, 1.0)], 1.0));
    }

    fn column(&mut self, value: f64) -> u32 {
        self.values.push(value);
        self.values.len() as u32 - 1
    }

    fn row(&mut self, factors: impl IntoIterator<Item = (u32, f64)>, limit: f64) {
        self.rows.push_row(factors);
        self.limits.push(limit);
    }
}
