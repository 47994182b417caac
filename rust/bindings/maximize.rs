//! Any solver on the caller's own coverage problem.

use pyo3::prelude::*;

use super::runtime::detached;
use super::settings;
use crate::failure::Failure;
use crate::optimize::Goal;
use crate::optimize::constraint::{Constraint, Overheads};
use crate::optimize::objectives::coverage::CoverageBuilder;

/// `concepts` has each concept's weight and its distinct holders. Returns the items, the trace and whether they
/// were proved the best.
#[pyfunction]
pub fn maximize(
    costs: Vec<u32>,
    concepts: Vec<(f32, Vec<u32>)>,
    budget: u32,
    solver: &Bound<PyAny>,
    seed: u64,
) -> PyResult<(Vec<u32>, Vec<f64>, bool)> {
    let search = settings::search(solver)?;
    let found = detached(solver.py(), Some(1), |workers| -> Result<_, Failure> {
        let mut coverage = CoverageBuilder::new(costs.len());
        concepts.iter().for_each(|(weight, holders)| coverage.push(*weight, holders));
        let constraint = Constraint::new(costs, budget, Overheads::default());
        Goal::Coverage(coverage.build(workers)?).maximize(&constraint, &search, seed, workers)
    })?;
    Ok((found.items, found.trace, found.is_optimal))
}
