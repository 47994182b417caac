//! The order in which chosen sentences are read. Each document's stay together, and in order of time.

use crate::analysis::Analysis;
use crate::analysis::outline::in_reading_order;
use crate::judge::conversation;
use crate::judge::shape::fact;

/// An earlier document opens the summary if its sentence states the main point nearly as well as the best.
pub const NEARLY: f32 = 0.85;
pub const NEARLY_IF_DATED: f32 = 0.4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Order {
    Reading,
    Source,
    /// The reading order of a conversation.
    Time,
}

/// Sorts things by their sentences. With `merits`, the document with the best sentence leads.
pub fn arrange<T: Copy>(
    analysis: &Analysis,
    things: &mut [T],
    sentence: impl Fn(&T) -> usize,
    order: Order,
    merits: Option<&[f32]>,
) {
    // Overlapping chunks are read as one document.
    let mut places = vec![(0, 0); analysis.sources().len()];
    let mut thread = 0;
    for (place, source) in in_reading_order(analysis).into_iter().enumerate() {
        thread += usize::from(analysis.sources()[source].follows.is_none());
        places[source] = (thread, place);
    }
    let place = |thing: &T| places[analysis.profiles[sentence(thing)].source as usize];
    if order == Order::Source {
        return things.sort_unstable_by_key(|thing| (place(thing), sentence(thing)));
    }
    things.sort_unstable_by_key(|thing| (place(thing), analysis.text.time_key(sentence(thing))));
    let mut documents: Vec<Vec<T>> =
        things.chunk_by(|a, b| place(a).0 == place(b).0).map(<[T]>::to_vec).collect();
    if order == Order::Time {
        let times = conversation::times(analysis);
        let time = |document: &Vec<T>| times[analysis.profiles[sentence(&document[0])].source as usize];
        documents.sort_by(|a, b| time(a).total_cmp(&time(b)));
        return things.copy_from_slice(&documents.concat());
    }
    let date = |document: &Vec<T>| analysis.date(sentence(&document[0]));
    let is_dated = documents.iter().all(|document| date(document).is_some());
    if is_dated {
        documents.sort_by(|a, b| date(a).partial_cmp(&date(b)).unwrap_or(std::cmp::Ordering::Equal));
    }
    let is_spoken = |document: &Vec<T>| analysis.text.speaker(sentence(&document[0])).is_some();
    if !documents.iter().all(is_spoken) {
        if let Some(merits) = merits {
            let best =
                |document: &Vec<T>| document.iter().map(|thing| merits[sentence(thing)].to_bits()).max();
            documents.sort_by_cached_key(|document| std::cmp::Reverse(best(document)));
        } else if documents.len() > 1 {
            let merits: Vec<f32> = documents
                .iter()
                .map(|document| states_main_point(analysis, sentence(&document[0])))
                .collect();
            let enough =
                merits.iter().copied().fold(0.0, f32::max) * if is_dated { NEARLY_IF_DATED } else { NEARLY };
            let opener = merits.iter().position(|&merit| merit >= enough).unwrap_or(0);
            documents[..=opener].rotate_right(1);
        }
    }
    things.copy_from_slice(&documents.concat());
}

/// Nothing but a citation shows where a source ends, so what has no heading would seem to be under another's.
pub fn put_headless_first<T>(analysis: &Analysis, things: &mut [T], sentence: impl Fn(&T) -> usize) {
    let is_heading = |thing: &T| analysis.sentences()[sentence(thing)].kind.is_heading();
    if things.iter().any(is_heading) {
        things.sort_by_key(|thing| {
            is_heading(thing) || analysis.marked_headings(sentence(thing)).next().is_some()
        });
    }
}

/// How well a sentence would open the summary: it stands alone, opens its document, and has much of what the
/// documents have in common.
pub fn states_main_point(analysis: &Analysis, sentence: usize) -> f32 {
    let (profile, mut terms) = (&analysis.profiles[sentence], Vec::new());
    analysis.content_terms(sentence, &mut terms);
    let shared: u32 =
        terms.iter().map(|&term| analysis.usage[term as usize].documents.saturating_sub(1)).sum();
    let gist = shared as f32 / analysis.totals.documents.max(1) as f32 / (terms.len() as f32 + 8.0).sqrt();
    let place = if profile.opens_document() { 1.0 } else { 0.4 };
    let voice = if profile.shape & fact::FIRST_PERSON != 0 { 0.7 } else { 1.0 };
    (0.2 + gist) * place * voice * (1.0 - profile.faults.any()).powi(2)
}
