//! The numbers from which the model judges a concept: a term, or a pair of adjacent terms.
//! None depends on the order of the documents.

use std::ops::Range;

use super::arithmetic::log;
use super::roles::Role;
use super::shape::fact;
use super::signals::Signals;
use super::talk::{TALK, Talk};
use crate::analysis::terms::NO_TERM;
use crate::analysis::usage::original_sources;
use crate::analysis::words::cue;
use crate::analysis::{Analysis, Occurrence, Profile};
use crate::features;
use crate::text::sentence::form;
use crate::workers::{Cancelled, Workers};

/// The mean of something over the sentences that are not copied.
fn mean(analysis: &Analysis, value: impl Fn(&Profile) -> f32) -> f32 {
    // Whole numbers add up alike in any order.
    let values = analysis
        .profiles
        .iter()
        .filter(|profile| !profile.is_copied)
        .map(|profile| (value(profile) * 1024.0) as u64);
    values.sum::<u64>() as f32 / 1024.0 / analysis.totals.sentences.max(1) as f32
}

fn share(analysis: &Analysis, shape: impl Into<u64> + Copy) -> f32 {
    mean(analysis, |profile| f32::from(profile.shape & shape.into() != 0))
}

/// The share of the uses of content words that are of words in more than one document.
fn shared_words(analysis: &Analysis) -> f32 {
    let uses = |least: u32| {
        analysis
            .usage
            .iter()
            .filter(|usage| usage.rarity > 0.0 && usage.documents >= least)
            .map(|usage| u64::from(usage.sentences))
            .sum::<u64>()
    };
    uses(2) as f32 / uses(1).max(1) as f32
}

features! { TASK,
    /// The same for every concept. `budget` is in words.
    pub fn task(analysis: &Analysis, budget: f32) {
        log_budget: log(budget.clamp(10.0, 500.0)),
        log_compression: log((analysis.totals.words as f32 / budget.max(1.0)).clamp(1.0, 200.0)),
        log_documents: log((analysis.totals.documents as f32).clamp(1.0, 200.0)),
        one_document: analysis.totals.documents == 1,
        topic_sentence_length: log((analysis.totals.words as f32 / analysis.totals.sentences.max(1) as f32).clamp(5.0, 40.0)),
        topic_first_person: share(analysis, fact::FIRST_PERSON),
        topic_quotes: share(analysis, form::HAS_QUOTE),
        topic_questions: share(analysis, form::QUESTION),
        topic_names: share(analysis, fact::NAMES_THINGS),
        topic_paragraphs: share(analysis, form::STARTS_BLOCK),
        topic_junk: mean(analysis, |profile| profile.faults.junk + profile.faults.lost),
        topic_shared_words: shared_words(analysis),
    }
}

#[derive(Clone, Copy)]
enum Signal {
    Opens,
    Second,
    Nearness,
    Earliness,
    Rank,
    Centrality,
    Announces,
    Quoted,
    Length,
    Spread,
    StartsBlock,
    Depth,
    Personal,
    Headline,
    Real,
    StandsAlone,
    Closes,
    Asks,
    Recurrence,
    CentralOpening,
}
use Signal::*;

#[derive(Clone, Copy, Default)]
struct Part {
    log_count: f32,
    document_share: f32,
    log_documents: f32,
    length: f32,
    headline: f32,
    commonness: f32,
    is_stop: bool,
    is_number: bool,
    is_name: bool,
    is_personal: bool,
}

/// The evidence from the sentences that hold a concept.
struct Evidence {
    sums: Signals,
    most: Signals,
    occurrences: f32,
    per_sentence: f32,
    documents: f32,
}

impl Evidence {
    #[inline(always)]
    fn sum(&self, signal: Signal) -> f32 {
        self.sums.0[signal as usize]
    }

    #[inline(always)]
    fn most(&self, signal: Signal) -> f32 {
        self.most.0[signal as usize]
    }

    #[inline(always)]
    fn mean(&self, signal: Signal) -> f32 {
        self.sum(signal) * self.per_sentence
    }
}

features! { EVIDENCE,
    fn of_evidence(e: &Evidence, all: &Extractor) {
        log_count: log(e.occurrences),
        log_documents_with: log(e.documents),
        document_share: e.documents * all.per_document,
        openings: log(1.0 + e.sum(Opens)),
        opening_share: e.sum(Opens) * all.per_document,
        in_second_sentence: e.most(Second),
        nearness: log(1.0 + e.sum(Nearness)),
        earliness: e.most(Earliness),
        earliest_rank: e.most(Rank),
        highest_centrality: e.most(Centrality),
        mean_centrality: e.mean(Centrality),
        quoted_share: e.mean(Quoted),
        mean_length: e.mean(Length),
        paragraph_start_share: e.mean(StartsBlock),
        mean_depth: e.mean(Depth),
        first_person_share: e.mean(Personal),
        mean_spread: e.mean(Spread),
        announces: e.most(Announces),
        headline_overlap: e.most(Headline),
        real_share: e.mean(Real),
        stands_alone: e.most(StandsAlone),
        closes: e.most(Closes),
        question_share: e.mean(Asks),
        recurrence: e.most(Recurrence),
        central_opening: e.most(CentralOpening),
    }
}

