//! Groups of remarks that put one point in many ways, as arguments and answers do.
//!
//! Two such remarks may have no word in common, yet be like the same other remarks. So each is described by its
//! own terms and by its company: its cosines with some remarks spread through the collection.

use std::cmp::{Ordering, Reverse};

use super::space::{SAMPLE, Space, spread};
use super::themes::Theme;
use crate::analysis::Analysis;
use crate::groups::linkage::{self, Merge};
use crate::groups::sparse::{Entry, Postings, Tally, heaviest, normalize};
use crate::rows::Rows;
use crate::workers::{Cancelled, Workers};

/// How many remarks the others are compared with.
const LANDMARKS: usize = 160;
/// The mean likeness within a theme. Words and company each give up to a half.
const COHESION: f32 = 0.16;
/// Between a remark and what sets its theme apart,
const LEAST_COSINE: f32 = 0.14;
/// to which is added this many times its cosine with a larger theme.
const RIVAL_COST: f32 = 2.0;
/// A term that this share of the remarks have is halfway to being the subject of them all,
const SUBJECT_SHARE: f32 = 0.45;
/// which counts this much.
const SUBJECT_WEIGHT: f32 = 0.35;
/// Terms count as one if they begin with so many of the same letters, and the shorter has at most so many more.
const KIN_LETTERS: usize = 5;
const LONGEST_KIN_ENDING: usize = 2;
const MOST_FAMILIES: usize = 16;
const MEAN_TERMS: usize = 256;

/// For each term, the first that begins alike. Stemmers keep "economy" and "economic" apart.
pub fn kin(analysis: &Analysis) -> Vec<u32> {
    let mut families = foldhash::HashMap::<&str, Vec<u32>>::default();
    let kin = |term: u32| {
        let name = analysis.terms.names.get(term);
        let end = name.char_indices().nth(KIN_LETTERS).map_or(name.len(), |(end, _)| end);
        let is_kin = |&other: &u32| {
            let pairs = name.chars().zip(analysis.terms.names.get(other).chars());
            pairs.skip_while(|(own, theirs)| own == theirs).count() <= LONGEST_KIN_ENDING
        };
        let heads = families.entry(&name[..end]).or_default();
        heads.iter().take(MOST_FAMILIES).copied().find(is_kin).unwrap_or_else(|| {
            heads.push(term);
            term
        })
    };
    (0..analysis.terms.len() as u32).map(kin).collect()
}

/// At most `most` themes, of remarks that are each distinct terms below `terms`. None is in two.
pub fn themes(
    remarks: &Rows<u32>,
    terms: usize,
    most: usize,
    workers: &Workers,
) -> Result<Vec<Theme>, Cancelled> {
    let all = remarks.len() as f32;
    let mut space = Space::new(remarks, terms, |holders| {
        SUBJECT_WEIGHT + (1.0 - SUBJECT_WEIGHT) / (1.0 + (holders / all / SUBJECT_SHARE).powi(4))
    });
    let mut describer = Describer::new(&space.vectors, terms);
    let (sample, dimensions) = (spread(remarks.len(), SAMPLE), describer.dimensions());
    let described: Vec<_> = sample.iter().map(|&remark| describer.describe(remark)).collect();
    let mut clusters = clusters(described.clone(), dimensions, workers)?;
    clusters.truncate(most);

    let mut tally = Tally::new(dimensions);
    let mean = |cluster: &Vec<usize>| {
        cluster.iter().for_each(|&item| tally.add_all(&described[item], 1.0 / cluster.len() as f32));
        heaviest(tally.take(), MEAN_TERMS)
    };
    let means: Vec<_> = clusters.iter().map(mean).collect();
    let means = Postings::new(means.iter().map(Vec::as_slice), dimensions);
    clusters.iter_mut().flatten().for_each(|item| *item = sample[*item]);
    let mut likenesses = Tally::new(clusters.len());
    for remark in (0..remarks.len()).filter(|remark| sample.binary_search(remark).is_err()) {
        workers.check()?;
        describer
            .describe(remark)
            .iter()
            .for_each(|&(index, weight)| likenesses.add_all(means.of(index), weight));
        if let Some(&(nearest, likeness)) = heaviest(likenesses.take(), 1).first()
            && likeness >= COHESION
        {
            clusters[nearest as usize].push(remark);
        }
    }

    let theme = |cluster: &Vec<usize>| {
        let members: Vec<Entry> = cluster.iter().map(|&remark| (remark as u32, 0.0)).collect();
        Theme { members, terms: Vec::new() }
    };
    let mut themes = space.distinct(clusters.iter().map(theme).collect(), workers)?;
    themes.iter_mut().for_each(|theme| theme.terms = space.centre(&theme.members, true));
    keep_clear_members(&mut themes, &space.vectors, terms);
    Ok(themes)
}

