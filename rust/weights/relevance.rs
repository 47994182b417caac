//! How far each sentence answers a query.

use super::features::task;
use super::network::Network;
use crate::analysis::shape::fact;
use crate::analysis::terms::{NO_TERM, Terms, cue};
use crate::analysis::{Analysis, Grade, Standing};
use crate::arithmetic::log;
use crate::features;
use crate::text::sentence::form;

pub const UNITS: usize = 8;

const BM25_SATURATION: f32 = 1.2;
const BM25_LENGTH_SHARE: f32 = 0.5;
/// How much of a match carries over to the next sentence, and the next.
const CONTEXT_DECAY: f32 = 0.75;
/// The best matches lend their other terms to the query, which finds the second half of a two-part answer.
const FEEDBACK_SENTENCES: usize = 3;

pub struct Query {
    /// The query's distinct terms that the documents have, with their inverse sentence frequency.
    terms: Vec<(u32, f32)>,
    pairs: Vec<(u32, u32)>,
    content_terms: usize,
    asks_figure: bool,
}

#[derive(Clone, Copy, Default)]
struct Match {
    bm25: f32,
    stop_bm25: f32,
    /// The share of the query's weight that the sentence holds.
    share: f32,
    /// The share that it holds and the best match does not.
    complement: f32,
    pairs: f32,
    names: f32,
    before: f32,
    after: f32,
    feedback: f32,
}

#[derive(Clone, Copy, Default)]
struct DocumentMatch {
    share: f32,
    best: f32,
}

struct Context<'a> {
    analysis: &'a Analysis,
    matches: &'a [Match],
    index: usize,
    standing: &'a Standing,
    own: Match,
    previous: Match,
    next: Match,
    document: DocumentMatch,
}

features! { SENTENCE,
    fn sentence(s: &Context, query: &Query) {
        bm25: s.own.bm25,
        near_best: s.own.bm25.powi(4),
        stop_word_bm25: log(1.0 + s.own.stop_bm25),
        query_share: s.own.share,
        complement_share: s.own.complement,
        query_pairs: log(1.0 + s.own.pairs),
        previous_bm25: s.previous.bm25,
        next_bm25: s.next.bm25,
        leans_on_match: s.previous.bm25 * f32::from(s.standing.grade == Grade::Dependent),
        matches_before: s.own.before,
        matches_after: s.own.after,
        feedback: s.own.feedback,
        document_query_share: s.document.share,
        document_best: s.document.best,
        share_of_document_best: s.own.bm25 / (s.document.best + 1e-6),
        names: s.own.names.min(2.0),
        gives_figure: query.asks_figure && s.standing.shape & fact::HAS_NUMBER != 0,
        asks_figure: query.asks_figure,
        centrality: s.analysis.content[s.index].centrality,
        opens_document: s.standing.opens_document(),
        nearness: 1.0 / (1.0 + s.standing.offset as f32 / 30.0),
        depth: s.standing.offset as f32 / s.standing.document_words.max(1) as f32,
        log_length: log(s.analysis.terms.tokens[s.index].len().clamp(1, 100) as f32),
        is_weak: s.standing.grade >= Grade::Weak,
        is_quoted: s.analysis.sentences()[s.index].has(form::OPENS_WITH_QUOTE | form::HAS_QUOTE),
        is_first_person: s.standing.shape & fact::FIRST_PERSON != 0,
        log_query_terms: log(query.content_terms.clamp(1, 16) as f32),
        log_sentences: log(s.matches.len().min(1000) as f32),
    }
}

