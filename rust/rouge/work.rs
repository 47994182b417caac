//! The limits on one call, and the way out of a long one.

use std::fmt;

use super::grams::pair_count;
use super::{Metric, Tokens};
use crate::workers::{Cancelled, Workers};

/// Of the candidate and its references together.
pub const MAX_BYTES: usize = 50_000_000;
/// Pairs of words that one metric may look at.
const MAX_PAIRS: u64 = 10_000_000_000;
/// Bits in the table that aligns one reference sentence with the candidate.
const MAX_TABLE_BITS: u64 = 2_000_000_000;
/// About a millisecond's work.
const STEPS_BETWEEN_POLLS: usize = 1 << 19;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Error {
    TooManyBytes,
    TooManyPairs,
    SentenceTooLong,
    Cancelled,
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::TooManyBytes => {
                write!(
                    out,
                    "the texts exceed ROUGE's limit of {} MB: score shorter ones",
                    MAX_BYTES / 1_000_000
                )
            }
            Self::TooManyPairs => write!(
                out,
                "these texts are too long for ROUGE-L, W or S, which would compare over {} billion pairs of \
                 words: ask for ROUGE-N alone, or set a word limit",
                MAX_PAIRS / 1_000_000_000
            ),
            Self::SentenceTooLong => write!(
                out,
                "a reference sentence is too long for ROUGE-L or W, as its words times the candidate's \
                 exceed {} billion: put each sentence on its own line",
                MAX_TABLE_BITS / 1_000_000_000
            ),
            Self::Cancelled => write!(out, "cancelled"),
        }
    }
}

/// Refuses work past the limits before any of it is done.
pub fn check(metric: Metric, tokens: &Tokens) -> Result<(), Error> {
    let references = tokens.references.iter();
    let pairs = if let Metric::SkipPairs { gap, .. } = metric {
        let ours = pair_count(tokens.candidate.words().len(), gap);
        references.map(|text| ours + pair_count(text.words().len(), gap)).fold(0, u64::saturating_add)
    } else if metric == Metric::WholeSubsequence {
        tokens.candidate.words().len() as u64 * references.map(|text| text.words().len() as u64).sum::<u64>()
    } else if metric.needs_sentences() {
        let ours = tokens.candidate.aligned().words.len() as u64;
        let lengths = references.flat_map(|text| text.aligned().iter()).map(|words| words.len() as u64);
        let (longest, all) = lengths.fold((0, 0), |(longest, all), words| (words.max(longest), all + words));
        if ours * longest > MAX_TABLE_BITS {
            return Err(Error::SentenceTooLong);
        }
        ours * all
    } else {
        0
    };
    if pairs > MAX_PAIRS { Err(Error::TooManyPairs) } else { Ok(()) }
}

impl From<Cancelled> for Error {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}

/// Looks for cancellation by the work done, as steps differ greatly in size.
pub struct Meter<'a> {
    workers: &'a Workers<'a>,
    steps: usize,
}

impl<'a> Meter<'a> {
    pub fn new(workers: &'a Workers<'a>) -> Self {
        Self { workers, steps: 0 }
    }

    #[inline]
    pub fn spend(&mut self, steps: usize) -> Result<(), Error> {
        self.steps += steps;
        if self.steps >= STEPS_BETWEEN_POLLS {
            self.steps = 0;
            self.workers.check()?;
        }
        Ok(())
    }
}
