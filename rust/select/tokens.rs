//! A budget in tokens, whose counts do not add up across a join.
//!
//! The search works on a cost for each sentence. Its result is then counted whole, and the budget that the
//! search is given is corrected until the real one is kept and nearly used up.

use super::budget::{Costs, Unit};
use super::render;
use crate::analysis::Analysis;
use crate::failure::Failure;
use crate::methods::Problem;
use crate::optimize::search::Found;

pub type CountTokens = Box<dyn Fn(&[String]) -> Result<Vec<u32>, Failure> + Send + Sync>;

const SAMPLE_SENTENCES: usize = 12;
/// Counting is the slow part, so the sentences of a longer input are estimated from a sample's.
const MOST_COUNTED_CHARS: u64 = 24_000;
const WELL_FILLED: f64 = 0.93;
const CORRECTIONS: usize = 6;
/// A context for a language model should be full, so where it is not, every token earns more.
const FILL_REWARDS: [f32; 4] = [0.0, 0.5, 2.0, 8.0];

pub fn costs(
    analysis: &Analysis,
    citations: &[String],
    limit: u32,
    count: &CountTokens,
) -> Result<Costs, Failure> {
    let sentences = analysis.sentences();
    let lines = |step: usize| {
        (0..sentences.len())
            .step_by(step)
            .map(|sentence| render::line(analysis, sentence))
            .collect::<Vec<_>>()
    };
    let sample = lines(sentences.len() / SAMPLE_SENTENCES + 1);
    let (apart, joined) = (sum(&count(&sample)?), sum(&count(&[sample.join("\n")])?));
    // It is negative where each count includes tokens that open and close a text.
    let line_end =
        ((joined - apart) / (sample.len().max(2) - 1) as f64).round().max(1.0 - f64::from(limit)) as i64;
    let with_line_ends = |counts: Vec<u32>| {
        counts.into_iter().map(|count| (i64::from(count) + line_end).clamp(1, 1 << 30) as u32).collect()
    };
    let per_char = (joined + line_end as f64)
        / sample.iter().map(|line| line.chars().count() + 1).sum::<usize>().max(1) as f64;
    let estimate = |chars: usize| (((chars + 1) as f64 * per_char).round() as u32).clamp(1, 1 << 30);
    let (mut own, mut cited): (Vec<u32>, Vec<u32>) = (
        sentences.iter().map(|each| estimate(each.chars as usize)).collect(),
        citations.iter().map(|line| estimate(line.chars().count())).collect(),
    );
    // Under a limit that few sentences keep, an estimate cannot tell which do.
    let is_tight = own.iter().filter(|&&cost| cost <= limit / 2).count() < SAMPLE_SENTENCES;
    if is_tight || sentences.iter().map(|each| u64::from(each.chars)).sum::<u64>() <= MOST_COUNTED_CHARS {
        (own, cited) = (with_line_ends(count(&lines(1))?), with_line_ends(count(citations)?));
    }
    Ok(Costs::of(Unit::Tokens, limit, line_end, own, cited))
}

fn sum(counts: &[u32]) -> f64 {
    counts.iter().map(|&count| f64::from(count)).sum()
}

/// Searches until the text of the result, as `measure` counts it, keeps the limit and nearly fills it.
pub fn search(
    problem: &mut Problem,
    limit: u32,
    solve: impl Fn(&Problem) -> Result<Found, Failure>,
    measure: impl Fn(&Problem, &[u32]) -> Result<u32, Failure>,
) -> Result<Found, Failure> {
    let (first_budget, mut best, mut shortest) = (problem.constraint.budget, None::<(u32, Found)>, u32::MAX);
    let is_well_filled = |tokens: u32| f64::from(tokens) >= f64::from(limit) * WELL_FILLED;
    for reward in FILL_REWARDS {
        if reward > 0.0 && !problem.reward_filling(reward) {
            break;
        }
        let mut too_much = u32::MAX;
        problem.constraint.budget = first_budget;
        for _ in 0..CORRECTIONS {
            let mut found = solve(problem)?;
            let (tokens, spent) = (measure(problem, &found.items)?, problem.constraint.cost(&found.items));
            let mut kept = tokens;
            if tokens > limit {
                too_much = spent;
                kept = trim(problem, &mut found, tokens, limit, &measure)?;
            }
            if kept > limit {
                shortest = shortest.min(kept);
            } else if !found.items.is_empty() && best.as_ref().is_none_or(|(most, _)| kept > *most) {
                best = Some((kept, found));
            }
            let budget = problem.constraint.budget;
            let corrected = (u64::from(spent) * u64::from(limit) / u64::from(tokens.max(1)))
                .min(u64::from(too_much.max(1)) - 1) as u32;
            if (tokens <= limit && (is_well_filled(tokens) || corrected < budget)) || corrected == budget {
                break;
            }
            problem.constraint.budget = corrected.min(first_budget.saturating_mul(4) >> 1);
        }
        if best.as_ref().is_some_and(|(tokens, _)| is_well_filled(*tokens)) {
            break;
        }
    }
    best.map(|(_, found)| found).ok_or(Failure::NothingFits { shortest })
}

/// Drops the least useful items until the rest fit or one is left. Returns their count of tokens.
fn trim(
    problem: &Problem,
    found: &mut Found,
    mut tokens: u32,
    limit: u32,
    measure: impl Fn(&Problem, &[u32]) -> Result<u32, Failure>,
) -> Result<u32, Failure> {
    let worth =
        |(gain, &item): (f64, &u32)| (gain / f64::from(problem.constraint.costs[item as usize]), item);
    let mut ranked: Vec<(f64, u32)> =
        problem.goal.gains(&found.items).into_iter().zip(&found.items).map(worth).collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut items: Vec<u32> = ranked.into_iter().map(|(_, item)| item).collect();
    while tokens > limit && items.len() > 1 {
        items.truncate((items.len() * limit as usize / tokens as usize).clamp(1, items.len() - 1));
        tokens = measure(problem, &items)?;
    }
    *found = Found { trace: vec![problem.goal.gains(&items).iter().sum()], items, is_optimal: false };
    Ok(tokens)
}
