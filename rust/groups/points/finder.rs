//! From remarks that have their sides to every point that they make.

use super::Point;
use super::company;
use super::opinions::Sense;
use super::quotations;
use super::remarks::{Mention, Remarks};
use super::sides::Side;
use super::themes::{self, Theme};
use crate::analysis::Analysis;
use crate::groups::sparse::{Entry, Tally};
use crate::rows::Rows;
use crate::workers::{Cancelled, Workers};

/// A theme's key terms have this share of its weightiest's weight.
const KEY_SHARE: f32 = 0.15;
/// Where fewer of a theme's remarks judge its one key term, that is only a word that many happen to use.
const LEAST_STATING: f32 = 0.5;

/// The worth of a quotation that has its point's weightiest term, but judges something else.
const IN_PASSING: f32 = 0.5;

/// A theme that takes no side is the same point as one that does, from this cosine on.
const RESTATED: f32 = 0.7;
const CLEAR_LEANING: f32 = 0.5;
/// From this mean cosine on, a theme's remarks have the same words, so that a "not" among them is an opposite.
const SAME_WORDS: f32 = 0.7;

pub struct Finder<'a> {
    pub analysis: &'a Analysis,
    pub senses: Vec<Sense>,
    pub remarks: Remarks,
    pub sides: Vec<Side>,
    /// For each source, from -1 to 1.
    pub leanings: Vec<f32>,
    pub are_reviews: bool,
    /// For each term, the one that it counts as.
    pub kin: Vec<u32>,
}

