//! A summary that a query, or the caller's scorer, steers: the most merit for the budget.

use super::links::{Charges, RepeatCharge};
use super::passages;
use super::units::Units;
use super::{ExpectedCoverage, Offer};
use crate::analysis::Analysis;
use crate::analysis::words::chain;
use crate::failure::Failure;
use crate::input::Kind;
use crate::judge::conversation::is_pleasantry;
use crate::judge::query::Query;
use crate::judge::roles::Role;
use crate::methods::{Notes, Task};
use crate::optimize::objectives::coverage::CoverageBuilder;
use crate::rows::Rows;
use crate::select::candidates::{self, Tier};
use crate::select::highest;
use crate::similarity::disputes;
use crate::workers::Workers;

/// The search looks at enough of the best sentences to fill the budget this often.
const SHORTLISTED_BUDGETS: f32 = 4.0;
const LEAST_SHORTLISTED: usize = 24;
/// What looks like junk or furniture is offered only with this much merit.
const LEAST_DOUBTFUL_MERIT: f32 = 0.1;
/// What is left of the merit of a note, caption or credit.
const ASIDE_SHARE: f32 = 0.5;
/// Sentences are packed by their merit over this power of their length.
const LENGTH_DISCOUNT: f32 = 0.3;
/// The share of its worth that a sentence loses without the one that it needs, and that a reply does.
const NEED_SHARE: f32 = 0.1;
const REPLY_NEED_SHARE: f32 = 0.8;
/// Covering the whole query is worth this share of the best sentence.
const QUERY_SHARE: f32 = 0.4;
/// How fast a caller's score loses merit, over the distance from the best score to the median.
const SCORE_FALL: f64 = 3.0;

/// A caller's scores, on any scale, as merits from 0 to 1.
pub fn merits_of(scores: &[f64]) -> Vec<f32> {
    let mut ranked: Vec<f64> = scores.iter().map(|score| score / 2.0).collect();
    ranked.sort_unstable_by(|a, b| b.total_cmp(a));
    let Some(&best) = ranked.first() else { return Vec::new() };
    let spread = ranked[ranked.len() / 2..]
        .iter()
        .map(|score| best - score)
        .find(|&spread| spread > 0.0)
        .unwrap_or(1.0);
    scores.iter().map(|score| (SCORE_FALL * ((score / 2.0 - best) / spread)).exp().max(1e-5) as f32).collect()
}

pub fn offer<'a>(
    method: &ExpectedCoverage,
    task: &Task,
    query: Option<&Query>,
    mut merits: Vec<f32>,
    mut relevance: Option<&mut [f32]>,
    workers: &Workers,
) -> Result<Offer<'a>, Failure> {
    let (analysis, units) = (task.analysis, Units::new(task, true));
    for values in [Some(merits.as_mut_slice()), relevance.as_deref_mut()].into_iter().flatten() {
        share_out(analysis, &units, values);
    }
    let is_relevant = |sentence: usize| {
        method.min_relevance.zip(relevance.as_deref()).is_none_or(|(least, all)| all[sentence] >= least)
    };
    let mut sentences = match &task.everything {
        Some(all) => all.clone(),
        None => quotable(task, &units, &merits, is_relevant, method.min_relevance.is_some(), workers)?,
    };
    let worth = |sentence: usize| {
        let unit = task.costs.sum(units.of(&(sentence as u32))) as f32;
        let is_aside = method.scorer.is_none() && analysis.profiles[sentence].role == Role::Furniture;
        (if is_aside { ASIDE_SHARE } else { 1.0 }) * merits[sentence] * task.costs.sentences[sentence] as f32
            / unit.powf(LENGTH_DISCOUNT)
    };
    let worths: Vec<f32> = (0..merits.len()).map(worth).collect();
    let (mut notes, mut charges) = (Notes::default(), None);
    let (passages, preambles): (Rows<u32>, Rows<u32>) = if task.everything.is_some() {
        (sentences.iter().map(|&sentence| [sentence]).collect(), sentences.iter().map(|_| []).collect())
    } else {
        let mut is_offered = vec![false; merits.len()];
        sentences.iter().for_each(|&sentence| is_offered[sentence as usize] = method.weights.self_contained);
        let enough = (task.costs.share_of(&sentences) * sentences.len() as f32 * SHORTLISTED_BUDGETS)
            as usize
            + LEAST_SHORTLISTED;
        notes.sentences_are_shortlisted = task.most_items < enough.min(sentences.len());
        let yields: Vec<f32> = sentences
            .iter()
            .map(|&each| worths[each as usize] / task.costs.sentences[each as usize] as f32)
            .collect();
        sentences =
            highest(enough.min(task.most_items), &yields).into_iter().map(|place| sentences[place]).collect();

        let at_stake = |sentence: usize| {
            let share = if analysis.text.speaker(sentence).is_some() { REPLY_NEED_SHARE } else { NEED_SHARE };
            f32::from(method.weights.self_contained) * share * worths[sentence]
        };
        let rescues = passages::rescues(analysis, &mut sentences, &is_offered, |sentence, removed| {
            removed * at_stake(sentence)
        });
        let own = (0..worths.len())
            .map(|sentence| -analysis.profiles[sentence].faults.needs * at_stake(sentence))
            .collect();
        let offered = passages::offer(task, &sentences, &units, &rescues, headings(analysis, query));
        let max_overlap = method.weights.max_query_overlap;
        charges = Some(Charges {
            own,
            rescues,
            outcomes: Vec::new(),
            max_overlap,
            repeats: RepeatCharge::OfWorth(worths.clone()),
        });
        offered
    };

    let mut coverage = CoverageBuilder::new(passages.len());
    for (item, passage) in (0..).zip(passages.iter()) {
        passage.iter().for_each(|&sentence| coverage.push(worths[sentence as usize], &[item]));
    }
    if let Some(query) = query.filter(|_| method.scorer.is_none()) {
        let shown: Rows<u32> = passages
            .iter()
            .zip(preambles.iter())
            .map(|(own, above)| own.iter().chain(above).copied())
            .collect();
        let holders = shown.transpose(merits.len(), workers)?;
        let total: f32 = query.words.iter().map(|asked| asked.weight).sum();
        let best = sentences.iter().map(|&sentence| worths[sentence as usize]).fold(0.0, f32::max);
        for asked in query.words.iter().filter(|asked| asked.weight > 0.0) {
            let sentences = asked.terms.iter().flat_map(|&term| analysis.holders(term));
            let mut items: Vec<u32> =
                sentences.flat_map(|(sentence, _)| &holders[sentence]).copied().collect();
            items.sort_unstable();
            items.dedup();
            coverage.push(QUERY_SHARE * best * asked.weight / total, &items);
        }
    }
    let coverage = coverage.build(workers)?;
    let unit_worth = coverage.alone.iter().sum::<f32>() / task.costs.sum(passages.values()).max(1) as f32;
    notes = Notes {
        merits: Some(merits),
        unit_worth: method.min_relevance.is_none().then_some(unit_worth),
        ..notes
    };
    Ok(Offer { passages, preambles, coverage, charges, notes })
}