/// Company alone does not get a remark counted: it must have its theme's words, and more so than a larger one's.
fn keep_clear_members(themes: &mut [Theme], vectors: &Rows<Entry>, terms: usize) {
    let postings = Postings::new(themes.iter().map(|theme| theme.terms.as_slice()), terms);
    let mut cosines = Tally::new(themes.len());
    for (place, theme) in (0..).zip(themes) {
        theme.members.retain_mut(|(member, own)| {
            vectors[*member as usize]
                .iter()
                .for_each(|&(term, weight)| cosines.add_all(postings.of(term), weight));
            let mut rival = 0f32;
            for (other, cosine) in cosines.take() {
                match other.cmp(&place) {
                    Ordering::Less => rival = rival.max(cosine),
                    Ordering::Equal => *own = cosine,
                    Ordering::Greater => {}
                }
            }
            *own >= LEAST_COSINE + RIVAL_COST * rival
        });
    }
}

/// Of two items or more, largest first.
fn clusters(
    vectors: Vec<Vec<Entry>>,
    dimensions: usize,
    workers: &Workers,
) -> Result<Vec<Vec<usize>>, Cancelled> {
    let mut clusters: Vec<Vec<usize>> = (0..vectors.len()).map(|item| vec![item]).collect();
    for Merge { parts, similarity } in
        linkage::merges(vectors, &vec![None; clusters.len()], dimensions, workers)?
    {
        let parts = parts.into_iter().filter(|_| similarity >= COHESION);
        let merged = parts.flat_map(|part| std::mem::take(&mut clusters[part])).collect();
        clusters.push(merged);
    }
    clusters.retain(|cluster| cluster.len() > 1);
    clusters.sort_by_key(|cluster| Reverse(cluster.len()));
    Ok(clusters)
}

struct Describer<'a> {
    vectors: &'a Rows<Entry>,
    terms: usize,
    landmarks: Vec<usize>,
    postings: Postings,
    cosines: Tally,
}

impl<'a> Describer<'a> {
    fn new(vectors: &'a Rows<Entry>, terms: usize) -> Self {
        let landmarks = spread(vectors.len(), LANDMARKS);
        let postings = Postings::new(landmarks.iter().map(|&remark| &vectors[remark]), terms);
        Self { vectors, terms, postings, cosines: Tally::new(landmarks.len()), landmarks }
    }

    /// The landmarks are numbered after the terms.
    fn dimensions(&self) -> usize {
        self.terms + self.landmarks.len()
    }

    fn describe(&mut self, remark: usize) -> Vec<Entry> {
        let own = &self.vectors[remark];
        own.iter().for_each(|&(term, weight)| self.cosines.add_all(self.postings.of(term), weight));
        let mut company = self.cosines.take();
        company.retain(|&(landmark, _)| self.landmarks[landmark as usize] != remark);
        normalize(&mut company);
        let company = company.into_iter().map(|(landmark, weight)| (self.terms as u32 + landmark, weight));
        let halved =
            own.iter().copied().chain(company).map(|(index, weight)| (index, weight * 0.5f32.sqrt()));
        heaviest(halved.collect(), MEAN_TERMS)
    }
}
