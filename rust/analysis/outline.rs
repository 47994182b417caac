//! What each sentence stands under: a heading, a table's header, or the sentence that introduces a list.

use std::iter::successors;

use super::reading::Reading;
use super::words::chain;
use super::{Analysis, Profile};
use crate::input::Kind;
use crate::judge::roles::Role;
use crate::similarity::LEAST_SELF_CONTAINED_WORDS;
use crate::text::sentence::form;

/// A heading that only its looks mark stands under every marked one.
const GUESSED_DEPTH: u8 = 7;

#[derive(Clone, Copy, Default)]
pub struct Context {
    /// The nearest heading above it. For a heading, the nearest of a higher level.
    pub heading: Option<u32>,
    /// What it means nothing without: a row's header, or the words before the colon that opens a list or code.
    pub stem: Option<u32>,
    /// The first sentence of its list item, perhaps itself, if that opens with a term in code or bold.
    pub term: Option<u32>,
    /// The sentence that it is the rest of, in an overlapping chunk.
    pub continues: Option<u32>,
}

pub fn contexts(reading: &Reading, profiles: &[Profile]) -> Vec<Context> {
    let (text, mut contexts) = (&reading.text, vec![Context::default(); profiles.len()]);
    let depth = |heading: u32| match text.sentences[heading as usize].kind {
        Kind::Heading(depth) => depth,
        _ => GUESSED_DEPTH,
    };
    for source in in_reading_order(reading) {
        let source = &text.sources[source];
        let earlier = source.follows.and_then(|document| text.source_of(document));
        let mut previous = earlier.map(|earlier| text.sources[earlier].sentences.end - 1);
        for sentence in source.sentences.clone() {
            let defines = text.sentences[sentence].term_words > 0;
            contexts[sentence].term = defines.then_some(sentence as u32);
            let Some(last) = previous.replace(sentence) else { continue };
            let (own, before, above) = (&text.sentences[sentence], &text.sentences[last], contexts[last]);
            let mut heading =
                if profiles[last].role == Role::Heading { Some(last as u32) } else { above.heading };
            if profiles[sentence].role == Role::Heading {
                let parents = successors(heading, |&parent| contexts[parent as usize].heading);
                heading = parents.into_iter().find(|&parent| depth(parent) < depth(sentence as u32));
            }
            let introduces = before.has(form::ENDS_WITH_COLON)
                && !before.kind.is_preformatted()
                && !before.kind.is_heading();
            let stem = match (before.kind, own.kind) {
                (Kind::Header, Kind::Row) => Some(last as u32),
                (Kind::Paragraph, Kind::Item) | (_, Kind::Code) if introduces => Some(last as u32),
                (Kind::Row, Kind::Row) | (Kind::Item, Kind::Item) => above.stem,
                _ => None,
            };
            let continues = own.has(form::CONTINUES_CHUNK).then_some(last as u32);
            let goes_on = continues.is_some() || (own.kind == Kind::Item && !own.has(form::STARTS_BLOCK));
            let term = if goes_on { above.term } else { contexts[sentence].term };
            contexts[sentence] = Context { heading, stem, term, continues };
        }
    }
    contexts
}

/// The sources as given, except that a chunk comes right after the one that it overlaps.
pub fn in_reading_order(reading: &Reading) -> Vec<usize> {
    let text = &reading.text;
    let earlier = |source: usize| text.source_of(text.sources[source].follows?);
    let mut next = vec![None; text.sources.len()];
    for source in 0..next.len() {
        if let Some(earlier) = earlier(source) {
            next[earlier] = Some(source);
        }
    }
    let starts = (0..next.len()).filter(|&source| earlier(source).is_none());
    starts.flat_map(|start| successors(Some(start), |&source| next[source])).collect()
}

impl Analysis {
    /// The headings above a sentence, nearest first.
    pub fn headings(&self, sentence: usize) -> impl Iterator<Item = usize> + Clone {
        successors(self.contexts[sentence].heading, |&heading| self.contexts[heading as usize].heading)
            .map(|heading| heading as usize)
    }

    /// The headings above a sentence that a reader or a `#` marks as such.
    pub fn marked_headings(&self, sentence: usize) -> impl Iterator<Item = usize> {
        self.headings(sentence).filter(|&heading| self.sentences()[heading].kind.is_heading())
    }

    /// The heading, marked or not, of a line such as "Dose: 400 mg", which says nothing without it.
    pub fn owner(&self, sentence: usize) -> Option<usize> {
        self.headings(sentence).next().filter(|_| self.sentences()[sentence].is_field())
    }

    /// The question right before it, if it is a short answer, which means nothing without that.
    pub fn prompt(&self, sentence: usize) -> Option<usize> {
        let asked = sentence.checked_sub(1).filter(|&asked| {
            self.sentences()[asked].has(form::QUESTION) || self.quote(asked).ends_with("?**")
        })?;
        let is_short = self.text.tokens[sentence].len() < LEAST_SELF_CONTAINED_WORDS
            && !self.sentences()[sentence].has(form::QUESTION);
        (is_short && self.profiles[asked].source == self.profiles[sentence].source).then_some(asked)
    }

    /// Equal for sentences under the same headings, stem, term and question, and from the same speaker.
    pub fn setting(&self, sentence: usize) -> u64 {
        let Context { stem, term, .. } = self.contexts[sentence];
        let frames = [stem, term].into_iter().flatten().map(|each| each as usize);
        let above = self
            .marked_headings(sentence)
            .chain(frames)
            .chain(self.prompt(sentence))
            .chain(self.owner(sentence));
        let speaker = self.text.speaker(sentence).unwrap_or_default().bytes().map(u64::from);
        above.map(|each| self.sentences()[each].fingerprint).chain(speaker).fold(0, chain)
    }

    /// A source's given title, or else the heading that it opens with. These are words, not terms.
    pub fn title(&self, source: usize) -> &[u32] {
        let first = self.sources()[source].sentences.start;
        match &self.text.titles[source] {
            [] if self.profiles[first].role == Role::Heading => &self.text.tokens[first],
            given => given,
        }
    }
}
