//! Every solver and the integer program against brute force, on what Python's oracle does not model:
//! conflicts, links, shared overheads and stopping short.

use std::sync::Arc;

use super::Solver;
use super::acs::Acs;
use super::acs::trail::Trail;
use super::bpso::Bpso;
use super::dpso_eda::DpsoEda;
use super::greedy::Greedy;
use super::local_search::LocalSearch;
use crate::optimize::constraint::{Constraint, Filling, Overheads};
use crate::optimize::objectives::Objective;
use crate::optimize::objectives::coverage::{Coverage, CoverageBuilder};
use crate::optimize::program::Program;
use crate::optimize::random::Random;
use crate::optimize::relations::Related;
use crate::optimize::search::{Found, Selection};
use crate::rows::Rows;
use crate::workers::Workers;

#[derive(Clone, Copy, Debug)]
struct Kind {
    has_conflicts: bool,
    has_links: bool,
    has_overheads: bool,
}

fn kinds() -> impl Iterator<Item = Kind> {
    (0..8).map(|bits| Kind {
        has_conflicts: bits & 1 > 0,
        has_links: bits & 2 > 0,
        has_overheads: bits & 4 > 0,
    })
}

/// A problem in its plainest form, from which the core's types are built.
struct Instance {
    costs: Vec<u32>,
    budget: u32,
    concepts: Vec<(f32, Vec<u32>)>,
    overheads: Vec<(u32, Vec<u32>)>,
    conflicts: Vec<[u32; 2]>,
    links: Vec<(f32, [u32; 2])>,
}

impl Instance {
    fn random(seed: u64, kind: Kind, items: u32, budget: u32) -> Self {
        let (random, count) = (&mut Random::new(seed), items as usize);
        let some = |random: &mut Random, about| (0..items).filter(|_| random.below(count) < about).collect();
        let pair = |random: &mut Random| {
            let one = random.below(count);
            [one, (one + 1 + random.below(count - 1)) % count].map(|item| item as u32)
        };
        let up_to = |is_wanted: bool, most: u32| 0..most * u32::from(is_wanted);
        Self {
            costs: (0..items).map(|_| 3 + random.below(9) as u32).collect(),
            budget,
            concepts: (0..items * 4).map(|_| (random.uniform(), some(random, 2))).collect(),
            overheads: up_to(kind.has_overheads, 3).map(|less| (5 - less, some(random, 4))).collect(),
            conflicts: up_to(kind.has_conflicts, items / 2).map(|_| pair(random)).collect(),
            links: up_to(kind.has_links, items * 3)
                .map(|_| (random.uniform() * 8.0 - 6.0, pair(random)))
                .collect(),
        }
    }

    fn value(&self, items: &[u32]) -> f64 {
        let is_chosen = |item: &u32| items.contains(item);
        let covered = self.concepts.iter().filter(|(_, holders)| holders.iter().any(is_chosen));
        let linked = self.links.iter().filter(|(_, pair)| pair.iter().all(is_chosen));
        covered.map(|each| each.0).chain(linked.map(|each| each.0)).map(f64::from).sum()
    }

    fn allows(&self, items: &[u32]) -> bool {
        let is_chosen = |item: &u32| items.contains(item);
        let paid = self.overheads.iter().filter(|(_, holders)| holders.iter().any(is_chosen));
        let costs = items.iter().map(|&item| self.costs[item as usize]).chain(paid.map(|each| each.0));
        costs.sum::<u32>() <= self.budget && !self.conflicts.iter().any(|pair| pair.iter().all(is_chosen))
    }

    fn subsets(&self) -> impl Iterator<Item = Vec<u32>> {
        let items = self.costs.len() as u32;
        (0..1 << items).map(move |bits| (0..items).filter(|item| bits >> item & 1 == 1).collect())
    }

    /// The allowed sets that have these items and one more.
    fn extensions(&self, items: &[u32]) -> impl Iterator<Item = Vec<u32>> {
        let others = (0..self.costs.len() as u32).filter(|item| !items.contains(item));
        others.map(move |item| [items, &[item]].concat()).filter(|set| self.allows(set))
    }

