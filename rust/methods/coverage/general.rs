//! A general summary covers the words and word pairs that a person's would probably hold.

use super::landmarks::{Landmarks, first_message};
use super::links::{Charges, RepeatCharge, risk};
use super::passages;
use super::rewards::{openers, rewards};
use super::units::Units;
use super::{ExpectedCoverage, Offer, Weights};
use crate::analysis::terms::NO_TERM;
use crate::failure::Failure;
use crate::judge::concepts::{Concepts, Part};
use crate::judge::conversation;
use crate::judge::fitness::Faults;
use crate::judge::roles::Role;
use crate::methods::{Notes, Task};
use crate::optimize::objectives::coverage::CoverageBuilder;
use crate::rows::Rows;
use crate::select::budget::Unit;
use crate::select::candidates::{self, Tier};
use crate::select::highest;
use crate::similarity::disputes;
use crate::workers::{Cancelled, Workers};

/// What is left of the weight of a concept that the reader has seen.
const KNOWN_SHARE: f32 = 0.25;
/// Where the budget counts sentences, length is free, and without a limit the longest would win.
const LONGEST_COUNTED_SENTENCE: usize = 45;
/// A fault costs `fault_weight` times the worth of this many good words.
pub const SENTENCE_WORDS: f32 = 20.0;
/// A longer summary than this is not spoilt as much by one fault.
const SHORT_SUMMARY_WORDS: f32 = 100.0;
/// The search looks at enough of the best sentences to fill the budget this often, and at some more.
const SHORTLISTED_BUDGETS: f32 = 5.0;
const LEAST_SHORTLISTED: usize = 30;
const MOST_EXTRA: usize = 500;
/// So is a budget that holds nearly all the input.
const GENEROUS_FACTOR: f32 = 2.0;
/// A repeat costs this many faults, since its chance is the least sure.
const REPEAT_FACTOR: f32 = 1.5;
/// Little that is said stands wholly alone, so at the full charge a conversation would get a line or two.
const CONVERSATION_FAULT_SHARE: f32 = 0.25;
/// Junk is charged this many times more there.
const CONVERSATION_JUNK_FACTOR: f32 = 2.0;

