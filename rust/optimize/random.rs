//! Seeded random numbers that never change from one release to the next.

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

pub struct Random(SplitMix64);

impl Random {
    /// An independent stream for each particle or ant.
    pub fn streams(seed: u64) -> impl Iterator<Item = Self> {
        let mut seeds = SplitMix64::seed_from_u64(seed);
        std::iter::repeat_with(move || Self(SplitMix64::seed_from_u64(seeds.next_u64())))
    }

    pub fn new(seed: u64) -> Self {
        Self(SplitMix64::seed_from_u64(seed))
    }

    #[inline]
    pub fn bits(&mut self) -> u32 {
        (self.0.next_u64() >> 32) as u32
    }

    #[inline]
    pub fn uniform(&mut self) -> f32 {
        uniform(self.bits())
    }

    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        ((u64::from(self.bits()) * bound as u64) >> 32) as usize
    }
}

/// From 0 up to, but not including, 1.
#[inline(always)]
pub fn uniform(bits: u32) -> f32 {
    (bits >> 8) as i32 as f32 / (1 << 24) as f32
}

/// Random bits for place `index` of a row drawn with `key`: MurmurHash3's finaliser on a Weyl sequence.
/// Places do not depend on each other, so a row of them vectorises.
#[inline(always)]
pub fn bits_at(key: u32, index: u32) -> u32 {
    let mut bits = key.wrapping_add(index.wrapping_mul(0x9e37_79b9));
    bits = (bits ^ (bits >> 16)).wrapping_mul(0x85eb_ca6b);
    bits = (bits ^ (bits >> 13)).wrapping_mul(0xc2b2_ae35);
    bits ^ (bits >> 16)
}