features! { WORDS,
    fn of_words(first: &Part, second: &Part, is_pair: bool, start_share: f32) {
        is_pair: is_pair,
        first_log_count: first.log_count,
        second_log_count: second.log_count,
        least_log_count: first.log_count.min(second.log_count),
        most_document_share: first.document_share.max(second.document_share),
        first_is_stop: first.is_stop,
        second_is_stop: second.is_stop,
        only_stop_words: first.is_stop & second.is_stop,
        has_number: first.is_number | second.is_number,
        names: f32::from(first.is_name) + f32::from(second.is_name),
        length: first.length + second.length,
        parts_in_headlines: first.headline + second.headline,
        first_commonness: first.commonness,
        second_commonness: second.commonness,
        has_personal_word: first.is_personal | second.is_personal,
        sentence_start_share: start_share,
    }
}

pub struct Extractor<'a> {
    analysis: &'a Analysis,
    signals: Vec<Signals>,
    /// Each sentence's original source and first term.
    sentences: Vec<(u32, u32)>,
    parts: Vec<Part>,
    per_document: f32,
    talk: Option<Talk<'a>>,
}

/// A concept, with `NO_TERM` second for a single term, and the sentences that hold it.
pub struct Concept<'a> {
    pub terms: (u32, u32),
    pub sentences: &'a [u32],
    pub occurrences: &'a [Occurrence],
    pub words: [f32; WORDS.len()],
}

impl<'a> Extractor<'a> {
    pub fn new(analysis: &'a Analysis, is_conversation: bool, workers: &Workers) -> Result<Self, Cancelled> {
        let (terms, per_document) = (&analysis.terms, 1.0 / analysis.totals.documents.max(1) as f32);
        let part = |term: usize| {
            let (usage, term) = (analysis.usage[term], term as u32);
            let is_stop = terms.is_stop(term);
            Part {
                log_count: log(usage.sentences.max(1) as f32),
                document_share: usage.documents as f32 * per_document,
                log_documents: log(usage.documents.max(1) as f32),
                length: log(terms.names.get(term).chars().count().clamp(1, 12) as f32),
                headline: 0.0,
                commonness: usage.commonness,
                is_stop,
                is_number: terms.has(term, cue::NUMBER),
                is_name: !is_stop && terms.has(term, cue::CAPITALISED),
                is_personal: terms.has(term, cue::FIRST_PERSON),
            }
        };
        let mut parts: Vec<Part> = (0..terms.len()).map(part).collect();
        let headlines = analysis
            .text
            .tokens
            .iter()
            .zip(&analysis.profiles)
            .filter(|(_, each)| each.rank == 0 && each.role == Role::Heading);
        for &word in headlines.flat_map(|(words, _)| words).chain(analysis.text.titles.values()) {
            let part = &mut parts[terms.words[word as usize].term as usize];
            part.headline = f32::from(!part.is_stop);
        }
        let firsts = terms.tokens.iter().map(|tokens| tokens.first().copied().unwrap_or(NO_TERM));
        let sentences = original_sources(analysis).into_iter().zip(firsts).collect();
        let (signals, talk) =
            (signals(analysis, &parts, workers)?, is_conversation.then(|| Talk::new(analysis)));
        Ok(Self { signals, sentences, per_document, parts, analysis, talk })
    }

    /// Visits each of `terms` that is in a sentence, and after each the pairs that start with it.
    #[inline(always)]
    pub fn visit(
        &self,
        terms: Range<usize>,
        workers: &Workers,
        mut visit: impl FnMut(&Concept),
    ) -> Result<(), Cancelled> {
        let (mut by_next, mut sentences) = (Vec::new(), Vec::new());
        let mut visited = 0;
        for term in terms.filter(|&term| !self.analysis.occurrences[term].is_empty()) {
            let occurrences = &self.analysis.occurrences[term];
            by_next.clear();
            by_next.extend(occurrences.iter().filter(|occurrence| occurrence.next != NO_TERM));
            by_next.sort_unstable_by_key(|at: &Occurrence| u64::from(at.next) << 32 | u64::from(at.sentence));
            let pairs = by_next.chunk_by(|a, b| a.next == b.next).map(|run| (run[0].next, run));
            for (next, occurrences) in [(NO_TERM, occurrences)].into_iter().chain(pairs) {
                workers.check_every(visited, 4096)?;
                visited += 1;
                sentences.clear();
                let (mut originals, mut starts) = (0u32, 0u32);
                for run in occurrences.chunk_by(|a, b| a.sentence == b.sentence) {
                    let (source, first_term) = self.sentences[run[0].sentence as usize];
                    sentences.push(run[0].sentence);
                    originals += u32::from(source > 0);
                    starts += u32::from((source > 0) & (first_term == term as u32));
                }
                let (first, is_pair) = (&self.parts[term], next != NO_TERM);
                let second = if is_pair { &self.parts[next as usize] } else { first };
                let start_share = if starts == 0 { 0.0 } else { starts as f32 / originals as f32 };
                let words = of_words(first, second, is_pair, start_share);
                visit(&Concept { terms: (term as u32, next), sentences: &sentences, occurrences, words });
            }
        }
        Ok(())
    }

