//! Which clusters of the tree are stories.
//!
//! No one similarity parts stories in every pile: it is high among a year of one country's politics, and low
//! among a few long affairs. So the pile's own level is found first, and each merge is judged against it.
//! The constants were chosen by B-cubed F1 on piles of news and other text in several languages.

use crate::groups::linkage::{Merge, UNRELATED};

const LEVELS: usize = 24;
const HIGHEST_LEVEL: f32 = 0.5;
/// An article by itself counts as a cluster of this size that formed at this similarity.
const LONE_ARTICLE: (f32, f32) = (1.25, 0.25);
/// A level whose clusters last this share less than the best's has 1/e of its say.
const TOLERANCE: f64 = 0.1;

/// The bar is `BAR_FACTOR` × level ^ `LEVEL_POWER` × articles ^ `PILE_POWER`, within `BAR_RANGE`.
const BAR_FACTOR: f32 = 6.25;
const LEVEL_POWER: f32 = 1.87;
const PILE_POWER: f32 = 0.1;
const BAR_RANGE: (f32, f32) = (0.05, 0.34);
/// A tiny pile cannot tell which words are rare, so its unrelated articles seem more alike. The least bar runs
/// from this down to that of `BAR_RANGE`, and is halfway at `TINY_PILE` articles.
const LEAST_BAR_IN_TINY_PILE: f32 = 0.2;
const TINY_PILE: f32 = 10.0;

/// A story that fills half the pile makes its own words common, and the pile's level is then that of its parts.
/// So such a cluster is one story if it has this many articles,
const LEAST_DOMINANT: f32 = 8.0;
/// forms at this similarity or more,
const DOMINANT_FORMS: f32 = 0.055;
/// is this many times as like itself as like anything else,
const DOMINANT_ISOLATION: f32 = 2.0;
/// and has no seam: no part of this size that is this many times as like itself as like the rest.
const SEAM: (f32, f32) = (3.0, 2.5);

/// Two small groups that each hold together need more to merge than two articles do.
const GROUPS_POWER: f32 = 0.34;
const LARGEST_SMALL_GROUP: f32 = 4.0;
/// A story told many times is looser, since its own words are no longer rare.
const LARGE_STORY_POWER: f32 = 0.38;
const LARGE_STORY_RANGE: (f32, f32) = (9.0, 50.0);
/// A cluster that is far from all else needs less.
const ISOLATION_POWER: f32 = 0.35;

struct Node {
    size: f32,
    /// The similarities at which it forms, and at which it becomes part of another.
    forms: f32,
    ends: f32,
    has_seam: bool,
}

/// For each item, the node that is its story.
pub fn stories(items: usize, merges: &[Merge]) -> Vec<usize> {
    let mut nodes: Vec<Node> =
        (0..items).map(|_| Node { size: 1.0, forms: 1.0, ends: UNRELATED, has_seam: false }).collect();
    for &Merge { parts, similarity } in merges {
        parts.iter().for_each(|&part| nodes[part].ends = similarity);
        let stands_apart = |part: &Node| part.size >= SEAM.0 && part.forms >= SEAM.1 * similarity;
        let has_seam = parts.iter().any(|&part| nodes[part].has_seam || stands_apart(&nodes[part]));
        nodes.push(Node {
            size: parts.iter().map(|&part| nodes[part].size).sum(),
            forms: similarity,
            ends: UNRELATED,
            has_seam,
        });
    }
    let bar = BAR_FACTOR * natural_level(&nodes).powf(LEVEL_POWER) * (items as f32).powf(PILE_POWER);
    let tininess = 1.0 / (1.0 + (items as f32 / TINY_PILE).powi(2));
    let bar = bar.clamp(BAR_RANGE.0 + (LEAST_BAR_IN_TINY_PILE - BAR_RANGE.0) * tininess, BAR_RANGE.1);

    // What a node is worth as one story, and the most that it is worth however it is divided.
    let (mut whole, mut best) = (vec![0.0; nodes.len()], vec![0f32; nodes.len()]);
    for (node, &Merge { parts: [a, b], .. }) in (items..).zip(merges) {
        whole[node] = whole[a] + whole[b] + gain(&nodes[node], nodes[a].size.min(nodes[b].size), bar);
        best[node] = whole[node].max(best[a] + best[b]);
        if dominates(&nodes[node], items) {
            whole[node] = best[node];
        }
    }
    let mut stories: Vec<usize> = (0..nodes.len()).collect();
    for (node, merge) in (items..nodes.len()).zip(merges).rev() {
        if stories[node] != node || whole[node] >= best[node] {
            merge.parts.iter().for_each(|&part| stories[part] = stories[node]);
        }
    }
    stories.truncate(items);
    stories
}

fn dominates(&Node { size, forms, ends, has_seam }: &Node, items: usize) -> bool {
    !has_seam
        && size >= LEAST_DOMINANT.max(items as f32 / 2.0)
        && forms >= DOMINANT_FORMS.max(DOMINANT_ISOLATION * ends)
}

/// Of the merge that makes a node, whose smaller part has so many articles.
fn gain(&Node { size, forms, ends, .. }: &Node, smaller: f32, bar: f32) -> f32 {
    let (large, largest) = LARGE_STORY_RANGE;
    let margin = (forms / bar).ln() - GROUPS_POWER * smaller.min(LARGEST_SMALL_GROUP).ln()
        + LARGE_STORY_POWER * (size.clamp(large, largest) / large).ln()
        + ISOLATION_POWER * (forms / ends).ln();
    // By B-cubed, a merge that is right gains about this much, and one that is wrong loses as much.
    let stake = smaller * (size - smaller) / size;
    stake * (2.0 * margin).clamp(-1.0, 1.0)
}

/// The similarity whose clusters last longest before they merge again.
fn natural_level(nodes: &[Node]) -> f32 {
    let step = (HIGHEST_LEVEL / UNRELATED).ln() / (LEVELS - 1) as f32;
    // The lowest is just above where the unmerged end.
    let levels: [f32; LEVELS] = std::array::from_fn(|index| UNRELATED.ln() + step * (index as f32 + 0.01));
    let mut lifetimes = [0f64; LEVELS];
    for &Node { size, forms, ends, .. } in nodes {
        let (weight, start) = if size > 1.0 { (size, forms) } else { LONE_ARTICLE };
        let lifetime = weight * ((start + UNRELATED) / (ends + UNRELATED)).ln().max(0.0);
        let span = ends.ln()..forms.ln();
        for (sum, _) in lifetimes.iter_mut().zip(&levels).filter(|(_, level)| span.contains(level)) {
            *sum += f64::from(lifetime);
        }
    }
    // Levels that do nearly as well as the best have a say, so that a small change in the pile changes little.
    let longest = lifetimes.iter().copied().fold(1e-9, f64::max);
    let votes = lifetimes.map(|lifetime| ((lifetime / longest - 1.0) / TOLERANCE).exp() as f32);
    (votes.iter().zip(levels).map(|(vote, level)| vote * level).sum::<f32>() / votes.iter().sum::<f32>())
        .exp()
}
