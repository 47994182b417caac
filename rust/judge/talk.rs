//! What the course of a conversation says for a concept.

use foldhash::HashMap;

use super::arithmetic::log;
use super::conversation::turns;
use super::roles::Role;
use super::signals::Signals;
use crate::analysis::words::cue;
use crate::analysis::{Analysis, Occurrence};
use crate::features;
use crate::text::sentence::form;

/// How much of a sentence's centrality carries over to its neighbours, and to theirs.
const CONTEXT_DECAY: f32 = 0.6;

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
