//! Average-link clustering in near-linear time.
//!
//! The mean cosine between two clusters is the dot product of their mean vectors, so no matrix is kept. Each
//! cluster is compared only with a few neighbours, which are sought afresh as the clusters grow.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::timing::{Period, Timing};
use crate::groups::sparse::{Entry, Postings, Tally, heaviest};
use crate::workers::{Cancelled, Workers};

/// Clusters that are less alike than this are unrelated, and are left apart.
pub const UNRELATED: f32 = 0.02;
/// Neighbours are sought before merging down to each of these.
const LEVELS: [f32; 3] = [0.25, 0.08, UNRELATED];
const NEIGHBOURS: usize = 16;
const CLUSTER_TERMS: usize = 256;
const SEARCHED_TERMS: usize = 48;
/// Of the clusters that hold a term, a search sees this many: the nearest in order, and so in time.
const WINDOW: usize = 96;
/// A pair that has lost less than this since it was queued keeps its turn. Otherwise each merge into a large
/// cluster could send all that wait for it to the back of the queue.
const KEPT_SHARE: f32 = 0.98;

/// Items are the first nodes, and each merge makes the next.
#[derive(Clone, Copy, Debug)]
pub struct Merge {
    pub parts: [usize; 2],
    pub similarity: f32,
}

struct Cluster {
    mean: Vec<Entry>,
    size: f32,
    period: Option<Period>,
    /// The least similarity of the merges that made it.
    cohesion: f32,
    /// They may have merged since.
    neighbours: Vec<u32>,
}

struct Forest {
    clusters: Vec<Cluster>,
    /// For each node, one that it is part of, or itself.
    owners: Vec<u32>,
    merges: Vec<Merge>,
    timing: Timing,
    tally: Tally,
}

/// `dates` are in seconds, for each vector.
pub fn merges(
    vectors: Vec<Vec<Entry>>,
    dates: &[Option<f64>],
    terms: usize,
    workers: &Workers,
) -> Result<Vec<Merge>, Cancelled> {
    let cluster = |(mean, date): (_, &Option<f64>)| Cluster {
        mean,
        size: 1.0,
        period: date.map(Period::at),
        cohesion: 1.0,
        neighbours: Vec::new(),
    };
    let mut live: Vec<u32> = (0..vectors.len() as u32).collect();
    let mut forest = Forest {
        clusters: vectors.into_iter().zip(dates).map(cluster).collect(),
        owners: live.clone(),
        merges: Vec::new(),
        timing: Timing::IGNORED,
        tally: Tally::new(terms),
    };
    forest.seek_neighbours(&live, terms, workers)?;
    if dates.iter().any(Option::is_some) {
        let nearest = |item: &u32| {
            forest
                .nearest(*item)
                .map(|(other, similarity)| (similarity, dates[*item as usize], dates[other as usize]))
        };
        forest.timing = Timing::of_pairs(live.iter().filter_map(nearest));
    }
    for level in LEVELS {
        loop {
            let before = live.len();
            forest.merge_down_to(level, &live, workers)?;
            live = forest.still_live(&live);
            // Where most have merged, their neighbours were each other, and like clusters may have been missed.
            let is_settled = live.len() * 2 >= before;
            if live.len() < before && !(is_settled && level == UNRELATED) {
                forest.seek_neighbours(&live, terms, workers)?;
            }
            if is_settled {
                break;
            }
        }
    }
    Ok(forest.merges)
}

impl Forest {
    fn owner(&mut self, mut node: u32) -> u32 {
        while self.owners[node as usize] != node {
            self.owners[node as usize] = self.owners[self.owners[node as usize] as usize];
            node = self.owners[node as usize];
        }
        node
    }

    /// Each takes the place of its first part.
    fn still_live(&mut self, earlier: &[u32]) -> Vec<u32> {
        let mut is_listed = vec![false; self.owners.len()];
        let owners = earlier.iter().map(|&node| self.owner(node));
        owners.filter(|&owner| !std::mem::replace(&mut is_listed[owner as usize], true)).collect()
    }

