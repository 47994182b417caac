//! The documents as terms, with everything about them that no budget or query changes.

mod copies;
pub mod known;
pub mod overlap;
pub mod shape;
pub mod terms;

use std::num::NonZeroU32;
use std::ops::Range;
use std::sync::Arc;

use foldhash::{HashSet, HashSetExt};

use crate::rows::Rows;
use crate::text::scan::Text;
use crate::text::sentence::Sentence;
use crate::workers::{Cancelled, Workers};
use terms::{NO_TERM, Terms, cue};

/// The candidate filter's verdict on a sentence, best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub enum Grade {
    Sound,
    /// Leans on the sentence before it.
    Dependent,
    /// Prose, but a poor thing to quote.
    Weak,
    /// A headline, date line, byline, caption or credit.
    Furniture,
    Wordless,
}

impl Grade {
    pub const ALL: [Self; 5] = [Self::Sound, Self::Dependent, Self::Weak, Self::Furniture, Self::Wordless];

    pub fn is_prose(self) -> bool {
        self <= Self::Weak
    }
}

/// A sentence's standing in its document and in the collection.
#[derive(Clone, Copy)]
pub struct Standing {
    pub grade: Grade,
    pub shape: u64,
    /// How many real sentences, and how many of their words, come before it in its document.
    pub rank: u32,
    pub offset: u32,
    /// The words of all its document's real sentences.
    pub document_words: u32,
    /// The same characters came earlier.
    pub is_repeat: bool,
    /// Equal for sentences with the same terms in the same order.
    pub wording: u64,
    /// A copy's version of an earlier sentence, which is no further evidence for it.
    pub is_echo: bool,
}

impl Standing {
    pub fn opens_document(&self) -> bool {
        self.rank == 0 && self.grade.is_prose()
    }
}

#[derive(Clone, Copy, Default)]
pub struct Occurrence {
    pub sentence: u32,
    /// The term after this one, or `NO_TERM` at the sentence's end.
    pub next: u32,
    pub is_first: bool,
}

/// How widely a term is used, echoes aside.
#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub sentences: u32,
    pub documents: u32,
    /// ln(1 + sentences in all / sentences with it), and 0 for a stop word.
    pub rarity: f32,
    /// It is always capitalised or, where case cannot tell, it runs through a large collection, as "447" in
    /// "Flight 447" would.
    pub is_name: bool,
}

/// Sums over a sentence's distinct terms.
#[derive(Clone, Copy, Default)]
pub struct Content {
    /// Their rarity.
    pub mass: f32,
    /// How many are common words.
    pub words: u32,
    /// Their cosine with the whole collection, as a share of the highest.
    pub centrality: f32,
}

pub struct Analysis {
    pub text: Arc<Text>,
    pub terms: Terms,
    pub standings: Vec<Standing>,
    /// The sentences of each document that has any.
    pub documents: Vec<Range<usize>>,
    pub occurrences: Rows<Occurrence>,
    pub usage: Vec<Usage>,
    pub content: Vec<Content>,
    /// Echoes aside.
    pub original_documents: usize,
    pub original_sentences: usize,
    pub original_words: usize,
}

/// Shorter prose, such as a greeting, does not count as a document's first sentence.
const LEAST_RANKED_WORDS: u32 = 4;

impl Analysis {
    /// `grade` is the candidate filter: it gives a verdict for each of some distinct shapes.
    pub fn new<E: From<Cancelled>>(
        text: Arc<Text>,
        terms: Terms,
        grade: impl FnOnce(&[u64]) -> Result<Vec<Grade>, E>,
        workers: &Workers,
    ) -> Result<Self, E> {
        let documents = runs(&text.sentences, |a, b| a.document == b.document);
        let shapes = shape::shapes(&text, &terms, &documents, workers)?;
        let grades = shape::grade_each(&shapes, grade)?;
        let mut standings = standings(&text, &terms, &documents, &shapes, &grades);
        copies::mark_echoes(&terms, &documents, &mut standings, workers)?;

        let tokens = &terms.tokens;
        let occurrences = tokens.transpose_with(terms.len(), workers, |sentence, place| Occurrence {
            sentence: sentence as u32,
            is_first: place == tokens.span(sentence).start,
            next: if place + 1 < tokens.span(sentence).end { tokens.values()[place + 1] } else { NO_TERM },
        })?;
        let originals = || text.sentences.iter().zip(&standings).filter(|(_, standing)| !standing.is_echo);
        let is_original = |range: &&Range<usize>| standings[(*range).clone()].iter().any(|s| !s.is_echo);
        let mut analysis = Self {
            original_documents: documents.iter().filter(is_original).count(),
            original_sentences: originals().count(),
            original_words: originals().map(|(sentence, _)| sentence.words as usize).sum(),
            text,
            terms,
            standings,
            documents,
            occurrences,
            usage: Vec::new(),
            content: Vec::new(),
        };
        analysis.usage = analysis.count_usage(workers)?;
        analysis.content = analysis.weigh_content(workers)?;
        Ok(analysis)
    }

