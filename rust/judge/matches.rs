//! How much of a query each sentence holds: itself, through its neighbours and headings, and through links.

use super::identifiers::{Mention, mention};
use super::query::{Mask, Query, inverse_frequency, weigh};
use crate::analysis::Analysis;
use crate::analysis::words::cue;
use crate::judge::roles::Role;
use crate::select::highest;
use crate::text::sentence::form;

const BM25_SATURATION: f32 = 1.2;
const BM25_LENGTH_SHARE: f32 = 0.5;
/// How much of a match carries over to the next sentence, and the next.
const CONTEXT_DECAY: f32 = 0.75;
/// The best matches lend their other terms to the query, which finds the second half of a two-part answer.
const FEEDBACK_SENTENCES: usize = 3;
pub const WHOLLY: f32 = 0.95;
/// What a heading such as "before" holds of a query, though a stop list says that it holds nothing.
const LEAST_NAMED_SHARE: f32 = 0.1;
/// Links are looked for between the titles and the sentences that match best.
const MOST_LINKED: usize = 64;

/// Shares are of the whole query's weight. Scores are as a share of the best sentence's.
#[derive(Clone, Copy, Default)]
pub struct Match {
    words: Mask,
    grams: Mask,
    pub bm25: f32,
    pub stop_bm25: f32,
    pub share: f32,
    /// With its headings, its stem and its document's title.
    pub share_in_context: f32,
    pub share_with_previous: f32,
    pub gram_share: f32,
    pub gram_share_in_context: f32,
    /// The share that it holds and the best match does not.
    pub complement: f32,
    pub pairs: f32,
    pub names: f32,
    pub before: f32,
    pub after: f32,
    pub feedback: f32,
    /// The share of the query that its nearest heading holds, and of that heading that the query does.
    pub heading_share: f32,
    pub heading_asked: f32,
    /// The share that the query holds of the term that its list item defines.
    pub term_asked: f32,
    /// The share of the query that its heading or title holds, if the query has all of that one.
    pub named_section: f32,
    /// The best match of another document whose title it names.
    pub names_match: f32,
    /// Of an identifier in the query: its own, and its nearest heading's or stem's.
    pub mention: Mention,
    pub mention_above: Mention,
    /// From 1 for the best, down towards 0.
    pub rank: f32,
}

impl Match {
    /// Words and n-grams together.
    pub fn score(&self) -> f32 {
        (self.share + self.share_in_context + self.gram_share + self.gram_share_in_context) / 4.0
    }
}

#[derive(Clone, Copy, Default)]
pub struct SourceMatch {
    pub share: f32,
    pub best_bm25: f32,
    pub best_score: f32,
    pub title_share: f32,
    pub title_asked: f32,
    /// The best score of a sentence elsewhere that names its title, and the best match of that one's document.
    pub named_by: f32,
    pub named_by_source: f32,
}

pub struct Matches {
    pub sentences: Vec<Match>,
    pub sources: Vec<SourceMatch>,
    /// The share of the query that the documents hold at all.
    pub share: f32,
    pub best_score: f32,
    pub best_named_section: f32,
    pub defines_identifier: bool,
    /// That is done by a heading, and so is no chance opening with a word such as "well-known".
    pub heading_defines_identifier: bool,
    /// For each term, the query's words that it is.
    pub word_masks: Vec<Mask>,
}

impl Matches {
    pub fn new(analysis: &Analysis, query: &Query) -> Self {
        let mut matches = Self {
            sentences: vec![Match::default(); analysis.profiles.len()],
            sources: vec![SourceMatch::default(); analysis.sources().len()],
            share: 0.0,
            best_score: 1e-6,
            best_named_section: 0.0,
            defines_identifier: false,
            heading_defines_identifier: false,
            word_masks: query.word_masks(analysis),
        };
        matches.add_bm25(analysis, query);
        matches.add_shares(analysis, query);
        let scores: Vec<f32> = matches.sentences.iter().map(Match::score).collect();
        let mut best = highest(MOST_LINKED, &scores);
        best.sort_by(|&a, &b| scores[b].total_cmp(&scores[a]));
        best.retain(|&sentence| scores[sentence] > 0.0 && analysis.profiles[sentence].role != Role::Heading);
        for &sentence in &best {
            let better = best.partition_point(|&other| scores[other] > scores[sentence]);
            matches.sentences[sentence].rank = 1.0 / (1.0 + better as f32);
        }
        matches.add_feedback(analysis, query, &best);
        matches.add_neighbours(analysis);
        matches.add_links(analysis);
        if !query.identifiers.is_empty() {
            matches.add_mentions(analysis, query);
        }
        matches
    }