    fn seek_neighbours(&mut self, live: &[u32], terms: usize, workers: &Workers) -> Result<(), Cancelled> {
        let cluster = |place: u32| &self.clusters[live[place as usize] as usize];
        let searched = |place: u32| &cluster(place).mean[..cluster(place).mean.len().min(SEARCHED_TERMS)];
        let postings = &Postings::new((0..live.len() as u32).map(searched), terms);
        let timing = self.timing;
        let search = || {
            let mut products = Tally::new(live.len());
            move |place: usize| {
                let place = place as u32;
                for &(term, weight) in searched(place) {
                    let holders = postings.of(term);
                    let start = match holders.len().checked_sub(WINDOW) {
                        Some(last) => holders
                            .partition_point(|&(other, _)| other < place)
                            .saturating_sub(WINDOW / 2)
                            .min(last),
                        None => 0,
                    };
                    products.add_all(&holders[start..holders.len().min(start + WINDOW)], weight);
                }
                let mut found = heaviest(products.take(), 3 * NEIGHBOURS);
                found.retain(|&(other, _)| other != place);
                found.iter_mut().for_each(|(other, product)| {
                    *product *= timing.discount(cluster(place).period, cluster(*other).period)
                });
                heaviest(found, NEIGHBOURS).iter().map(|&(other, _)| live[other as usize]).collect::<Vec<_>>()
            }
        };
        let found = workers.map(live.len(), |_| 8 * WINDOW, search)?;
        live.iter().zip(found).for_each(|(&node, found)| self.clusters[node as usize].neighbours = found);
        Ok(())
    }

    /// Also brings its neighbours up to date.
    fn nearest(&mut self, node: u32) -> Option<Entry> {
        let mut others = std::mem::take(&mut self.clusters[node as usize].neighbours);
        others.iter_mut().for_each(|other| *other = self.owner(*other));
        others.retain(|&other| other != node);
        others.sort_unstable();
        others.dedup();
        let own = &self.clusters[node as usize];
        self.tally.add_all(&own.mean, 1.0);
        let compare = |&other: &u32| {
            let cluster = &self.clusters[other as usize];
            (other, self.tally.dot(&cluster.mean) * self.timing.discount(own.period, cluster.period))
        };
        let ranked = heaviest(others.iter().map(compare).collect(), NEIGHBOURS);
        self.tally.clear();
        self.clusters[node as usize].neighbours = ranked.iter().map(|&(other, _)| other).collect();
        ranked.first().copied()
    }

    fn merge_down_to(&mut self, level: f32, live: &[u32], workers: &Workers) -> Result<(), Cancelled> {
        // The bits of positive numbers are in the numbers' order.
        let entry = |node: u32, (other, similarity): Entry| {
            (similarity >= level).then_some((similarity.to_bits(), Reverse(node), other))
        };
        let mut queue = BinaryHeap::new();
        for (step, &node) in live.iter().enumerate() {
            workers.check_every(step, 1024)?;
            queue.extend(self.nearest(node).and_then(|nearest| entry(node, nearest)));
        }
        while let Some((bits, Reverse(mut node), other)) = queue.pop() {
            workers.check_every(queue.len(), 256)?;
            if self.owners[node as usize] != node {
                continue;
            }
            let queued = f32::from_bits(bits);
            let mut nearest =
                if self.owners[other as usize] == other { Some((other, queued)) } else { self.nearest(node) };
            if let Some((other, similarity)) =
                nearest.filter(|&(_, similarity)| similarity >= level.max(queued * KEPT_SHARE))
            {
                node = self.merge([node, other].map(|part| part as usize), similarity);
                nearest = self.nearest(node);
            }
            queue.extend(nearest.and_then(|nearest| entry(node, nearest)));
        }
        Ok(())
    }

    fn merge(&mut self, parts: [usize; 2], similarity: f32) -> u32 {
        let node = self.clusters.len() as u32;
        let [a, b] = parts.map(|part| &self.clusters[part]);
        let (size, cohesion) = (a.size + b.size, similarity.min(a.cohesion).min(b.cohesion));
        let period = Period::mix(a.period, b.period, b.size / size);
        let mut neighbours = Vec::with_capacity(2 * NEIGHBOURS);
        for part in parts {
            let cluster = &mut self.clusters[part];
            self.tally.add_all(&std::mem::take(&mut cluster.mean), cluster.size / size);
            neighbours.extend(std::mem::take(&mut cluster.neighbours));
            self.owners[part] = node;
        }
        self.clusters.push(Cluster {
            mean: heaviest(self.tally.take(), CLUSTER_TERMS),
            size,
            period,
            cohesion,
            neighbours,
        });
        self.owners.push(node);
        self.merges.push(Merge { parts, similarity: cohesion });
        node
    }
}
