//! How widely each term is used, and what each sentence's terms come to. Copied sentences do not count.

use super::reading::Reading;
use super::words::cue;
use super::{Analysis, Profile};
use crate::workers::{Cancelled, Workers};

#[derive(Clone, Copy, Default)]
pub struct Totals {
    pub documents: usize,
    pub sentences: usize,
    pub words: usize,
}

#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub sentences: u32,
    pub documents: u32,
    /// ln(1 + sentences in all / sentences with it), and 0 for a stop word.
    pub rarity: f32,
    /// How many texts of its language have it: from 0, for few or unknown, to 1 for all.
    pub commonness: f32,
    /// It is always capitalised or, where case cannot tell, it runs through a large collection, as "447" in
    /// "Flight 447" would.
    pub is_name: bool,
}

impl Usage {
    /// What it says by the measure of its language, rather than of this collection. 0 for a stop word.
    #[inline]
    pub fn information(&self) -> f32 {
        if self.rarity > 0.0 { 1.05 - self.commonness } else { 0.0 }
    }
}

/// Sums over a sentence's distinct terms, less stop words.
#[derive(Clone, Copy, Default)]
pub struct Content {
    pub rarity: f32,
    pub information: f32,
    pub terms: u32,
    /// How many are common words.
    pub words: u32,
    /// Their cosine with the whole collection, as a share of the highest.
    pub centrality: f32,
}

impl Totals {
    pub fn count(reading: &Reading, profiles: &[Profile]) -> Self {
        let (mut totals, mut last_source) = (Self::default(), None);
        for (sentence, profile) in
            reading.text.sentences.iter().zip(profiles).filter(|(_, profile)| !profile.is_copied)
        {
            totals.documents += usize::from(last_source.replace(profile.source) != Some(profile.source));
            totals.sentences += 1;
            totals.words += sentence.words as usize;
        }
        totals
    }
}

/// For each sentence, its source's number from 1, or 0 if it is copied. It is small enough to stay in the cache.
pub fn original_sources(analysis: &Analysis) -> Vec<u32> {
    analysis.profiles.iter().map(|profile| if profile.is_copied { 0 } else { profile.source + 1 }).collect()
}

pub fn of_terms(analysis: &Analysis, workers: &Workers) -> Result<Vec<Usage>, Cancelled> {
    let (terms, totals, sources) = (&analysis.terms, analysis.totals, original_sources(analysis));
    let usage = |term: usize| {
        let (mut usage, mut last_sentence, mut last_source) = (Usage::default(), u32::MAX, 0);
        for occurrence in &analysis.occurrences[term] {
            let source = sources[occurrence.sentence as usize];
            usage.sentences += u32::from((source > 0) & (occurrence.sentence != last_sentence));
            usage.documents += u32::from(source > last_source);
            (last_sentence, last_source) = (occurrence.sentence, last_source.max(source));
        }
        if !terms.is_stop(term as u32) {
            usage.rarity = (1.0 + totals.sentences as f32 / usage.sentences.max(1) as f32).ln();
        }
        let is_caseless = || !terms.names.get(term as u32).starts_with(char::is_lowercase);
        let is_subject = usage.documents >= 4 && usage.documents as usize * 4 > totals.documents;
        usage.is_name = terms.has(term as u32, cue::CAPITALISED) || (is_subject && is_caseless());
        usage
    };
    let mut usage = workers.map(terms.len(), |term| analysis.occurrences[term].len(), || usage)?;
    for word in &terms.words {
        let commonness = &mut usage[word.term as usize].commonness;
        *commonness = commonness.max(analysis.judge.commonness(word));
    }
    Ok(usage)
}

pub fn of_sentences(analysis: &Analysis, workers: &Workers) -> Result<Vec<Content>, Cancelled> {
    let tokens = &analysis.terms.tokens;
    let weigher = || {
        let mut last_holder = vec![u32::MAX; analysis.terms.len()];
        move |sentence: usize| {
            let (mut content, mut squares) = (Content::default(), 0.0);
            for &term in &tokens[sentence] {
                if std::mem::replace(&mut last_holder[term as usize], sentence as u32) != sentence as u32 {
                    let usage = &analysis.usage[term as usize];
                    content.rarity += usage.rarity;
                    content.information += usage.information();
                    content.terms += u32::from(usage.rarity > 0.0);
                    content.words += u32::from(analysis.is_common_word(term));
                    content.centrality += usage.rarity * analysis.prominence(term);
                    squares += usage.rarity * usage.rarity;
                }
            }
            Content { centrality: content.centrality / f32::sqrt(squares).max(1e-9), ..content }
        }
    };
    let mut content = workers.map(tokens.len(), |sentence| tokens[sentence].len(), weigher)?;
    let highest = content.iter().map(|each| each.centrality).fold(1e-9, f32::max);
    content.iter_mut().for_each(|each| each.centrality /= highest);
    Ok(content)
}