impl Query {
    /// `None` if nothing in the query, stop words aside, is in the documents.
    pub fn new(analysis: &Analysis, query: &Terms) -> Option<Self> {
        let tokens = analysis.terms.translate(query);
        let mut known: Vec<u32> = tokens.values().iter().copied().filter(|&term| term != NO_TERM).collect();
        known.sort_unstable();
        known.dedup();
        let content_terms = (0..query.len() as u32).filter(|&term| !query.is_stop(term)).count();
        let asks_figure = query.word_cues.iter().any(|cues| cues & cue::ASKS_FIGURE != 0);
        let sentences = analysis.original_sentences as f32;
        let weigh = |&term: &u32| {
            let holders = analysis.usage[term as usize].sentences as f32;
            (term, log(1.0 + (sentences - holders + 0.5) / (holders + 0.5)).max(0.01))
        };
        let is_pair = |pair: &&[u32]| {
            !pair.contains(&NO_TERM) && !pair.iter().all(|&term| analysis.terms.is_stop(term))
        };
        let mut pairs: Vec<_> =
            tokens.values().windows(2).filter(is_pair).map(|pair| (pair[0], pair[1])).collect();
        pairs.sort_unstable();
        pairs.dedup();
        // Stop lists hold words such as "help" and "value", which can be all that is asked for.
        let counts = |&term: &u32| content_terms == 0 || !analysis.terms.is_stop(term);
        known.iter().any(counts).then(|| Self {
            terms: known.iter().map(weigh).collect(),
            pairs,
            content_terms,
            asks_figure,
        })
    }

    fn is_content(&self, analysis: &Analysis, term: u32) -> bool {
        self.content_terms == 0 || !analysis.terms.is_stop(term)
    }

    /// For each sentence, whether it has a word of the query.
    pub fn holders(&self, analysis: &Analysis) -> Vec<bool> {
        let mut holds = vec![false; analysis.standings.len()];
        for (term, _) in self.content(analysis) {
            analysis.holders(term).for_each(|(sentence, _)| holds[sentence] = true);
        }
        holds
    }

    /// The terms that say what is asked, with their weights.
    pub fn content(&self, analysis: &Analysis) -> impl Iterator<Item = (u32, f32)> {
        self.terms.iter().copied().filter(|&(term, _)| self.is_content(analysis, term))
    }

    /// For each sentence, the share of it that an answer would be expected to hold.
    pub fn relevance(&self, analysis: &Analysis, network: &Network<UNITS>, budget: f32) -> Vec<f32> {
        let mut projections = Vec::with_capacity(analysis.standings.len());
        self.visit(analysis, |features| projections.push(network.project(0, features)));
        network.probabilities(&projections, network.project(SENTENCE.len(), &task(analysis, budget)))
    }

    /// Visits each sentence's features, in order.
    pub fn visit(&self, analysis: &Analysis, mut visit: impl FnMut(&[f32; SENTENCE.len()])) {
        let (mut matches, documents) = self.matches(analysis);
        add_feedback(self, analysis, &mut matches);
        add_context(analysis, &mut matches);
        for range in &analysis.documents {
            let mut document = documents[analysis.sentences()[range.start].document as usize];
            document.best = matches[range.clone()].iter().fold(0.0, |best, each| each.bm25.max(best));
            let at = |index: usize| if range.contains(&index) { matches[index] } else { Match::default() };
            for index in range.clone() {
                let (standing, own) = (&analysis.standings[index], matches[index]);
                let (previous, next) = (at(index.wrapping_sub(1)), at(index + 1));
                visit(&sentence(
                    &Context { analysis, matches: &matches, index, standing, own, previous, next, document },
                    self,
                ));
            }
        }
    }

