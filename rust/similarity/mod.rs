//! Which sentences say the same. Repeats, `known=`, support and disputed figures all rest on this one notion.

mod additions;
mod contrasts;
pub mod difference;
pub mod disputes;
pub mod known;
mod names;
pub mod overlap;
pub mod same;
pub mod statement;
pub mod vectors;

use crate::analysis::Analysis;
use difference::Difference;
use overlap::Overlaps;
use same::Sketch;
use statement::Statement;

/// From this chance on, two sentences are taken to make the same point.
pub const SAME_POINT: f32 = 0.4;
/// A shorter sentence takes its subject from its heading or title.
pub const LEAST_SELF_CONTAINED_WORDS: usize = 12;
/// Below this chance a pair is not worth a closer look.
const NEGLIGIBLE: f32 = 0.06;
/// The most that is left of the chance where two sentences differ in a way that may not be their point.
const DOUBTFUL: f32 = 0.39;
/// The same where one word stands in place of another, which may or may not matter.
const ONE_WORD_APART: f32 = 0.25;
const MOST_CAREFUL_SEARCHES: usize = 1000;

#[derive(Clone, Copy)]
pub struct Likeness {
    pub other: usize,
    /// That the two make the same point.
    pub chance: f32,
    /// They make the same statement, with another figure.
    pub is_disputed: bool,
}

pub struct Neighbours<'a> {
    analysis: &'a Analysis,
    overlaps: Overlaps,
    /// Where thousands of sentences are asked about, only the closest pairs are judged.
    is_hurried: bool,
}

impl<'a> Neighbours<'a> {
    /// All `searches` together stay linear in the input.
    pub fn new(analysis: &'a Analysis, searches: usize) -> Self {
        Self {
            analysis,
            overlaps: Overlaps::new(analysis, searches),
            is_hurried: searches > MOST_CAREFUL_SEARCHES,
        }
    }

    /// The `wanted` sentences that may make the same point as this one, or dispute it.
    pub fn of(&mut self, sentence: usize, wanted: impl Fn(usize) -> bool) -> Vec<Likeness> {
        let analysis = self.analysis;
        let (mut found, mut own) = (Vec::new(), None);
        self.visit_pairs(sentence, wanted, |other, features| {
            if analysis.profiles[sentence].wording == analysis.profiles[other].wording {
                return found.push(Likeness { other, chance: 1.0, is_disputed: false });
            }
            let chance = analysis.judge.same.chance(features);
            if chance > NEGLIGIBLE && chance <= DOUBTFUL && !same::is_mostly_shared(features) {
                // No difference could change it.
                found.push(Likeness { other, chance, is_disputed: false });
            } else if chance > NEGLIGIBLE {
                let own = own.get_or_insert_with(|| Statement::new(analysis, sentence..sentence + 1));
                let theirs = Statement::new(analysis, other..other + 1);
                let difference = own.difference(&theirs);
                let chance = match difference {
                    Some(Difference::Name) if own.shares_wording(&theirs) => chance.min(DOUBTFUL),
                    None | Some(Difference::Name) => chance,
                    Some(Difference::Figure | Difference::Fact) if own.shares_wording(&theirs) => 0.0,
                    Some(Difference::Figure | Difference::Fact) => chance.min(DOUBTFUL),
                    Some(Difference::Word) => chance.min(ONE_WORD_APART),
                };
                found.push(Likeness { other, chance, is_disputed: difference == Some(Difference::Figure) });
            }
        });
        found
    }

    /// Visits the `wanted` sentences that have enough in common with this one to be judged, with the pair's features.
    pub fn visit_pairs(
        &mut self,
        sentence: usize,
        wanted: impl Fn(usize) -> bool,
        mut visit: impl FnMut(usize, &same::Features),
    ) {
        let (analysis, own) = (self.analysis, Sketch::new(self.analysis, sentence));
        self.overlaps.visit(analysis, &analysis.terms.tokens[sentence], |other, shared| {
            let is_close = || shared.terms * 2 >= analysis.content[sentence].terms;
            if other != sentence
                && (!self.is_hurried || is_close())
                && same::is_promising(analysis, shared, sentence, other)
                && wanted(other)
            {
                visit(other, &same::features(analysis, shared, &own, &Sketch::new(analysis, other)));
            }
        });
    }
}
