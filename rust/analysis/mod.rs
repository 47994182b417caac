//! The documents as terms, with everything about them that no budget or query changes.

mod copies;
pub mod dates;
mod disowning;
pub mod lexicon;
pub mod outline;
pub mod reading;
pub mod terms;
#[cfg(test)]
mod tests;
pub mod usage;
pub mod words;

use std::ops::{Deref, Range};
use std::sync::Arc;

use crate::input::Document;
use crate::judge::fitness::{self, Faults};
use crate::judge::roles::{self, Role};
use crate::judge::{Judge, shape};
use crate::rows::Rows;
use crate::text::scan::Source;
use crate::text::sentence::Sentence;
use crate::workers::{Cancelled, Workers};
use outline::Context;
use reading::Reading;
use terms::NO_TERM;
use usage::{Content, Totals, Usage};
use words::cue;

/// Shorter prose, such as a greeting, does not count as a document's first sentence.
const LEAST_RANKED_WORDS: u32 = 4;

/// What is known of a sentence, in its document and in the collection.
#[derive(Clone, Copy)]
pub struct Profile {
    /// Its document's place in `Text::sources`.
    pub source: u32,
    pub role: Role,
    pub shape: u64,
    pub faults: Faults,
    /// How many real sentences, and how many of their words, come before it in its document.
    pub rank: u32,
    pub offset: u32,
    /// The words of all its document's real sentences.
    pub document_words: u32,
    /// Equal for sentences with the same terms in the same order.
    pub wording: u64,
    /// It was copied from an earlier sentence, and so is no further evidence for what that says.
    pub is_copied: bool,
    /// Another document has it word for word.
    pub recurs: bool,
}

impl Profile {
    /// Prose that is probably not junk.
    pub fn is_real(&self) -> bool {
        self.role == Role::Prose && self.faults.junk < 0.5
    }

    pub fn opens_document(&self) -> bool {
        self.rank == 0 && self.is_real()
    }
}

#[derive(Clone, Copy, Default)]
pub struct Occurrence {
    pub sentence: u32,
    /// The term after this one, or `NO_TERM` at the sentence's end.
    pub next: u32,
}

pub struct Analysis {
    pub documents: Arc<[Document]>,
    pub judge: Arc<Judge>,
    reading: Reading,
    pub profiles: Vec<Profile>,
    pub contexts: Vec<Context>,
    /// For each source, the earlier one that it takes most of its text from, or else itself.
    pub originals: Vec<u32>,
    /// For each source, its given date or that of its date line, in seconds since 1970.
    pub dates: Vec<Option<f64>>,
    pub occurrences: Rows<Occurrence>,
    pub totals: Totals,
    pub usage: Vec<Usage>,
    pub content: Vec<Content>,
}

impl Deref for Analysis {
    type Target = Reading;

    fn deref(&self) -> &Reading {
        &self.reading
    }
}

impl Analysis {
    pub fn new(
        documents: Arc<[Document]>,
        reading: Reading,
        judge: Arc<Judge>,
        workers: &Workers,
    ) -> Result<Self, Cancelled> {
        let mut analysis = Self::unjudged(documents, reading, judge, workers)?;
        for (sentence, faults) in fitness::estimate(&analysis, workers)?.into_iter().enumerate() {
            analysis.profiles[sentence].faults = faults;
        }
        rank(&analysis.reading, &mut analysis.profiles);
        Ok(analysis)
    }

    /// As the judge of sentences sees it: with no faults, and ranked by roles alone.
    pub fn unjudged(
        documents: Arc<[Document]>,
        reading: Reading,
        judge: Arc<Judge>,
        workers: &Workers,
    ) -> Result<Self, Cancelled> {
        let (profiles, originals) = survey(&reading, workers)?;
        let tokens = &reading.terms.tokens;
        let occurrences =
            tokens.transpose_with(reading.terms.len(), workers, |sentence, place| Occurrence {
                sentence: sentence as u32,
                next: if place + 1 < tokens.span(sentence).end {
                    tokens.values()[place + 1]
                } else {
                    NO_TERM
                },
            })?;
        let mut analysis = Self {
            contexts: outline::contexts(&reading, &profiles),
            dates: dates::of_sources(&documents, &reading, &profiles),
            totals: Totals::count(&reading, &profiles),
            documents,
            judge,
            reading,
            profiles,
            originals,
            occurrences,
            usage: Vec::new(),
            content: Vec::new(),
        };
        analysis.usage = usage::of_terms(&analysis, workers)?;
        analysis.content = usage::of_sentences(&analysis, workers)?;
        Ok(analysis)
    }

    /// Some of the documents, in order, as a collection of their own. Nothing is scanned or stemmed again,
    /// and they keep their indices.
    pub fn subset(&self, documents: &[u32], workers: &Workers) -> Result<Self, Cancelled> {
        let reading =
            self.reading.subset(documents.iter().filter_map(|&document| self.text.source_of(document)));
        Self::new(Arc::clone(&self.documents), reading, Arc::clone(&self.judge), workers)
    }

