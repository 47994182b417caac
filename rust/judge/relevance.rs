//! The chance that each sentence helps to answer a query.

use super::arithmetic::{log, sigmoid};
use super::concept_features::task;
use super::identifiers::Mention;
use super::matches::{Match, Matches, SourceMatch, WHOLLY};
use super::network::Network;
use super::query::{Query, denied_places};
use super::roles::Role;
use super::shape::fact;
use crate::analysis::words::cue;
use crate::analysis::{Analysis, Profile};
use crate::features;
use crate::text::sentence::form;
use crate::workers::{Cancelled, Workers, concatenate};

const BATCH: usize = 64;
/// Relevance must not depend on the budget. A model that was fitted to use one is told this.
const NOMINAL_BUDGET: f32 = 100.0;
/// Added to the log odds of "is not covered" for "What is not covered?". Too few queries deny to fit it.
const SAME_DENIAL: f32 = 1.5;

struct Around<'a> {
    analysis: &'a Analysis,
    all: &'a Matches,
    index: usize,
    profile: &'a Profile,
    own: &'a Match,
    previous: Match,
    next: Match,
    source: &'a SourceMatch,
    /// What holds of any of its words that the query lacks, and how many of those are names.
    new_cues: u64,
    new_names: f32,
}

impl Around<'_> {
    /// No other heading or title that the query names holds more of it.
    fn in_named_section(&self) -> bool {
        self.own.named_section > 0.0 && self.own.named_section >= self.all.best_named_section
    }
}

features! { SENTENCE,
    fn sentence(s: &Around, query: &Query) {
        bm25: s.own.bm25,
        near_best: s.own.bm25.powi(4),
        stop_word_bm25: log(1.0 + s.own.stop_bm25),
        query_share: s.own.share / s.all.share.max(1e-6),
        complement_share: s.own.complement / s.all.share.max(1e-6),
        query_pairs: log(1.0 + s.own.pairs),
        previous_bm25: s.previous.bm25,
        next_bm25: s.next.bm25,
        leans_on_match: s.previous.bm25 * s.profile.faults.needs,
        matches_before: s.own.before,
        matches_after: s.own.after,
        feedback: s.own.feedback,
        document_query_share: s.source.share / s.all.share.max(1e-6),
        document_best: s.source.best_bm25,
        share_of_document_best: s.own.bm25 / (s.source.best_bm25 + 1e-6),
        names: s.own.names.min(2.0),
        gives_figure: query.cues & cue::ASKS_FIGURE != 0 && s.new_cues & (cue::NUMBER | cue::NUMERAL) != 0,
        asks_figure: query.cues & cue::ASKS_FIGURE != 0,
        centrality: s.analysis.content[s.index].centrality,
        opens_document: s.profile.opens_document(),
        nearness: 1.0 / (1.0 + s.profile.offset as f32 / 30.0),
        depth: s.profile.offset as f32 / s.profile.document_words.max(1) as f32,
        log_length: log(s.analysis.terms.tokens[s.index].len().clamp(1, 100) as f32),
        is_weak: !s.profile.is_real(),
        is_quoted: s.profile.shape & u64::from(form::OPENS_WITH_QUOTE | form::HAS_QUOTE) != 0,
        is_first_person: s.profile.shape & fact::FIRST_PERSON != 0,
        log_query_terms: log(query.words.iter().take(16).filter(|asked| asked.weight > 0.0).count().max(1) as f32),
        log_sentences: log(s.all.sentences.len().min(1000) as f32),
        own_share: s.own.share,
        share_in_context: s.own.share_in_context,
        share_with_previous: s.own.share_with_previous,
        gram_share: s.own.gram_share,
        gram_share_in_context: s.own.gram_share_in_context,
        score_of_best: s.own.score() / s.all.best_score,
        score_of_document_best: s.own.score() / (s.source.best_score + 1e-6),
        previous_score: s.previous.score() / s.all.best_score,
        next_score: s.next.score() / s.all.best_score,
        rank: s.own.rank,
        best_score: s.all.best_score,
        collection_share: s.all.share,
        document_share: s.source.share,
        document_score: s.source.best_score / s.all.best_score,
        title_share: s.source.title_share,
        title_asked: s.source.title_asked,
        whole_title_asked: s.source.title_asked > WHOLLY,
        heading_share: s.own.heading_share,
        heading_asked: s.own.heading_asked,
        whole_heading_asked: s.own.heading_asked > WHOLLY,
        whole_term_asked: s.own.term_asked > WHOLLY,
        under_other_term: s.analysis.contexts[s.index].term.is_some() && s.own.term_asked <= WHOLLY,
        in_named_section: s.in_named_section(),
        outside_named_section: s.all.best_named_section - s.own.named_section,
        answers_in_named_section: f32::from(s.in_named_section()) * (s.own.share_in_context - s.own.heading_share.max(s.source.title_share)).clamp(0.0, 0.25) * 4.0,
        is_field: s.profile.shape & u64::from(form::LABELLED) != 0 && s.analysis.words(s.index).take(1).any(|word| s.all.word_masks[word.term as usize] != 0),
        has_identifier: s.own.mention != Mention::None,
        defines_identifier: s.own.mention == Mention::Opening,
        under_identifier: s.own.mention_above == Mention::Opening,
        outside_definition: s.all.defines_identifier && s.own.mention.max(s.own.mention_above) != Mention::Opening,
        outside_defining_section: s.all.heading_defines_identifier && s.own.mention.max(s.own.mention_above) != Mention::Opening,
        named_by: s.source.named_by,
        named_by_document: s.source.named_by_source,
        names_match: s.own.names_match,
        gives_time: query.cues & cue::ASKS_TIME != 0 && s.new_cues & (cue::YEAR | cue::MONTH | cue::WEEKDAY) != 0,
        asks_time: query.cues & cue::ASKS_TIME != 0,
        gives_name: f32::from(query.cues & cue::ASKS_NAME != 0) * s.new_names.min(2.0),
        asks_name: query.cues & cue::ASKS_NAME != 0,
        asks_reason: query.cues & cue::ASKS_REASON != 0,
        new_names: log(1.0 + s.new_names),
        is_heading: s.profile.role == Role::Heading,
        is_question: s.profile.shape & u64::from(form::QUESTION) != 0,
        stands_alone: 1.0 - s.profile.faults.any(),
        log_document_words: log(s.profile.document_words.clamp(20, 2000) as f32),
    }
}

