//! The sigmoid binary swarm. Equation numbers are DPSO-EDA's.

use multiversion::multiversion;

use super::swarm::{Particle, Swarm, WORD, between};
use crate::judge::arithmetic::sigmoid;
use crate::optimize::objectives::Objective;
use crate::optimize::random::{bits_at, uniform};
use crate::optimize::search::{Best, Found, Selection, Step, search};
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
    ) -> Result<Found, Cancelled> {
        let velocities = vec![vec![0.0; empty.chosen.constraint.len()]; self.particles];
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
        let at = |ends| between(ends, progress) as f32; // (14-16)
        let pulls = Pulls {
            inertia: at(settings.inertia),
            cognitive: at(settings.cognitive),
            social: at(settings.social),
            limit: settings.max_velocity as f32,
        };
        for (index, velocities) in velocities.iter_mut().enumerate() {
            workers.check_every(index, 64)?;
            fly(&mut swarm.particles[index], velocities, &swarm.global_best, &pulls);
            swarm.land(index);
        }
        swarm.report(best);
        Ok(())
    }
}

struct Pulls {
    inertia: f32,
    cognitive: f32,
    social: f32,
    limit: f32,
}

#[multiversion(targets("x86_64+avx2"))]
fn fly(particle: &mut Particle, velocities: &mut [f32], global_best: &[u32], pulls: &Pulls) {
    let keys = [particle.random.bits(), particle.random.bits(), particle.random.bits()];
    for (index, velocities) in velocities.chunks_mut(WORD).enumerate() {
        let (now, personal, global) =
            (particle.position[index], particle.personal_best[index], global_best[index]);
        let mut next = 0;
        for (place, velocity) in (0u32..).zip(velocities) {
            let draw = |key| uniform(bits_at(key, (index * WORD) as u32 + place));
            let towards = |goal: u32| ((goal >> place & 1) as i32 - (now >> place & 1) as i32) as f32;
            let pull = pulls.cognitive * draw(keys[0]) * towards(personal)
                + pulls.social * draw(keys[1]) * towards(global);
            *velocity = (pulls.inertia * *velocity + pull).max(-pulls.limit).min(pulls.limit); // (10)
            next |= u32::from(draw(keys[2]) < sigmoid(*velocity)) << place; // (17), (18)
        }
        particle.position[index] = next;
    }
}
