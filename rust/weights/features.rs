//! The numbers from which the model judges a concept: a term, or a pair of adjacent terms.
//! None depends on the order of the documents.

use std::num::NonZeroU32;
use std::ops::Range;

use crate::analysis::shape::fact;
use crate::analysis::terms::{NO_TERM, cue};
use crate::analysis::{Analysis, Occurrence, Standing};
use crate::arithmetic::log;
use crate::text::sentence::form;
use crate::workers::{Cancelled, Workers};

/// Declares a function's features once, as both their names and their values.
#[macro_export]
macro_rules! features {
    ($names:ident, $(#[$doc:meta])* $vis:vis fn $function:ident($($arg:ident: $type:ty),*) { $($name:ident: $value:expr,)+ }) => {
        pub const $names: &[&str] = &[$(stringify!($name)),+];
        $(#[$doc])*
        #[inline(always)]
        $vis fn $function($($arg: $type),*) -> [f32; $names.len()] {
            [$(f32::from($value)),+]
        }
    };
}

features! { TASK,
    /// The same for every concept. `budget` is in words.
    pub fn task(analysis: &Analysis, budget: f32) {
        log_budget: log(budget.clamp(10.0, 500.0)),
        log_compression: log((analysis.original_words as f32 / budget.max(1.0)).clamp(1.0, 200.0)),
        log_documents: log((analysis.original_documents as f32).clamp(1.0, 200.0)),
        one_document: analysis.original_documents == 1,
    }
}

/// What a sentence says for the concepts in it. Each is from 0 to about 1.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Signals([f32; 16]);

const OPENS: usize = 0;
const SECOND: usize = 1;
const NEARNESS: usize = 2;
const EARLINESS: usize = 3;
const RANK: usize = 4;
const CENTRALITY: usize = 5;
const ANNOUNCES: usize = 6;
const QUOTED: usize = 7;
const LENGTH: usize = 8;
const STARTS_BLOCK: usize = 10;
const DEPTH: usize = 11;
const PERSONAL: usize = 12;
const SPREAD: usize = 9;

#[derive(Clone, Copy, Default)]
struct Part {
    log_count: f32,
    document_share: f32,
    log_documents: f32,
    length: f32,
    headline: f32,
    is_stop: bool,
    is_number: bool,
    is_name: bool,
}

/// The evidence from the sentences that hold a concept.
struct Evidence {
    sums: Signals,
    most: Signals,
    occurrences: f32,
    sentences: f32,
    documents: f32,
    starts: f32,
}

impl Evidence {
    #[inline(always)]
    fn mean(&self, signal: usize) -> f32 {
        self.sums.0[signal] * (1.0 / self.sentences)
    }
}

features! { CONCEPT,
    fn concept(e: &Evidence, first: &Part, second: &Part, is_pair: bool, all: &Extractor) {
        is_pair: is_pair,
        log_count: log(e.occurrences),
        log_documents_with: log(e.documents),
        document_share: e.documents * all.per_document,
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
        openings: log(1.0 + e.sums.0[OPENS]),
        opening_share: e.sums.0[OPENS] * all.per_document,
        in_second_sentence: e.most.0[SECOND],
        nearness: log(1.0 + e.sums.0[NEARNESS]),
        earliness: e.most.0[EARLINESS],
        earliest_rank: e.most.0[RANK],
        highest_centrality: e.most.0[CENTRALITY],
        mean_centrality: e.mean(CENTRALITY),
        quoted_share: e.mean(QUOTED),
        mean_length: e.mean(LENGTH),
        paragraph_start_share: e.mean(STARTS_BLOCK),
        mean_depth: e.mean(DEPTH),
        first_person_share: e.mean(PERSONAL),
        mean_spread: e.mean(SPREAD),
        sentence_start_share: e.starts / e.sentences,
        announces: e.most.0[ANNOUNCES],
    }
}

pub type Features = [f32; CONCEPT.len()];

pub struct Extractor<'a> {
    analysis: &'a Analysis,
    signals: Vec<Signals>,
    witnesses: Vec<Option<NonZeroU32>>,
    parts: Vec<Part>,
    per_document: f32,
}

/// A concept, with `NO_TERM` second for a single term, and the sentences that hold it.
pub struct Concept<'a> {
    pub terms: (u32, u32),
    pub sentences: &'a [u32],
    pub features: Features,
}

impl<'a> Extractor<'a> {
    pub fn new(analysis: &'a Analysis, workers: &Workers) -> Result<Self, Cancelled> {
        let per_document = 1.0 / analysis.original_documents.max(1) as f32;
        let part = |term: usize| {
            let (usage, term) = (analysis.usage[term], term as u32);
            let is_stop = analysis.terms.is_stop(term);
            Part {
                log_count: log(usage.sentences.max(1) as f32),
                document_share: usage.documents as f32 * per_document,
                log_documents: log(usage.documents.max(1) as f32),
                length: log(analysis.terms.names.get(term).chars().count().clamp(1, 12) as f32),
                is_stop,
                is_number: analysis.terms.has(term, cue::NUMBER),
                is_name: !is_stop && analysis.terms.has(term, cue::CAPITALISED),
                ..Part::default()
            }
        };
        let mut parts: Vec<Part> = (0..analysis.terms.len()).map(part).collect();
        let is_headline = |(_, standing): &(_, &Standing)| standing.rank == 0 && !standing.grade.is_prose();
        for (tokens, _) in analysis.terms.tokens.iter().zip(&analysis.standings).filter(is_headline) {
            tokens
                .iter()
                .for_each(|&term| parts[term as usize].headline = f32::from(!analysis.terms.is_stop(term)));
        }
        Ok(Self {
            signals: signals(analysis, &parts, workers)?,
            witnesses: analysis.witnesses(),
            per_document,
            parts,
            analysis,
        })
    }