    /// What the course of a conversation says for a concept.
    #[inline(always)]
    pub fn talk(&self, concept: &Concept) -> Option<[f32; TALK.len()]> {
        let cues = |term: u32| self.analysis.terms.cues.get(term as usize).copied().unwrap_or(0);
        Some(self.talk.as_ref()?.features(concept.occurrences, cues(concept.terms.0) | cues(concept.terms.1)))
    }

    /// What the sentences in which a concept occurs say for it.
    #[inline(always)]
    pub fn evidence(&self, occurrences: &[Occurrence]) -> [f32; EVIDENCE.len()] {
        let (mut sums, mut most) = (Signals::default(), Signals::default());
        let (mut count, mut holders, mut documents, mut last_source, mut last_sentence) =
            (0, 0, 0, 0, u32::MAX);
        for &Occurrence { sentence, .. } in occurrences {
            let source = self.sentences[sentence as usize].0;
            count += u32::from(source > 0);
            if source > 0 && std::mem::replace(&mut last_sentence, sentence) != sentence {
                holders += 1;
                documents += u32::from(std::mem::replace(&mut last_source, source) != source);
                self.signals[sentence as usize].add_to(&mut sums, &mut most);
            }
        }
        let [occurrences, holders, documents] = [count, holders, documents].map(|count| count.max(1) as f32);
        of_evidence(&Evidence { sums, most, occurrences, per_sentence: 1.0 / holders, documents }, self)
    }
}

fn signals(analysis: &Analysis, parts: &[Part], workers: &Workers) -> Result<Vec<Signals>, Cancelled> {
    let tokens = &analysis.terms.tokens;
    let signals = |index: usize| {
        let (profile, centrality) = (&analysis.profiles[index], analysis.content[index].centrality);
        let (mut content, mut spread, mut headline, mut recurrence) = (0.5, 0.0, 0.0, 0.0);
        for part in tokens[index].iter().map(|&term| &parts[term as usize]) {
            let counts = f32::from(!part.is_stop);
            content += counts;
            spread += counts * part.log_documents;
            recurrence += counts * part.log_count.min(1.5);
            headline += part.headline;
        }
        let has = |shape: u64| f32::from(profile.shape & shape != 0);
        let (real, offset) = (f32::from(profile.is_real()), profile.offset as f32);
        let words_left = (profile.document_words - profile.offset).saturating_sub(tokens[index].len() as u32);
        let mut signals = Signals::default();
        for (signal, value) in [
            (Opens, real * f32::from(profile.rank == 0)),
            (Second, real * f32::from(profile.rank == 1)),
            (Nearness, real / (1.0 + offset / 30.0)),
            (Earliness, real * (1.0 - log(1.0 + offset / 10.0) / 6.0).max(0.0)),
            (Rank, real / (1.0 + profile.rank as f32)),
            (Centrality, centrality),
            (Announces, has(fact::ANNOUNCES)),
            (Quoted, has((form::OPENS_WITH_QUOTE | form::HAS_QUOTE).into())),
            (Length, log(tokens[index].len().clamp(1, 100) as f32) / 4.0),
            (Spread, spread / content / log(2.0 + analysis.totals.documents as f32)),
            (StartsBlock, has(form::STARTS_BLOCK.into())),
            (Depth, offset / profile.document_words.max(1) as f32),
            (Personal, has(fact::FIRST_PERSON)),
            (Headline, real * headline / (content + 2.0)),
            (Real, f32::from(profile.role == Role::Prose) * (1.0 - profile.faults.junk)),
            (StandsAlone, real * (1.0 - profile.faults.any())),
            (Closes, real / (1.0 + words_left as f32 / 30.0)),
            (Asks, has(form::QUESTION.into())),
            (Recurrence, recurrence / (content + 2.0)),
            (CentralOpening, real * centrality / (1.0 + offset / 30.0)),
        ] {
            signals.0[signal as usize] = value;
        }
        signals
    };
    workers.map(tokens.len(), |sentence| tokens[sentence].len(), || signals)
}
