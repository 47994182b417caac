//! Groups of reviews' remarks that are about one thing, which they name with the same word or two.
//!
//! A sample is clustered. Then themes that are alike merge, and all the remarks move to the nearest, a few
//! times over. A remark may be in several themes, or in none.

use std::cmp::Reverse;

use super::space::{SAMPLE, Space, THEME_TERMS, spread};
use crate::groups::linkage::{self, Merge};
use crate::groups::sparse::{Entry, Postings, Tally, heaviest};
use crate::rows::Rows;
use crate::workers::{Cancelled, Workers};

const ROUNDS: usize = 4;
/// A term weighs more by this power of how many remarks have it.
const POPULARITY: f32 = 0.15;
/// A term that this share of the remarks have is the subject of them all, and counts half.
const SUBJECT_SHARE: f32 = 0.6;
/// The mean cosine within the sample's clusters.
const COHESION: f32 = 0.13;
/// Between a remark and its theme.
const LEAST_COSINE: f32 = 0.3;
/// Two sizeable clusters that are this much less like each other than like themselves share only a subject.
const FAR_APART: f32 = 0.22;
/// The cosine from which two themes are one.
const SAME_THEME: f32 = 0.4;
/// A remark is also in each theme that is this nearly as close as its nearest.
const NEARLY_AS_CLOSE: f32 = 0.8;
/// Whatever else it says, it is in each theme of whose squared weights it has this much, by two terms or more.
const MOST_OF_THEME: f32 = 0.55;
const MOST_BY_ONE_TERM: f32 = 0.4;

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
    most: usize,
    workers: &Workers,
) -> Result<Vec<Theme>, Cancelled> {
    let subject = SUBJECT_SHARE * remarks.len() as f32;
    let mut space = Space::new(remarks, terms, |holders| {
        holders.powf(POPULARITY) * if holders > subject { 0.5 } else { 1.0 }
    });
    let mut themes = space.clusters(workers)?;
    themes.truncate(most);
    for round in 0..ROUNDS {
        themes = space.distinct(themes, workers)?;
        // Until all have been assigned, the others include a theme's own remarks from outside the sample.
        let in_contrast = round > 0 || remarks.len() <= SAMPLE;
        themes.iter_mut().for_each(|theme| theme.terms = space.centre(&theme.members, in_contrast));
        space.assign(&mut themes, workers)?;
    }
    Ok(themes)
}

impl Space {
    /// Of a sample, largest first.
    fn clusters(&self, workers: &Workers) -> Result<Vec<Theme>, Cancelled> {
        let sample = spread(self.vectors.len(), SAMPLE);
        let sampled =
            sample.iter().map(|&remark| heaviest(self.vectors[remark].to_vec(), THEME_TERMS)).collect();
        let mut clusters: Vec<Vec<Entry>> = sample.iter().map(|&remark| vec![(remark as u32, 1.0)]).collect();
        let (mut cohesions, notable) = (vec![1.0; sample.len()], (sample.len() / 20).max(3));
        for Merge { parts, similarity } in
            linkage::merges(sampled, &vec![None; sample.len()], self.totals.len(), workers)?
        {
            let stands_apart =
                |part: &usize| clusters[*part].len() >= notable && similarity < FAR_APART * cohesions[*part];
            let is_made = similarity >= COHESION && !parts.iter().all(stands_apart);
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

    /// A theme joins a larger one that is much like it.
    pub fn distinct(&mut self, mut themes: Vec<Theme>, workers: &Workers) -> Result<Vec<Theme>, Cancelled> {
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

    fn assign(&self, themes: &mut [Theme], workers: &Workers) -> Result<(), Cancelled> {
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
            let least =
                cosines.iter().map(|&(_, cosine)| cosine * NEARLY_AS_CLOSE).fold(LEAST_COSINE, f32::max);
            for ((theme, cosine), (_, share)) in cosines.into_iter().zip(shares.take()) {
                if cosine >= least || share >= MOST_OF_THEME {
                    themes[theme as usize].members.push((remark as u32, cosine));
                }
            }
        }
        Ok(())
    }
}