    fn add_bm25(&mut self, analysis: &Analysis, query: &Query) {
        let tokens = &analysis.terms.tokens;
        let per_mean_length = tokens.len() as f32 / tokens.values().len().max(1) as f32;
        for asked in &query.words {
            for (sentence, count) in asked.terms.iter().flat_map(|&term| analysis.holders(term)) {
                let length =
                    1.0 + BM25_LENGTH_SHARE * (tokens[sentence].len() as f32 * per_mean_length - 1.0);
                let score = asked.rarity * count as f32 * (BM25_SATURATION + 1.0)
                    / (count as f32 + BM25_SATURATION * length);
                let own = &mut self.sentences[sentence];
                if asked.weight > 0.0 {
                    own.bm25 += score;
                    own.names += f32::from(analysis.terms.has(asked.terms[0], cue::CAPITALISED));
                } else {
                    own.stop_bm25 += score * asked.rarity / 4.0;
                }
            }
        }
        for pairs in query.pairs.chunk_by(|a, b| a.0 == b.0) {
            for occurrence in &analysis.occurrences[pairs[0].0 as usize] {
                let is_asked = pairs.binary_search_by_key(&occurrence.next, |pair| pair.1).is_ok();
                self.sentences[occurrence.sentence as usize].pairs += f32::from(is_asked);
            }
        }
        scale(&mut self.sentences, |each| &mut each.bm25);
    }

