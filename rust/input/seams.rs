//! Chunks of one text that overlap, as a retriever's do: one document ends as another begins.

use foldhash::HashMap;

use super::Document;
use crate::text::chars::{is_comma, is_terminated, is_terminator, is_wordlike};

const KEY_BYTES: usize = 16;
/// By how many of the two are plainly running text.
const LEAST_OVERLAP_BYTES: [usize; 3] = [60, 28, KEY_BYTES];
/// Among more, some two are bound to share a short phrase.
const FEW_DOCUMENTS: usize = 30;
const LEAST_CHUNK_BYTES: usize = 80;
const LONGEST_OVERLAP_BYTES: usize = 2000;
/// Among more documents than any retriever returns, an overlap is chance.
const MOST_CHUNKS: usize = 5000;

#[derive(Clone, Copy, Default)]
pub struct Seam {
    /// The document whose end this one's start repeats.
    pub follows: Option<u32>,
    /// The bytes at its start that are left to that document, and those at its end that are left to the next.
    pub skipped: (usize, usize),
    /// Whether its first sentence is the rest of that document's last.
    pub continues_sentence: bool,
}

/// Each document's seam, or nothing at all where none overlap.
pub fn seams(documents: &[Document]) -> Vec<Seam> {
    let mut seams = Vec::new();
    if !(2..=MOST_CHUNKS).contains(&documents.len()) {
        return seams;
    }
    let is_chunk = |&(_, document): &(usize, &Document)| {
        document.text().len() > 2 * KEY_BYTES
            && document.given_sentences().is_none()
            && !document.has_given_blocks()
    };
    let chunks = || documents.iter().enumerate().filter(is_chunk).map(|(index, each)| (index, each.text()));
    let mut by_opening: HashMap<&[u8], usize> = HashMap::default();
    // Rules out nearly every place without a hash.
    let mut may_open = [false; 1 << 12];
    let slot = |key: &[u8]| {
        (u32::from_le_bytes([key[0], key[1], key[2], key[3]]).wrapping_mul(0x9e37_79b1) >> 20) as usize
    };
    for (index, text) in chunks() {
        if let Some(key) = text.trim_start().as_bytes().get(..KEY_BYTES) {
            by_opening.entry(key).or_insert(index);
            may_open[slot(key)] = true;
        }
    }
    for (index, text) in chunks() {
        let earlier = text.trim_end();
        let from = earlier.len().saturating_sub(LONGEST_OVERLAP_BYTES).max(1).min(earlier.len());
        let keys =
            earlier.as_bytes()[from..].windows(KEY_BYTES).zip(from..).filter(|(key, _)| may_open[slot(key)]);
        for (next, at) in keys.filter_map(|(key, at)| Some((*by_opening.get(key)?, at))) {
            let later = documents[next].text();
            let overlap = &earlier[at..];
            if later.trim().len() > overlap.len()
                && later.trim_start().starts_with(overlap)
                && are_chunks([&documents[index], &documents[next]], overlap, documents.len())
                && is_free(&seams, index, next)
            {
                seams.resize(documents.len(), Seam::default());
                let (kept, continues_sentence) =
                    divide(&earlier[..at], overlap, &later.trim_start()[overlap.len()..]);
                let room = text.len() - seams[index].skipped.0;
                let kept = kept.filter(|&kept| overlap.len() - kept < room);
                seams[next].follows = Some(index as u32);
                seams[next].continues_sentence = continues_sentence && kept.is_some();
                if let Some(kept) = kept {
                    seams[index].skipped.1 = text.len() - at - kept;
                    seams[next].skipped.0 = later.len() - later.trim_start().len() + kept;
                }
                break;
            }
        }
    }
    seams
}

/// Two reviews may share a phrase, and two pages a clause. Joining those would invent a sentence.
fn are_chunks([earlier, later]: [&Document; 2], overlap: &str, documents: usize) -> bool {
    let is_running_text = |text: &str| text.len() >= LEAST_CHUNK_BYTES || text.contains(is_terminator);
    let running = [earlier, later].into_iter().filter(|each| is_running_text(each.text())).count();
    earlier.title().zip(later.title()).is_none_or(|(one, other)| one == other)
        && overlap.len() >= LEAST_OVERLAP_BYTES[if documents <= FEW_DOCUMENTS { running } else { 0 }]
}

/// Whether `next` follows nothing yet, and would close no circle by following `earlier`.
fn is_free(seams: &[Seam], earlier: usize, next: usize) -> bool {
    let follows = |document: &usize| Some(seams.get(*document)?.follows? as usize);
    follows(&next).is_none()
        && !std::iter::successors(Some(earlier), follows).any(|document| document == next)
}

/// How much of the overlap stays with the earlier document, and whether that leaves a sentence unfinished.
/// An overlap of whole sentences stays with both, as any repeat does.
fn divide(before: &str, overlap: &str, after: &str) -> (Option<usize>, bool) {
    // A line break that only wraps a sentence ends nothing.
    let goes_on = |left: &str, right: &str| {
        let gap = [&left[left.trim_end().len()..], &right[..right.len() - right.trim_start().len()]].concat();
        !gap.contains(['\n', '\r'])
            || (gap.matches('\n').count() == 1 && right.trim_start().starts_with(char::is_lowercase))
    };
    let ends_mid_sentence = !is_terminated(overlap) && goes_on(overlap, after);
    let starts_mid_sentence =
        before.trim_end().ends_with(|c| is_wordlike(c) || is_comma(c)) && goes_on(before, overlap);
    if ends_mid_sentence && !after.starts_with(char::is_whitespace) {
        let kept = overlap.rfind(char::is_whitespace).unwrap_or(overlap.len());
        return (Some(kept), !is_terminated(&overlap[..kept]));
    }
    ((ends_mid_sentence || starts_mid_sentence).then_some(overlap.len()), ends_mid_sentence)
}
