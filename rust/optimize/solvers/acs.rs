//! The ant colony system. Equation numbers are MDS-ACS's.

use super::greedy::{factors, fill};
use super::pick::Picker;
use crate::optimize::objectives::Objective;
use crate::optimize::random::Random;
use crate::optimize::search::{Best, Found, Selection, Step, improves, search};
use crate::workers::{Cancelled, Workers};

pub struct Acs {
    /// One on each item, if not given.
    pub ants: Option<usize>,
    pub iterations: usize,
    pub beta: f64,
    pub q0: f64,
    pub local_decay: f64,
    pub global_decay: f64,
    /// The greedy summary's score / its number of items, if not given.
    pub initial_pheromone: Option<f64>,
    /// Whether the heuristic is gain per cost, rather than the paper's plain gain.
    pub per_cost: bool,
}

impl Acs {
    pub fn solve<O: Objective>(
        &self,
        empty: Selection<O>,
        seed: u64,
        workers: &Workers,
    ) -> Result<Found, Cancelled> {
        let items = empty.chosen.constraint.len();
        let untouched = factors(empty.chosen.constraint, self.per_cost && self.beta > 0.0);
        let mut picker = Picker::new(items);
        let mut greedy = empty.clone();
        fill(&mut greedy, &untouched, &mut picker, workers)?;
        let greedy_share = greedy.value() / greedy.chosen.items().len().max(1) as f64;
        let ant = |random| Ant { tour: empty.clone(), random, is_active: false };
        let colony = Colony {
            settings: self,
            ants: Random::streams(seed).take(self.ants.unwrap_or(items)).map(ant).collect(),
            pheromone: Pheromone {
                initial: self.initial_pheromone.unwrap_or(greedy_share).max(f64::MIN_POSITIVE),
                root: if self.beta > 0.0 { 1.0 / self.beta } else { 1.0 },
                rows: vec![None; items],
                untouched,
            },
            empty,
            picker,
            indifferent: (self.beta == 0.0).then(|| vec![1.0; items]),
        };
        search(colony, self.iterations, workers)
    }
}

/// Only edges that a global update has touched ever differ from τ₀, so the table is sparse.
struct Pheromone {
    initial: f64,
    /// 1 / β. Since τ η^β = (τ^(1/β) η)^β, a step takes no power of each η.
    root: f64,
    /// What each item's gain is multiplied by where τ = τ₀.
    untouched: Vec<f32>,
    rows: Vec<Option<Row>>,
}

#[derive(Clone)]
struct Row {
    /// τ / τ₀, less 1.
    excess: Vec<f32>,
    factors: Vec<f32>,
}

impl Pheromone {
    fn factors(&self, from: usize) -> &[f32] {
        self.rows[from].as_ref().map_or(&self.untouched, |row| &row.factors)
    }

    /// τ ← (1 − decay) τ + decay × τ₀ × (1 + excess)
    #[inline]
    fn blend(&mut self, from: usize, to: usize, decay: f64, excess: f64) {
        let row = &mut self.rows[from];
        if excess == 0.0 && row.as_ref().is_none_or(|row| row.excess[to] == 0.0) {
            return;
        }
        let row = row.get_or_insert_with(|| Row {
            excess: vec![0.0; self.untouched.len()],
            factors: self.untouched.clone(),
        });
        let blended = ((1.0 - decay) * f64::from(row.excess[to]) + decay * excess) as f32;
        // An excess too small to change 1 + excess has evaporated.
        row.excess[to] = if blended.abs() < f32::EPSILON / 4.0 { 0.0 } else { blended };
        row.factors[to] = self.untouched[to] * power(1.0 + blended, self.root as f32).min(1e20);
    }
}

#[inline]
fn power(base: f32, exponent: f32) -> f32 {
    match exponent {
        2.0 => base * base,
        0.5 => base.sqrt(),
        _ => base.powf(exponent),
    }
}

struct Ant<'a, O> {
    tour: Selection<'a, O>,
    random: Random,
    is_active: bool,
}

struct Colony<'a, O> {
    settings: &'a Acs,
    ants: Vec<Ant<'a, O>>,
    pheromone: Pheromone,
    empty: Selection<'a, O>,
    picker: Picker,
    /// Stands in for the gains when β is 0.
    indifferent: Option<Vec<f32>>,
}

impl<O: Objective> Colony<'_, O> {
    /// Moves one ant, and returns the edge it took.
    #[inline]
    fn advance(&mut self, ant: usize) -> Option<(usize, usize)> {
        let Ant { tour, random, .. } = &mut self.ants[ant];
        let from = *tour.chosen.items().last()? as usize;
        let gains = self.indifferent.as_deref().unwrap_or_else(|| tour.objective.gains()); // (8), as c, not 1 / c
        let mut to = self.picker.best(&tour.chosen, gains, self.pheromone.factors(from))?; // (1)
        if f64::from(random.uniform()) >= self.settings.q0 {
            let (scale, beta) =
                (1.0 / self.picker.appeal(to).max(f32::MIN_POSITIVE), (1.0 / self.pheromone.root) as f32);
            to = self.picker.roulette(random.uniform(), |appeal| power(appeal * scale, beta)); // (2)
        }
        tour.add(to);
        Some((from, to))
    }
}

impl<O: Objective> Step for Colony<'_, O> {
    fn step(&mut self, _progress: f64, best: &mut Best, workers: &Workers) -> Result<(), Cancelled> {
        let items = self.pheromone.rows.len();
        let is_one_each = self.ants.len() == items;
        for (index, ant) in self.ants.iter_mut().enumerate() {
            ant.tour.restore(&self.empty);
            let first = if is_one_each { index } else { ant.random.below(items) };
            ant.is_active = ant.tour.chosen.fits(first);
            if ant.is_active {
                ant.tour.add(first);
            }
        }
        let mut edges = Vec::with_capacity(self.ants.len());
        loop {
            for ant in 0..self.ants.len() {
                workers.check_every(ant, 256)?;
                if self.ants[ant].is_active {
                    let edge = self.advance(ant);
                    self.ants[ant].is_active = edge.is_some();
                    edges.extend(edge);
                }
            }
            if edges.is_empty() {
                break;
            }
            workers.check()?;
            // The ants step together, and only then update locally.
            for (from, to) in edges.drain(..) {
                self.pheromone.blend(from, to, self.settings.local_decay, 0.0);
            }
        }
        let tours = self.ants.iter().map(|ant| &ant.tour);
        let Some(winner) =
            tours.reduce(|best, tour| if improves(tour.value(), best.value()) { tour } else { best })
        else {
            return Ok(());
        };
        let excess = (winner.value() / self.pheromone.initial).clamp(0.0, 1e20) - 1.0;
        for edge in winner.chosen.items().windows(2) {
            self.pheromone.blend(edge[0] as usize, edge[1] as usize, self.settings.global_decay, excess);
        }
        best.offer(winner.value(), winner.chosen.items());
        Ok(())
    }
}
