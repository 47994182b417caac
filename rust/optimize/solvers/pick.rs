//! The inner loop of every constructive solver: the most appealing item that fits.

use multiversion::multiversion;

use crate::optimize::constraint::{FeasibleSet, Filling};

/// Finds the best item, and keeps every item's appeal for a roulette.
#[derive(Clone)]
pub struct Picker {
    /// The bits of each appeal, which order like the number, or -1 where the item does not fit.
    keys: Vec<i32>,
    /// The roulette's running sums.
    wheel: Vec<f32>,
}

impl Picker {
    pub fn new(items: usize) -> Self {
        Self { keys: vec![0; items], wheel: Vec::new() }
    }

    /// The fitting item with the highest `gain × factor`. The first wins a tie.
    #[inline]
    pub fn best(&mut self, chosen: &FeasibleSet, gains: &[f32], factors: &[f32]) -> Option<usize> {
        if !chosen.may_fit_more() {
            return None;
        }
        let best = highest(&mut self.keys, gains, factors, chosen.open_costs(), chosen.room())?;
        (self.keys[best] > 0 || chosen.constraint.filling != Filling::WhileItPays).then_some(best)
    }

    /// After `best` has found something: an item drawn in proportion to `weight(appeal)`.
    pub fn roulette(&mut self, spin: f32, weight: impl Fn(f32) -> f32) -> usize {
        let Self { keys, wheel } = self;
        wheel.clear();
        wheel.extend(keys.iter().map(|&key| if key < 0 { 0.0 } else { weight(f32::from_bits(key as u32)) }));
        let mut total = 0.0;
        for weight in wheel.iter_mut() {
            total += *weight;
            *weight = total;
        }
        if spin * total < total {
            return wheel.partition_point(|&passed| passed <= spin * total);
        }
        // Where nothing has any appeal, all that fit are equally likely.
        let fitting = || (0..keys.len()).filter(|&item| keys[item] >= 0);
        let count = fitting().count();
        fitting().nth(((spin * count as f32) as usize).min(count - 1)).unwrap_or(0)
    }

    pub fn appeal(&self, item: usize) -> f32 {
        f32::from_bits(self.keys[item] as u32)
    }
}

/// As `Picker::best`, among one item that fits and a few rivals.
#[inline]
pub fn best_of(item: usize, rivals: &[u32], chosen: &FeasibleSet, gains: &[f32], factors: &[f32]) -> usize {
    let rank = |item: u32| {
        let at = item as usize;
        i64::from(key(gains[at], factors[at], chosen.open_costs()[at], chosen.room())) << 32
            | i64::from(!item)
    };
    !(rivals.iter().map(|&rival| rank(rival)).fold(rank(item as u32), i64::max) as u32) as usize
}

#[inline(always)]
fn key(gain: f32, factor: f32, cost: u32, room: u32) -> i32 {
    let appeal = ((gain * factor).to_bits() as i32).max(0);
    if cost <= room { appeal } else { -1 }
}

#[multiversion(targets("x86_64+avx2"))]
fn highest(keys: &mut [i32], gains: &[f32], factors: &[f32], costs: &[u32], room: u32) -> Option<usize> {
    let mut best = -1;
    for (((own, &gain), &factor), &cost) in keys.iter_mut().zip(gains).zip(factors).zip(costs) {
        *own = key(gain, factor, cost, room);
        best = best.max(*own);
    }
    let place = |(index, &key): (u32, &i32)| if key == best { index } else { u32::MAX };
    (best >= 0).then(|| (0..keys.len() as u32).zip(keys.iter()).map(place).fold(u32::MAX, u32::min) as usize)
}
