//! Which sentences say much the same thing.

use super::terms::{NO_TERM, cue};
use super::{Analysis, Occurrence};

/// Where a search was cut short, a sentence with this share of the terms read is checked for the rest.
const PROMISING_SHARE: f32 = 0.4;
/// One word in common is a shared subject, not a shared fact.
const LEAST_SHARED_TERMS: u32 = 2;

/// Sentences made from one template share all their common words, so counting proves less than rarity.
const COUNT_DISCOUNT: f32 = 0.85;
const LEAST_COUNTED: u32 = 3;
/// Two sentences that share a figure, or two sources' sentences that share this many common words, probably
/// give one fact.
const TELLING_WORDS: u32 = 5;
const TELLING_OVERLAP: f32 = 0.6;

#[derive(Clone, Copy, Default)]
pub struct Shared {
    pub mass: f32,
    pub terms: u32,
    /// Those of the terms that are common words, and those that are telling figures.
    words: u32,
    figures: u32,
}

impl Shared {
    fn of(analysis: &Analysis, term: u32) -> Self {
        let usage = analysis.usage[term as usize];
        let figures = u32::from(analysis.terms.has(term, cue::FIGURE) && !usage.is_name);
        Self { mass: usage.rarity, terms: 1, words: u32::from(analysis.is_common_word(term)), figures }
    }

    #[inline]
    fn add(&mut self, other: Self) {
        self.mass += other.mass;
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
            shared: vec![Shared::default(); analysis.standings.len()],
            touched: vec![0; analysis.standings.len() + 1],
            terms: Vec::new(),
        }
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
        let (mut spent, mut found, mut read, mut read_mass) = (0, 0, 0, 0.0);
        for &term in terms.iter() {
            spent += analysis.occurrences[term as usize].len();
            if spent > *effort {
                break;
            }
            let one = Shared::of(analysis, term);
            (read, read_mass) = (read + 1, read_mass + one.mass);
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
            if read < terms.len()
                && common.terms >= LEAST_SHARED_TERMS
                && common.mass >= read_mass * PROMISING_SHARE
            {
                let others = &analysis.terms.tokens[sentence];
                for &term in terms[read..].iter().filter(|term| others.contains(term)) {
                    common.add(Shared::of(analysis, term));
                }
            }
            visit(sentence, common);
        }
    }

    /// Emits the other sentences whose overlap with this one is over `most`.
    pub fn repeats(&mut self, analysis: &Analysis, sentence: usize, most: f32, mut emit: impl FnMut(usize)) {
        self.visit(analysis, &analysis.terms.tokens[sentence], |other, shared| {
            if other != sentence
                && shared.terms >= LEAST_SHARED_TERMS
                && overlap(analysis, shared, sentence, other) > most
            {
                emit(other);
            }
        });
    }
}

/// From 0 to 1: how much of the smaller sentence the other holds. Weighing terms by rarity finds
/// a detail told twice. Counting common words finds the main fact told twice, whose words are not rare.
fn overlap(analysis: &Analysis, shared: Shared, one: usize, other: usize) -> f32 {
    let two_sources = analysis.sentences()[one].document != analysis.sentences()[other].document;
    let (one, other) = (analysis.content[one], analysis.content[other]);
    let by_rarity = shared.mass / one.mass.min(other.mass);
    let by_count = shared.words as f32 / one.words.min(other.words).max(LEAST_COUNTED) as f32;
    let is_telling = (two_sources && shared.words >= TELLING_WORDS && by_count > 0.3)
        || (shared.figures > 0 && shared.terms >= 3);
    by_rarity.max(by_count * COUNT_DISCOUNT).max(if is_telling { TELLING_OVERLAP } else { 0.0 }).min(1.0)
}
