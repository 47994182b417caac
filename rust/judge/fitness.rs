//! Whether a sentence is fit to quote. `training/labels.md` defines the faults.

use std::ops::Range;

use super::arithmetic::{log, sigmoid};
use super::conversation::lead_in;
use super::roles::Role;
use super::shape::fact;
use super::ties::{self, Mention, Ties};
use super::wording;
use crate::analysis::words::cue;
use crate::analysis::{Analysis, Profile};
use crate::features;
use crate::input::Kind;
use crate::text::sentence::{Sentence, form};
use crate::workers::{Cancelled, Workers, concatenate};

const BATCH: usize = 64;
/// The wording's log odds for ordinary prose.
const USUAL_SCORES: [f32; 3] = [-2.5, -3.5, -0.7];
/// The least chance that a sentence is lost without the name that it stands under. The labelled texts have none such.
const UNNAMED: f32 = 0.6;
const USUAL_SENTENCES: f32 = 4.0;

/// The chances of each fault. They sum to at most 1. Only prose is judged.
#[derive(Clone, Copy, Default, Debug)]
pub struct Faults {
    pub junk: f32,
    /// It cannot be understood, whatever one sentence is put before it.
    pub lost: f32,
    /// It needs one earlier sentence.
    pub needs: f32,
    /// The sentence that introduced a name or a thing that it refers to.
    pub introducer: Option<u32>,
}

impl Faults {
    pub fn any(&self) -> f32 {
        self.junk + self.lost + self.needs
    }
}

struct Around<'a> {
    analysis: &'a Analysis,
    index: usize,
    sentence: &'a Sentence,
    profile: &'a Profile,
    ties: &'a Ties,
    /// Log odds by wording.
    own: [f32; 3],
    previous: [f32; 3],
    next: [f32; 3],
    document: [f32; 3],
    previous_shape: u64,
    words: f32,
    sentences_left: f32,
}

features! { MEASURES,
    fn measures(s: &Around) {
        wording_junk: s.own[0],
        wording_lost: s.own[1],
        wording_needs: s.own[2],
        previous_junk: s.previous[0],
        previous_needs: s.previous[2],
        next_junk: s.next[0],
        document_junk: s.document[0],
        document_lost: s.document[1],
        document_needs: s.document[2],
        knows_words: wording::knows_words(s.analysis, s.index),
        follows_prose: s.index > 0 && s.analysis.profiles[s.index - 1].role == Role::Prose && s.profile.offset > 0,
        is_item: s.sentence.kind == Kind::Item,
        has_stem: s.analysis.contexts[s.index].stem.is_some(),
        has_speaker: s.analysis.text.speaker(s.index).is_some(),
        previous_asks: s.previous_shape & u64::from(form::QUESTION) != 0,
        previous_is_open: s.previous_shape & u64::from(form::TERMINATED) == 0,
        previous_is_unbalanced: s.previous_shape & u64::from(form::UNBALANCED) != 0,
        previous_introduces: s.previous_shape & u64::from(form::ENDS_WITH_COLON) != 0,
        is_quote_of_pronoun: s.sentence.has(form::OPENS_WITH_QUOTE) && s.profile.shape & fact::PRONOUN_SUBJECT != 0,
        recurs: s.profile.recurs,
        log_words: log(1.0 + s.words.min(80.0)),
        word_length: s.ties.word_length,
        stray_capitals: log(1.0 + s.ties.stray_capitals),
        odd_marks: log(1.0 + odd_marks(s.analysis.quote(s.index))),
        tokens_per_word: (s.words / s.sentence.words as f32).min(2.0),
        opens_document: s.profile.rank == 0,
        nearness: 1.0 / (1.0 + s.profile.rank as f32),
        depth: s.profile.offset as f32 / s.profile.document_words.max(1) as f32,
        nearness_to_end: 1.0 / (1.0 + s.sentences_left),
        log_document_words: log(s.profile.document_words.clamp(10, 1000) as f32),
        centrality: s.analysis.content[s.index].centrality,
        given: s.ties.given,
        from_previous: s.ties.from_previous,
        short_name: s.ties.short_name,
        given_definite: s.ties.given_definite,
        new_definite: s.ties.new_definite,
        new_names: s.ties.new_names.min(3.0),
        subject: s.ties.subject,
        stop_share: s.ties.stop_share,
        capital_share: s.ties.capital_share,
        number_share: s.ties.number_share,
        odd_share: s.ties.odd_share,
        commonness: s.ties.commonness,
    }
}

/// Those of markup, code and quoted mail, which prose seldom has.
fn odd_marks(text: &str) -> f32 {
    text.bytes()
        .map(|byte| u32::from(matches!(byte, b'<'..=b'>' | b'@' | b'#' | b'*' | b'['..=b'_' | b'{'..=b'~')))
        .sum::<u32>() as f32
}

const INPUTS: usize = MEASURES.len() + form::NAMES.len() + fact::NAMES.len();
pub type Features = [f32; INPUTS];

pub fn feature_names() -> Vec<String> {
    let bits =
        form::NAMES.iter().chain(fact::NAMES).map(|(name, _)| format!("shape_{}", name.to_lowercase()));
    MEASURES.iter().map(|&name| name.to_owned()).chain(bits).collect()
}