pub fn offer<'a>(method: &ExpectedCoverage, task: &Task, workers: &Workers) -> Result<Offer<'a>, Failure> {
    let (analysis, weights) = (task.analysis, &method.weights);
    let (units, is_conversation) = (Units::new(task, false), task.is_conversation);
    let landmarks = Landmarks::new(task);
    let (sentences, updates) = match &task.everything {
        Some(all) => (all.clone(), Vec::new()),
        None => quotable(task, weights, &units, &landmarks, workers)?,
    };
    let words = |sentence: u32| analysis.sentences()[sentence as usize].words as f32;
    let budget = task.costs.share_of(&sentences) * sentences.iter().map(|&each| words(each)).sum::<f32>();
    let concepts = Concepts::new(analysis, &method.model, is_conversation, budget, workers)?;
    let weigh = |terms: (u32, u32), chance: f32| {
        let is_known = task.known.as_ref().is_some_and(|known| known.concepts.contains(&terms));
        // Talk is wordy, and its many unlikely words would otherwise outweigh the few likely ones.
        chance
            * if is_conversation { chance } else { 1.0 }
            * if is_known { KNOWN_SHARE } else { 1.0 }
            * if terms.1 == NO_TERM { weights.word_weight } else { 1.0 }
    };
    let mut notes = Notes { term_weights: Some(term_weights(task, &concepts)), ..Notes::default() };
    if task.everything.is_some() {
        let passages: Rows<u32> = sentences.iter().map(|&sentence| [sentence]).collect();
        let coverage = cover(task, &concepts, &passages, weights, &weigh, workers)?.build(workers)?;
        return Ok(Offer {
            preambles: sentences.iter().map(|_| []).collect(),
            passages,
            coverage,
            charges: None,
            notes,
        });
    }

    let worths = concepts.sums(analysis.profiles.len(), workers, weigh)?;
    let expected = (task.costs.share_of(&sentences) * sentences.len() as f32).ceil() as usize;
    let word_worth = typical_word_worth(task, &sentences, &worths, expected);
    let fault_charge = weights.fault_weight
        * word_worth
        * SENTENCE_WORDS
        * (SHORT_SUMMARY_WORDS / budget).min(1.0)
        * if is_conversation { CONVERSATION_FAULT_SHARE } else { 1.0 };
    let own_charge = if weights.self_contained { fault_charge } else { 0.0 };
    let fill_weight = weights.fill_weight * (1.0 + GENEROUS_FACTOR * task.costs.share_of(&sentences).powi(8));
    // Each message of a thread has an opening, but a meeting opens with small talk.
    let has_leads = !is_conversation || analysis.totals.documents > 1;
    let lead_weight = f32::from(has_leads) * method.model.weigher(is_conversation).lead_weight;
    let mut own = rewards(task, &worths, &updates, fill_weight * word_worth, lead_weight);
    let point_worth = weights.opening_weight * word_worth * SENTENCE_WORDS;
    // A terse decision looks like junk, but for its place in the talk.
    let faults_of = |sentence: usize| {
        let mut faults = analysis.profiles[sentence].faults;
        faults.junk *= 1.0 - landmarks.chance(sentence);
        if units.has_question(analysis, sentence) {
            Faults { needs: 0.0, lost: 0.0, ..faults }
        } else {
            faults
        }
    };
    // What a sentence earns as a landmark and is charged, at this chance of a fault.
    let standing = |sentence: usize, chance: f32| {
        point_worth * landmarks.factor(sentence) * (1.0 - chance) - own_charge * risk(chance)
    };
    let junk_charge = if is_conversation { own_charge * CONVERSATION_JUNK_FACTOR } else { 0.0 };
    // A question and its answer come together even if one is junk, and so no candidate.
    let is_idle = |each: &u32| {
        is_conversation
            && !analysis.profiles[*each as usize].is_real()
            && !landmarks.is_likely(*each as usize)
    };
    let idle = units.iter().flatten().copied().filter(is_idle);
    for sentence in sentences.iter().copied().chain(idle).map(|each| each as usize) {
        let faults = faults_of(sentence);
        own[sentence] += standing(sentence, faults.any()) - junk_charge * risk(faults.junk);
    }
    let refund = |sentence: usize, removed: f32| {
        let faults = faults_of(sentence);
        standing(sentence, faults.any() - removed.min(faults.needs)) - standing(sentence, faults.any())
    };

    let merit = |&sentence: &u32| {
        let each = sentence as usize;
        (worths[each] + own[each] + refund(each, analysis.profiles[each].faults.needs / 2.0))
            / task.costs.sentences[each] as f32
    };
    let enough = (expected as f32 * SHORTLISTED_BUDGETS) as usize
        + LEAST_SHORTLISTED
        + (sentences.len() / 4).min(MOST_EXTRA);
    notes.sentences_are_shortlisted = task.most_items < enough.min(sentences.len());
    let kept = highest(enough.min(task.most_items), &sentences.iter().map(merit).collect::<Vec<_>>());
    let mut shortlist: Vec<u32> = kept.into_iter().map(|place| sentences[place]).collect();
    let mut is_offered = vec![false; worths.len()];
    sentences.iter().for_each(|&sentence| {
        is_offered[sentence as usize] = weights.self_contained && !notes.sentences_are_shortlisted
    });
    let rescues = passages::rescues(analysis, &mut shortlist, &is_offered, refund);
    let (passages, preambles) = passages::offer(task, &shortlist, &units, &rescues, |_, _| {});

    let mut coverage = cover(task, &concepts, &passages, weights, &weigh, workers)?;
    let (factor, holders) =
        if is_conversation { first_message(analysis, &passages) } else { openers(task, &passages) };
    coverage.push(factor * point_worth, &holders);
    notes.unit_worth = Some(word_worth * budget / task.costs.limit.max(1) as f32);
    let charges = Charges {
        own,
        rescues,
        outcomes: landmarks.outcomes(),
        max_overlap: weights.max_overlap,
        repeats: RepeatCharge::Fixed(fault_charge * REPEAT_FACTOR),
    };
    Ok(Offer { passages, preambles, coverage: coverage.build(workers)?, charges: Some(charges), notes })
}

