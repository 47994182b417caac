//! A theme in its documents' own words.

use std::cmp::Reverse;

use super::remarks::{Mention, Remark};
use crate::analysis::Analysis;
use crate::groups::sparse::Entry;
use crate::text::sentence::form;

const KEY_TERMS: usize = 5;
/// Of the weightiest term's weight.
const LEAST_KEY_SHARE: f32 = 0.2;
/// A shorter sentence seldom says why, and a longer one says other things too.
const BEST_WORDS: (f32, f32) = (7.0, 18.0);

/// How well a remark's sentence would speak for a theme.
pub fn merit(analysis: &Analysis, remark: &Remark) -> f32 {
    let (sentence, faults) =
        (&analysis.sentences()[remark.sentence as usize], analysis.profiles[remark.sentence as usize].faults);
    let words = analysis.terms.tokens[remark.sentence as usize].len() as f32;
    let discounts = [
        (!remark.is_whole_sentence, 0.6),
        (sentence.has(form::QUESTION), 0.5),
        (sentence.has(form::STARTS_WITH_COMMA | form::UNBALANCED), 0.7),
        (sentence.has(form::STARTS_LOWERCASE) || !sentence.has(form::TERMINATED), 0.9),
        (remark.tone == 0.0, 0.85),
    ];
    let discount: f32 =
        discounts.into_iter().filter(|&(applies, _)| applies).map(|(_, discount)| discount).product();
    (words / BEST_WORDS.0).min(1.0) * (BEST_WORDS.1 / words).min(1.0) * (1.0 - 0.7 * faults.any()) * discount
}

/// A theme's weightiest terms, each as its sentences most often spell it.
pub fn key_terms(analysis: &Analysis, kin: &[u32], terms: &[Entry], sentences: &[usize]) -> Vec<String> {
    let mut found: Vec<u32> = Vec::new();
    for &(mention, _) in terms.iter().filter(|&&(_, weight)| weight >= LEAST_KEY_SHARE * terms[0].1) {
        if found.len() < KEY_TERMS && !found.contains(&Mention(mention).term()) {
            found.push(Mention(mention).term());
        }
    }
    let spelling = |&term: &u32| {
        let words = sentences.iter().flat_map(|&sentence| &analysis.text.tokens[sentence]).copied();
        let mut words: Vec<u32> =
            words.filter(|&word| kin[analysis.terms.words[word as usize].term as usize] == term).collect();
        words.sort_unstable();
        let commonest = words.chunk_by(|a, b| a == b).min_by_key(|run| Reverse(run.len()))?;
        Some(analysis.text.words.get(commonest[0]).to_owned())
    };
    found.iter().filter_map(spelling).collect()
}
