//! ROUGE as ROUGE-1.5.5 computes it, quirks included, or as rouge-score does. `docs/rouge.md` lists them.

mod grams;
mod score;
mod subsequence;
mod tokens;
mod vocabulary;
mod work;

use std::cell::LazyCell;
use std::convert::identity;

use grams::{Counter, long_grams};
pub use score::Score;
use score::{Tally, five_decimals};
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
    /// ROUGE-L of each text as one sentence, which is rouge-score's `rougeL`.
    WholeSubsequence,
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

/// How several references count.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Combine {
    Pooled,
    BestRecall,
    /// rouge-score's rule. As there, nothing is rounded.
    BestF,
}

#[derive(Clone, Debug)]
pub struct Scoring {
    pub metrics: Vec<Metric>,
    pub combine: Combine,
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
                    Metric::WholeSubsequence => aligner.whole(theirs, meter)?,
                    Metric::WeightedSubsequence(power) => aligner.weighted(reference, power, meter)?,
                };
                total = Some(total.map_or(tally, |total| self.combined(total, tally)));
            }
            let power = if let Metric::WeightedSubsequence(power) = metric { power } else { 1.0 };
            scores.push(self.finished(total.unwrap_or_default(), power));
        }
        Ok(scores)
    }

    /// Of two that are equally good, the earlier is kept.
    fn combined(&self, earlier: Tally, later: Tally) -> Tally {
        let later_wins = match self.combine {
            Combine::Pooled => return earlier.pooled_with(later),
            Combine::BestRecall => later.rank > earlier.rank,
            Combine::BestF => self.finished(later, 1.0).f > self.finished(earlier, 1.0).f,
        };
        if later_wins { later } else { earlier }
    }

    fn finished(&self, tally: Tally, power: f64) -> Score {
        match self.combine {
            Combine::BestF => tally.score(power, self.alpha, identity),
            Combine::Pooled | Combine::BestRecall => tally.score(power, self.alpha, five_decimals),
        }
    }
}
