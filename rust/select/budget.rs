//! The one place that knows what each kind of budget counts.

use super::render;
use super::tokens::{self, CountTokens};
use crate::analysis::Analysis;
use crate::failure::Failure;
use crate::optimize::constraint::LARGEST_BUDGET;
use crate::text::scan::Text;
use crate::text::sentence::Sentence;

pub enum Budget {
    Words(u32),
    Sentences(u32),
    Chars(u32),
    /// A share of the input's words, which always admits one sentence.
    Ratio(f64),
    Tokens(u32, CountTokens),
    Unlimited,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Unit {
    Words,
    Sentences,
    Chars,
    Tokens,
}

/// A budget as sums of whole numbers.
pub struct Costs {
    pub unit: Unit,
    pub limit: u32,
    /// Each line is charged this for its line end. The last has none, so the limit is raised by as much.
    pub line_end: i64,
    pub sentences: Vec<u32>,
    /// Of each source's citation line. Empty without citations.
    pub citations: Vec<u32>,
}

impl Costs {
    pub fn new(analysis: &Analysis, budget: &Budget, cites: bool) -> Result<Self, Failure> {
        // A citation is charged for the longest number that it could get.
        let sources = analysis.sources().len();
        let citations: Vec<String> = (0..if cites { sources } else { 0 })
            .map(|source| render::citation(analysis, source, sources))
            .collect();
        let of = |unit: Unit, limit: u32| {
            let cost = |words: u32, chars: u32| if unit == Unit::Words { words } else { chars + 1 };
            let citation =
                |line: &String| cost(Text::of_line(line).sentences[0].words, line.chars().count() as u32);
            let shown = |(index, sentence): (usize, &Sentence)| {
                let (words, chars) = render::extra_cost(analysis, index);
                cost(sentence.words + words, sentence.chars + chars)
            };
            let (sentences, citations) = if unit == Unit::Sentences {
                (vec![1; analysis.sentences().len()], vec![0; citations.len()])
            } else {
                (
                    analysis.sentences().iter().enumerate().map(shown).collect(),
                    citations.iter().map(citation).collect(),
                )
            };
            Self::of(unit, limit, (unit == Unit::Chars).into(), sentences, citations)
        };
        Ok(match budget {
            Budget::Words(words) => of(Unit::Words, *words),
            Budget::Sentences(sentences) => of(Unit::Sentences, *sentences),
            Budget::Chars(chars) => of(Unit::Chars, *chars),
            Budget::Unlimited => of(Unit::Words, LARGEST_BUDGET),
            Budget::Tokens(limit, count) => tokens::costs(analysis, &citations, *limit, count)?,
            Budget::Ratio(ratio) => {
                let words: f64 = analysis.sentences().iter().map(|each| f64::from(each.words)).sum();
                let costs = of(Unit::Words, (ratio * words + 1e-9) as u32);
                let fits = |sentence: usize| {
                    analysis.profiles[sentence].is_real() && costs.alone(analysis, sentence) <= costs.limit
                };
                if *ratio >= 1.0 && !cites || (0..analysis.profiles.len()).any(fits) {
                    costs
                } else {
                    of(Unit::Sentences, 1)
                }
            }
        })
    }

    pub fn of(unit: Unit, limit: u32, line_end: i64, sentences: Vec<u32>, citations: Vec<u32>) -> Self {
        let limit = (i64::from(limit) + line_end).clamp(0, LARGEST_BUDGET.into()) as u32;
        Self { unit, limit, line_end, sentences, citations }
    }

    pub fn citation(&self, analysis: &Analysis, sentence: usize) -> u32 {
        self.citations.get(analysis.profiles[sentence].source as usize).copied().unwrap_or(0)
    }

    /// Of a summary of this one sentence.
    pub fn alone(&self, analysis: &Analysis, sentence: usize) -> u32 {
        self.sentences[sentence].saturating_add(self.citation(analysis, sentence))
    }

    pub fn sum(&self, sentences: &[u32]) -> u64 {
        sentences.iter().map(|&sentence| u64::from(self.sentences[sentence as usize])).sum()
    }

    /// The share of these sentences that the budget holds, up to 1.
    pub fn share_of(&self, sentences: &[u32]) -> f32 {
        (self.limit as f32 / self.sum(sentences).max(1) as f32).min(1.0)
    }

    pub fn nothing_fits(&self, cheapest: u32) -> Failure {
        Failure::NothingFits { shortest: (i64::from(cheapest) - self.line_end).max(1) as u32 }
    }
}
