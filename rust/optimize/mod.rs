//! Searching for the best set of items. Nothing here knows about text.

pub mod constraint;
pub mod objectives;
pub mod program;
pub mod random;
pub mod relations;
pub mod search;
pub mod solvers;

use crate::failure::Failure;
use crate::workers::Workers;
use constraint::Constraint;
use objectives::Objective;
use objectives::coverage::Coverage;
use objectives::heronian::Heronian;
use program::{Program, SolveProgram};
use search::{Found, Selection, improves};
use solvers::Solver;
use solvers::local_search::LocalSearch;

pub enum Goal<'a> {
    Coverage(Coverage<'a>),
    Heronian(Heronian),
}

pub enum Search {
    Heuristic(Solver),
    /// By the caller's integer programming, which takes only coverage.
    Exact(SolveProgram),
}

impl Goal<'_> {
    pub fn maximize(
        &self,
        constraint: &Constraint,
        search: &Search,
        seed: u64,
        workers: &Workers,
    ) -> Result<Found, Failure> {
        if constraint.costs.iter().all(|&cost| cost > constraint.budget) {
            return Ok(Found { is_optimal: matches!(search, Search::Exact(_)), ..Found::default() });
        }
        let solver = match search {
            Search::Heuristic(solver) => solver,
            Search::Exact(_) => &Solver::LocalSearch(LocalSearch { effort: 1 }),
        };
        let found = match self {
            Self::Coverage(goal) => {
                solver.solve(Selection::new(constraint, goal.empty_set()), seed, workers)?
            }
            Self::Heronian(goal) => {
                solver.solve(Selection::new(constraint, goal.empty_set()), seed, workers)?
            }
        };
        let (Search::Exact(solve), Self::Coverage(goal)) = (search, self) else { return Ok(found) };
        let start = found.trace.last().copied().unwrap_or(0.0);
        let (columns, is_optimal) = solve(&Program::new(goal, constraint, start))?;
        let items: Vec<u32> =
            columns.into_iter().filter(|&column| (column as usize) < constraint.len()).collect();
        // A solver's tolerance lets costs in the millions pass the budget by a few units.
        if !constraint.admits(&items) {
            return Ok(found);
        }
        let value = self.gains(&items).iter().sum();
        Ok(if improves(value, start) && !items.is_empty() {
            Found { items, trace: vec![start, value], is_optimal }
        } else {
            Found { trace: vec![start], is_optimal, ..found }
        })
    }

    /// What each item adds to those before it.
    pub fn gains(&self, items: &[u32]) -> Vec<f64> {
        fn gains(mut objective: impl Objective, items: &[u32]) -> Vec<f64> {
            let gain = |&item: &u32| {
                let before = objective.value();
                objective.add(item as usize);
                objective.value() - before
            };
            items.iter().map(gain).collect()
        }
        match self {
            Self::Coverage(goal) => gains(goal.empty_set(), items),
            Self::Heronian(goal) => gains(goal.empty_set(), items),
        }
    }
}
