//! The order in which chosen passages are read.

use crate::analysis::Grade;
use crate::problem::Problem;

/// An earlier document opens the summary if its passage introduces the subject nearly as well as the best.
const NEARLY: f32 = 0.7;

pub fn as_in_sources(problem: &Problem, items: &mut [u32]) {
    items.sort_unstable_by_key(|&item| problem.candidates.passages[item as usize].start);
}

/// Source order, except that the document whose first chosen passage best introduces the subject goes first.
pub fn for_reading(problem: &Problem, items: &mut [u32]) {
    as_in_sources(problem, items);
    let analysis = &problem.analysis;
    let first = |item: &u32| problem.candidates.passages[*item as usize].start as usize;
    let document = |item: &u32| analysis.sentences()[first(item)].document;
    let introduces = |item: &u32| {
        let standing = &analysis.standings[first(item)];
        let place = if standing.opens_document() { 1.0 } else { 0.3 };
        let soundness = if matches!(standing.grade, Grade::Sound | Grade::Furniture) { 1.0 } else { 0.1 };
        (0.1 + analysis.content[first(item)].centrality) * place * soundness
    };
    let documents = crate::analysis::runs(items, |a, b| document(a) == document(b));
    let merits: Vec<f32> = documents.iter().map(|run| introduces(&items[run.start])).collect();
    let best = merits.iter().copied().fold(0.0, f32::max);
    if let Some(opener) =
        merits.iter().position(|&merit| merit >= best * NEARLY).filter(|_| !problem.candidates.take_all)
    {
        items[..documents[opener].end].rotate_right(documents[opener].len());
    }
}