    /// Visits each of `terms`, and after each the pairs that start with it.
    #[inline(always)]
    pub fn visit(
        &self,
        terms: Range<usize>,
        workers: &Workers,
        mut visit: impl FnMut(&Concept),
    ) -> Result<(), Cancelled> {
        let (mut by_next, mut sentences) = (Vec::new(), Vec::new());
        let mut visited = 0;
        for term in terms {
            let occurrences = &self.analysis.occurrences[term];
            by_next.clear();
            by_next.extend(occurrences.iter().filter(|occurrence| occurrence.next != NO_TERM));
            by_next.sort_unstable_by_key(|at: &Occurrence| u64::from(at.next) << 32 | u64::from(at.sentence));
            let pairs = by_next.chunk_by(|a, b| a.next == b.next).map(|run| (run[0].next, run));
            for (next, occurrences) in [(NO_TERM, occurrences)].into_iter().chain(pairs) {
                workers.check_every(visited, 4096)?;
                visited += 1;
                let evidence = self.gather(occurrences, &mut sentences);
                let (first, is_pair) = (&self.parts[term], next != NO_TERM);
                let second = if is_pair { &self.parts[next as usize] } else { first };
                let features = concept(&evidence, first, second, is_pair, self);
                visit(&Concept { terms: (term as u32, next), sentences: &sentences, features });
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn gather(&self, occurrences: &[Occurrence], sentences: &mut Vec<u32>) -> Evidence {
        let (mut sums, mut most) = (Signals::default(), Signals::default());
        let (mut count, mut holders, mut documents, mut last_witness, mut starts) = (0, 0, 0, None, 0);
        sentences.clear();
        for occurrence in occurrences {
            let witness = self.witnesses[occurrence.sentence as usize];
            count += u32::from(witness.is_some());
            if sentences.last() == Some(&occurrence.sentence) {
                continue;
            }
            sentences.push(occurrence.sentence);
            if witness.is_some() {
                holders += 1;
                starts += u32::from(occurrence.is_first);
                documents += u32::from(std::mem::replace(&mut last_witness, witness) != witness);
                for (signal, &value) in self.signals[occurrence.sentence as usize].0.iter().enumerate() {
                    sums.0[signal] += value;
                    most.0[signal] = if value > most.0[signal] { value } else { most.0[signal] };
                }
            }
        }
        let [occurrences, sentences, documents] =
            [count, holders, documents].map(|count| count.max(1) as f32);
        Evidence { sums, most, occurrences, sentences, documents, starts: starts as f32 }
    }
}

fn signals(analysis: &Analysis, parts: &[Part], workers: &Workers) -> Result<Vec<Signals>, Cancelled> {
    let tokens = &analysis.terms.tokens;
    let signals = |index: usize| {
        let (sentence, standing) = (&analysis.sentences()[index], &analysis.standings[index]);
        let (mut content, mut spread) = (0.5, 0.0);
        for part in tokens[index].iter().map(|&term| &parts[term as usize]) {
            let counts = f32::from(!part.is_stop);
            content += counts;
            spread += counts * part.log_documents;
        }
        let (prose, offset) = (f32::from(standing.grade.is_prose()), standing.offset as f32);
        let mut signals = [0.0; 16];
        signals[OPENS] = prose * f32::from(standing.rank == 0);
        signals[SECOND] = prose * f32::from(standing.rank == 1);
        signals[NEARNESS] = prose / (1.0 + offset / 30.0);
        signals[EARLINESS] = prose * (1.0 - log(1.0 + offset / 10.0) / 6.0).max(0.0);
        signals[RANK] = prose / (1.0 + standing.rank as f32);
        signals[CENTRALITY] = analysis.content[index].centrality;
        signals[ANNOUNCES] = f32::from(standing.shape & fact::ANNOUNCES != 0);
        signals[QUOTED] = f32::from(sentence.has(form::OPENS_WITH_QUOTE | form::HAS_QUOTE));
        signals[LENGTH] = log(tokens[index].len().clamp(1, 100) as f32) / 4.0;
        signals[STARTS_BLOCK] = f32::from(sentence.has(form::STARTS_BLOCK));
        signals[DEPTH] = offset / standing.document_words.max(1) as f32;
        signals[PERSONAL] = f32::from(standing.shape & fact::FIRST_PERSON != 0);
        signals[SPREAD] = spread / content / log(2.0 + analysis.original_documents as f32);
        Signals(signals)
    };
    workers.map(tokens.len(), |sentence| tokens[sentence].len(), || signals)
}