/// The candidates, and for each sentence the later one that corrects its figure.
fn quotable(
    task: &Task,
    weights: &Weights,
    units: &Units,
    landmarks: &Landmarks,
    workers: &Workers,
) -> Result<(Vec<u32>, Vec<Option<u32>>), Failure> {
    let (analysis, is_stem) = (task.analysis, passages::stems(task.analysis));
    let fits = |sentence: usize| {
        task.tier(sentence).is_some() && task.costs.alone(analysis, sentence) <= task.costs.limit
    };
    let updates = disputes::updates(analysis, fits, workers)?;
    let mut is_update = vec![false; is_stem.len()];
    updates.iter().flatten().for_each(|&update| is_update[update as usize] = true);
    let tier = |sentence: usize| {
        let (profile, words) = (&analysis.profiles[sentence], analysis.terms.tokens[sentence].len());
        let is_too_long = task.costs.unit == Unit::Sentences && words > LONGEST_COUNTED_SENTENCE;
        Some(match task.tier(sentence)? {
            _ if updates.get(sentence).is_some_and(Option::is_some) => return None,
            _ if units.is_answered_elsewhere(analysis, sentence) => return None,
            _ if units.is_broken(sentence) => Tier::Furniture,
            _ if task.is_conversation && conversation::is_quoted(analysis, sentence) => Tier::Furniture,
            _ if is_stem[sentence] && profile.role == Role::Prose => Tier::Faulty,
            _ if is_update[sentence] || landmarks.is_likely(sentence) => Tier::Preferred,
            Tier::Faulty if !weights.self_contained => Tier::Preferred,
            Tier::Preferred
                if (profile.is_copied && units.of(&(sentence as u32)).len() == 1) || is_too_long =>
            {
                Tier::Spare
            }
            tier => tier,
        })
    };
    Ok((
        candidates::choose(analysis, &task.costs, tier, |sentence| analysis.profiles[sentence].wording)?,
        updates,
    ))
}

/// What a word is worth in the `count` sentences that give most for their cost.
fn typical_word_worth(task: &Task, sentences: &[u32], worths: &[f32], count: usize) -> f32 {
    let yields: Vec<f32> = sentences
        .iter()
        .map(|&each| worths[each as usize] / task.costs.sentences[each as usize] as f32)
        .collect();
    let best = highest(count.max(2), &yields).into_iter().map(|place| sentences[place] as usize);
    let (worth, words) = best.fold((0.0, 0), |(worth, words), each| {
        (worth + f64::from(worths[each]), words + task.analysis.sentences()[each].words)
    });
    (worth as f32 / words.max(1) as f32).max(1e-4)
}

fn term_weights(task: &Task, concepts: &Concepts) -> Vec<f32> {
    let mut weights = vec![0.0; task.analysis.terms.len()];
    for (terms, &chance) in concepts.parts.iter().flat_map(|part| part.terms.iter().zip(&part.chances)) {
        if terms.1 == NO_TERM {
            weights[terms.0 as usize] = chance;
        }
    }
    weights
}

/// Turns concepts held by sentences into concepts held by passages.
fn cover(
    task: &Task,
    concepts: &Concepts,
    passages: &Rows<u32>,
    weights: &Weights,
    weigh: &(impl Fn((u32, u32), f32) -> f32 + Sync),
    workers: &Workers,
) -> Result<CoverageBuilder, Cancelled> {
    let holders = passages.transpose(task.analysis.profiles.len(), workers)?;
    let parts = workers.each(concepts.parts.iter().collect(), |part: &Part| {
        let (mut coverage, mut items) = (CoverageBuilder::new(passages.len()), Vec::new());
        let mut last_concepts = vec![usize::MAX; passages.len()];
        for (concept, sentences) in part.sentences.iter().enumerate() {
            workers.check_every(concept, 1 << 16)?;
            let mut held = sentences
                .iter()
                .map(|&sentence| &holders[sentence as usize])
                .filter(|items| !items.is_empty());
            let Some(first) = held.next() else { continue };
            let weight = weigh(part.terms[concept], part.chances[concept]);
            let Some(second) = held.next() else {
                // Passages that share a sentence exclude each other, so what it alone has is private to each.
                first.iter().for_each(|&item| coverage.push(weight, &[item]));
                continue;
            };
            let again = weight * weights.repeat_weight;
            items.clear();
            for &item in [first, second].into_iter().chain(held).flatten() {
                coverage.push(again, &[item]);
                if std::mem::replace(&mut last_concepts[item as usize], concept) != concept {
                    items.push(item);
                }
            }
            coverage.push(weight - again, &items);
        }
        Ok(coverage)
    })?;
    Ok(CoverageBuilder::concatenate(parts))
}
