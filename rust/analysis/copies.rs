//! Finding text that was copied, so that ten copies of an article weigh as one.

use std::ops::Range;

use foldhash::{HashMap, HashMapExt};

use super::Standing;
use super::terms::{Terms, chain};
use crate::rows::Rows;
use crate::workers::{Cancelled, Workers};

const SHINGLE_TERMS: usize = 4;
/// One shingle in this many is looked at.
const SAMPLING: u64 = 4;
/// Shorter texts that agree are independent people saying the same thing.
const LEAST_COPIED_TERMS: usize = 8;

pub fn mark_echoes(
    terms: &Terms,
    documents: &[Range<usize>],
    standings: &mut [Standing],
    workers: &Workers,
) -> Result<(), Cancelled> {
    mark_repeated_wordings(&terms.tokens, documents, standings);
    if documents.len() > 1 {
        mark_edited_copies(&sampled_shingles(terms, workers)?, documents, standings);
    }
    Ok(())
}

/// A sentence that its own document has already said, and a document with nothing but old sentences.
fn mark_repeated_wordings(tokens: &Rows<u32>, documents: &[Range<usize>], standings: &mut [Standing]) {
    let mut last_document = HashMap::with_capacity(standings.len());
    for (index, document) in documents.iter().enumerate() {
        let (mut all_old, mut terms) = (true, 0);
        for sentence in document.clone() {
            let earlier = last_document.insert(standings[sentence].wording, index);
            standings[sentence].is_echo =
                earlier == Some(index) && tokens[sentence].len() >= LEAST_COPIED_TERMS;
            all_old &= earlier.is_some();
            terms += tokens[sentence].len();
        }
        if all_old && terms >= LEAST_COPIED_TERMS {
            standings[document.clone()].iter_mut().for_each(|standing| standing.is_echo = true);
        }
    }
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

/// A document that takes most of its shingles from one earlier document echoes it, but for what it adds.
fn mark_edited_copies(shingles: &Rows<u64>, documents: &[Range<usize>], standings: &mut [Standing]) {
    let mut first_document: HashMap<u32, u32> = HashMap::with_capacity(shingles.values().len());
    let mut origins = Vec::new();
    for (index, document) in (0u32..).zip(documents) {
        let span = shingles.span(document.start).start..shingles.span(document.end - 1).end;
        origins.clear();
        let mut origin = |&shingle: &u64| *first_document.entry((shingle >> 24) as u32).or_insert(index);
        origins.extend(shingles.values()[span.clone()].iter().map(&mut origin));
        let Some(source) = majority(&origins).filter(|&source| source != index && origins.len() >= 4) else {
            continue;
        };
        for sentence in document.clone() {
            let own = shingles.span(sentence);
            let own = &origins[own.start - span.start..own.end - span.start];
            let is_addition = own.len() >= 3 && !own.contains(&source) && own.contains(&index);
            standings[sentence].is_echo |= !is_addition;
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