pub struct Extractor<'a> {
    analysis: &'a Analysis,
    ties: Vec<Ties>,
    scores: Vec<[f32; 3]>,
    /// Each source's mean scores.
    means: Vec<[f32; 3]>,
}

impl<'a> Extractor<'a> {
    pub fn new(analysis: &'a Analysis, workers: &Workers) -> Result<Self, Cancelled> {
        let (sources, tokens) = (analysis.sources(), &analysis.text.tokens);
        let is_prose = |sentence: usize| analysis.profiles[sentence].role == Role::Prose;
        let score =
            |sentence| if is_prose(sentence) { wording::score(analysis, sentence) } else { USUAL_SCORES };
        let scores = workers.map(tokens.len(), |sentence| tokens[sentence].len() * 2, || score)?;
        let ties = workers.share(
            sources.len(),
            |source| tokens.spans(sources[source].sentences.clone()).len(),
            |share| {
                let (mut mentions, mut all) = (vec![Mention::default(); analysis.terms.len()], Vec::new());
                for source in &sources[share] {
                    ties::of_document(analysis, source.sentences.clone(), &mut mentions, &mut all);
                }
                Ok(all)
            },
        )?;
        // A short document's mean stays near the usual.
        let mean = |sentences: Range<usize>| {
            let prose = sentences.filter(|&sentence| is_prose(sentence));
            let count = prose.clone().count() as f32 + USUAL_SENTENCES;
            std::array::from_fn(|fault| {
                (prose.clone().map(|each| scores[each][fault]).sum::<f32>()
                    + USUAL_SENTENCES * USUAL_SCORES[fault])
                    / count
            })
        };
        let means = sources.iter().map(|source| mean(source.sentences.clone())).collect();
        Ok(Self { analysis, ties: concatenate(ties), scores, means })
    }

    pub fn features(&self, index: usize) -> Features {
        let (analysis, profile) = (self.analysis, &self.analysis.profiles[index]);
        let range = &analysis.sources()[profile.source as usize].sentences;
        let document = self.means[profile.source as usize];
        let score = |other: usize| if range.contains(&other) { self.scores[other] } else { document };
        let measures = measures(&Around {
            analysis,
            index,
            profile,
            sentence: &analysis.sentences()[index],
            ties: &self.ties[index],
            own: self.scores[index],
            previous: score(index.wrapping_sub(1)),
            next: score(index + 1),
            document,
            previous_shape: if index > range.start {
                analysis.profiles[index - 1].shape
            } else {
                form::TERMINATED.into()
            },
            words: analysis.text.tokens[index].len() as f32,
            sentences_left: (range.end - 1 - index) as f32,
        });
        let mut features = [0.0; INPUTS];
        let (measured, bits) = features.split_at_mut(MEASURES.len());
        measured.copy_from_slice(&measures);
        let is_polite = profile.shape & fact::HAS_COURTESY != 0
            && analysis.words(index).skip(lead_in(analysis, index)).any(|word| word.has(cue::COURTESY));
        let shape = if is_polite { profile.shape } else { profile.shape & !fact::HAS_COURTESY };
        bits.iter_mut().enumerate().for_each(|(bit, feature)| *feature = f32::from(shape >> bit & 1 == 1));
        features
    }
}

/// Whether it stands under the name of a setting, command or function, such as "dry-run", and does not use it.
fn lacks_its_subject(analysis: &Analysis, sentence: usize) -> bool {
    analysis.marked_headings(sentence).next().is_some_and(|heading| {
        let name = analysis.quote(heading).trim_start_matches(['#', ' ']);
        let is_identifier =
            name.starts_with(['`', '-']) || (name.starts_with(char::is_lowercase) && !name.contains(' '));
        is_identifier
            && !analysis.terms.tokens[heading]
                .iter()
                .all(|term| analysis.terms.tokens[sentence].contains(term))
    })
}

pub fn estimate(analysis: &Analysis, workers: &Workers) -> Result<Vec<Faults>, Cancelled> {
    let (extractor, judge) = (Extractor::new(analysis, workers)?, &analysis.judge);
    let parts = workers.share(
        analysis.profiles.len(),
        |_| 40,
        |share| {
            let (mut rows, mut logits) =
                (Vec::with_capacity(BATCH.min(share.len())), [const { Vec::new() }; 3]);
            for first in share.clone().step_by(BATCH) {
                workers.check_every(first / BATCH, 64)?;
                rows.clear();
                rows.extend(
                    (first..share.end.min(first + BATCH)).map(|sentence| extractor.features(sentence)),
                );
                for (network, logits) in [&judge.junk, &judge.lost, &judge.needs].into_iter().zip(&mut logits)
                {
                    network.extend_logits(&rows, logits);
                }
            }
            // Each network gives its fault's chance where the ones before it are absent.
            let faults = |(place, sentence): (usize, usize)| {
                if analysis.profiles[sentence].role != Role::Prose {
                    return Faults::default();
                }
                let [junk, lost, needs] = [0, 1, 2].map(|fault| sigmoid(logits[fault][place]));
                let lost = (1.0 - junk)
                    * if lacks_its_subject(analysis, sentence) { lost.max(UNNAMED) } else { lost };
                Faults {
                    junk,
                    lost,
                    needs: (1.0 - junk - lost) * needs,
                    introducer: extractor.ties[sentence].introducer,
                }
            };
            Ok(share.enumerate().map(faults).collect())
        },
    )?;
    Ok(concatenate(parts))
}
