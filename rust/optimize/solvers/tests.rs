//! Every solver against brute force, on coverage with conflicts, which Python's oracle does not model.

use super::Solver;
use super::acs::Acs;
use super::bpso::Bpso;
use super::dpso_eda::DpsoEda;
use super::greedy::Greedy;
use super::local_search::LocalSearch;
use crate::optimize::constraint::Constraint;
use crate::optimize::objectives::coverage::{Coverage, CoverageBuilder};
use crate::optimize::random::Random;
use crate::optimize::search::Selection;
use crate::workers::Workers;

struct Instance {
    concepts: Vec<(f32, Vec<u32>)>,
    coverage: Coverage,
    constraint: Constraint,
}

impl Instance {
    /// Items 2n and 2n + 1 conflict.
    fn random(seed: u64, items: usize, budget: u64) -> Self {
        let mut random = Random::new(seed);
        let mut concept =
            |_| (random.uniform(), (0..items as u32).filter(|_| random.below(items) < 2).collect());
        let concepts: Vec<(f32, Vec<u32>)> = (0..items * 4).map(&mut concept).collect();
        let mut builder = CoverageBuilder::new(items);
        concepts.iter().for_each(|(weight, holders)| builder.push(*weight, holders));
        let mut constraint =
            Constraint::new((0..items).map(|_| 3 + random.below(9) as u32).collect(), budget);
        constraint.set_conflicts(Box::new(|item| vec![item as u32 ^ 1]));
        Self { concepts, coverage: builder.build(&Workers::alone()).unwrap(), constraint }
    }

    fn value(&self, items: &[u32]) -> f64 {
        let covered =
            self.concepts.iter().filter(|(_, holders)| holders.iter().any(|item| items.contains(item)));
        covered.map(|&(weight, _)| f64::from(weight)).sum()
    }

    fn allows(&self, items: &[u32]) -> bool {
        let cost: u32 = items.iter().map(|&item| self.constraint.costs[item as usize]).sum();
        cost <= self.constraint.budget && items.iter().all(|item| !items.contains(&(item ^ 1)))
    }

    fn solve(&self, solver: &Solver, workers: &Workers) -> Option<Vec<u32>> {
        let empty = Selection::new(&self.constraint, self.coverage.empty_set());
        solver.solve(empty, 0, workers).ok().map(|found| found.items)
    }
}

fn stochastic_solvers(iterations: usize) -> [Solver; 4] {
    [
        Solver::Acs(Acs {
            ants: None,
            iterations,
            beta: 1.0,
            q0: 0.5,
            local_decay: 0.1,
            global_decay: 0.1,
            initial_pheromone: None,
            per_cost: true,
        }),
        Solver::Bpso(Bpso {
            particles: 50,
            iterations,
            inertia: (0.9, 0.4),
            cognitive: (2.5, 0.5),
            social: (0.5, 2.5),
            max_velocity: 5.0,
        }),
        Solver::DpsoEda(DpsoEda {
            particles: 50,
            iterations,
            w1: (0.4, 0.0),
            w2_slope: 0.2,
            w2_intercept: 0.8,
            mutation: 0.05,
            learning_rate: 0.1,
        }),
        Solver::LocalSearch(LocalSearch { effort: iterations }),
    ]
}

#[test]
fn stochastic_solvers_find_the_optimum() {
    for seed in 0..8 {
        let instance = Instance::random(seed, 10, 24);
        let sets =
            (0..1 << 10).map(|bits| (0..10).filter(|item| bits >> item & 1 == 1).collect::<Vec<u32>>());
        let optimum =
            sets.filter(|set| instance.allows(set)).map(|set| instance.value(&set)).fold(0.0, f64::max);
        for solver in stochastic_solvers(150) {
            let items = instance.solve(&solver, &Workers::alone()).unwrap();
            assert!(instance.allows(&items));
            assert!((instance.value(&items) - optimum).abs() < 1e-6, "seed {seed}");
        }
    }
}

#[test]
fn greedy_takes_the_best_item_at_every_step_even_from_its_heap() {
    let instance = Instance::random(0, 240, 600);
    let items = instance.solve(&Solver::Greedy(Greedy { per_cost: false }), &Workers::alone()).unwrap();
    assert!(items.len() > 70);
    for step in (0..items.len()).step_by(7) {
        let with = |item| [&items[..step], &[item]].concat();
        let rivals = (0..240)
            .filter(|item| !items[..step].contains(item))
            .map(with)
            .filter(|set| instance.allows(set));
        let best = rivals.map(|set| instance.value(&set)).fold(0.0, f64::max);
        assert!(instance.value(&items[..=step]) > best - 1e-4);
    }
}

#[test]
fn an_interrupt_stops_an_endless_search() {
    let instance = Instance::random(0, 10, 24);
    for solver in stochastic_solvers(usize::MAX) {
        assert_eq!(instance.solve(&solver, &Workers::new(Some(1), &|| true)), None);
    }
}