    pub fn sentences(&self) -> &[Sentence] {
        &self.text.sentences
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

    /// Each sentence's document, or `None` for an echo.
    pub fn witnesses(&self) -> Vec<Option<NonZeroU32>> {
        let witness = |(sentence, standing): (&Sentence, &Standing)| {
            NonZeroU32::new(if standing.is_echo { 0 } else { sentence.document + 1 })
        };
        self.sentences().iter().zip(&self.standings).map(witness).collect()
    }

    fn count_usage(&self, workers: &Workers) -> Result<Vec<Usage>, Cancelled> {
        let witnesses = self.witnesses();
        let usage = |term: usize| {
            let (mut usage, mut last) = (Usage::default(), None);
            for (sentence, _) in self.holders(term as u32) {
                let witness = witnesses[sentence];
                usage.sentences += u32::from(witness.is_some());
                usage.documents += u32::from(witness > last);
                last = last.max(witness);
            }
            if !self.terms.is_stop(term as u32) {
                usage.rarity = (1.0 + self.original_sentences as f32 / usage.sentences.max(1) as f32).ln();
            }
            let is_caseless = || !self.terms.names.get(term as u32).starts_with(char::is_lowercase);
            let is_subject = usage.documents >= 4 && usage.documents as usize * 4 > self.original_documents;
            usage.is_name = self.terms.has(term as u32, cue::CAPITALISED) || (is_subject && is_caseless());
            usage
        };
        workers.map(self.terms.len(), |term| self.occurrences[term].len(), || usage)
    }

    fn weigh_content(&self, workers: &Workers) -> Result<Vec<Content>, Cancelled> {
        let tokens = &self.terms.tokens;
        let weigher = || {
            let mut last_holder = vec![usize::MAX; self.terms.len()];
            move |sentence: usize| {
                let (mut mass, mut words, mut squares, mut product) = (0.0, 0, 0.0, 0.0);
                for &term in &tokens[sentence] {
                    if std::mem::replace(&mut last_holder[term as usize], sentence) != sentence {
                        let rarity = self.usage[term as usize].rarity;
                        mass += rarity;
                        words += u32::from(self.is_common_word(term));
                        squares += rarity * rarity;
                        product += rarity * self.prominence(term);
                    }
                }
                Content { mass, words, centrality: product / f32::sqrt(squares).max(1e-9) }
            }
        };
        let mut content = workers.map(tokens.len(), |sentence| tokens[sentence].len(), weigher)?;
        let highest = content.iter().map(|each| each.centrality).fold(1e-9, f32::max);
        content.iter_mut().for_each(|each| each.centrality /= highest);
        Ok(content)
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

fn standings(
    text: &Text,
    terms: &Terms,
    documents: &[Range<usize>],
    shapes: &[u64],
    grades: &[Grade],
) -> Vec<Standing> {
    let mut seen = HashSet::with_capacity(shapes.len());
    let mut standings = Vec::with_capacity(shapes.len());
    for document in documents {
        let (mut rank, mut offset) = (0, 0);
        for index in document.clone() {
            let (sentence, tokens) = (&text.sentences[index], &terms.tokens[index]);
            let grade = if tokens.is_empty() { Grade::Wordless } else { grades[index] };
            let is_repeat = !seen.insert(sentence.fingerprint);
            let wording = terms.wording(index);
            standings.push(Standing {
                grade,
                shape: shapes[index],
                rank,
                offset,
                document_words: 0,
                is_repeat,
                wording,
                is_echo: false,
            });
            if grade.is_prose() {
                rank += u32::from(tokens.len() as u32 >= LEAST_RANKED_WORDS);
                offset += tokens.len() as u32;
            }
        }
        standings[document.clone()].iter_mut().for_each(|standing| standing.document_words = offset);
    }
    standings
}
