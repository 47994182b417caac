//! Whether people are talking to each other, and what the course of their talk says for a concept.

use std::ops::Range;

use foldhash::HashMap;

use super::arithmetic::log;
use super::roles::Role;
use super::shape::fact;
use super::signals::Signals;
use crate::analysis::words::cue;
use crate::analysis::{Analysis, Occurrence, runs};
use crate::features;
use crate::text::sentence::form;

/// Talk with no speakers' names is told from reviews and fiction by these shares of its sentences.
const LEAST_PERSONAL: f32 = 0.08;
const LEAST_ADDRESSING: f32 = 0.12;
const MOST_QUOTING: f32 = 0.15;
const LEAST_UNLABELLED_SENTENCES: usize = 8;
const OPENING_SENTENCES: usize = 2;
const LEAST_TELLING_TERMS: u32 = 4;
/// How much of a sentence's centrality carries over to its neighbours, and to theirs.
const CONTEXT_DECAY: f32 = 0.6;

/// Most sentences are by one of several speakers, or else people speak for themselves and ask, greet or hesitate.
pub fn is_conversation(analysis: &Analysis) -> bool {
    let prose = || (0..analysis.profiles.len()).filter(|&each| analysis.profiles[each].role == Role::Prose);
    let count = prose().count();
    let share =
        |holds: &dyn Fn(usize) -> bool| prose().filter(|&each| holds(each)).count() as f32 / count as f32;
    let has = |sentence: usize, shape: u64| analysis.profiles[sentence].shape & shape != 0;
    let addresses =
        |each: usize| has(each, u64::from(form::QUESTION) | fact::HAS_FILLER | fact::HAS_COURTESY);
    let mut speakers = prose().filter_map(|each| analysis.text.speaker(each));
    let is_exchange = speakers.next().is_some_and(|first| speakers.any(|other| other != first));
    (is_exchange && share(&|each| analysis.text.speaker(each).is_some()) > 0.5)
        || (count >= LEAST_UNLABELLED_SENTENCES
            && share(&|each| has(each, fact::FIRST_PERSON)) >= LEAST_PERSONAL
            && share(&|each| has(each, form::HAS_QUOTE.into())) <= MOST_QUOTING
            && share(&addresses) >= LEAST_ADDRESSING)
}

/// Whether a reply only repeats it from an earlier message. Archives on the web escape the mark.
pub fn is_quoted(analysis: &Analysis, sentence: usize) -> bool {
    [">", "&gt;"].iter().any(|mark| analysis.quote(sentence).starts_with(mark))
}

/// A speaker's greeting, thanks or hesitation that has no figure and answers nothing.
pub fn is_pleasantry(analysis: &Analysis, sentence: usize) -> bool {
    let (profile, words) = (&analysis.profiles[sentence], analysis.words(sentence));
    if analysis.text.speaker(sentence).is_none() || profile.is_real() {
        return false;
    }
    let count = |cues: u64| words.clone().filter(|word| word.has(cues)).count();
    let is_polite = count(cue::COURTESY) > 0 || count(cue::GREETS) > 1;
    let may_answer = sentence > 0 && analysis.sentences()[sentence - 1].has(form::QUESTION);
    // A name is only whom it greets.
    let idle = cue::GRAMMATICAL
        | cue::FILLER
        | if is_polite { cue::COURTESY | cue::GREETS | cue::CAPITALISED } else { 0 };
    let telling =
        cue::VERB | cue::DECIDES | cue::NEGATION | cue::ASSENTS | cue::NUMERAL | cue::WEEKDAY | cue::MONTH;
    (is_polite || (count(cue::FILLER) > 0 && !may_answer))
        && count(idle) == words.len()
        && count(telling) == 0
}

/// The sentences that are probably not junk, in order of time.
pub fn said(analysis: &Analysis) -> Vec<usize> {
    turns(analysis).into_iter().flatten().filter(|&each| analysis.profiles[each].is_real()).collect()
}

/// Those of the `said` that tell outright what is decided or, failing those, the last that proposes what to do.
pub fn decisions(analysis: &Analysis, said: &[usize]) -> Vec<u32> {
    let holders = |cue: u64| {
        let is_telling = move |&&each: &&usize| {
            analysis.content[each].terms > 0
                && analysis.profiles[each].shape & (fact::UNDER_7_WORDS | u64::from(form::QUESTION)) == 0
                && analysis.words(each).any(|word| word.has(cue))
        };
        said.iter().filter(is_telling).map(|&each| each as u32)
    };
    let mut found: Vec<u32> = holders(cue::SETTLES).collect();
    if found.is_empty() {
        found.extend(holders(cue::PROPOSES).next_back());
    }
    found.sort_unstable();
    found
}

/// The first of the `said` with any substance, where the problem or the question usually is.
pub fn opening(analysis: &Analysis, said: &[usize]) -> Vec<u32> {
    let telling = said.iter().filter(|&&each| analysis.content[each].terms >= LEAST_TELLING_TERMS);
    telling.take(OPENING_SENTENCES).map(|&each| each as u32).collect()
}