impl Finder<'_> {
    /// Of at most `most` themes on each side.
    pub fn points(&self, most: usize, workers: &Workers) -> Result<Vec<Point>, Cancelled> {
        let mut themes = Vec::new();
        for side in [Side::Praise, Side::Complaint, Side::Neither] {
            themes.extend(self.themes(side, most, workers)?.into_iter().map(|theme| (side, theme)));
        }
        if self.are_reviews {
            self.settle_neutral(&mut themes);
        } else {
            let opposed: Vec<_> =
                themes.iter_mut().filter_map(|(_, theme)| self.part_opposed(theme)).collect();
            themes.extend(opposed.into_iter().map(|theme| (Side::Neither, theme)));
        }
        let mut memberships = vec![0f32; self.sides.len()];
        themes
            .iter()
            .flat_map(|(_, theme)| &theme.members)
            .for_each(|&(member, _)| memberships[member as usize] += 1.0);
        Ok(themes.iter().map(|(side, theme)| self.point(*side, theme, &memberships)).collect())
    }

    /// The mentions that say what a remark is about, in order.
    fn aspects(&self, remark: u32, side: Side) -> Vec<u32> {
        let aspect = |&mention: &Mention| match self.senses[mention.term() as usize] {
            Sense::Praise | Sense::Blame => None,
            // "It works" says nothing, but "it does not work" does.
            Sense::Working if mention.is_denied() && side == Side::Complaint => Some(mention.0),
            Sense::Filler | Sense::Working | Sense::Subject if self.are_reviews => None,
            Sense::Name if self.are_reviews && side != Side::Complaint => None,
            _ => Some(Mention::new(self.kin[mention.term() as usize], false).0),
        };
        let mut aspects: Vec<u32> =
            self.remarks.mentions[remark as usize].iter().filter_map(aspect).collect();
        aspects.sort_unstable();
        aspects.dedup();
        aspects
    }

    /// Their members are places among all the remarks.
    fn themes(&self, side: Side, most: usize, workers: &Workers) -> Result<Vec<Theme>, Cancelled> {
        let (mut places, mut aspects) = (Vec::new(), Rows::default());
        for place in (0..self.sides.len() as u32).filter(|&place| self.sides[place as usize] == side) {
            let own = self.aspects(place, side);
            if !own.is_empty() {
                places.push(place);
                aspects.push_row(own);
            }
        }
        let find = if self.are_reviews { themes::find } else { company::themes };
        let mut themes = find(&aspects, Mention::count(self.analysis), most, workers)?;
        for theme in &mut themes {
            theme.members.iter_mut().for_each(|(member, _)| *member = places[*member as usize]);
            if self.are_reviews {
                self.keep_statements(theme, side);
            }
        }
        Ok(themes)
    }

    /// One word in common is a shared subject. With a second, or a judgement of it, it is a shared point.
    fn keep_statements(&self, Theme { members, terms }: &mut Theme, side: Side) {
        let key_terms = &terms[..terms.partition_point(|&(_, weight)| weight >= KEY_SHARE * terms[0].1)];
        let before = members.len();
        members.retain(|&(member, _)| {
            let (own, remark) = (self.aspects(member, side), &self.remarks.all[member as usize]);
            // A short remark that has its side from the ratings judges in words that no list has.
            let is_terse = remark.tone == 0.0 && !remark.is_personal && own.len() <= 2;
            let judged = &self.remarks.judged[member as usize];
            let evidence = |&(term, _): &Entry| {
                1 + usize::from(side != Side::Neither && (is_terse || judged.contains(&Mention(term).term())))
            };
            key_terms.iter().filter(|(term, _)| own.contains(term)).map(evidence).sum::<usize>() >= 2
        });
        if key_terms.len() == 1 && (members.len() as f32) < LEAST_STATING * before as f32 {
            members.clear();
        }
    }

    /// A theme whose words take no side may have one by its documents' leaning. It joins a theme that it
    /// restates, unless that is on the other side.
    fn settle_neutral(&self, themes: &mut [(Side, Theme)]) {
        let (sided, neutral) =
            themes.split_at_mut(themes.partition_point(|(side, _)| *side != Side::Neither));
        let mut tally = Tally::new(Mention::count(self.analysis));
        for (side, theme) in neutral {
            let leaning =
                |&(member, _): &Entry| self.leanings[self.remarks.all[member as usize].source as usize];
            let leaning = theme.members.iter().map(leaning).sum::<f32>() / theme.members.len().max(1) as f32;
            let likelier = if leaning < 0.0 { Side::Complaint } else { Side::Praise };
            if leaning.abs() >= CLEAR_LEANING {
                *side = likelier;
            }
            tally.add_all(&theme.terms, 1.0);
            let is_restated =
                |(side, other): &&mut (Side, Theme)| *side == likelier && tally.dot(&other.terms) >= RESTATED;
            if let Some((_, other)) = sided.iter_mut().find(is_restated) {
                other.members.append(&mut theme.members);
            }
            tally.clear();
        }
    }

    /// Takes out the members that deny what the others say.
    fn part_opposed(&self, theme: &mut Theme) -> Option<Theme> {
        let cosines: f32 = theme.members.iter().map(|&(_, cosine)| cosine).sum();
        (cosines >= SAME_WORDS * theme.members.len() as f32).then(|| {
            let denies = |&mut (member, _): &mut Entry| self.remarks.all[member as usize].has_denial;
            Theme { members: theme.members.extract_if(.., denies).collect(), terms: theme.terms.clone() }
        })
    }

    /// `memberships` are how many themes each remark is in. The best quotation makes this point and no other.
    fn point(&self, side: Side, theme: &Theme, memberships: &[f32]) -> Point {
        let judge = |&(member, cosine): &Entry| {
            let (remark, aspects) = (&self.remarks.all[member as usize], self.aspects(member, side));
            // By cosine alone, a remark with just the weightiest term would be the best.
            let held = theme
                .terms
                .iter()
                .filter(|(term, _)| aspects.contains(term))
                .map(|&(_, weight)| weight)
                .sum::<f32>();
            let is_judged =
                |&(term, _): &Entry| self.remarks.judged[member as usize].contains(&Mention(term).term());
            let directness = if side == Side::Neither || theme.terms.first().is_some_and(is_judged) {
                1.0
            } else {
                IN_PASSING
            };
            (
                remark.source,
                cosine * held * directness * quotations::merit(self.analysis, remark)
                    / memberships[member as usize],
                remark.sentence as usize,
            )
        };
        let mut quotes: Vec<(u32, f32, usize)> = theme.members.iter().map(judge).collect();
        quotes.sort_by(|a, b| a.0.cmp(&b.0).then(b.1.total_cmp(&a.1)));
        quotes.dedup_by_key(|&mut (source, ..)| source);
        quotes.sort_by(|a, b| b.1.total_cmp(&a.1));
        let sentences: Vec<usize> = quotes.into_iter().map(|(.., sentence)| sentence).collect();
        Point {
            terms: quotations::key_terms(self.analysis, &self.kin, &theme.terms, &sentences),
            sentences,
            side,
        }
    }
}
