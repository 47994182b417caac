//! ROUGE as ROUGE-1.5.5 computes it, quirks included. `docs/rouge.md` lists them.

mod grams;
mod score;
mod subsequence;
mod tokens;
mod vocabulary;
mod work;

use std::cell::LazyCell;

use grams::{Counter, long_grams};
pub use score::Score;
use score::Tally;
use subsequence::Aligner;
pub use tokens::{Limit, Reading, Tokens};
pub use vocabulary::Memo;
pub use work::Error;
use work::Meter;

use crate::workers::Workers;

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Metric {
    /// ROUGE-N.
    Grams(usize),
    /// ROUGE-L.
    Subsequence,
    /// ROUGE-W, in which a run of k matches is worth k to this power.
    WeightedSubsequence(f64),
    /// ROUGE-S, or ROUGE-SU with `unigrams`: ordered pairs with at most `gap` words between them.
    SkipPairs { gap: usize, unigrams: bool },
}

impl Metric {
    pub fn needs_sentences(self) -> bool {
        matches!(self, Self::Subsequence | Self::WeightedSubsequence(_))
    }
}

#[derive(Clone, Debug)]
pub struct Scoring {
    pub metrics: Vec<Metric>,
    /// Keep the reference with the highest recall, instead of pooling the counts of all.
    pub best: bool,
    /// The weight of precision in F.
    pub alpha: f64,
}

impl Scoring {
    /// One score for each metric.
    pub fn score(&self, tokens: &Tokens, workers: &Workers) -> Result<Vec<Score>, Error> {
        self.metrics.iter().try_for_each(|&metric| work::check(metric, tokens))?;
        let meter = &mut Meter::new(workers);
        let mut counter = Counter::new(tokens.terms());
        let mut aligner = LazyCell::new(|| Aligner::new(&tokens.candidate, tokens.terms()));
        let mut scores = Vec::with_capacity(self.metrics.len());
        for &metric in &self.metrics {
            let mut total: Option<Tally> = None;
            for reference in &tokens.references {
                let (ours, theirs) = (tokens.candidate.words(), reference.words());
                meter.spend(ours.len() + theirs.len())?;
                let tally = match metric {
                    Metric::Grams(1) => counter.unigrams(ours, theirs),
                    Metric::Grams(2) => counter.skip_pairs(ours, theirs, 0, false, meter)?,
                    Metric::Grams(n) => long_grams(ours, theirs, n),
                    Metric::SkipPairs { gap, unigrams } => {
                        counter.skip_pairs(ours, theirs, gap, unigrams, meter)?
                    }
                    Metric::Subsequence => aligner.plain(reference, meter)?,
                    Metric::WeightedSubsequence(power) => aligner.weighted(reference, power, meter)?,
                };
                total = Some(match total {
                    Some(total) if !self.best => total.pooled_with(tally),
                    Some(total) if total.rank >= tally.rank => total,
                    _ => tally,
                });
            }
            let power = if let Metric::WeightedSubsequence(power) = metric { power } else { 1.0 };
            scores.push(total.unwrap_or_default().score(power, self.alpha));
        }
        Ok(scores)
    }
}
