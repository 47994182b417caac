//! How much the time between two articles counts against their being one story.

use crate::analysis::dates::DAY_SECONDS;

/// The most that time can take from a similarity, and the gap that takes half of that where stories last a day.
const MOST_TAKEN: f32 = 0.8;
const HALVING_DAYS: f32 = 3.0;
/// A story's usual length is the gap that this share of the most alike pairs are within.
const USUAL_SHARE: f32 = 0.8;

/// When some articles were written, in days.
#[derive(Clone, Copy)]
pub struct Period {
    mean: f64,
    variance: f64,
}

impl Period {
    pub fn at(seconds: f64) -> Self {
        Self { mean: seconds / DAY_SECONDS, variance: 0.0 }
    }

    /// Of both together, where `other` has this share of the articles.
    pub fn mix(one: Option<Self>, other: Option<Self>, share: f32) -> Option<Self> {
        let (Some(a), Some(b), share) = (one, other, f64::from(share)) else { return one.or(other) };
        let gap = b.mean - a.mean;
        let variance = (1.0 - share) * a.variance + share * b.variance + share * (1.0 - share) * gap * gap;
        Some(Self { mean: a.mean + share * gap, variance })
    }
}

#[derive(Clone, Copy)]
pub struct Timing {
    halving_days: f32,
}

impl Timing {
    pub const IGNORED: Self = Self { halving_days: f32::INFINITY };

    /// Some piles' stories last a day and others' last months. The most alike pairs of articles show which.
    pub fn of_pairs(pairs: impl Iterator<Item = (f32, Option<f64>, Option<f64>)>) -> Self {
        let gap = |(similarity, one, other): (f32, Option<f64>, Option<f64>)| {
            Some((similarity, ((one? - other?).abs() / DAY_SECONDS) as f32))
        };
        let mut pairs: Vec<(f32, f32)> = pairs.filter_map(gap).collect();
        pairs.sort_by(|a, b| b.0.total_cmp(&a.0));
        pairs.truncate(pairs.len().div_ceil(2));
        pairs.sort_by(|a, b| a.1.total_cmp(&b.1));
        let usual = pairs.get((pairs.len() as f32 * USUAL_SHARE) as usize).map_or(0.0, |&(_, gap)| gap);
        Self { halving_days: HALVING_DAYS * usual.max(1.0).powi(2) }
    }

    /// What is left of a similarity.
    #[inline]
    pub fn discount(self, one: Option<Period>, other: Option<Period>) -> f32 {
        let (Some(a), Some(b)) = (one, other) else { return 1.0 };
        let gap = ((a.mean - b.mean).powi(2) + a.variance + b.variance).sqrt() as f32;
        1.0 - MOST_TAKEN * gap / (gap + self.halving_days)
    }
}
