//! Groups of remarks that are about one thing.
//!
//! A sample is clustered. Then themes that are alike merge, and all the remarks move to the nearest, a few
//! times over. A remark may be in several themes, or in none.

use std::cmp::Reverse;

use crate::groups::linkage::{self, Merge};
use crate::groups::sparse::{Entry, Postings, Tally, heaviest, normalize};
use crate::rows::Rows;
use crate::workers::{Cancelled, Workers};

/// What many say is in any sample of this size.
const SAMPLE: usize = 2000;
const ROUNDS: usize = 4;
const THEME_TERMS: usize = 64;
const LEAST_RARITY: f32 = 1.5;
/// Two sizeable clusters that are this much less like each other than like themselves share only a subject.
const FAR_APART: f32 = 0.22;
/// The cosine from which two themes are one.
const SAME_THEME: f32 = 0.4;
/// A remark is also in each theme that is this nearly as close as its nearest.
const NEARLY_AS_CLOSE: f32 = 0.8;
/// Whatever else it says, it is in each theme of whose squared weights it has this much, by two terms or more.
const MOST_OF_THEME: f32 = 0.55;
const MOST_BY_ONE_TERM: f32 = 0.4;

/// How finely remarks are divided.
pub struct Grain {
    /// The mean cosine within the sample's clusters.
    pub cohesion: f32,
    /// Between a remark and its theme.
    pub least_cosine: f32,
    /// A term weighs more by this power of how many remarks have it.
    pub popularity: f32,
    /// A term that this share of the remarks have is the subject of them all, and counts half.
    pub subject_share: f32,
}

pub struct Theme {
    /// Each remark's place among those given, and its cosine with `terms`.
    pub members: Vec<Entry>,
    /// What sets its remarks apart from the others, heaviest first.
    pub terms: Vec<Entry>,
}

/// At most `most` themes, of remarks that are each distinct terms below `terms`.
pub fn find(
    remarks: &Rows<u32>,
    terms: usize,
    grain: &Grain,
    most: usize,
    workers: &Workers,
) -> Result<Vec<Theme>, Cancelled> {
    let mut space = Space::new(remarks, terms, grain);
    let mut themes = space.clusters(grain, workers)?;
    themes.truncate(most);
    for round in 0..ROUNDS {
        themes = space.distinct(themes, workers)?;
        // Until all have been assigned, the others include a theme's own remarks from outside the sample.
        let in_contrast = round > 0 || remarks.len() <= SAMPLE;
        themes.iter_mut().for_each(|theme| theme.terms = space.centre(&theme.members, in_contrast));
        space.assign(&mut themes, grain, workers)?;
    }
    Ok(themes)
}

struct Space {
    /// Unit vectors, less the terms that only one remark has.
    vectors: Rows<Entry>,
    /// Their sum, by term.
    totals: Vec<f32>,
    tally: Tally,
}

impl Space {
    fn new(remarks: &Rows<u32>, terms: usize, grain: &Grain) -> Self {
        let (mut holders, all) = (vec![0f32; terms], remarks.len() as f32);
        remarks.values().iter().for_each(|&term| holders[term as usize] += 1.0);
        let weight = |count: f32| {
            ((all / count).ln() + LEAST_RARITY)
                * count.powf(grain.popularity)
                * if count > grain.subject_share * all { 0.5 } else { 1.0 }
        };
        let vector = |remark: &[u32]| {
            let mut vector: Vec<Entry> =
                remark.iter().map(|&term| (term, weight(holders[term as usize]))).collect();
            normalize(&mut vector);
            vector.retain(|&(term, _)| holders[term as usize] > 1.0);
            vector
        };
        let (vectors, mut totals): (Rows<Entry>, _) =
            (remarks.iter().map(vector).collect(), vec![0.0; terms]);
        vectors.values().iter().for_each(|&(term, weight)| totals[term as usize] += weight);
        Self { vectors, totals, tally: Tally::new(terms) }
    }