pub fn features(analysis: &Analysis, query: &Query, all: &Matches, index: usize) -> [f32; SENTENCE.len()] {
    let profile = &analysis.profiles[index];
    let range = &analysis.sources()[profile.source as usize].sentences;
    let at = |other: usize| if range.contains(&other) { all.sentences[other] } else { Match::default() };
    let (mut new_cues, mut new_names) = (0, 0.0);
    for word in analysis.words(index).filter(|word| all.word_masks[word.term as usize] == 0) {
        new_cues |= word.cues;
        new_names += f32::from(
            analysis.terms.cues[word.term as usize] & (cue::CAPITALISED | cue::STOP) == cue::CAPITALISED,
        );
    }
    let (own, source) = (&all.sentences[index], &all.sources[profile.source as usize]);
    let (previous, next) = (at(index.wrapping_sub(1)), at(index + 1));
    sentence(
        &Around { analysis, all, index, profile, own, previous, next, source, new_cues, new_names },
        query,
    )
}

pub fn nominal_task(analysis: &Analysis) -> [f32; super::concept_features::TASK.len()] {
    task(analysis, NOMINAL_BUDGET)
}

/// A document's weight multiplies its sentences' odds.
pub fn estimate(
    analysis: &Analysis,
    query: &Query,
    network: &Network,
    workers: &Workers,
) -> Result<Vec<f32>, Cancelled> {
    let (matches, network) = (Matches::new(analysis, query), network.given(&nominal_task(analysis)));
    let parts = workers.share(
        analysis.profiles.len(),
        |_| 40,
        |share| {
            let (mut rows, mut logits) = (Vec::with_capacity(BATCH), Vec::with_capacity(share.len()));
            for first in share.clone().step_by(BATCH) {
                workers.check_every(first / BATCH, 64)?;
                rows.clear();
                rows.extend(
                    (first..share.end.min(first + BATCH))
                        .map(|index| features(analysis, query, &matches, index)),
                );
                network.extend_logits(&rows, &mut logits);
            }
            Ok(logits)
        },
    )?;
    // With no word in common, only parts of words show that the text is on the subject at all.
    let kinship = if query.is_matched() { 1.0 } else { (4.0 * matches.best_score).min(1.0) };
    let weights = analysis.relative_weights();
    let denies_too = |index: usize| {
        let is_asked = |place: usize| query.denied.contains(&analysis.terms.tokens[index][place]);
        !query.denied.is_empty() && denied_places(analysis.words(index)).any(is_asked)
    };
    let chance = |(index, logit): (usize, f32)| {
        let weight =
            weights.as_ref().map_or(0.0, |weights| weights[analysis.profiles[index].source as usize].ln());
        kinship * sigmoid(logit + weight + SAME_DENIAL * f32::from(denies_too(index)))
    };
    Ok(concatenate(parts).into_iter().enumerate().map(chance).collect())
}
