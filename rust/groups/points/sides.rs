//! Whether each remark praises or complains: by its listed words, and by the ratings that its words go with.

use foldhash::HashMap;

use super::remarks::{Mention, Remark, Remarks};

/// Without ratings, documents are reviews if this share of them has a personal remark,
const LEAST_PERSONAL: f32 = 0.35;
/// or if this share has any word that takes a side.
const LEAST_TAKING_SIDES: f32 = 0.7;

// The weight of each kind of evidence. A review's own rating is not enough alone, as most have two sides.
const LISTED: f32 = 1.6;
const LEARNT_FROM_RATINGS: f32 = 0.4;
const LEARNT_FROM_TONE: f32 = 0.2;
const OWN_RATING: f32 = 0.35;
const ENOUGH: f32 = 0.45;

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Side {
    Praise,
    Complaint,
    Neither,
}

pub fn are_reviews(remarks: &Remarks) -> bool {
    let documents = || remarks.all.chunk_by(|a, b| a.source == b.source);
    let personal = documents().filter(|own| own.iter().any(|remark| remark.is_personal)).count();
    let taking_sides = documents().filter(|own| own.iter().any(|remark| remark.tone.abs() >= 1.0)).count();
    let all = documents().count() as f32;
    personal as f32 >= LEAST_PERSONAL * all || taking_sides as f32 >= LEAST_TAKING_SIDES * all
}

/// `mentions` is more than any mention's number.
pub fn of_remarks(remarks: &Remarks, leanings: &[f32], are_rated: bool, mentions: usize) -> Vec<Side> {
    // For each mention, the weight of the documents that have it, for and against.
    let (mut votes, mut last_source) = (vec![[0f32; 2]; mentions], vec![u32::MAX; mentions]);
    let vote = |source: u32| [leanings[source as usize].max(0.0), (-leanings[source as usize]).max(0.0)];
    let mut totals = [1f32; 2];
    for (remark, own) in remarks.all.iter().zip(remarks.mentions.iter()) {
        for mention in own.iter().filter(|mention| {
            std::mem::replace(&mut last_source[mention.0 as usize], remark.source) != remark.source
        }) {
            for (side, weight) in vote(remark.source).into_iter().enumerate() {
                votes[mention.0 as usize][side] += weight;
                totals[side] += weight;
            }
        }
    }
    // As much as one document of the rarer side, so that a word's first few uses prove little.
    let prior = totals.map(|total| total / totals[0].min(totals[1]));
    let learnt_weight = if are_rated { LEARNT_FROM_RATINGS } else { LEARNT_FROM_TONE };
    let tone = |(remark, own): (&Remark, &[Mention])| {
        let odds = |mention: &Mention| {
            let others = |side: usize| {
                1.0 + (votes[mention.0 as usize][side] - vote(remark.source)[side]).max(0.0) / prior[side]
            };
            (others(0) / others(1)).ln()
        };
        let learnt = own.iter().map(odds).sum::<f32>() / (own.len().max(1) as f32).sqrt();
        LISTED * remark.tone.clamp(-1.5, 1.5)
            + (learnt_weight * learnt).clamp(-1.0, 1.0)
            + OWN_RATING * leanings[remark.source as usize]
    };
    // The same words take the same side, whoever wrote them.
    let all = || remarks.all.iter().zip(remarks.mentions.iter());
    let mut tones: HashMap<(&[Mention], u32), (f32, f32)> = HashMap::default();
    for (remark, own) in all() {
        let (sum, count) = tones.entry((own, remark.tone.to_bits())).or_default();
        (*sum, *count) = (*sum + tone((remark, own)), *count + 1.0);
    }
    let side = |(remark, own): (&Remark, &[Mention])| match tones[&(own, remark.tone.to_bits())] {
        (sum, count) if sum >= ENOUGH * count => Side::Praise,
        (sum, count) if sum <= -ENOUGH * count => Side::Complaint,
        _ => Side::Neither,
    };
    all().map(side).collect()
}

/// For each source, from -1 for the worst rating to 1 for the best. Its own words stand in for a missing one.
pub fn leanings(remarks: &Remarks, ratings: &[Option<f64>]) -> Vec<f32> {
    let mut tones = vec![0f32; ratings.len()];
    remarks.all.iter().for_each(|remark| tones[remark.source as usize] += remark.tone);
    // The scale is taken to reach 1 and 5 at least, so that 4 is not the worst where nobody gave less.
    let given = || ratings.iter().flatten().copied();
    let (least, most) = (given().fold(1.0, f64::min), given().fold(1.0, f64::max));
    let (least, most) = if most > 1.0 { (least, most.max(5.0)) } else { (least.min(0.0), 1.0) };
    let leaning = |(rating, tone): (&Option<f64>, f32)| match rating {
        Some(rating) => ((rating / 2.0 - least / 2.0) / (most / 2.0 - least / 2.0) * 2.0 - 1.0) as f32,
        None => (tone / 2.0).clamp(-1.0, 1.0),
    };
    ratings.iter().zip(tones).map(leaning).collect()
}
