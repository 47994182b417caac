//! From documents to sentences and terms, each document under its own language's rules.

use std::sync::Arc;

use foldhash::HashMap;

use super::lexicon::{Lexicon, Lexicons};
use super::terms::Terms;
use super::words::{Word, chain, cue};
use crate::failure::Failure;
use crate::input::{Document, Labels};
use crate::rows::Rows;
use crate::text::language::detect;
use crate::text::scan::{Source, Text};
use crate::text::sentence::Sentence;
use crate::workers::Workers;

const QUICK_TO_SCAN_BYTES: usize = 20_000_000;
const SURE_TO_FIT_BYTES: usize = 1_000_000;
const MEMORY_PER_BYTE: usize = 8;
/// The detector is slow, so it sees only documents with under this share of the usual stop words.
const FOREIGN_STOP_SHARE: f32 = 0.5;
/// A foreign text has a longer grammatical word of the main language no more often than this.
const WORDS_PER_STRAY_STOP_WORD: usize = 16;
const LEAST_DETECTED_WORDS: usize = 6;
const LEAST_CONFIDENCE: f64 = 0.3;

#[derive(Clone)]
pub struct Rules {
    pub lexicons: Arc<Lexicons>,
    /// If given, it is every document's.
    pub language: Option<String>,
    pub most_sentences: usize,
}

pub struct Reading {
    pub text: Text,
    pub terms: Terms,
    /// The main language's first.
    pub lexicons: Vec<Arc<Lexicon>>,
    /// For each source, its place in `lexicons`.
    pub languages: Vec<u8>,
}

impl Rules {
    /// The documents' sentences, and their main language.
    pub fn scan(
        &self,
        documents: &[Document],
        labels: Labels,
        workers: &Workers,
    ) -> Result<(Text, Arc<Lexicon>), Failure> {
        let texts = documents.iter().map(Document::text);
        let too_many = Failure::TooManySentences { most: self.most_sentences };
        let bytes: usize = texts.clone().map(str::len).sum();
        if bytes > QUICK_TO_SCAN_BYTES
            && texts.clone().map(fewest_sentences).sum::<usize>() > self.most_sentences
        {
            return Err(too_many);
        }
        // An allocation that fails later would abort the process. This one is never touched, so it costs nothing.
        if bytes > SURE_TO_FIT_BYTES {
            let mut trial = Vec::<u8>::new();
            trial.try_reserve_exact(bytes * MEMORY_PER_BYTE).map_err(|_| Failure::OutOfMemory)?;
            std::hint::black_box(trial);
        }
        let lexicon = self.lexicons.get(self.language.as_deref().unwrap_or_else(|| detect(texts).code))?;
        let text = Text::scan(documents, &lexicon.splitter, labels, workers)?;
        if text.sentences.len() > self.most_sentences { Err(too_many) } else { Ok((text, lexicon)) }
    }

    pub fn read(&self, documents: &[Document], workers: &Workers) -> Result<Reading, Failure> {
        let (text, lexicon) = self.scan(documents, Labels::NameSpeakers, workers)?;
        let (terms, languages) = (Terms::of(&text, &lexicon)?, vec![0; text.sources.len()]);
        let mut reading = Reading { text, terms, lexicons: vec![lexicon], languages };
        if self.language.is_none() && reading.text.sources.len() > 1 {
            self.detect_others(&mut reading, documents, workers)?;
            reading.reread_others()?;
        }
        Ok(reading)
    }