    /// Of a sample, largest first.
    fn clusters(&self, grain: &Grain, workers: &Workers) -> Result<Vec<Theme>, Cancelled> {
        // The golden ratio spreads it evenly, and never in step with a pattern in the remarks.
        let share = SAMPLE as f64 / self.vectors.len() as f64;
        let sample: Vec<usize> = (0..self.vectors.len())
            .filter(|&remark| (remark as f64 * 0.618_033_988_749_895).fract() < share)
            .collect();
        let sampled =
            sample.iter().map(|&remark| heaviest(self.vectors[remark].to_vec(), THEME_TERMS)).collect();
        let mut clusters: Vec<Vec<Entry>> = sample.iter().map(|&remark| vec![(remark as u32, 1.0)]).collect();
        let (mut cohesions, notable) = (vec![1.0; sample.len()], (sample.len() / 20).max(3));
        for Merge { parts, similarity } in
            linkage::merges(sampled, &vec![None; sample.len()], self.totals.len(), workers)?
        {
            let stands_apart =
                |part: &usize| clusters[*part].len() >= notable && similarity < FAR_APART * cohesions[*part];
            let is_made = similarity >= grain.cohesion && !parts.iter().all(stands_apart);
            let merged = parts
                .into_iter()
                .filter(|_| is_made)
                .flat_map(|part| std::mem::take(&mut clusters[part]))
                .collect();
            clusters.push(merged);
            cohesions.push(similarity);
        }
        clusters.sort_by_key(|members| Reverse(members.len()));
        Ok(clusters.into_iter().map(|members| Theme { members, terms: Vec::new() }).collect())
    }

    /// The direction of some remarks' mean, by the terms that several have. `in_contrast` takes off the others' mean.
    fn centre(&mut self, members: &[Entry], in_contrast: bool) -> Vec<Entry> {
        let entries = || members.iter().flat_map(|&(member, _)| &self.vectors[member as usize]);
        entries().for_each(|&(term, _)| self.tally.add(term, 1.0));
        let counts = self.tally.take();
        entries().for_each(|&(term, weight)| self.tally.add(term, weight));
        let others = (self.vectors.len() - members.len()).max(members.len()) as f32;
        let weigh = |((term, sum), (_, count)): (Entry, Entry)| {
            let elsewhere = if in_contrast { (self.totals[term as usize] - sum) / others } else { 0.0 };
            Some((term, sum / members.len() as f32 - elsewhere))
                .filter(|&(_, weight)| weight > 0.0 && count > 1.0)
        };
        let mut centre = self.tally.take().into_iter().zip(counts).filter_map(weigh).collect::<Vec<_>>();
        normalize(&mut centre);
        heaviest(centre, THEME_TERMS)
    }

    /// A theme joins a larger one that is much like it.
    fn distinct(&mut self, mut themes: Vec<Theme>, workers: &Workers) -> Result<Vec<Theme>, Cancelled> {
        themes.retain(|theme| theme.members.len() > 1);
        themes.sort_by_key(|theme| Reverse(theme.members.len()));
        let mut kept: Vec<Theme> = Vec::new();
        for mut theme in themes {
            workers.check()?;
            theme.terms = self.centre(&theme.members, false);
            self.tally.add_all(&theme.terms, 1.0);
            let cosines =
                (0..).zip(&kept).map(|(place, other)| (place, self.tally.dot(&other.terms))).collect();
            self.tally.clear();
            match heaviest(cosines, 1).first() {
                Some(&(nearest, cosine)) if cosine > SAME_THEME => {
                    kept[nearest as usize].members.extend(theme.members)
                }
                _ => kept.push(theme),
            }
        }
        for Theme { members, .. } in &mut kept {
            members.sort_by_key(|&(member, _)| member);
            members.dedup_by_key(|&mut (member, _)| member);
        }
        Ok(kept)
    }

    fn assign(&self, themes: &mut [Theme], grain: &Grain, workers: &Workers) -> Result<(), Cancelled> {
        let postings = Postings::new(themes.iter().map(|theme| theme.terms.as_slice()), self.totals.len());
        themes.iter_mut().for_each(|theme| theme.members.clear());
        let (mut cosines, mut shares) = (Tally::new(themes.len()), Tally::new(themes.len()));
        for (remark, vector) in self.vectors.iter().enumerate() {
            workers.check_every(remark, 4096)?;
            for &(term, own) in vector {
                for &(theme, weight) in postings.of(term) {
                    cosines.add(theme, own * weight);
                    shares.add(theme, (weight * weight).min(MOST_BY_ONE_TERM));
                }
            }
            let cosines = cosines.take();
            let least = cosines
                .iter()
                .map(|&(_, cosine)| cosine * NEARLY_AS_CLOSE)
                .fold(grain.least_cosine, f32::max);
            for ((theme, cosine), (_, share)) in cosines.into_iter().zip(shares.take()) {
                if cosine >= least || share >= MOST_OF_THEME {
                    themes[theme as usize].members.push((remark as u32, cosine));
                }
            }
        }
        Ok(())
    }
}
