//! Sentences that are never parted.

use std::iter::successors;
use std::ops::Range;

use foldhash::HashSet;

use super::passages::LEAST_OFFERED_NEED;
use crate::analysis::Analysis;
use crate::analysis::words::cue;
use crate::input::Kind;
use crate::judge::conversation::lead_in;
use crate::judge::roles::Role;
use crate::judge::shape::fact;
use crate::methods::Task;
use crate::rows::Rows;
use crate::text::sentence::form;

/// A longer numbered list is no procedure.
const MOST_STEP_SENTENCES: usize = 24;
const MOST_WORDS_PER_STEP: usize = 30;
const LONGEST_DEFINITION_WORDS: usize = 50;
const MOST_BROUGHT_ALONG: usize = 3;
/// In sentences. A question further back is not looked for.
const LONGEST_ASKING_MESSAGE: usize = 100;

/// A procedure's steps, a term's definition, code and its introduction, a question and its
/// answer, or the halves of a sentence that two chunks or two messages share.
pub struct Units {
    /// For each sentence, the row of `members` that it is in, if it is not alone.
    rows: Vec<Option<u32>>,
    members: Rows<u32>,
    /// The parts of what does not fit whole: a sentence that chunks cut, or a question and its answer.
    /// A part alone may say the opposite.
    broken: HashSet<u32>,
    /// The wordings of the questions that are in a unit.
    answered: HashSet<u64>,
}

impl Units {
    /// Only those that fit the budget are formed. `keeps_steps` is for answers, where half a procedure misleads.
    pub fn new(task: &Task, keeps_steps: bool) -> Self {
        let (analysis, mut at) = (task.analysis, 0);
        let mut units = Self {
            rows: vec![None; analysis.contexts.len()],
            members: Rows::default(),
            broken: HashSet::default(),
            answered: HashSet::default(),
        };
        let earlier = |&part: &u32| {
            analysis.contexts[part as usize]
                .continues
                .or_else(|| goes_on_talking(analysis, part as usize).then(|| part - 1))
        };
        let is_continued: HashSet<u32> =
            (0..analysis.contexts.len() as u32).filter_map(|part| earlier(&part)).collect();
        for last in (0..analysis.contexts.len() as u32)
            .filter(|last| earlier(last).is_some() && !is_continued.contains(last))
        {
            let mut parts: Vec<u32> = successors(Some(last), earlier).collect();
            parts.reverse();
            units.form(task, &parts);
            if units.rows[last as usize].is_none() {
                units.broken.extend(parts);
            }
        }
        while at < analysis.contexts.len() {
            let (context, sentence) = (analysis.contexts[at], &analysis.sentences()[at]);
            let steps = match context.term {
                _ if !keeps_steps => at..at,
                Some(_) if !analysis.quote(at).starts_with(char::is_numeric) => definition(analysis, at),
                _ => steps(analysis, at),
            };
            let is_introduced = sentence.kind == Kind::Code
                && context.stem.is_none()
                && at > 0
                && analysis.sentences()[at - 1].document == sentence.document
                && analysis.profiles[at - 1].role == Role::Prose;
            if !steps.is_empty() {
                units.form(task, &steps.clone().map(|each| each as u32).collect::<Vec<_>>());
            } else if let Some(earlier) = if is_introduced { Some(at - 1) } else { question(analysis, at) } {
                units.form(task, &[earlier as u32, at as u32]);
                units.broken.extend(
                    (!is_introduced && units.rows[at].is_none() && is_bare(analysis, at))
                        .then_some(at as u32),
                );
                units
                    .answered
                    .extend(units.has_question(analysis, at).then(|| analysis.profiles[earlier].wording));
            }
            at = steps.end.max(at + 1);
        }
        units
    }

    /// Whatever a member is already joined to comes with it, up to a point.
    fn form(&mut self, task: &Task, joined: &[u32]) {
        let mut members: Vec<u32> = Vec::with_capacity(joined.len());
        for run in joined.chunk_by(|&a, &b| {
            self.rows[a as usize].is_some() && self.rows[a as usize] == self.rows[b as usize]
        }) {
            members.extend(self.of(&run[0]));
        }
        let (members, is_modest) = (&members, members.len() <= joined.len() + MOST_BROUGHT_ALONG);
        let cited = members.chunk_by(|&a, &b| {
            task.analysis.profiles[a as usize].source == task.analysis.profiles[b as usize].source
        });
        let citations: u32 = cited.map(|run| task.costs.citation(task.analysis, run[0] as usize)).sum();
        if is_modest && task.costs.sum(members) + u64::from(citations) <= task.costs.limit.into() {
            members.iter().for_each(|&member| self.rows[member as usize] = Some(self.members.len() as u32));
            self.members.push_row(members.iter().copied());
        }
    }

    /// The sentence's unit, which may be itself alone.
    pub fn of<'a>(&'a self, sentence: &'a u32) -> &'a [u32] {
        self.rows[*sentence as usize]
            .map_or(std::slice::from_ref(sentence), |row| &self.members[row as usize])
    }

    /// Whether its unit holds the question that it answers.
    pub fn has_question(&self, analysis: &Analysis, sentence: usize) -> bool {
        let unit = self.rows[sentence].map_or(&[][..], |row| &self.members[row as usize]);
        unit.windows(2).any(|pair| {
            pair[1] as usize == sentence && analysis.sentences()[pair[0] as usize].has(form::QUESTION)
        })
    }

    /// Whether it is a question that stands alone here, and that a reply quotes and answers elsewhere.
    pub fn is_answered_elsewhere(&self, analysis: &Analysis, sentence: usize) -> bool {
        self.rows[sentence].is_none() && self.answered.contains(&analysis.profiles[sentence].wording)
    }

