//! The Heronian mean of cover and diversity. Equation numbers are DPSO-EDA's.

use super::Objective;
use crate::rows::Rows;
use crate::similarity::vectors::{Vectors, norm};

/// Gains are raised by this much of the worst loss, so that no item's chance is nil. The paper needs no gains.
const LIFT: f32 = 1.25;

pub struct Heronian {
    /// Each item's terms that another item has too, with their weight as it is and in the unit row.
    rows: Rows<(u32, [f64; 2])>,
    items: Vec<Item>,
    terms: usize,
    /// Whether each of the two sums is divided by its number of terms.
    mean: bool,
}

struct Item {
    square: f64,
    /// The squares of what `rows` holds of it.
    shared_squares: [f64; 2],
    /// The row's product with the unit centre, and their cosine.
    along_centre: f64,
    centrality: f64,
}

impl Heronian {
    /// `items` are rows of `vectors`, and the centre O is the mean of all its rows (4).
    pub fn new(vectors: &Vectors, items: impl Iterator<Item = usize> + Clone, mean: bool) -> Self {
        let centre = vectors.unit_centre();
        let own_rows = items.map(|row| &vectors.rows[row]);
        let mut holders = vec![0u32; centre.len()];
        own_rows.clone().flatten().for_each(|&(term, _)| holders[term as usize] += 1);
        // Renumbering the shared terms keeps the running sums small.
        let (mut numbers, mut terms) = (vec![u32::MAX; centre.len()], 0);
        let (mut rows, mut items) = (Rows::default(), Vec::new());
        for row in own_rows {
            let (length, mut shared_squares) = (norm(row), [0.0; 2]);
            for &(term, weight) in row.iter().filter(|&&(term, _)| holders[term as usize] > 1) {
                if numbers[term as usize] == u32::MAX {
                    (numbers[term as usize], terms) = (terms, terms + 1);
                }
                let weights = [weight, weight / length];
                rows.push((numbers[term as usize], weights));
                shared_squares = [0, 1].map(|kind| shared_squares[kind] + weights[kind] * weights[kind]);
            }
            rows.end_row();
            let along_centre: f64 = row.iter().map(|&(term, weight)| weight * centre[term as usize]).sum();
            let centrality = if length > 0.0 { along_centre / length } else { 0.0 };
            items.push(Item { square: length * length, shared_squares, along_centre, centrality });
        }
        Self { rows, items, terms: terms as usize, mean }
    }

    pub fn centralities(&self) -> Vec<f64> {
        self.items.iter().map(|item| item.centrality).collect()
    }

    pub fn empty_set(&self) -> Fitness<'_> {
        Fitness {
            heronian: self,
            sums: vec![[0.0; 2]; self.terms],
            totals: Totals::default(),
            gains: Vec::new(),
        }
    }
}

#[derive(Clone, Copy, Default)]
struct Totals {
    count: f64,
    /// Of the sum of the chosen rows, which points the same way as their mean O_S (5).
    square: f64,
    along_centre: f64,
    centralities: f64,
    pair_cosines: f64,
}

impl Totals {
    /// With `sign` 1 the item joins a set whose sums have the given products with its rows.
    #[inline]
    fn with(self, item: &Item, products: [f64; 2], sign: f64) -> Self {
        Self {
            count: self.count + sign,
            square: self.square + sign * (2.0 * products[0] + item.square),
            along_centre: self.along_centre + sign * item.along_centre,
            centralities: self.centralities + sign * item.centrality,
            pair_cosines: self.pair_cosines + sign * products[1],
        }
    }

    #[inline]
    fn fitness(self, mean: bool) -> f64 {
        let pairs = self.count * (self.count - 1.0) / 2.0;
        let (per_sentence, per_pair) = if mean { (self.count.max(1.0), pairs.max(1.0)) } else { (1.0, 1.0) };
        // Below this, what is left in the sums is rounding.
        let centres = if self.square > 1e-7 { self.along_centre / self.square.sqrt() } else { 0.0 };
        let cover = (centres + self.centralities / per_sentence).max(0.0); // (3)
        let diversity = if pairs > 0.0 { ((pairs - self.pair_cosines) / per_pair).max(0.0) } else { 0.0 }; // (6)
        (cover + diversity + (cover * diversity).sqrt()) / 3.0 // (7)
    }
}

#[derive(Clone)]
pub struct Fitness<'a> {
    heronian: &'a Heronian,
    /// The sums of the chosen rows and unit rows. With them no n × n matrix is needed.
    sums: Vec<[f64; 2]>,
    totals: Totals,
    gains: Vec<f32>,
}

impl Fitness<'_> {
    #[inline(always)]
    fn shift(&mut self, item: usize, sign: f64) {
        let mut products = [0.0; 2];
        let sums = self.sums.as_mut_slice();
        for &(term, weights) in &self.heronian.rows[item] {
            let sum = sums[term as usize];
            products = [0, 1].map(|kind| products[kind] + sum[kind] * weights[kind]);
            sums[term as usize] = [0, 1].map(|kind| sum[kind] + sign * weights[kind]);
        }
        let item = &self.heronian.items[item];
        if sign < 0.0 {
            products = [0, 1].map(|kind| products[kind] - item.shared_squares[kind]);
        }
        self.totals = self.totals.with(item, products, sign);
    }
}

impl Objective for Fitness<'_> {
    const DIMINISHING: bool = false;

    fn value(&self) -> f64 {
        self.totals.fitness(self.heronian.mean)
    }

    /// As if the items' mean pointed at the centre, and no two had a term in common.
    fn at_most(&self, items: &[u32]) -> f64 {
        let centralities = items.iter().map(|&item| self.heronian.items[item as usize].centrality).sum();
        let count = items.len() as f64;
        Totals { count, square: 1.0, along_centre: 1.0, centralities, pair_cosines: 0.0 }
            .fitness(self.heronian.mean)
    }

    fn add(&mut self, item: usize) {
        self.shift(item, 1.0);
    }

    fn remove(&mut self, item: usize) {
        self.shift(item, -1.0);
    }

    fn gains(&mut self) -> &[f32] {
        let (value, Self { heronian, sums, totals, gains }) = (self.value(), self);
        gains.clear();
        for (row, item) in heronian.rows.iter().zip(&heronian.items) {
            let products = row.iter().fold([0.0; 2], |[raw, unit], (term, weights)| {
                [raw + sums[*term as usize][0] * weights[0], unit + sums[*term as usize][1] * weights[1]]
            });
            gains.push((totals.with(item, products, 1.0).fitness(heronian.mean) - value) as f32);
        }
        let lift = gains.iter().fold(0.0, |lift: f32, gain| lift.max(-LIFT * gain));
        gains.iter_mut().for_each(|gain| *gain += lift);
        gains
    }

    fn restore(&mut self, other: &Self) {
        self.sums.copy_from_slice(&other.sums);
        self.totals = other.totals;
    }
}
