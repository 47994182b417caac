//! The discrete swarm with an estimated distribution. Equation numbers are DPSO-EDA's.

use multiversion::multiversion;

use super::swarm::{Swarm, WORD, between, bit};
use crate::optimize::objectives::Objective;
use crate::optimize::random::bits_at;
use crate::optimize::search::{Best, Found, Selection, Step, search};
use crate::workers::{Cancelled, Workers};

pub struct DpsoEda {
    pub particles: usize,
    pub iterations: usize,
    /// At the first iteration and at the last.
    pub w1: (f64, f64),
    /// w₂ = `w2_slope` × w₁ + `w2_intercept`
    pub w2_slope: f64,
    pub w2_intercept: f64,
    pub mutation: f64,
    pub learning_rate: f64,
}

impl DpsoEda {
    pub fn solve<O: Objective>(
        &self,
        empty: Selection<O>,
        seed: u64,
        workers: &Workers,
    ) -> Result<Found, Cancelled> {
        let swarm = Swarm::new(empty, self.particles, seed, workers)?;
        let flight = Flight {
            settings: self,
            distribution: swarm.votes.iter().map(|&votes| f64::from(votes) / self.particles as f64).collect(), // (23)
            thresholds: vec![[[0; WORD]; 2]; swarm.global_best.len()],
            swarm,
        };
        search(flight, self.iterations, workers)
    }
}

struct Flight<'a, O> {
    settings: &'a DpsoEda,
    swarm: Swarm<'a, O>,
    distribution: Vec<f64>,
    /// For each bit, its chance of being 1 next, in 2³¹ths: if it is now 0, and if it is now 1.
    thresholds: Vec<[[i32; WORD]; 2]>,
}

impl<O: Objective> Step for Flight<'_, O> {
    fn step(&mut self, progress: f64, best: &mut Best, workers: &Workers) -> Result<(), Cancelled> {
        let Self { settings, swarm, distribution, thresholds } = self;
        let w1 = between(settings.w1, progress); // (26)
        let w2 = settings.w2_slope * w1 + settings.w2_intercept;
        // (19-22) keep the bit below w₁, sample it from p below w₂, copy the global best above, and
        // then mutate. Summing those cases gives one chance, so that a bit needs one draw.
        for (item, p) in distribution.iter().enumerate() {
            let learnt = (w2 - w1) * p + (1.0 - w2) * f64::from(bit(&swarm.global_best, item));
            for (now, unmutated) in [learnt, learnt + w1].into_iter().enumerate() {
                let chance = settings.mutation + (1.0 - 2.0 * settings.mutation) * unmutated;
                thresholds[item / WORD][now][item % WORD] = (chance * f64::from(1u32 << 31)) as i32;
            }
        }
        for index in 0..swarm.particles.len() {
            workers.check_every(index, 64)?;
            let particle = &mut swarm.particles[index];
            sample(&mut particle.position, thresholds, particle.random.bits());
            swarm.land(index);
        }
        swarm.report(best);
        let (rate, particles) = (settings.learning_rate, settings.particles as f64);
        for (p, &votes) in distribution.iter_mut().zip(&swarm.votes) {
            *p = (1.0 - rate) * *p + rate * f64::from(votes) / particles; // (24)
        }
        Ok(())
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn sample(position: &mut [u32], thresholds: &[[[i32; WORD]; 2]], key: u32) {
    for (index, (word, [if_clear, if_set])) in position.iter_mut().zip(thresholds).enumerate() {
        // Choosing between two words vectorises, where choosing between two thresholds does not.
        let (mut from_clear, mut from_set) = (0, 0);
        for place in 0..WORD {
            let draw = (bits_at(key, (index * WORD + place) as u32) >> 1) as i32;
            from_clear |= u32::from(draw < if_clear[place]) << place;
            from_set |= u32::from(draw < if_set[place]) << place;
        }
        *word = from_clear & !*word | from_set & *word;
    }
}
