//! The inner loop of every constructive solver: the most appealing item that fits.

use multiversion::multiversion;

use crate::optimize::constraint::{FeasibleSet, Filling};

/// Finds the best item, and keeps every item's appeal for a roulette.
#[derive(Clone)]
pub struct Picker {
    /// The bits of each appeal, which order like the number, or -1 where the item does not fit.
    keys: Vec<i32>,
}

impl Picker {
    pub fn new(items: usize) -> Self {
        Self { keys: vec![0; items] }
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
    pub fn roulette(&self, spin: f32, weight: impl Fn(f32) -> f32) -> usize {
        let weights =
            || self.keys.iter().map(|&key| if key < 0 { 0.0 } else { weight(f32::from_bits(key as u32)) });
        let target = spin * weights().sum::<f32>();
        let mut passed = 0.0;
        let drawn = weights().position(|weight| {
            passed += weight;
            passed > target
        });
        // Where nothing has any appeal, all that fit are equally likely.
        drawn.unwrap_or_else(|| {
            let fitting = || (0..self.keys.len()).filter(|&item| self.keys[item] >= 0);
            let count = fitting().count();
            fitting().nth(((spin * count as f32) as usize).min(count - 1)).unwrap_or(0)
        })
    }

    pub fn appeal(&self, item: usize) -> f32 {
        f32::from_bits(self.keys[item] as u32)
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn highest(keys: &mut [i32], gains: &[f32], factors: &[f32], costs: &[u32], room: u32) -> Option<usize> {
    let mut best = -1;
    for (((key, gain), factor), &cost) in keys.iter_mut().zip(gains).zip(factors).zip(costs) {
        let appeal = ((gain * factor).to_bits() as i32).max(0);
        *key = if cost <= room { appeal } else { -1 };
        best = best.max(*key);
    }
    let place = |(index, &key): (u32, &i32)| if key == best { index } else { u32::MAX };
    (best >= 0).then(|| (0..keys.len() as u32).zip(keys.iter()).map(place).fold(u32::MAX, u32::min) as usize)
}
