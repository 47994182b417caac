//! Which sentences share terms with a given one.

use crate::analysis::terms::NO_TERM;
use crate::analysis::words::cue;
use crate::analysis::{Analysis, Occurrence};

/// Where a search was cut short, a sentence with this share of the terms read is checked for the rest.
const PROMISING_SHARE: f32 = 0.4;
const LEAST_THOROUGH_EFFORT: usize = 200;

#[derive(Clone, Copy, Default)]
pub struct Shared {
    pub rarity: f32,
    pub information: f32,
    pub terms: u32,
    /// Those of the terms that are common words, and those that are telling figures.
    pub words: u32,
    pub figures: u32,
}

impl Shared {
    fn of(analysis: &Analysis, term: u32) -> Self {
        let usage = analysis.usage[term as usize];
        let figures = u32::from(analysis.terms.has(term, cue::FIGURE) && !usage.is_name);
        Self {
            rarity: usage.rarity,
            information: usage.information(),
            terms: 1,
            words: u32::from(analysis.is_common_word(term)),
            figures,
        }
    }

    #[inline]
    fn add(&mut self, other: Self) {
        self.rarity += other.rarity;
        self.information += other.information;
        self.terms += other.terms;
        self.words += other.words;
        self.figures += other.figures;
    }
}

/// Finds the sentences that share terms with a given one, through the terms' occurrences.
pub struct Overlaps {
    /// How many occurrences one search may read. Past it, the commonest terms are left out.
    effort: usize,
    shared: Vec<Shared>,
    touched: Vec<u32>,
    terms: Vec<u32>,
}

impl Overlaps {
    /// All `searches` together stay linear in the input. A few, or a small input's, are exhaustive.
    pub fn new(analysis: &Analysis, searches: usize) -> Self {
        Self {
            effort: (analysis.occurrences.values().len() * 2).max(1 << 21) / searches.max(1),
            shared: vec![Shared::default(); analysis.profiles.len()],
            touched: vec![0; analysis.profiles.len() + 1],
            terms: Vec::new(),
        }
    }

    /// The same where far more may be searched for than the input holds, and each must still find its rarer terms.
    pub fn thorough(analysis: &Analysis, searches: usize) -> Self {
        let overlaps = Self::new(analysis, searches);
        Self { effort: overlaps.effort.max(LEAST_THOROUGH_EFFORT), ..overlaps }
    }

    /// Visits the sentences that have something in common with `tokens`.
    pub fn visit(&mut self, analysis: &Analysis, tokens: &[u32], mut visit: impl FnMut(usize, Shared)) {
        let Self { effort, shared, touched, terms } = self;
        terms.clear();
        terms.extend(tokens.iter().filter(|&&term| term != NO_TERM && !analysis.terms.is_stop(term)));
        terms.sort_unstable();
        terms.dedup();
        if *effort < analysis.occurrences.values().len() {
            terms.sort_by_key(|&term| analysis.occurrences[term as usize].len());
        }
        let (mut spent, mut found, mut read, mut read_rarity) = (0, 0, 0, 0.0);
        for &term in terms.iter() {
            spent += analysis.occurrences[term as usize].len();
            if spent > *effort {
                break;
            }
            let one = Shared::of(analysis, term);
            (read, read_rarity) = (read + 1, read_rarity + one.rarity);
            let mut last = u32::MAX;
            for &Occurrence { sentence, .. } in &analysis.occurrences[term as usize] {
                if std::mem::replace(&mut last, sentence) != sentence {
                    // Written always and kept only if new, which needs no branch.
                    touched[found] = sentence;
                    found += usize::from(shared[sentence as usize].terms == 0);
                    shared[sentence as usize].add(one);
                }
            }
        }
        for sentence in touched[..found].iter().map(|&sentence| sentence as usize) {
            let mut common = std::mem::take(&mut shared[sentence]);
            if read < terms.len() && common.terms >= 2 && common.rarity >= read_rarity * PROMISING_SHARE {
                let others = &analysis.terms.tokens[sentence];
                for &term in terms[read..].iter().filter(|term| others.contains(term)) {
                    common.add(Shared::of(analysis, term));
                }
            }
            visit(sentence, common);
        }
    }
}
