//! What the two binary swarms share: particles, their bests, and the repair that keeps the budget.

use crate::optimize::constraint::{FeasibleSet, Filling};
use crate::optimize::objectives::Objective;
use crate::optimize::random::Random;
use crate::optimize::search::{Best, Selection, improves};
use crate::workers::{Cancelled, Workers};

/// A bit for each item.
pub type Position = Vec<u32>;

pub const WORD: usize = u32::BITS as usize;

#[inline]
pub fn bit(position: &[u32], item: usize) -> bool {
    position[item / WORD] >> (item % WORD) & 1 == 1
}

#[inline]
pub fn for_each_bit(words: impl Iterator<Item = u32>, mut visit: impl FnMut(usize)) {
    for (index, mut word) in words.enumerate() {
        while word != 0 {
            visit(index * WORD + word.trailing_zeros() as usize);
            word &= word - 1;
        }
    }
}

pub struct Particle {
    pub position: Position,
    pub personal_best: Position,
    pub best_value: f64,
    pub random: Random,
}

pub struct Swarm<'a, O> {
    pub particles: Vec<Particle>,
    /// The best personal best, as of the last whole iteration.
    pub global_best: Position,
    /// How many personal bests hold each item.
    pub votes: Vec<u32>,
    chosen: FeasibleSet<'a>,
    /// The items in order of cost, and their costs.
    by_cost: (Vec<u32>, Vec<u32>),
    /// The items of the position last repaired.
    wanted: Vec<u32>,
    /// Particles come to differ in few bits, so one objective moves from each to the next.
    objective: O,
    evaluated: Position,
}

impl<'a, O: Objective> Swarm<'a, O> {
    /// Each particle starts at a random feasible position that nothing more fits into.
    pub fn new(
        empty: Selection<'a, O>,
        particles: usize,
        seed: u64,
        workers: &Workers,
    ) -> Result<Self, Cancelled> {
        let costs = &empty.chosen.constraint.costs;
        let nowhere = vec![0; costs.len().div_ceil(WORD)];
        let mut by_cost: Vec<u32> = (0..costs.len() as u32).collect();
        by_cost.sort_by_key(|&item| costs[item as usize]);
        let sorted_costs = by_cost.iter().map(|&item| costs[item as usize]).collect();
        let particle = |random| Particle {
            position: nowhere.clone(),
            personal_best: nowhere.clone(),
            best_value: f64::NEG_INFINITY,
            random,
        };
        let mut swarm = Self {
            particles: Random::streams(seed).take(particles).map(particle).collect(),
            global_best: nowhere.clone(),
            votes: vec![0; costs.len()],
            by_cost: (by_cost, sorted_costs),
            wanted: Vec::new(),
            chosen: empty.chosen,
            objective: empty.objective,
            evaluated: nowhere,
        };
        swarm.objective.forgo_gains();
        for particle in 0..particles {
            workers.check()?;
            swarm.repair(particle, true);
            swarm.evaluate(particle);
        }
        swarm.elect();
        Ok(swarm)
    }

    /// Makes a particle's new position feasible, and keeps it if it is the particle's best (12).
    #[inline]
    pub fn land(&mut self, particle: usize) {
        let (Particle { position, personal_best, .. }, constraint) =
            (&self.particles[particle], self.chosen.constraint);
        // Most particles of a settled swarm are at their best, which needs no repair and is no better.
        if constraint.is_plain() && position.iter().eq(personal_best) {
            return;
        }
        self.repair(particle, constraint.filling == Filling::Full);
        if self.objective.at_most(&self.wanted) > self.particles[particle].best_value {
            self.evaluate(particle);
        }
    }

    /// Ends an iteration.
    pub fn report(&mut self, best: &mut Best) {
        let value = self.elect();
        if improves(value, best.value) {
            let mut items = Vec::new();
            for_each_bit(self.global_best.iter().copied(), |item| items.push(item as u32));
            best.offer(value, &items);
        }
    }

    fn elect(&mut self) -> f64 {
        let better = |a: &'_ Particle, b: &'_ Particle| improves(b.best_value, a.best_value);
        let Some(leader) = self.particles.iter().reduce(|a, b| if better(a, b) { b } else { a }) else {
            return 0.0;
        };
        self.global_best.copy_from_slice(&leader.personal_best);
        leader.best_value
    }

    /// Drops random items until the budget (8) is kept, then those in conflict. To `fill` adds random ones.
    fn repair(&mut self, particle: usize, fill: bool) {
        let Self { chosen, wanted, by_cost, .. } = self;
        let (Particle { position, random, .. }, constraint) =
            (&mut self.particles[particle], chosen.constraint);
        let mut cost = 0;
        wanted.clear();
        for_each_bit(position.iter().copied(), |item| {
            wanted.push(item as u32);
            cost += u64::from(constraint.costs[item]);
        });
        let flip = |position: &mut Position, item: usize| position[item / WORD] ^= 1 << (item % WORD);
        // Costs with shared overheads do not add up, so those items are only tried one by one.
        let costs_add_up = constraint.overheads().costs.is_empty();
        while costs_add_up && cost > u64::from(constraint.budget) {
            let item = wanted.swap_remove(random.below(wanted.len())) as usize;
            cost -= u64::from(constraint.costs[item]);
            flip(position, item);
        }
        let may_fill = fill
            && by_cost.1.first().is_some_and(|&least| cost + u64::from(least) <= constraint.budget.into());
        if !may_fill && constraint.is_plain() {
            return;
        }
        chosen.clear();
        while !wanted.is_empty() {
            let place = if constraint.is_plain() { 0 } else { random.below(wanted.len()) };
            let item = wanted.swap_remove(place) as usize;
            if chosen.fits(item) { chosen.add(item) } else { flip(position, item) }
        }
        while fill && chosen.may_fit_more() {
            let dearest = if costs_add_up { chosen.room() } else { u32::MAX };
            let affordable = &by_cost.0[..by_cost.1.partition_point(|&cost| cost <= dearest)];
            wanted.clear();
            wanted.extend(affordable.iter().filter(|&&item| chosen.fits(item as usize)));
            if wanted.is_empty() {
                break;
            }
            let item = wanted[random.below(wanted.len())] as usize;
            chosen.add(item);
            flip(position, item);
        }
        wanted.clear();
        wanted.extend(chosen.items());
    }

    fn evaluate(&mut self, particle: usize) {
        let Self { objective, evaluated, votes, .. } = self;
        let particle = &mut self.particles[particle];
        let both = || evaluated.iter().zip(&particle.position);
        for_each_bit(both().map(|(old, new)| old & !new), |item| objective.remove(item));
        for_each_bit(both().map(|(old, new)| new & !old), |item| objective.add(item));
        evaluated.copy_from_slice(&particle.position);
        let value = objective.value();
        if improves(value, particle.best_value) {
            for_each_bit(particle.personal_best.iter().copied(), |item| votes[item] -= 1);
            for_each_bit(particle.position.iter().copied(), |item| votes[item] += 1);
            particle.personal_best.copy_from_slice(&particle.position);
            particle.best_value = value;
        }
    }
}

/// The value that falls or rises linearly from `start` to `end`: (14), (15), (16) and (26).
pub fn between((start, end): (f64, f64), progress: f64) -> f64 {
    start + (end - start) * progress
}