    fn built(&self, filling: Filling) -> (Coverage<'static>, Constraint<'static>) {
        let (items, workers) = (self.costs.len(), &Workers::alone());
        let mut builder = CoverageBuilder::new(items);
        self.concepts.iter().for_each(|(weight, holders)| builder.push(*weight, holders));
        let mut coverage = builder.build(workers).unwrap();
        let holders: Rows<u32> = self.overheads.iter().map(|(_, holders)| holders.clone()).collect();
        let overheads = Overheads {
            costs: self.overheads.iter().map(|&(cost, _)| cost).collect(),
            of_items: holders.transpose(items, workers).unwrap(),
            holders,
        };
        let mut constraint = Constraint::new(self.costs.clone(), self.budget, overheads);
        constraint.filling = filling;
        let mut related = vec![Related::default(); items];
        for (from, to) in [(0, 1), (1, 0)] {
            for pair in &self.conflicts {
                related[pair[from] as usize].conflicts.push(pair[to]);
            }
            for &(value, pair) in &self.links {
                related[pair[from] as usize].links.push((pair[to], value));
            }
        }
        if !self.conflicts.is_empty() || !self.links.is_empty() {
            constraint.relations = Some(Arc::new(related));
            coverage.relations = constraint.relations.clone();
        }
        (coverage, constraint)
    }

    fn solve(&self, solver: &Solver, filling: Filling, workers: &Workers) -> Option<Found> {
        let (coverage, constraint) = self.built(filling);
        solver.solve(Selection::new(&constraint, coverage.empty_set()), 0, workers).ok()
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
            mutation: 0.15,
            learning_rate: 0.1,
        }),
        Solver::LocalSearch(LocalSearch { effort: iterations }),
    ]
}

#[test]
fn stochastic_solvers_find_the_optimum() {
    for (seed, kind) in (0..).zip(kinds().flat_map(|kind| [kind; 6])) {
        let instance = Instance::random(seed, kind, 10, 32);
        let allowed = instance.subsets().filter(|set| instance.allows(set));
        let optimum = allowed.map(|set| instance.value(&set)).fold(0.0, f64::max);
        for (number, solver) in stochastic_solvers(150).iter().enumerate() {
            let found = instance.solve(solver, Filling::WhileItPays, &Workers::alone()).unwrap();
            let value = instance.value(&found.items);
            assert!(instance.allows(&found.items), "solver {number}, seed {seed}");
            assert!((value - found.trace.last().unwrap()).abs() < 1e-5, "solver {number}, seed {seed}");
            assert!(value > optimum - 1e-5, "solver {number}, seed {seed}");
        }
    }
}

#[test]
fn nothing_more_fits_into_a_full_selection() {
    for (seed, kind) in (0..).zip(kinds().flat_map(|kind| [kind; 6])) {
        let instance = Instance::random(seed, kind, 10, 32);
        for (number, solver) in stochastic_solvers(10).iter().enumerate() {
            let items = instance.solve(solver, Filling::Full, &Workers::alone()).unwrap().items;
            assert!(instance.allows(&items), "solver {number}, seed {seed}");
            assert_eq!(instance.extensions(&items).next(), None, "solver {number}, seed {seed}");
        }
    }
}

#[test]
fn greedy_stops_when_nothing_pays() {
    let greedy = Solver::Greedy(Greedy { per_cost: true });
    for (seed, kind) in (0..).zip(kinds()) {
        let instance = Instance::random(seed, kind, 240, 5000);
        let items = instance.solve(&greedy, Filling::WhileItPays, &Workers::alone()).unwrap().items;
        let values: Vec<f64> = (0..=items.len()).map(|count| instance.value(&items[..count])).collect();
        assert!(
            instance.allows(&items) && values.is_sorted_by(|before, after| before - 1e-4 < *after),
            "{kind:?}"
        );
        let rest: Vec<f64> = instance.extensions(&items).map(|set| instance.value(&set)).collect();
        assert!(!rest.is_empty() && rest.iter().all(|&value| value < values[items.len()] + 1e-4), "{kind:?}");
    }
}