    fn add_shares(&mut self, analysis: &Analysis, query: &Query) {
        let Self { sentences, sources, word_masks, .. } = self;
        let (gram_masks, mut gram_holders) = (query.gram_masks(analysis), vec![0; query.gram_count()]);
        for term in (0..gram_masks.len()).filter(|&term| word_masks[term] | gram_masks[term] != 0) {
            for occurrence in &analysis.occurrences[term] {
                let own = &mut sentences[occurrence.sentence as usize];
                let mut new = gram_masks[term] & !own.grams;
                (own.words, own.grams) = (own.words | word_masks[term], own.grams | new);
                while new != 0 {
                    gram_holders[new.trailing_zeros() as usize] += 1;
                    new &= new - 1;
                }
            }
        }
        let word_weights = shares(query.words.iter().map(|asked| asked.weight));
        let gram_weights = shares(
            gram_holders.iter().map(|&holders: &u32| 0.3 + inverse_frequency(analysis, holders.max(1))),
        );
        let terms_of = |words| analysis.terms.of_words(words);
        // The share of a title that the query holds. In one of grammatical words alone, those count.
        let asked_share = |words| {
            let weight = |term: u32| if analysis.terms.has(term, cue::GRAMMATICAL) { 0.02 } else { 1.0 };
            let (asked, all) = terms_of(words).fold((0.0, 1e-6), |(asked, all), term| {
                (asked + weight(term) * f32::from(word_masks[term as usize] != 0), all + weight(term))
            });
            asked / all
        };
        let mut everywhere = 0;
        for (index, source) in analysis.sources().iter().enumerate() {
            let masks = |(words, grams): (Mask, Mask), term: u32| {
                (words | word_masks[term as usize], grams | gram_masks[term as usize])
            };
            let title = terms_of(analysis.title(index)).fold((0, 0), masks);
            let whole = &mut sources[index];
            (whole.title_share, whole.title_asked) =
                (weigh(title.0, &word_weights), asked_share(analysis.title(index)));
            let (mut in_source, mut previous, mut heading) = (title.0, 0, (None, 0.0, 0.0));
            for sentence in source.sentences.clone() {
                let context = analysis.contexts[sentence];
                if context.heading != heading.0 {
                    let nearest = context.heading.map(|each| each as usize);
                    let share = nearest.map_or(0.0, |each| weigh(sentences[each].words, &word_weights));
                    heading = (
                        context.heading,
                        share,
                        nearest.map_or(0.0, |each| asked_share(&analysis.text.tokens[each])),
                    );
                }
                let above = analysis.headings(sentence).chain(
                    [context.stem.or(context.continues), context.term]
                        .into_iter()
                        .flatten()
                        .map(|each| each as usize),
                );
                let (words, grams) = above.fold(title, |(words, grams), each| {
                    (words | sentences[each].words, grams | sentences[each].grams)
                });
                let own = &mut sentences[sentence];
                (own.heading_share, own.heading_asked) = (heading.1, heading.2);
                let named =
                    |share: f32, asked: f32| if asked > WHOLLY { share.max(LEAST_NAMED_SHARE) } else { 0.0 };
                own.named_section =
                    named(heading.1, heading.2).max(named(whole.title_share, whole.title_asked));
                if let Some(first) = context.term.map(|first| first as usize) {
                    let words = &analysis.text.tokens[first];
                    let term = &words[..words.len().min(analysis.sentences()[first].term_words.into())];
                    let share = weigh(terms_of(term).fold((0, 0), masks).0, &word_weights);
                    own.term_asked = asked_share(term);
                    own.named_section = own.named_section.max(named(share, own.term_asked));
                }
                self.best_named_section = self.best_named_section.max(own.named_section);
                own.share = weigh(own.words, &word_weights);
                own.share_in_context = own.share + weigh(words & !own.words, &word_weights);
                own.share_with_previous =
                    own.share_in_context + weigh(previous & !(words | own.words), &word_weights);
                own.gram_share = weigh(own.grams, &gram_weights);
                own.gram_share_in_context = own.gram_share + weigh(grams & !own.grams, &gram_weights);
                (in_source, previous) = (in_source | own.words, own.words);
                whole.best_bm25 = whole.best_bm25.max(own.bm25);
                whole.best_score = whole.best_score.max(own.score());
            }
            whole.share = weigh(in_source, &word_weights);
            everywhere |= in_source;
            self.best_score = self.best_score.max(whole.best_score);
        }
        self.share = weigh(everywhere, &word_weights);
    }

    fn add_feedback(&mut self, analysis: &Analysis, query: &Query, best: &[usize]) {
        let mut terms = Vec::new();
        for &lender in
            best.iter().filter(|&&each| !analysis.profiles[each].is_copied).take(FEEDBACK_SENTENCES)
        {
            analysis.content_terms(lender, &mut terms);
            let trust = (self.sentences[lender].score() / self.best_score).powi(2);
            for &term in terms.iter().filter(|&&term| self.word_masks[term as usize] == 0) {
                let weight = trust * analysis.usage[term as usize].rarity.powi(2);
                for (sentence, _) in analysis.holders(term).filter(|&(sentence, _)| sentence != lender) {
                    self.sentences[sentence].feedback += weight;
                }
            }
        }
        let (weights, told) = (
            shares(query.words.iter().map(|asked| asked.weight)),
            best.first().map_or(0, |&first| self.sentences[first].words),
        );
        for (each, content) in self.sentences.iter_mut().zip(&analysis.content) {
            each.feedback /= (1.0 + content.rarity).sqrt();
            each.complement = weigh(each.words & !told, &weights);
        }
        scale(&mut self.sentences, |each| &mut each.feedback);
    }

