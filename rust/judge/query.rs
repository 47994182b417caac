//! A query's words and character n-grams, and which sentences hold them.

use foldhash::HashMap;

use super::arithmetic::log;
use super::identifiers;
use crate::analysis::Analysis;
use crate::analysis::terms::{NO_TERM, Terms};
use crate::analysis::words::{Case, Word, cue, hash_of};
use crate::failure::Failure;
use crate::text::chars::{Kind, kind};
use crate::text::scan::Text;

/// A set of a query's words, or of its n-grams. A longer query keeps its weightiest words and first n-grams.
pub type Mask = u128;

const GRAM_CHARS: usize = 4;
/// What a word that a stop list holds weighs, beside any other.
const LISTED_SHARE: f32 = 0.6;

pub struct Asked {
    /// Its terms in the documents: a stem, and the same stem as a stop word.
    pub terms: Vec<u32>,
    /// Its inverse sentence frequency.
    pub rarity: f32,
    /// What it says of the question, which counts even if the documents lack it. 0 for a grammatical word.
    pub weight: f32,
}

pub struct Query {
    pub words: Vec<Asked>,
    /// Adjacent terms, in order of their numbers.
    pub pairs: Vec<(u32, u32)>,
    /// The terms that follow a negation in it.
    pub denied: Vec<u32>,
    /// What holds of any of its words.
    pub cues: u64,
    pub identifiers: Vec<String>,
    grams: HashMap<u64, Mask>,
}

impl Query {
    /// It is read in whichever of the documents' languages finds most of its words.
    pub fn new(analysis: &Analysis, query: &str) -> Result<Self, Failure> {
        let text = Text::of_line(query);
        let found = |terms: &Terms| {
            terms.names.iter().filter(|name| analysis.terms.names.find(name).is_some()).count()
        };
        let mut terms = Terms::of(&text, &analysis.lexicons[0])?;
        for lexicon in &analysis.lexicons[1..] {
            let other = Terms::of(&text, lexicon)?;
            if found(&other) > found(&terms) {
                terms = other;
            }
        }
        let mut is_subject = subjects(&text, &terms);
        if !is_subject.contains(&true) {
            is_subject.fill(true);
        }
        let (mut words, mut grams, mut numbered) = (Vec::new(), HashMap::default(), 0);
        for word in &terms.words {
            // Terms are numbered in the order of their first words.
            if word.term == numbered {
                numbered += 1;
                let name = terms.names.get(word.term);
                words.push(Asked::new(analysis, *word, name, is_subject[word.term as usize]));
                if is_subject[word.term as usize] {
                    visit_grams(name, |gram| {
                        let bit = (1 as Mask).checked_shl(grams.len() as u32);
                        bit.map(|bit| grams.entry(gram).or_insert(bit));
                    });
                }
            }
        }
        words.sort_by(|a, b| b.weight.total_cmp(&a.weight));
        words.truncate(Mask::BITS as usize);

        let tokens = analysis.terms.translate(&terms);
        let is_pair = |pair: &&[u32]| {
            !pair.contains(&NO_TERM) && !pair.iter().all(|&term| analysis.terms.is_stop(term))
        };
        let mut pairs: Vec<_> =
            tokens.values().windows(2).filter(is_pair).map(|pair| (pair[0], pair[1])).collect();
        pairs.sort_unstable();
        pairs.dedup();
        let cues = terms.words.iter().fold(0, |cues, word| cues | word.cues);
        let own = text.tokens.values().iter().map(|&word| &terms.words[word as usize]);
        let denied = denied_places(own).map(|place| tokens.values()[place]).collect();
        Ok(Self { words, pairs, denied, cues, identifiers: identifiers::of_query(query), grams })
    }

    /// Whether the documents have any word that says what is asked.
    pub fn is_matched(&self) -> bool {
        self.words.iter().any(|asked| asked.weight > 0.0 && !asked.terms.is_empty())
    }

    /// For each term, the query's words that it is.
    pub fn word_masks(&self, analysis: &Analysis) -> Vec<Mask> {
        let mut masks = vec![0; analysis.terms.len()];
        for (bit, asked) in self.words.iter().enumerate() {
            asked.terms.iter().for_each(|&term| masks[term as usize] |= 1 << bit);
        }
        masks
    }

