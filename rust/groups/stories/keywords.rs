//! Each article as the few terms that say what it is about.

use super::Pile;
use crate::analysis::words::cue;
use crate::groups::sparse::{Entry, Tally, heaviest, normalize};
use crate::judge::roles::Role;
use crate::workers::{Cancelled, Workers};

/// An article's first word counts this much extra, and the word at `LEAD_WORDS` half as much.
const LEAD_BONUS: f32 = 6.0;
const LEAD_WORDS: f32 = 10.0;
const COUNT_POWER: f32 = 0.55;
/// Lighter terms are mostly shared by chance.
const LEAST_WEIGHT: f32 = 0.04;

const REPETITION_POWER: f32 = 0.15;
const NAME_FACTOR: f32 = 1.1;
/// For a term that no other article has. It only lengthens the vector.
const UNSHARED_FACTOR: f32 = 0.5;

// A small pile cannot tell which words are rare, so these two run from their value in a tiny pile to that in a
// large one, and are halfway at `SMALL_PILE` articles.
/// What is left of a term that every article has.
const LEAST_RARITY: (f32, f32) = (2.5, 0.5);
/// What a word loses by being common in its language.
const COMMONNESS_COST: (f32, f32) = (0.9, 0.25);
const SMALL_PILE: f32 = 15.0;
/// For each other word, in a language whose list is full.
const USUAL_STOP_WORDS: f32 = 0.5;

#[derive(Clone, Copy, Default)]
struct Usage {
    uses: u32,
    articles: u32,
    last_source: Option<u32>,
}

/// A vector for each of some sources, heaviest term first. Their dot products are cosines, less the light terms.
pub fn vectors(pile: &Pile, sources: &[u32], workers: &Workers) -> Result<Vec<Vec<Entry>>, Cancelled> {
    let usage = &count_usage(pile, sources, workers)?;
    let weights = &weights(pile, usage, sources.len() as f32);
    let vector = || {
        let mut counts = Tally::new(weights.len());
        move |item: usize| {
            let mut place = 0.0;
            visit_terms(pile, sources[item], |term| {
                if weights[term as usize] > 0.0 {
                    counts.add(term, 1.0 + LEAD_BONUS * LEAD_WORDS / (LEAD_WORDS + place));
                }
                place += 1.0;
            });
            let mut vector = counts.take();
            for (term, count) in &mut vector {
                *count = count.powf(COUNT_POWER) * weights[*term as usize];
            }
            normalize(&mut vector);
            let is_kept =
                |&&(term, weight): &&Entry| weight >= LEAST_WEIGHT && usage[term as usize].articles > 1;
            heaviest(vector.iter().filter(is_kept).copied().collect(), usize::MAX)
        }
    };
    workers.map(sources.len(), |item| pile.length(sources[item]), vector)
}

fn count_usage(pile: &Pile, sources: &[u32], workers: &Workers) -> Result<Vec<Usage>, Cancelled> {
    let mut usage = vec![Usage::default(); pile.reading.terms.len()];
    for (step, &source) in sources.iter().enumerate() {
        workers.check_every(step, 256)?;
        visit_terms(pile, source, |term| {
            let usage = &mut usage[term as usize];
            usage.uses += 1;
            usage.articles += u32::from(usage.last_source.replace(source) != Some(source));
        });
    }
    Ok(usage)
}

/// A term tells stories apart if few articles have it, and those repeat it.
fn weights(pile: &Pile, usage: &[Usage], all: f32) -> Vec<f32> {
    let terms = &pile.reading.terms;
    let mut commonness = vec![0f32; terms.len()];
    for word in &terms.words {
        commonness[word.term as usize] = commonness[word.term as usize].max(pile.judge.commonness(word));
    }
    let uses = |is_stop: bool| -> f32 {
        (0..)
            .zip(usage)
            .filter(|&(term, _)| terms.is_stop(term) == is_stop)
            .map(|(_, usage)| u64::from(usage.uses))
            .sum::<u64>() as f32
    };
    // Without stop words, nothing but the pile can tell which words all articles have.
    let trust = (uses(true) / uses(false).max(1.0) / USUAL_STOP_WORDS).min(1.0);
    let [least_rarity, cost] = [LEAST_RARITY, COMMONNESS_COST]
        .map(|(tiny, large)| large + (tiny - large) * trust * SMALL_PILE / (SMALL_PILE + all));
    let weigh = |(term, &Usage { uses, articles, .. }): (u32, &Usage)| {
        if terms.is_stop(term) || articles == 0 {
            return 0.0;
        }
        let rarity = ((all + 1.0) / (articles + 1) as f32).ln() + least_rarity;
        let repetition = (uses as f32 / articles as f32).powf(REPETITION_POWER);
        let name = if terms.has(term, cue::CAPITALISED) { NAME_FACTOR } else { 1.0 };
        let sharing = if articles > 1 { 1.0 } else { UNSHARED_FACTOR };
        rarity * repetition * name * sharing * (1.0 - cost * commonness[term as usize])
    };
    (0..).zip(usage).map(weigh).collect()
}

/// The title's terms and then the text's, without bylines, captions and the like.
fn visit_terms(pile: &Pile, source: u32, mut visit: impl FnMut(u32)) {
    let (text, terms) = (&pile.reading.text, &pile.reading.terms);
    terms.of_words(&text.titles[source as usize]).for_each(&mut visit);
    for sentence in text.sources[source as usize].sentences.clone() {
        if pile.profiles[sentence].role != Role::Furniture {
            terms.tokens[sentence].iter().copied().for_each(&mut visit);
        }
    }
}
