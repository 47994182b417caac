//! Which sources bear a sentence out, and which give another figure.

use super::{Neighbours, SAME_POINT};
use crate::analysis::Analysis;
use crate::analysis::words::cue;
use crate::judge::shape::fact;
use crate::workers::{Cancelled, Workers};

#[derive(Default)]
pub struct Agreement {
    /// Documents, in order.
    pub support: Vec<u32>,
    /// Sentences of other documents.
    pub disputed: Vec<usize>,
}

pub fn agreements(
    analysis: &Analysis,
    sentences: &[usize],
    workers: &Workers,
) -> Result<Vec<Agreement>, Cancelled> {
    let source = |sentence: usize| analysis.profiles[sentence].source as usize;
    let finder = || {
        let mut neighbours =
            (analysis.sources().len() > 1).then(|| Neighbours::new(analysis, sentences.len()));
        move |place: usize| {
            let (sentence, mut agreement) = (sentences[place], Agreement::default());
            let is_elsewhere =
                |other: usize| source(other) != source(sentence) && analysis.profiles[other].is_real();
            let found =
                neighbours.as_mut().map_or_else(Vec::new, |neighbours| neighbours.of(sentence, is_elsewhere));
            agreement.disputed.extend(found.iter().filter(|each| each.is_disputed).map(|each| each.other));
            agreement.disputed.sort_unstable();
            let agreeing =
                found.iter().filter(|each| each.chance >= SAME_POINT).map(|each| source(each.other));
            let is_independent = |&other: &usize| {
                analysis.originals[other] as usize == other
                    && analysis.originals[source(sentence)] as usize != other
            };
            let sources = agreeing.filter(is_independent).chain([source(sentence)]);
            agreement.support.extend(sources.map(|source| analysis.sources()[source].document));
            agreement.support.sort_unstable();
            agreement.support.dedup();
            agreement
        }
    };
    workers.map(sentences.len(), |_| 100, finder)
}

/// For each sentence, a `quotable` one of a later date that gives another figure. Empty if no dates differ.
pub fn updates(
    analysis: &Analysis,
    quotable: impl Fn(usize) -> bool + Sync,
    workers: &Workers,
) -> Result<Vec<Option<u32>>, Cancelled> {
    let dates = analysis.dates.iter().flatten();
    let Some(latest) =
        dates.clone().copied().reduce(f64::max).filter(|&latest| dates.clone().any(|&date| date < latest))
    else {
        return Ok(Vec::new());
    };
    // One person's figure does not correct another's.
    let reports_figure = |sentence: usize| {
        let is_figure = |cues: u64| cues & (cue::NUMBER | cue::NUMERAL) != 0 && cues & cue::YEAR == 0;
        let profile = &analysis.profiles[sentence];
        profile.is_real()
            && profile.shape & fact::FIRST_PERSON == 0
            && analysis.words(sentence).any(|word| is_figure(word.cues))
    };
    let reports: Vec<bool> = (0..analysis.profiles.len()).map(reports_figure).collect();
    let searches = reports.iter().filter(|&&reports| reports).count();
    let finder = || {
        let (mut neighbours, reports, quotable) = (Neighbours::new(analysis, searches), &reports, &quotable);
        move |sentence: usize| {
            let date = analysis.date(sentence).filter(|&date| date < latest && reports[sentence])?;
            let is_later =
                |other: usize| reports[other] && analysis.date(other) > Some(date) && quotable(other);
            let disputing = neighbours
                .of(sentence, is_later)
                .into_iter()
                .filter(|each| each.is_disputed)
                .map(|each| each.other);
            disputing
                .max_by_key(|&other| analysis.date(other).map(|date| date as i64))
                .map(|other| other as u32)
        }
    };
    workers.map(reports.len(), |sentence| usize::from(reports[sentence]) * 100, finder)
}