    fn detect_others(
        &self,
        reading: &mut Reading,
        documents: &[Document],
        workers: &Workers,
    ) -> Result<(), Failure> {
        let Reading { text, terms, lexicons, languages } = reading;
        let words =
            |source: usize| &text.tokens.values()[text.tokens.spans(text.sources[source].sentences.clone())];
        let stop_share = |words: &[u32]| {
            words.iter().filter(|&&word| terms.words[word as usize].has(cue::STOP)).count() as f32
                / words.len().max(1) as f32
        };
        // In an even mixture, the main language's own share is about twice the mean.
        let usual = stop_share(text.tokens.values()).max(0.3);
        let detected = |source: usize| {
            let is_telling = |word: &Word| word.has(cue::GRAMMATICAL) && word.length > 2;
            let telling =
                || words(source).iter().filter(|&&word| is_telling(&terms.words[word as usize])).count();
            let is_suspect = words(source).len() >= LEAST_DETECTED_WORDS
                && stop_share(words(source)) < usual * FOREIGN_STOP_SHARE
                && telling() * WORDS_PER_STRAY_STOP_WORD <= words(source).len();
            let own = documents[text.sources[source].document as usize].text();
            is_suspect.then(|| detect([own].into_iter())).filter(|found| found.confidence >= LEAST_CONFIDENCE)
        };
        for (source, found) in
            workers.map(languages.len(), |source| words(source).len(), || detected)?.into_iter().enumerate()
        {
            let Some(found) = found else { continue };
            let lexicon = self.lexicons.get(found.code)?;
            let place = lexicons.iter().position(|other| other.language() == lexicon.language());
            // A detector's guess at a short text stands only if the text has that language's stop words.
            let spellings: Vec<&str> =
                words(source).iter().take(200).map(|&word| text.words.get(word)).collect();
            let mut stops = 0;
            if place != Some(0) && found.confidence < 0.9 {
                lexicon.look_up(&spellings, |word, _| stops += usize::from(word.has(cue::STOP)))?;
            }
            if found.confidence >= 0.9
                || stops as f32 > spellings.len() as f32 * (stop_share(words(source)) + 0.15)
            {
                languages[source] = place.unwrap_or(lexicons.len()) as u8;
                lexicons.extend(place.is_none().then_some(lexicon));
            }
        }
        Ok(())
    }
}

/// A low estimate, which allocates nothing.
fn fewest_sentences(text: &str) -> usize {
    text.matches('\n').count().max(text.matches(". ").count()) / 2
}

impl Reading {
    pub fn words(
        &self,
        sentence: usize,
    ) -> impl DoubleEndedIterator<Item = &Word> + ExactSizeIterator + Clone {
        self.text.tokens[sentence].iter().map(|&word| &self.terms.words[word as usize])
    }

    /// Equal for sentences with the same terms in the same order and the same signs, in this text or any other.
    pub fn wording(&self, sentence: usize) -> u64 {
        let hashes = self.terms.tokens[sentence].iter().map(|&term| self.terms.hashes[term as usize]);
        hashes.fold(self.text.sentences[sentence].signs.into(), chain)
    }

    /// Gives the other languages' documents words of their own, since one spelling may be a word of both.
    fn reread_others(&mut self) -> Result<(), Failure> {
        let Self { text, terms, lexicons, languages } = self;
        for (language, lexicon) in (0u8..).zip(lexicons.iter()).skip(1) {
            let (first, mut numbers) = (text.words.len(), HashMap::default());
            for source in (0..languages.len()).filter(|&source| languages[source] == language) {
                let mut renumber = |word: &mut u32| {
                    let apart = || text.words.repeat(*word);
                    *word = *numbers.entry(*word).or_insert_with(apart);
                };
                text.titles.row_mut(source).iter_mut().for_each(&mut renumber);
                for sentence in text.sources[source].sentences.clone() {
                    text.tokens.row_mut(sentence).iter_mut().for_each(&mut renumber);
                }
            }
            lexicon.look_up(&text.words.iter().skip(first).collect::<Vec<_>>(), |word, term| {
                terms.push(word, term)
            })?;
        }
        if lexicons.len() > 1 {
            // This drops the terms that the main language's rules made of foreign words.
            *self = self.subset(0..self.languages.len());
        }
        Ok(())
    }

    /// Some of the sources, in order, with only their own words and terms. Documents keep their indices.
    pub fn subset(&self, sources: impl Iterator<Item = usize>) -> Self {
        let (mut text, mut terms, mut languages) = (Text::default(), Terms::default(), Vec::new());
        let mut numbers: HashMap<u32, u32> = HashMap::default();
        let mut copy = |row: &[u32], into: &mut Rows<u32>| {
            into.push_row(row.iter().map(|&old| {
                *numbers.entry(old).or_insert_with(|| {
                    let word = self.terms.words[old as usize];
                    terms.push(word, self.terms.names.get(word.term));
                    text.words.push_apart(self.text.words.get(old))
                })
            }));
        };
        for index in sources {
            let (source, start) = (&self.text.sources[index], text.sentences.len());
            for sentence in source.sentences.clone() {
                copy(&self.text.tokens[sentence], &mut text.tokens);
                let origin = self.text.origin(sentence).map_or(u32::MAX, |origin| {
                    text.origins.push(origin.clone());
                    text.origins.len() as u32 - 1
                });
                text.sentences.push(Sentence { origin, ..self.text.sentences[sentence] });
            }
            copy(&self.text.titles[index], &mut text.titles);
            text.sources.push(Source { sentences: start..text.sentences.len(), ..*source });
            languages.push(self.languages[index]);
        }
        terms.number_tokens(&text);
        Self { text, terms, lexicons: self.lexicons.clone(), languages }
    }
}