    pub fn is_broken(&self, sentence: usize) -> bool {
        self.broken.contains(&(sentence as u32))
    }

    pub fn iter(&self) -> impl Iterator<Item = &[u32]> {
        self.members.iter()
    }
}

/// Whether it is the rest of its speaker's last message, as "but only if you sign" is.
fn goes_on_talking(analysis: &Analysis, sentence: usize) -> bool {
    let Some(speaker) = analysis.text.speaker(sentence).filter(|_| sentence > 0) else { return false };
    analysis.text.speaker(sentence - 1) == Some(speaker)
        && !analysis.sentences()[sentence - 1].has(form::TERMINATED | form::CUT_AT_END)
        && analysis.profiles[sentence - 1].shape & fact::UNDER_4_WORDS == 0
        && analysis.words(sentence).take(1).any(|word| word.has(cue::QUALIFIES))
}

/// "Yeah hi, my card is blocked" answers nothing.
fn assents(analysis: &Analysis, sentence: usize) -> bool {
    let greets =
        || analysis.words(sentence).take(lead_in(analysis, sentence)).any(|word| word.has(cue::COURTESY));
    analysis.words(sentence).take(1).any(|word| word.has(cue::ASSENTS)) && !greets()
}

/// Whether a reply may mislead without its question.
fn is_bare(analysis: &Analysis, sentence: usize) -> bool {
    let profile = &analysis.profiles[sentence];
    profile.faults.needs + profile.faults.lost > LEAST_OFFERED_NEED
        || profile.shape & fact::LOOKS_BACK != 0
        || assents(analysis, sentence)
}

/// The question that it answers. In a conversation, that is another speaker's sentence before it or, if it cannot
/// stand alone, the previous message's only question, past any greeting and signature.
fn question(analysis: &Analysis, sentence: usize) -> Option<usize> {
    let (profile, asks) =
        (&analysis.profiles[sentence], |each: usize| analysis.sentences()[each].has(form::QUESTION));
    let Some(speaker) = analysis.text.speaker(sentence).filter(|_| !asks(sentence)) else {
        return analysis.prompt(sentence).filter(|_| assents(analysis, sentence));
    };
    let is_bare = is_bare(analysis, sentence);
    let above = sentence.checked_sub(1);
    let quotes = above.is_some_and(|above| {
        analysis.sentences()[above].kind == Kind::Aside && analysis.profiles[above].source == profile.source
    });
    let follows_question = above.is_some_and(asks);
    // A word of thanks may come before a plain yes or no.
    let opens =
        profile.offset == 0 || (profile.rank <= 1 && assents(analysis, sentence) && !follows_question);
    let replies = opens && profile.role == Role::Prose && !(quotes && follows_question);
    let message = replies.then(|| previous_message(analysis, profile.source as usize)).flatten();
    let asked = if let Some(message) = message {
        let mut said = message.rev().take(LONGEST_ASKING_MESSAGE).filter(|&each| {
            analysis.profiles[each].is_real() || (analysis.profiles[each].role == Role::Prose && asks(each))
        });
        said.next().filter(|&last| (is_bare || Some(last) == above) && !said.any(asks))?
    } else {
        above.filter(|&above| analysis.date(above) <= analysis.date(sentence))?
    };
    let is_another = analysis.text.speaker(asked).map_or(quotes, |asker| asker != speaker);
    // What follows "Can you hear me?" is no answer, unless it looks like one.
    let is_pertinent = analysis.profiles[asked].is_real() || quotes || is_bare;
    (is_another && is_pertinent && asks(asked)).then_some(asked)
}

/// The sentences of the message before this one in time. A mailbox may have its newest first.
fn previous_message(analysis: &Analysis, source: usize) -> Option<Range<usize>> {
    let sources = analysis.sources();
    let date = |source: usize| analysis.date(sources[source].sentences.start);
    let before = source.checked_sub(1).filter(|&before| date(before) <= date(source));
    let after = Some(source + 1)
        .filter(|&after| after < sources.len() && date(after).is_some() && date(after) < date(source));
    Some(sources[before.or(after)?].sentences.clone())
}

/// The short list item that starts at a sentence and defines a term. Empty if there is none.
fn definition(analysis: &Analysis, first: usize) -> Range<usize> {
    let is_within = |&each: &usize| analysis.contexts[each].term == Some(first as u32);
    let item = first..first + (first..analysis.contexts.len()).take_while(is_within).count();
    if analysis.text.tokens.spans(item.clone()).len() <= LONGEST_DEFINITION_WORDS {
        item
    } else {
        first..first
    }
}

/// The numbered list that starts at a sentence, with any code in it. Empty if there is none.
fn steps(analysis: &Analysis, first: usize) -> Range<usize> {
    let sentences = analysis.sentences();
    let is_numbered = |sentence: usize| {
        sentences[sentence].kind == Kind::Item && analysis.quote(sentence).starts_with(char::is_numeric)
    };
    if !is_numbered(first) || !sentences[first].has(form::STARTS_BLOCK) {
        return first..first;
    }
    let goes_on = |&next: &usize| {
        let is_within = sentences[next].kind == Kind::Code
            || (sentences[next].kind == Kind::Item && !sentences[next].has(form::STARTS_BLOCK));
        sentences[next].document == sentences[first].document && (is_numbered(next) || is_within)
    };
    let list = first..first + (first..sentences.len()).take_while(goes_on).count();
    let count = list.clone().filter(|&each| is_numbered(each)).count();
    let is_procedure = count > 1
        && list.len() <= MOST_STEP_SENTENCES
        && analysis.text.tokens.spans(list.clone()).len() <= count * MOST_WORDS_PER_STEP;
    if is_procedure || list.len() <= 1 { list } else { first..first }
}