#[derive(Clone, Copy)]
enum Signal {
    TurnLength,
    OpensTurn,
    FirstTurn,
    SpeakersFirstTurn,
    Progress,
    Start,
    End,
    SpeakerShare,
    SpeakerAsks,
    Answers,
    AsksLast,
    Fillers,
    Courtesy,
    Addresses,
    Together,
    Decides,
    Achieves,
    Complains,
    Specifics,
    Information,
    Surroundings,
    Needs,
    Named,
}
use Signal::*;

struct Evidence {
    sums: Signals,
    most: Signals,
    per_sentence: f32,
    turns: f32,
    has_two_speakers: bool,
    /// How often it stands in what is quoted or copied.
    echoes: f32,
}

impl Evidence {
    fn most(&self, signal: Signal) -> f32 {
        self.most.0[signal as usize]
    }

    fn mean(&self, signal: Signal) -> f32 {
        self.sums.0[signal as usize] * self.per_sentence
    }
}

features! { TALK,
    fn talk(e: &Evidence, cues: u64) {
        log_turns: log(e.turns.max(1.0)),
        has_two_speakers: e.has_two_speakers,
        log_echoes: log(1.0 + e.echoes),
        turn_length: e.mean(TurnLength),
        opens_turn: e.most(OpensTurn),
        in_first_turn: e.most(FirstTurn),
        in_speakers_first_turn: e.most(SpeakersFirstTurn),
        progress: e.mean(Progress),
        nearness_to_start: e.most(Start),
        nearness_to_end: e.most(End),
        speaker_share: e.mean(SpeakerShare),
        speaker_asks: e.mean(SpeakerAsks),
        answers: e.most(Answers),
        asks_last: e.most(AsksLast),
        fillers: e.mean(Fillers),
        courtesy_share: e.mean(Courtesy),
        second_person_share: e.mean(Addresses),
        plural_share: e.mean(Together),
        decides: e.most(Decides),
        decides_late: e.most(Decides) * e.mean(Progress),
        achieves_late: e.most(Achieves) * e.most(End),
        specifics: e.mean(Specifics),
        complains: e.most(Complains),
        information: e.mean(Information),
        surroundings: e.mean(Surroundings),
        needs: e.mean(Needs),
        has_speaker: e.most(Named),
        has_filler: cues & (cue::FILLER | cue::COURTESY) != 0,
        has_other_person: cues & (cue::SECOND_PERSON | cue::PLURAL_PERSON) != 0,
        has_negation: cues & cue::NEGATION != 0,
    }
}

pub struct Talk<'a> {
    analysis: &'a Analysis,
    signals: Vec<Signals>,
    /// Each sentence's turn and speaker.
    places: Vec<(u32, u32)>,
}

#[derive(Clone, Copy, Default)]
struct Speaker {
    first_turn: usize,
    words: f32,
    sentences: f32,
    questions: f32,
}

impl<'a> Talk<'a> {
    pub fn new(analysis: &'a Analysis) -> Self {
        let (profiles, turns) = (&analysis.profiles, turns(analysis));
        let is_said = |sentence: &usize| profiles[*sentence].role == Role::Prose;
        let words = |sentence: usize| analysis.terms.tokens[sentence].len() as f32;
        let asks = |sentence: usize| analysis.sentences()[sentence].has(form::QUESTION);
        let (mut places, mut numbers, mut speakers) =
            (vec![(0, 0); profiles.len()], HashMap::default(), Vec::new());
        for (index, turn) in turns.iter().enumerate() {
            // Where nobody is named, each document is taken for one person's.
            let who = analysis.text.speaker(turn.start).ok_or(profiles[turn.start].source);
            let number = *numbers.entry(who).or_insert_with(|| {
                speakers.push(Speaker { first_turn: index, ..Speaker::default() });
                speakers.len() - 1
            });
            for sentence in turn.clone() {
                places[sentence] = (index as u32, number as u32);
                speakers[number].words += words(sentence);
                speakers[number].sentences += 1.0;
                speakers[number].questions += f32::from(asks(sentence));
            }
        }
        let total = speakers.iter().map(|speaker| speaker.words).sum::<f32>().max(1.0);
        let (surroundings, mut signals, mut passed) =
            (surroundings(analysis), vec![Signals::default(); profiles.len()], 0.0);
        for (index, turn) in turns.iter().enumerate() {
            let (speaker, start) = (speakers[places[turn.start].1 as usize], passed);
            let length: f32 = turn.clone().map(words).sum();
            let follows_question = index > 0 && turns[index - 1].clone().rev().take(2).any(asks);
            for sentence in turn.clone().filter(is_said) {
                let cues = analysis.words(sentence).fold(0, |cues, word| cues | word.cues);
                let has = |cue: u64| f32::from(cues & cue != 0);
                let opens = 1.0 / (1.0 + (passed - start) / 20.0);
                let fillers = analysis.words(sentence).filter(|word| word.has(cue::FILLER)).count();
                let stammers =
                    analysis.terms.tokens[sentence].windows(2).filter(|pair| pair[0] == pair[1]).count();
                for (signal, value) in [
                    (TurnLength, log(1.0 + length.min(300.0)) / 5.0),
                    (OpensTurn, opens),
                    (FirstTurn, f32::from(index == 0)),
                    (SpeakersFirstTurn, opens * f32::from(index == speaker.first_turn)),
                    (Progress, passed / total),
                    (Start, 1.0 / (1.0 + passed / 60.0)),
                    (End, 1.0 / (1.0 + (total - passed - words(sentence)).max(0.0) / 60.0)),
                    (SpeakerShare, speaker.words / total),
                    (SpeakerAsks, speaker.questions / (speaker.sentences + 2.0)),
                    (Answers, opens * f32::from(follows_question)),
                    (AsksLast, f32::from(asks(sentence) && sentence + 1 == turn.end)),
                    (Fillers, (4.0 * (fillers + stammers) as f32 / (words(sentence) + 2.0)).min(1.0)),
                    (Courtesy, has(cue::COURTESY)),
                    (Addresses, has(cue::SECOND_PERSON)),
                    (Together, has(cue::PLURAL_PERSON)),
                    (Decides, has(cue::DECIDES)),
                    (Achieves, has(cue::ACHIEVES)),
                    (Specifics, (has(cue::NUMBER | cue::NUMERAL) + has(cue::WEEKDAY | cue::MONTH)) / 2.0),
                    (Complains, has(cue::COMPLAINS)),
                    (Information, 2.0 * analysis.content[sentence].information / (words(sentence) + 3.0)),
                    (Surroundings, surroundings[sentence]),
                    (Needs, profiles[sentence].faults.needs),
                    (Named, f32::from(analysis.text.speaker(sentence).is_some())),
                ] {
                    signals[sentence].0[signal as usize] = value;
                }
                passed += words(sentence);
            }
        }
        Self { analysis, signals, places }
    }

