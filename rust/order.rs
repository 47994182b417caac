//! The order in which chosen passages are read.

use std::cmp::Reverse;

use crate::analysis::terms::cue;
use crate::analysis::{Analysis, Grade};
use crate::problem::Problem;

/// An earlier document opens the summary if its passage introduces the subject nearly as well as the best.
const NEARLY: f32 = 0.7;
const NEARLY_IF_DATED: f32 = 0.3;
const HEAD_SENTENCES: usize = 5;

pub fn as_in_sources(problem: &Problem, items: &mut [u32]) {
    items.sort_unstable_by_key(|&item| problem.candidates.passages[item as usize].start);
}

/// Each document's passages stay together and in order. With a query, the best answer's document leads.
pub fn for_reading(problem: &Problem, items: &mut [u32]) {
    as_in_sources(problem, items);
    if problem.candidates.take_all {
        return;
    }
    let analysis = &*problem.analysis;
    let first = |item: &u32| problem.candidates.passages[*item as usize].start as usize;
    let document = |item: &u32| analysis.sentences()[first(item)].document;
    let mut documents: Vec<Vec<u32>> =
        items.chunk_by(|a, b| document(a) == document(b)).map(<[u32]>::to_vec).collect();
    match &problem.relevance {
        Some(relevance) => {
            let best = |items: &Vec<u32>| items.iter().map(|item| relevance[first(item)].to_bits()).max();
            documents.sort_by_cached_key(|items| Reverse(best(items)));
        }
        None => introduce(analysis, &mut documents, first),
    }
    items.copy_from_slice(&documents.concat());
}

/// Documents go by date if all have a date line, and otherwise as given. Then the first whose
/// opening passage introduces the subject well is brought to the front.
fn introduce(analysis: &Analysis, documents: &mut [Vec<u32>], first: impl Fn(&u32) -> usize) {
    let is_dated = documents.iter().all(|items| date(analysis, first(&items[0])).is_some());
    if is_dated {
        documents.sort_by_cached_key(|items| date(analysis, first(&items[0])));
    }
    let merits: Vec<f32> = documents.iter().map(|items| introduces(analysis, first(&items[0]))).collect();
    let enough = merits.iter().copied().fold(0.0, f32::max) * if is_dated { NEARLY_IF_DATED } else { NEARLY };
    if let Some(opener) = merits.iter().position(|&merit| merit >= enough) {
        documents[..=opener].rotate_right(1);
    }
}

fn introduces(analysis: &Analysis, sentence: usize) -> f32 {
    let standing = &analysis.standings[sentence];
    let place = if standing.opens_document() { 1.0 } else { 0.2 };
    let soundness = if matches!(standing.grade, Grade::Sound | Grade::Furniture) { 1.0 } else { 0.1 };
    (0.1 + analysis.content[sentence].centrality) * place * soundness
}

/// The year, month and day in the date line at the head of a sentence's document.
fn date(analysis: &Analysis, sentence: usize) -> Option<(u32, u32, u32)> {
    let document = &analysis.documents[analysis.documents.partition_point(|range| range.end <= sentence)];
    let read = |line: usize| {
        let terms = &analysis.terms.tokens[line];
        let numbers: Vec<u32> =
            terms.iter().filter_map(|&term| analysis.terms.names.get(term).parse().ok()).collect();
        let month = |&word: &u32| {
            Some(analysis.terms.word_cues[word as usize] / cue::MONTH).filter(|&month| month > 0)
        };
        let year = *numbers.iter().find(|&&number| number > 1000)?;
        match (analysis.text.tokens[line].iter().find_map(month), numbers.as_slice()) {
            (Some(month), _) => {
                Some((year, month, numbers.iter().copied().find(|&day| day <= 31).unwrap_or(0)))
            }
            // Without a month's name, only a date that starts with its year is unambiguous.
            (None, &[first, month, day, ..]) if first == year => Some((year, month, day)),
            _ => None,
        }
    };
    let is_date_line = |&line: &usize| {
        analysis.standings[line].grade == Grade::Furniture && analysis.terms.tokens[line].len() < 10
    };
    document.clone().take(HEAD_SENTENCES).filter(is_date_line).find_map(read)
}
