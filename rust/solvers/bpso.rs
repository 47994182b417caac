//! The sigmoid binary swarm. Equation numbers are DPSO-EDA's.

use super::swarm::{Swarm, WORD, between, bit};
use crate::objectives::Objective;
use crate::search::{Best, Outcome, Selection, Step, search};
use crate::workers::{Cancelled, Workers};

/// The pairs are values at the first iteration and at the last.
pub struct Bpso {
    pub particles: usize,
    pub iterations: usize,
    pub inertia: (f64, f64),
    pub cognitive: (f64, f64),
    pub social: (f64, f64),
    pub max_velocity: f64,
}

impl Bpso {
    pub fn solve<O: Objective>(
        &self,
        empty: Selection<O>,
        seed: u64,
        workers: &Workers,
    ) -> Result<Outcome, Cancelled> {
        let velocities = vec![vec![0.0; empty.basket.constraint.len()]; self.particles];
        let swarm = Swarm::new(empty, self.particles, seed, workers)?;
        search(Flight { settings: self, swarm, velocities }, self.iterations, workers)
    }
}

struct Flight<'a, O> {
    settings: &'a Bpso,
    swarm: Swarm<'a, O>,
    velocities: Vec<Vec<f32>>,
}

impl<O: Objective> Step for Flight<'_, O> {
    fn step(&mut self, progress: f64, best: &mut Best, workers: &Workers) -> Result<(), Cancelled> {
        let Self { settings, swarm, velocities } = self;
        let [inertia, cognitive, social] = [settings.inertia, settings.cognitive, settings.social]
            .map(|ends| between(ends, progress) as f32); // (14-16)
        let limit = settings.max_velocity as f32;
        for (index, velocities) in velocities.iter_mut().enumerate() {
            workers.check_every(index, 64)?;
            let particle = &mut swarm.particles[index];
            for (item, velocity) in velocities.iter_mut().enumerate() {
                let now = bit(&particle.position, item);
                let towards = |goal: &[u32]| f32::from(bit(goal, item)) - f32::from(now);
                let pull = cognitive * particle.random.uniform() * towards(&particle.personal_best)
                    + social * particle.random.uniform() * towards(&swarm.global_best);
                *velocity = (inertia * *velocity + pull).max(-limit).min(limit); // (10)
                let next = particle.random.uniform() < 1.0 / (1.0 + (-*velocity).exp()); // (17), (18)
                particle.position[item / WORD] ^= u32::from(next != now) << (item % WORD);
            }
            swarm.land(index);
        }
        swarm.report(best);
        Ok(())
    }
}