    /// Of a concept that these sentences hold, and whose words have these cues.
    #[inline]
    pub fn features(&self, occurrences: &[Occurrence], cues: u64) -> [f32; TALK.len()] {
        let (mut sums, mut most) = (Signals::default(), Signals::default());
        let (mut said, mut echoes, mut turns, mut has_two_speakers, mut last) = (0, 0, 0, false, None);
        for run in occurrences.chunk_by(|a, b| a.sentence == b.sentence) {
            let sentence = run[0].sentence as usize;
            let profile = &self.analysis.profiles[sentence];
            if profile.role != Role::Prose || profile.is_copied {
                echoes += u32::from(profile.role != Role::Heading);
                continue;
            }
            let (turn, speaker) = self.places[sentence];
            let before = last.replace((turn, speaker));
            said += 1;
            turns += u32::from(before.is_none_or(|before| before.0 != turn));
            has_two_speakers |= before.is_some_and(|before| before.1 != speaker);
            self.signals[sentence].add_to(&mut sums, &mut most);
        }
        let (per_sentence, turns, echoes) = (1.0 / said.max(1) as f32, turns as f32, echoes as f32);
        talk(&Evidence { sums, most, per_sentence, turns, has_two_speakers, echoes }, cues)
    }
}

/// What one person says without a break, in order of time. In one text that names nobody, that is a paragraph.
fn turns(analysis: &Analysis) -> Vec<Range<usize>> {
    let mut sources: Vec<usize> = (0..analysis.sources().len()).collect();
    if let Some(dates) = analysis.dates.iter().copied().collect::<Option<Vec<f64>>>() {
        sources.sort_by(|&a, &b| dates[a].total_cmp(&dates[b]));
    }
    let is_alone = sources.len() == 1;
    let mut turns: Vec<Range<usize>> = Vec::new();
    for source in sources {
        let sentences = analysis.sources()[source].sentences.clone();
        let said: Vec<usize> =
            sentences.filter(|&each| analysis.profiles[each].role == Role::Prose).collect();
        let goes_on = |&last: &usize, &next: &usize| match analysis.text.speaker(next) {
            None if is_alone && analysis.sentences()[next].has(form::STARTS_BLOCK) => false,
            speaker => speaker == analysis.text.speaker(last),
        };
        turns.extend(runs(&said, goes_on).into_iter().map(|run| said[run.start]..said[run.end - 1] + 1));
    }
    turns
}

/// How central the sentences around each are. Talk dwells on what matters.
fn surroundings(analysis: &Analysis) -> Vec<f32> {
    let mut around = vec![0.0; analysis.content.len()];
    let mut spread = |sentences: &mut dyn Iterator<Item = usize>| {
        let mut carried = 0.0;
        for sentence in sentences {
            around[sentence] += carried / 2.0;
            carried = carried * CONTEXT_DECAY + analysis.content[sentence].centrality * (1.0 - CONTEXT_DECAY);
        }
    };
    spread(&mut (0..analysis.content.len()));
    spread(&mut (0..analysis.content.len()).rev());
    around
}
