//! The points that many documents make, with praise and complaints apart.

mod company;
mod finder;
pub mod opinions;
mod quotations;
mod remarks;
mod sides;
mod space;
mod themes;

use std::cmp::Reverse;

use foldhash::HashSet;

use crate::analysis::Analysis;
use crate::failure::Failure;
use crate::workers::Workers;
use finder::Finder;
use opinions::Lists;
use remarks::Mention;
use sides::Side;

/// How many themes are sought on each side: three for each point wanted, within these bounds.
const THEMES: (usize, usize) = (96, 1000);
/// A complaint that this share of the documents make is shown. It is under a tenth, since counts run low.
const NOTABLE_SHARE: f32 = 0.05;
/// Where no list knows the words of praise, praise in sentences this short is taken to be empty.
const EMPTY_PRAISE_WORDS: usize = 3;
/// The mean chance of junk from which a point is a notice or a signature that many documents carry.
const LIKELY_JUNK: f32 = 0.85;

pub struct Point {
    /// One sentence of each document that makes it, the best quotation first.
    pub sentences: Vec<usize>,
    pub terms: Vec<String>,
    side: Side,
}

/// Most widely made first. `ratings` are by document.
pub fn points(
    analysis: &Analysis,
    lists: &Lists,
    ratings: &[Option<f64>],
    top: usize,
    workers: &Workers,
) -> Result<Vec<Point>, Failure> {
    let senses = opinions::senses(analysis, lists)?;
    let mut remarks = remarks::find(analysis, &senses, true, workers)?;
    let ratings: Vec<_> = analysis
        .sources()
        .iter()
        .map(|source| ratings.get(source.document as usize).copied().flatten())
        .collect();
    let (leanings, are_rated) = (sides::leanings(&remarks, &ratings), ratings.iter().any(Option::is_some));
    let are_reviews = are_rated || sides::are_reviews(&remarks);
    let sides = if are_reviews {
        sides::of_remarks(&remarks, &leanings, are_rated, Mention::count(analysis))
    } else {
        remarks = remarks::find(analysis, &senses, false, workers)?;
        vec![Side::Neither; remarks.all.len()]
    };
    let kin = if are_reviews { (0..analysis.terms.len() as u32).collect() } else { company::kin(analysis) };
    let finder = Finder { kin, analysis, senses, remarks, sides, leanings, are_reviews };
    let mut points = finder.points(top.saturating_mul(3).clamp(THEMES.0, THEMES.1), workers)?;

    let junk = |point: &Point| {
        point.sentences.iter().map(|&sentence| analysis.profiles[sentence].faults.junk).sum::<f32>()
    };
    points.retain(|point| {
        point.sentences.len() > 1 && junk(point) < LIKELY_JUNK * point.sentences.len() as f32
    });
    if are_reviews && !lists.contains_key(analysis.language()) {
        let is_short = |&&sentence: &&usize| analysis.terms.tokens[sentence].len() <= EMPTY_PRAISE_WORDS;
        points.retain(|point| {
            point.side == Side::Complaint
                || point.sentences.iter().filter(is_short).count() * 2 <= point.sentences.len()
        });
    }
    points.sort_by_key(|point| Reverse(point.sentences.len()));
    let mut points = choose(without_repeats(points), top, analysis.sources().len());
    quote_each_once(&mut points);
    Ok(points)
}

/// Leaves out a point that is mostly made in the very sentences of larger ones.
fn without_repeats(mut points: Vec<Point>) -> Vec<Point> {
    let mut used = HashSet::default();
    points.retain(|point| {
        let repeated =
            point.sentences.iter().filter(|&&sentence| used.contains(&(sentence, point.side))).count();
        let is_new = repeated * 3 < point.sentences.len() * 2;
        used.extend(point.sentences.iter().filter(|_| is_new).map(|&sentence| (sentence, point.side)));
        is_new
    });
    points
}

fn quote_each_once(points: &mut [Point]) {
    let mut quoted = HashSet::default();
    for point in points {
        let place = point.sentences.iter().position(|&sentence| quoted.insert(sentence)).unwrap_or(0);
        point.sentences[..=place].rotate_right(1);
    }
}

/// The most widely made, but each side has a third of the places if it can fill them, and a notable complaint
/// has one however much praise there is.
fn choose(points: Vec<Point>, top: usize, documents: usize) -> Vec<Point> {
    let (mut praised, mut complained) = (0, 0);
    let share = if top > 1 { (top / 3).max(1) } else { 0 };
    let claim = |point: &Point| match point.side {
        Side::Praise => {
            praised += 1;
            usize::from(praised <= share) + 2 * usize::from(praised == 1 && share > 0)
        }
        Side::Complaint => {
            complained += 1;
            let is_notable = share > 0
                && point.sentences.len() as f32 >= NOTABLE_SHARE * documents as f32
                && complained <= top / 2;
            2 * usize::from(complained <= share || is_notable)
        }
        Side::Neither => 0,
    };
    let claims: Vec<usize> = points.iter().map(claim).collect();
    let mut ranked: Vec<(usize, Point)> = points.into_iter().enumerate().collect();
    ranked.sort_by_key(|&(place, _)| Reverse(claims[place]));
    ranked.truncate(top);
    ranked.sort_by_key(|&(place, _)| place);
    ranked.into_iter().map(|(_, point)| point).collect()
}