    fn matches(&self, analysis: &Analysis) -> (Vec<Match>, Vec<DocumentMatch>) {
        let (tokens, sentences) = (&analysis.terms.tokens, analysis.sentences());
        let mut matches = vec![Match::default(); sentences.len()];
        let mut documents =
            vec![DocumentMatch::default(); sentences.last().map_or(0, |last| last.document as usize + 1)];
        let total: f32 = self.content(analysis).map(|(_, weight)| weight).sum();
        let per_mean_length = sentences.len() as f32 / tokens.values().len() as f32;
        for &(term, weight) in &self.terms {
            let (is_content, mut last_document) = (self.is_content(analysis, term), None);
            for (sentence, count) in analysis.holders(term) {
                let length =
                    1.0 + BM25_LENGTH_SHARE * (tokens[sentence].len() as f32 * per_mean_length - 1.0);
                let score = weight * count as f32 * (BM25_SATURATION + 1.0)
                    / (count as f32 + BM25_SATURATION * length);
                let (own, document) = (&mut matches[sentence], sentences[sentence].document);
                if !is_content {
                    own.stop_bm25 += score * weight / 4.0;
                    continue;
                }
                own.bm25 += score;
                own.names += f32::from(analysis.terms.has(term, cue::CAPITALISED));
                own.share += weight / total;
                if last_document.replace(document) != Some(document) {
                    documents[document as usize].share += weight / total;
                }
            }
        }
        for pairs in self.pairs.chunk_by(|a, b| a.0 == b.0) {
            for occurrence in &analysis.occurrences[pairs[0].0 as usize] {
                let is_asked = pairs.binary_search_by_key(&occurrence.next, |pair| pair.1).is_ok();
                matches[occurrence.sentence as usize].pairs += f32::from(is_asked);
            }
        }
        scale(&mut matches, |each| &mut each.bm25);
        (matches, documents)
    }
}

fn add_feedback(query: &Query, analysis: &Analysis, matches: &mut [Match]) {
    let is_source =
        |&sentence: &usize| matches[sentence].bm25 > 0.0 && !analysis.standings[sentence].is_repeat;
    let mut best: Vec<usize> = (0..matches.len()).filter(is_source).collect();
    let by_merit = |&a: &usize, &b: &usize| matches[b].bm25.total_cmp(&matches[a].bm25).then(a.cmp(&b));
    if best.len() > FEEDBACK_SENTENCES {
        best.select_nth_unstable_by(FEEDBACK_SENTENCES, by_merit);
        best.truncate(FEEDBACK_SENTENCES);
    }
    best.sort_unstable_by(by_merit);
    let mut terms = Vec::new();
    for &source in &best {
        analysis.content_terms(source, &mut terms);
        let trust = matches[source].bm25.powi(2);
        for &term in
            terms.iter().filter(|&term| query.terms.binary_search_by_key(term, |asked| asked.0).is_err())
        {
            let weight = trust * analysis.usage[term as usize].rarity.powi(2);
            for (sentence, _) in analysis.holders(term).filter(|&(sentence, _)| sentence != source) {
                matches[sentence].feedback += weight;
            }
        }
    }
    for (each, content) in matches.iter_mut().zip(&analysis.content) {
        each.feedback /= (1.0 + content.mass).sqrt();
    }
    scale(matches, |each| &mut each.feedback);

    let Some(&first) = best.first() else { return };
    let total: f32 = query.content(analysis).map(|(_, weight)| weight).sum();
    for (term, weight) in
        query.content(analysis).filter(|(term, _)| !analysis.terms.tokens[first].contains(term))
    {
        analysis.holders(term).for_each(|(sentence, _)| matches[sentence].complement += weight / total);
    }
}

fn add_context(analysis: &Analysis, matches: &mut [Match]) {
    let carry = |carried: &mut f32, bm25: f32| {
        std::mem::replace(carried, *carried * CONTEXT_DECAY + bm25 * (1.0 - CONTEXT_DECAY))
    };
    for document in &analysis.documents {
        let (mut before, mut after) = (0.0, 0.0);
        matches[document.clone()].iter_mut().for_each(|each| each.before = carry(&mut before, each.bm25));
        matches[document.clone()].iter_mut().rev().for_each(|each| each.after = carry(&mut after, each.bm25));
    }
}

/// Makes the highest value of one field 1.
fn scale(matches: &mut [Match], field: impl Fn(&mut Match) -> &mut f32) {
    let highest = matches.iter_mut().fold(1e-9, |highest: f32, each| highest.max(*field(each)));
    matches.iter_mut().for_each(|each| *field(each) /= highest);
}