    /// The language that most of its sentences are in.
    pub fn language(&self) -> &str {
        let sentences = |language: usize| {
            let own =
                self.sources().iter().zip(&self.languages).filter(|&(_, &own)| usize::from(own) == language);
            own.map(|(source, _)| source.sentences.len()).sum::<usize>()
        };
        let main = (0..self.lexicons.len()).rev().max_by_key(|&language| sentences(language));
        self.lexicons[main.unwrap_or(0)].language()
    }

    pub fn sentences(&self) -> &[Sentence] {
        &self.text.sentences
    }

    pub fn sources(&self) -> &[Source] {
        &self.text.sources
    }

    pub fn document(&self, sentence: usize) -> &Document {
        &self.documents[self.sentences()[sentence].document as usize]
    }

    /// A sentence, verbatim.
    pub fn quote(&self, sentence: usize) -> &str {
        let (start, end) = self.sentences()[sentence].bytes;
        &self.document(sentence).text()[start as usize..end as usize]
    }

    pub fn date(&self, sentence: usize) -> Option<f64> {
        self.dates[self.profiles[sentence].source as usize]
    }

    /// Each source's weight as a multiple of the mean, unless all weigh the same.
    pub fn relative_weights(&self) -> Option<Vec<f32>> {
        let weights = || {
            self.sources().iter().map(|source| f64::from(self.documents[source.document as usize].weight()))
        };
        let first = weights().next()?;
        weights().any(|weight| weight != first).then(|| {
            let mean = weights().sum::<f64>() / self.sources().len() as f64;
            weights().map(|weight| (weight / mean) as f32).collect()
        })
    }

    /// Each sentence that holds the term, with how often it does.
    pub fn holders(&self, term: u32) -> impl Iterator<Item = (usize, usize)> {
        let runs = self.occurrences[term as usize].chunk_by(|a, b| a.sentence == b.sentence);
        runs.map(|run| (run[0].sentence as usize, run.len()))
    }

    /// Fills `into` with a sentence's distinct terms, less stop words, in order of their numbers.
    pub fn content_terms(&self, sentence: usize, into: &mut Vec<u32>) {
        into.clear();
        into.extend(self.terms.tokens[sentence].iter().filter(|&&term| !self.terms.is_stop(term)));
        into.sort_unstable();
        into.dedup();
    }

    /// Not a stop word, a number or a name.
    #[inline]
    pub fn is_common_word(&self, term: u32) -> bool {
        !self.terms.has(term, cue::STOP | cue::NUMBER) && !self.usage[term as usize].is_name
    }

    /// A term's weight in the collection's centre.
    pub fn prominence(&self, term: u32) -> f32 {
        let usage = self.usage[term as usize];
        usage.sentences.saturating_sub(1) as f32 * usage.rarity
    }
}

/// The index ranges of consecutive items that belong together.
pub fn runs<T>(items: &[T], together: impl FnMut(&T, &T) -> bool) -> Vec<Range<usize>> {
    let mut end = 0;
    let range = |run: &[T]| {
        end += run.len();
        end - run.len()..end
    };
    items.chunk_by(together).map(range).collect()
}

/// Each sentence's profile, as yet with no faults, and each source's original.
pub fn survey(reading: &Reading, workers: &Workers) -> Result<(Vec<Profile>, Vec<u32>), Cancelled> {
    let mut profiles = profiles(reading, &shape::shapes(reading, workers)?);
    rank(reading, &mut profiles);
    let originals = copies::mark(reading, &mut profiles, workers)?;
    Ok((profiles, originals))
}

fn profiles(reading: &Reading, shapes: &[u64]) -> Vec<Profile> {
    let mut profiles = Vec::with_capacity(shapes.len());
    for (index, source) in (0..).zip(&reading.text.sources) {
        profiles.extend(source.sentences.clone().map(|sentence| Profile {
            source: index,
            role: roles::role(reading, sentence, shapes[sentence]),
            shape: shapes[sentence],
            faults: Faults::default(),
            rank: 0,
            offset: 0,
            document_words: 0,
            wording: reading.wording(sentence),
            is_copied: false,
            recurs: false,
        }));
        roles::mark_captions(reading, source.sentences.clone(), &mut profiles);
        roles::mark_bibliographies(reading, source.sentences.clone(), &mut profiles);
    }
    profiles
}

fn rank(reading: &Reading, profiles: &mut [Profile]) {
    for source in &reading.text.sources {
        let (mut rank, mut offset) = (0, 0);
        for sentence in source.sentences.clone() {
            let (profile, words) = (&mut profiles[sentence], reading.text.tokens[sentence].len() as u32);
            (profile.rank, profile.offset) = (rank, offset);
            if profile.is_real() {
                rank += u32::from(words >= LEAST_RANKED_WORDS);
                offset += words;
            }
        }
        profiles[source.sentences.clone()].iter_mut().for_each(|profile| profile.document_words = offset);
    }
}
