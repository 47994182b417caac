//! Which sentences a search may choose from.

use foldhash::{HashSet, HashSetExt};

use super::budget::Costs;
use crate::analysis::Analysis;
use crate::failure::Failure;

/// Filters yield in this order.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tier {
    Preferred,
    /// Offered if the preferred cannot fill the budget.
    Spare,
    /// Each is offered only if nothing before it fits.
    Faulty,
    Furniture,
}

/// The sentences that fit, less those whose `key` an earlier one has. Empty only if no sentence has a tier.
pub fn choose(
    analysis: &Analysis,
    costs: &Costs,
    tier: impl Fn(usize) -> Option<Tier>,
    key: impl Fn(usize) -> u64,
) -> Result<Vec<u32>, Failure> {
    let tiers: Vec<Option<Tier>> = (0..analysis.profiles.len()).map(tier).collect();
    let (mut chosen, mut keys) = (Vec::with_capacity(tiers.len()), HashSet::with_capacity(tiers.len()));
    for tier in [Tier::Preferred, Tier::Spare, Tier::Faulty, Tier::Furniture] {
        let is_enough =
            if tier == Tier::Spare { costs.sum(&chosen) >= costs.limit.into() } else { !chosen.is_empty() };
        if is_enough {
            break;
        }
        let is_offered = |&sentence: &usize| {
            tiers[sentence] == Some(tier)
                && costs.alone(analysis, sentence) <= costs.limit
                && keys.insert(key(sentence))
        };
        chosen.extend((0..tiers.len()).filter(is_offered).map(|sentence| sentence as u32));
    }
    let offered = (0..tiers.len()).filter(|&sentence| chosen.is_empty() && tiers[sentence].is_some());
    offered
        .map(|sentence| costs.alone(analysis, sentence))
        .min()
        .map_or(Ok(chosen), |cheapest| Err(costs.nothing_fits(cheapest)))
}
