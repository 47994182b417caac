//! The ant colony system. Equation numbers are MDS-ACS's.

mod pheromone;
pub(super) mod trail;

use super::greedy::{factors, fill};
use super::pick::{Picker, best_of};
use crate::optimize::objectives::Objective;
use crate::optimize::random::Random;
use crate::optimize::search::{Best, Found, Selection, Step, improves, search};
use crate::workers::{Cancelled, Workers};
use pheromone::{Pheromone, power};
use trail::{Stage, Trail};

/// An ant seldom goes further than this without exploring, so it keeps no more stages of its tour.
const MOST_STAGES: usize = 16;
/// A stage takes memory in proportion to the items. This limits the colony's stages times the items.
const MOST_STAGED_ITEMS: usize = 1 << 21;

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
        let ants = self.ants.unwrap_or(items);
        // An ant that starts on a random item has nothing to retrace.
        let stages = if ants == items { MOST_STAGES.min(MOST_STAGED_ITEMS / items / ants) } else { 0 };
        let ant = |random| Ant { trail: Trail::new(&empty, stages), random };
        let colony = Colony {
            settings: self,
            ants: Random::streams(seed).take(ants).map(ant).collect(),
            pheromone: Pheromone::new(self.initial_pheromone.unwrap_or(greedy_share), self.beta, untouched),
            picker,
            indifferent: (self.beta == 0.0).then(|| vec![1.0; items]),
        };
        search(colony, self.iterations, workers)
    }
}

struct Ant<'a, O> {
    trail: Trail<'a, O>,
    random: Random,
}

struct Colony<'a, O> {
    settings: &'a Acs,
    ants: Vec<Ant<'a, O>>,
    pheromone: Pheromone,
    picker: Picker,
    /// Stands in for the gains when β is 0.
    indifferent: Option<Vec<f32>>,
}

impl<O: Objective> Colony<'_, O> {
    /// The item that an ant goes to next, and whether it is the greedy choice.
    #[inline]
    fn choose(&mut self, ant: usize) -> Option<(usize, bool)> {
        let Self { settings, ants, pheromone, picker, indifferent } = self;
        let Ant { trail, random } = &mut ants[ant];
        let is_retracing = !trail.is_on_detour();
        let Stage { tour: Selection { chosen, objective }, last, favourite } = trail.stage();
        let gains = indifferent.as_deref().unwrap_or_else(|| objective.gains()); // (8), as c, not 1 / c
        let factors = pheromone.factors(*last);
        let mut recalled = None;
        if is_retracing {
            let plain = (*favourite.get_or_insert_with(|| picker.best(chosen, gains, &pheromone.untouched)))?;
            recalled =
                pheromone.rivals(*last, plain).map(|rivals| best_of(plain, rivals, chosen, gains, factors));
        }
        let best = recalled.or_else(|| picker.best(chosen, gains, factors))?; // (1)
        if f64::from(random.uniform()) < settings.q0 {
            return Some((best, true));
        }
        if recalled.is_some() {
            // The roulette needs every item's appeal.
            picker.best(chosen, gains, factors);
        }
        let (scale, beta) = (1.0 / picker.appeal(best).max(f32::MIN_POSITIVE), (1.0 / pheromone.root) as f32);
        Some((picker.roulette(random.uniform(), |appeal| power(appeal * scale, beta)), false)) // (2)
    }

    fn walk(&mut self, workers: &Workers) -> Result<(), Cancelled> {
        let items = self.pheromone.untouched.len();
        let is_one_each = self.ants.len() == items;
        let (mut walking, mut edges) = (Vec::new(), Vec::new());
        for (ant, Ant { trail, random }) in self.ants.iter_mut().enumerate() {
            trail.restart();
            let first = if is_one_each { ant } else { random.below(items) };
            if trail.stage().tour.chosen.fits(first) && trail.go_to(first, true) {
                walking.push(ant);
            }
        }
        while !walking.is_empty() {
            workers.check()?;
            let mut still_walking = Vec::with_capacity(walking.len());
            // Their order changes nothing, and the last to have moved are still in the cache.
            for (turn, ant) in walking.into_iter().rev().enumerate() {
                workers.check_every(turn, 256)?;
                let Some((to, is_greedy)) = self.choose(ant) else { continue };
                let trail = &mut self.ants[ant].trail;
                edges.push((trail.stage().last, to));
                if trail.go_to(to, is_greedy) {
                    still_walking.push(ant);
                }
            }
            walking = still_walking;
            // The ants step together, and only then update locally.
            for (from, to) in edges.drain(..) {
                self.pheromone.blend(from, to, self.settings.local_decay, 0.0);
            }
        }
        Ok(())
    }
}

impl<O: Objective> Step for Colony<'_, O> {
    fn step(&mut self, _progress: f64, best: &mut Best, workers: &Workers) -> Result<(), Cancelled> {
        self.walk(workers)?;
        let mut winner: Option<&Selection<O>> = None;
        for ant in &mut self.ants {
            let highest = winner.map_or(f64::NEG_INFINITY, Selection::value);
            winner = ant.trail.finish(highest).filter(|tour| improves(tour.value(), highest)).or(winner);
        }
        let Some(winner) = winner else { return Ok(()) };
        let excess = (winner.value() / self.pheromone.initial).clamp(0.0, 1e20) - 1.0;
        for edge in winner.chosen.items().windows(2) {
            self.pheromone.blend(edge[0] as usize, edge[1] as usize, self.settings.global_decay, excess);
        }
        best.offer(winner.value(), winner.chosen.items());
        Ok(())
    }
}
