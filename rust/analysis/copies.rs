//! Finding text that was copied, so that ten copies of an article weigh as one.

use foldhash::{HashMap, HashMapExt};

use super::Profile;
use super::reading::Reading;
use super::terms::Terms;
use super::words::chain;
use crate::rows::Rows;
use crate::text::scan::Source;
use crate::workers::{Cancelled, Workers};

const SHINGLE_TERMS: usize = 4;
/// One shingle in this many is looked at.
const SAMPLING: u64 = 4;
/// Shorter texts that agree are independent people saying the same thing.
const LEAST_COPIED_TERMS: usize = 8;
/// In a document of this many sentences, one that another document has word for word is a formula.
const LEAST_SENTENCES_AROUND_FORMULA: usize = 2;

/// Marks the sentences that are copied or recur. Returns each source's original, which is mostly itself.
pub fn mark(reading: &Reading, profiles: &mut [Profile], workers: &Workers) -> Result<Vec<u32>, Cancelled> {
    let sources = &reading.text.sources;
    let mut originals = mark_repeated_wordings(&reading.terms.tokens, sources, profiles);
    if sources.len() > 1 {
        mark_edited_copies(&sampled_shingles(&reading.terms, workers)?, sources, profiles, &mut originals);
    }
    for source in 0..originals.len() {
        originals[source] = originals[originals[source] as usize];
    }
    Ok(originals)
}

/// A sentence that has been said before, and a document with nothing else.
fn mark_repeated_wordings(tokens: &Rows<u32>, sources: &[Source], profiles: &mut [Profile]) -> Vec<u32> {
    let mut first_sentences = HashMap::with_capacity(profiles.len());
    let original = |Source { sentences, .. }: &Source| {
        let mut origins = Vec::new();
        for sentence in sentences.clone() {
            let first = *first_sentences.entry(profiles[sentence].wording).or_insert(sentence);
            if first != sentence {
                origins.push((sentence, first));
                let is_formula =
                    first >= sentences.start || sentences.len() >= LEAST_SENTENCES_AROUND_FORMULA;
                profiles[sentence].is_copied = is_formula && tokens[sentence].len() >= LEAST_COPIED_TERMS;
            }
        }
        let is_copy =
            origins.len() == sentences.len() && tokens.spans(sentences.clone()).len() >= LEAST_COPIED_TERMS;
        for &(sentence, first) in &origins {
            profiles[sentence].is_copied |= is_copy;
            // What a copy repeats is its story, and no formula.
            if first < sentences.start && origins.len() * 2 <= sentences.len() {
                (profiles[sentence].recurs, profiles[first].recurs) = (true, true);
            }
        }
        profiles[if is_copy { origins[0].1 } else { sentences.start }].source
    };
    sources.iter().map(original).collect()
}

fn sampled_shingles(terms: &Terms, workers: &Workers) -> Result<Rows<u64>, Cancelled> {
    let tokens = &terms.tokens;
    let parts = workers.share(
        tokens.len(),
        |sentence| tokens[sentence].len(),
        |share| {
            let mut shingles = Rows::with_capacity(share.len(), share.len() * 6);
            for sentence in share {
                let hash = |shingle: &[u32]| {
                    shingle.iter().fold(0, |hash, &term| chain(hash, terms.hashes[term as usize]))
                };
                shingles.push_row(
                    tokens[sentence]
                        .windows(SHINGLE_TERMS)
                        .map(hash)
                        .filter(|&hash| hash < u64::MAX / SAMPLING),
                );
            }
            Ok(shingles)
        },
    )?;
    Ok(Rows::concatenate(parts))
}

/// A document that takes most of its shingles from one earlier document is a copy of it, but for what it adds.
fn mark_edited_copies(
    shingles: &Rows<u64>,
    sources: &[Source],
    profiles: &mut [Profile],
    originals: &mut [u32],
) {
    let mut first_document: HashMap<u32, u32> = HashMap::with_capacity(shingles.values().len());
    let mut origins = Vec::new();
    for (index, Source { sentences: document, .. }) in (0u32..).zip(sources) {
        let span = shingles.spans(document.clone());
        origins.clear();
        let mut origin = |&shingle: &u64| *first_document.entry((shingle >> 24) as u32).or_insert(index);
        origins.extend(shingles.values()[span.clone()].iter().map(&mut origin));
        let Some(source) = majority(&origins).filter(|&source| source != index && origins.len() >= 4) else {
            continue;
        };
        originals[index as usize] = source;
        for sentence in document.clone() {
            let own = shingles.span(sentence);
            let own = &origins[own.start - span.start..own.end - span.start];
            let is_addition = own.len() >= 3 && !own.contains(&source) && own.contains(&index);
            profiles[sentence].is_copied |= !is_addition;
        }
    }
}

/// The value that makes up more than half, if one does.
fn majority(values: &[u32]) -> Option<u32> {
    let (mut leader, mut lead) = (0, 0);
    for &value in values {
        if lead == 0 {
            leader = value;
        }
        lead += if value == leader { 1 } else { -1 };
    }
    (values.iter().filter(|&&value| value == leader).count() * 2 > values.len()).then_some(leader)
}
