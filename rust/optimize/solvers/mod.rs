//! How the best selection is looked for. Each solver is written once, for any objective.

pub mod acs;
pub mod bpso;
pub mod dpso_eda;
pub mod greedy;
pub mod local_search;
mod pick;
mod swarm;
#[cfg(test)]
mod tests;

use crate::optimize::objectives::Objective;
use crate::optimize::search::{Found, Selection};
use crate::workers::{Cancelled, Workers};

pub enum Solver {
    Acs(acs::Acs),
    Bpso(bpso::Bpso),
    DpsoEda(dpso_eda::DpsoEda),
    Greedy(greedy::Greedy),
    LocalSearch(local_search::LocalSearch),
}

impl Solver {
    /// Searches from the `empty` selection, in which some item fits.
    pub fn solve<O: Objective>(
        &self,
        empty: Selection<O>,
        seed: u64,
        workers: &Workers,
    ) -> Result<Found, Cancelled> {
        match self {
            Self::Acs(solver) => solver.solve(empty, seed, workers),
            Self::Bpso(solver) => solver.solve(empty, seed, workers),
            Self::DpsoEda(solver) => solver.solve(empty, seed, workers),
            Self::Greedy(solver) => solver.solve(empty, workers),
            Self::LocalSearch(solver) => solver.solve(empty, seed, workers),
        }
    }
}