#[test]
fn greedy_takes_the_best_item_at_every_step_even_from_its_heap() {
    let kind = Kind { has_conflicts: true, has_links: false, has_overheads: false };
    let instance = Instance::random(0, kind, 240, 600);
    let greedy = Solver::Greedy(Greedy { per_cost: false });
    let items = instance.solve(&greedy, Filling::AsItFits, &Workers::alone()).unwrap().items;
    assert!(items.len() > 70);
    for step in (0..items.len()).step_by(7) {
        let best = instance.extensions(&items[..step]).map(|set| instance.value(&set)).fold(0.0, f64::max);
        assert!(instance.value(&items[..=step]) > best - 1e-4);
    }
}

/// The program's value with these items, if it allows them. Each other column in turn is 1 if that pays
/// and 0 if not, unless a row that ends with it objects.
fn program_value(program: &Program, items: &[u32]) -> Option<f64> {
    let mut columns = vec![0.0; program.values.len()];
    items.iter().for_each(|&item| columns[item as usize] = 1.0);
    let rows = || program.rows.iter().zip(&program.limits);
    let holds = |columns: &[f64], (row, limit): (&[(u32, f64)], &f64)| {
        row.iter().map(|&(column, factor)| factor * columns[column as usize]).sum::<f64>() <= *limit
    };
    for column in program.items..columns.len() {
        let mut own = rows().filter(|(row, _)| row.iter().map(|each| each.0).max() == Some(column as u32));
        columns[column] = f64::from(program.values[column] > 0.0);
        if !own.all(|row| holds(&columns, row)) {
            columns[column] = 1.0 - columns[column];
        }
    }
    let value = columns.iter().zip(&program.values).map(|(share, value)| share * value).sum();
    rows().all(|row| holds(&columns, row)).then_some(value)
}

#[test]
fn the_program_the_objective_and_the_constraint_agree_on_every_set() {
    for (seed, kind) in (0..).zip(kinds().flat_map(|kind| [kind; 3])) {
        let instance = Instance::random(seed, kind, 9, 32);
        let (coverage, constraint) = instance.built(Filling::WhileItPays);
        // With this known value, the program is not scaled.
        let program = Program::new(&coverage, &constraint, 1000.0);
        // One selection serves every set, so that taking items out is tested too.
        let mut selection = Selection::new(&constraint, coverage.empty_set());
        for set in instance.subsets() {
            while !selection.chosen.items().is_empty() {
                selection.remove_at(0);
            }
            let mut items = set.iter().map(|&item| item as usize);
            let fits = items.all(|item| selection.chosen.fits(item).then(|| selection.add(item)).is_some());
            for value in [fits.then(|| selection.value()), program_value(&program, &set)] {
                assert_eq!(value.is_some(), instance.allows(&set), "seed {seed}, {set:?}");
                assert!(value.is_none_or(|value| (value - instance.value(&set)).abs() < 1e-5), "seed {seed}");
            }
        }
    }
}

#[test]
fn a_retraced_tour_equals_one_built_anew() {
    for (seed, kind) in (0..).zip(kinds()) {
        let (coverage, constraint) = Instance::random(seed, kind, 20, 50).built(Filling::AsItFits);
        let empty = Selection::new(&constraint, coverage.empty_set());
        let (mut trail, mut random) = (Trail::new(&empty, 4), Random::new(seed));
        for _ in 0..200 {
            let mut anew = empty.clone();
            trail.restart();
            while let Some(item) = (0..20).filter(|&item| anew.chosen.fits(item)).nth(random.below(5) / 4) {
                assert_eq!(trail.stage().tour.objective.gains(), anew.objective.gains());
                anew.add(item);
                assert_eq!(trail.go_to(item, random.below(4) > 0), anew.chosen.may_fit_more());
            }
            let tour = trail.finish(anew.value()).unwrap();
            assert_eq!((tour.chosen.items(), tour.value()), (anew.chosen.items(), anew.value()));
        }
    }
}

#[test]
fn an_interrupt_stops_an_endless_search() {
    let instance = Instance::random(0, kinds().last().unwrap(), 10, 24);
    for solver in stochastic_solvers(usize::MAX) {
        assert!(instance.solve(&solver, Filling::AsItFits, &Workers::new(Some(1), &|| true)).is_none());
    }
}