    /// For each term, the query's n-grams that it holds.
    pub fn gram_masks(&self, analysis: &Analysis) -> Vec<Mask> {
        let mask = |(name, &cues): (&str, &u64)| {
            let mut mask = 0;
            if cues & cue::GRAMMATICAL == 0 {
                visit_grams(name, |gram| mask |= self.grams.get(&gram).unwrap_or(&0));
            }
            mask
        };
        analysis.terms.names.iter().zip(&analysis.terms.cues).map(mask).collect()
    }

    pub fn gram_count(&self) -> usize {
        self.grams.len()
    }
}

impl Asked {
    fn new(analysis: &Analysis, word: Word, name: &str, is_subject: bool) -> Self {
        let (stem, is_grammatical) = (name.trim_start(), word.has(cue::GRAMMATICAL));
        let names =
            if is_grammatical { vec![name.to_owned()] } else { vec![stem.to_owned(), format!(" {stem}")] };
        let is_alike = |&term: &u32| analysis.terms.has(term, cue::GRAMMATICAL) == is_grammatical;
        let terms: Vec<u32> =
            names.iter().filter_map(|name| analysis.terms.names.find(name)).filter(is_alike).collect();
        let holders = terms.iter().map(|&term| analysis.usage[term as usize].sentences).sum::<u32>();
        let rarity = inverse_frequency(analysis, holders);
        let share = if word.has(cue::STOP) { LISTED_SHARE } else { 1.0 } * f32::from(is_subject);
        let weight = share
            * (1.0 + inverse_frequency(analysis, holders.max(1)))
            * (1.2 - analysis.judge.commonness(&word));
        Self { terms, rarity, weight }
    }
}

/// The place of the first word after each negation that is not grammatical.
pub fn denied_places<'a>(words: impl Iterator<Item = &'a Word>) -> impl Iterator<Item = usize> {
    let mut is_denied = false;
    words.enumerate().filter_map(move |(place, word)| {
        is_denied |= word.has(cue::NEGATION);
        (!word.has(cue::GRAMMATICAL | cue::NEGATION) && std::mem::take(&mut is_denied)).then_some(place)
    })
}

/// For each term of a query, whether it says what is asked. A grammatical word does as "US" or "Will", or in "the will".
fn subjects(query: &Text, terms: &Terms) -> Vec<bool> {
    let is_shouted = terms.words.iter().all(|word| word.case != Case::Lower);
    let (mut is_subject, mut follows_article) = (vec![false; terms.len()], false);
    for (place, word) in query.tokens.values().iter().map(|&word| terms.words[word as usize]).enumerate() {
        let is_name = word.case == Case::Title && place > 0 && word.has(cue::VERB);
        is_subject[word.term as usize] |= !word.has(cue::GRAMMATICAL)
            || ((word.case == Case::Upper || is_name) && !is_shouted)
            || (follows_article && word.has(cue::VERB));
        follows_article = word.has(cue::DEFINITE);
    }
    is_subject
}

pub fn inverse_frequency(analysis: &Analysis, holders: u32) -> f32 {
    let others = (analysis.totals.sentences as f32 - holders as f32).max(0.0);
    log(1.0 + (others + 0.5) / (holders as f32 + 0.5)).max(0.01)
}

/// The sum of the weights that a mask picks.
#[inline]
pub fn weigh(mut mask: Mask, weights: &[f32]) -> f32 {
    let mut sum = 0.0;
    while mask != 0 {
        sum += weights[mask.trailing_zeros() as usize];
        mask &= mask - 1;
    }
    sum
}

/// A term's runs of four characters, its edges included. In scripts without spaces, of one and two.
#[inline]
fn visit_grams(name: &str, mut visit: impl FnMut(u64)) {
    let name = name.trim_start();
    if name.starts_with(|c| kind(c) == Kind::Unspaced) {
        name.chars().for_each(|c| visit(hash_of([c])));
        return name.chars().zip(name.chars().skip(1)).for_each(|(a, b)| visit(hash_of([a, b])));
    }
    let mut window = u64::from(b' ');
    for (count, c) in (2..).zip(name.chars().chain([' '])) {
        window = window << 16 | u64::from(c as u16);
        if count >= GRAM_CHARS || c == ' ' {
            visit(window);
        }
    }
}