/// A heading that answers, and what introduces code, are shown only with what follows them, so that takes their
/// value. A unit answers as well as its best sentence.
fn share_out(analysis: &Analysis, units: &Units, values: &mut [f32]) {
    let mut unshown = None;
    for (sentence, context) in analysis.contexts.iter().enumerate() {
        if analysis.sentences()[sentence].kind.is_heading() {
            unshown = Some(sentence);
        } else if analysis.profiles[sentence].role != Role::Furniture
            && let Some(heading) = unshown.take().filter(|&heading| context.heading == Some(heading as u32))
        {
            values[sentence] = values[sentence].max(values[heading]);
        }
        if let Some(stem) = context
            .stem
            .map(|stem| stem as usize)
            .filter(|&stem| analysis.sentences()[stem].kind != Kind::Header)
        {
            values[sentence] = values[sentence].max(values[stem] / (sentence.abs_diff(stem) as f32).sqrt());
        }
    }
    for unit in units.iter() {
        let best = unit.iter().map(|&member| values[member as usize]).fold(0.0, f32::max);
        unit.iter().for_each(|&member| values[member as usize] = best);
    }
}

fn quotable(
    task: &Task,
    units: &Units,
    merits: &[f32],
    is_relevant: impl Fn(usize) -> bool + Sync,
    is_filtered: bool,
    workers: &Workers,
) -> Result<Vec<u32>, Failure> {
    let (analysis, is_stem) = (task.analysis, passages::stems(task.analysis));
    let fits = |sentence: usize| {
        task.tier(sentence).is_some()
            && is_relevant(sentence)
            && task.costs.alone(analysis, sentence) <= task.costs.limit
    };
    let updates = disputes::updates(analysis, fits, workers)?;
    // A later figure replaces this one, unless it is this one that is asked for.
    let is_outdated = |sentence: usize| {
        updates
            .get(sentence)
            .copied()
            .flatten()
            .is_some_and(|update| merits[update as usize] * 2.0 >= merits[sentence])
    };
    let tier = |sentence: usize| {
        let (profile, kind) = (&analysis.profiles[sentence], analysis.sentences()[sentence].kind);
        let tier = task.tier(sentence).filter(|_| is_relevant(sentence) && !is_outdated(sentence))?;
        (!units.is_answered_elsewhere(analysis, sentence)).then_some(())?;
        let is_frame = is_stem[sentence] || kind.is_heading() || kind == Kind::Header;
        if is_frame || units.is_broken(sentence) || is_pleasantry(analysis, sentence) {
            return (!is_filtered).then_some(Tier::Furniture);
        }
        let is_sound = profile.is_real() || profile.role == Role::Listing || kind == Kind::Item;
        Some(if is_sound || is_filtered || merits[sentence] >= LEAST_DOUBTFUL_MERIT {
            Tier::Preferred
        } else {
            tier
        })
    };
    let key = |sentence: usize| {
        let title = analysis.text.titles[analysis.profiles[sentence].source as usize]
            .iter()
            .map(|&word| u64::from(word));
        let own = if analysis.profiles[sentence].role == Role::Listing {
            analysis.sentences()[sentence].fingerprint
        } else {
            analysis.profiles[sentence].wording
        };
        title.chain([analysis.setting(sentence)]).fold(own, chain)
    };
    candidates::choose(analysis, &task.costs, tier, key)
}

/// A sentence is shown under its own heading, lest it be read under another's, and under any above that which
/// have a word of the query that it lacks.
fn headings<'a>(analysis: &'a Analysis, query: Option<&Query>) -> impl Fn(usize, &mut Vec<u32>) + 'a {
    let asked = query.into_iter().flat_map(|query| &query.words).filter(|asked| asked.weight > 0.0);
    let asked: Vec<u32> = asked.flat_map(|asked| asked.terms.iter().copied()).collect();
    move |sentence, into| {
        let tokens = &analysis.terms.tokens;
        let adds = |heading: usize| {
            tokens[heading].iter().any(|term| asked.contains(term) && !tokens[sentence].contains(term))
        };
        let shown = analysis
            .marked_headings(sentence)
            .enumerate()
            .filter(|&(depth, heading)| depth == 0 || adds(heading));
        into.extend(shown.map(|(_, heading)| heading as u32));
        into.extend(analysis.contexts[sentence].term);
        into.extend(analysis.owner(sentence).map(|heading| heading as u32));
    }
}
