//! From counts to precision, recall and F.

#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Score {
    pub precision: f64,
    pub recall: f64,
    pub f: f64,
}

/// The units that a candidate and its references share, and how many each side has.
#[derive(Clone, Copy, Default, Debug)]
pub struct Tally {
    pub hits: f64,
    pub candidate: f64,
    pub reference: f64,
    /// What the best reference is chosen by.
    pub rank: f64,
}

impl Tally {
    /// For n-grams and pairs, whose references the original ranks by their rounded recall.
    pub fn of_counts(hits: usize, candidate: usize, reference: usize) -> Self {
        let (hits, candidate, reference) = (hits as f64, candidate as f64, reference as f64);
        Self { hits, candidate, reference, rank: five_decimals(share(hits, reference)) }
    }

    pub fn pooled_with(self, other: Self) -> Self {
        Self {
            hits: self.hits + other.hits,
            candidate: self.candidate + other.candidate,
            reference: self.reference + other.reference,
            rank: 0.0,
        }
    }

    /// The original takes F from the rounded precision and recall, which can move its last digit.
    pub fn score(self, power: f64, alpha: f64, round: impl Fn(f64) -> f64) -> Score {
        let [precision, recall] =
            [self.candidate, self.reference].map(|total| round(root(share(self.hits, total), power)));
        let f = share(precision * recall, (1.0 - alpha) * precision + alpha * recall);
        Score { precision, recall, f: round(f) }
    }
}

pub fn share(part: f64, whole: f64) -> f64 {
    if whole > 0.0 { part / whole } else { 0.0 }
}

pub fn root(value: f64, power: f64) -> f64 {
    if power == 1.0 { value } else { value.powf(1.0 / power) }
}

/// Rounds as printing does: by the exact binary value, with ties to even.
pub fn five_decimals(value: f64) -> f64 {
    let scaled = value * 1e5;
    let mut rounded = scaled.round_ties_even();
    if (scaled - rounded).abs() == 0.5 {
        // Scaling may itself have rounded onto the tie.
        let lost = value.mul_add(1e5, -scaled);
        if lost != 0.0 {
            rounded = scaled + 0.5f64.copysign(lost);
        }
    }
    rounded / 1e5
}

#[cfg(test)]
mod tests {
    use super::five_decimals;

    #[test]
    fn rounds_as_printing_does() {
        for whole in (1..400).chain([1600, 8000, 40_000, 200_000]) {
            for part in 0..=whole {
                let value = f64::from(part) / f64::from(whole);
                assert_eq!(five_decimals(value), format!("{value:.5}").parse::<f64>().unwrap(), "{value}");
            }
        }
    }
}