    fn add_mentions(&mut self, analysis: &Analysis, query: &Query) {
        for (sentence, own) in self.sentences.iter_mut().enumerate().filter(|(_, own)| own.words != 0) {
            own.mention = mention(&query.identifiers, analysis.quote(sentence));
            self.defines_identifier |= own.mention == Mention::Opening;
            self.heading_defines_identifier |=
                own.mention == Mention::Opening && analysis.sentences()[sentence].kind.is_heading();
        }
        for source in analysis.sources() {
            let title = analysis.document(source.sentences.start).title();
            let titled = title.map_or(Mention::None, |title| mention(&query.identifiers, title));
            self.defines_identifier |= titled == Mention::Opening;
            for sentence in source.sentences.clone() {
                let context = analysis.contexts[sentence];
                // A paragraph that opens with a name goes on about it.
                let goes_on = sentence > source.sentences.start
                    && !analysis.sentences()[sentence].has(form::STARTS_BLOCK);
                let earlier = goes_on
                    .then(|| self.sentences[sentence - 1])
                    .map(|each| each.mention.max(each.mention_above));
                let above = [context.heading, context.stem, context.term]
                    .into_iter()
                    .flatten()
                    .map(|each| self.sentences[each as usize].mention);
                self.sentences[sentence].mention_above =
                    above.chain(earlier.filter(|&each| each == Mention::Opening)).fold(titled, Mention::max);
            }
        }
    }

    fn add_neighbours(&mut self, analysis: &Analysis) {
        let carry = |carried: &mut f32, bm25: f32| {
            std::mem::replace(carried, *carried * CONTEXT_DECAY + bm25 * (1.0 - CONTEXT_DECAY))
        };
        for source in analysis.sources() {
            let (own, mut before, mut after) = (&mut self.sentences[source.sentences.clone()], 0.0, 0.0);
            own.iter_mut().for_each(|each| each.before = carry(&mut before, each.bm25));
            own.iter_mut().rev().for_each(|each| each.after = carry(&mut after, each.bm25));
        }
    }

    /// A sentence names a title if it has most of the title's rarity, its rarest term included.
    fn add_links(&mut self, analysis: &Analysis) {
        let scores: Vec<f32> =
            self.sources.iter().map(|source| source.best_score / self.best_score).collect();
        let rarity = |term: &u32| analysis.usage[*term as usize].rarity;
        for titled in highest(MOST_LINKED, &scores) {
            let first = analysis.sources()[titled].sentences.start;
            // "Mercury (planet)" is named by its first word alone.
            let written = analysis.document(first).title().unwrap_or_else(|| analysis.quote(first));
            let named =
                written.split_once(" (").map_or(usize::MAX, |(name, _)| name.split([' ', '-']).count());
            let title: Vec<u32> = analysis
                .terms
                .of_words(analysis.title(titled))
                .take(named)
                .filter(|term| rarity(term) > 0.0)
                .collect();
            let total: f32 = title.iter().map(rarity).sum();
            let Some(&rarest) = title.iter().max_by(|a, b| rarity(a).total_cmp(&rarity(b))) else { continue };
            for (sentence, _) in analysis.holders(rarest) {
                let (source, tokens) =
                    (analysis.profiles[sentence].source as usize, &analysis.terms.tokens[sentence]);
                let held = || title.iter().filter(|term| tokens.contains(term)).map(rarity).sum::<f32>();
                let is_own_title = || {
                    analysis
                        .terms
                        .of_words(analysis.title(source))
                        .filter(|term| title.contains(term))
                        .count()
                        >= title.len()
                };
                if source != titled && held() >= 0.85 * total && !is_own_title() {
                    let (own, named) = (&mut self.sentences[sentence], &mut self.sources[titled]);
                    own.names_match = own.names_match.max(scores[titled]);
                    named.named_by = named.named_by.max(own.score() / self.best_score);
                    named.named_by_source = named.named_by_source.max(scores[source]);
                }
            }
        }
    }
}

fn shares(weights: impl Iterator<Item = f32> + Clone) -> Vec<f32> {
    let total = weights.clone().sum::<f32>().max(1e-6);
    weights.map(|weight| weight / total).collect()
}

/// Makes the highest value of one field 1.
fn scale(matches: &mut [Match], field: impl Fn(&mut Match) -> &mut f32) {
    let highest = matches.iter_mut().fold(1e-9, |highest: f32, each| highest.max(*field(each)));
    matches.iter_mut().for_each(|each| *field(each) /= highest);
}
