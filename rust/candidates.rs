//! Which sentences a search may choose from, and what each costs.

use std::ops::Range;

use foldhash::{HashSet, HashSetExt};

use crate::analysis::{Analysis, Grade};

/// A sentence that leans on the one before it is offered together with that one, up to this many.
const LONGEST_PASSAGE: usize = 3;
/// Where the budget counts sentences, length is free, and without a limit the longest would win.
const LONGEST_COUNTED_SENTENCE: u32 = 45;

const LEAST_ANSWER_WORDS: u32 = 3;

pub enum Costs {
    Words,
    Sentences,
    /// One more than its length, for the line end.
    Chars,
    Given(Vec<u32>),
}

pub struct Request<'a> {
    pub costs: Costs,
    pub budget: u64,
    /// If no real sentence fits, choose one all the same.
    pub at_least_one: bool,
    pub min_words: u32,
    /// Whether to prefer sentences that can be read without their context.
    pub self_contained: bool,
    /// Sentences that the reader has seen.
    pub is_old: Option<&'a [bool]>,
    /// With a query, the sentences that have a word of it.
    pub is_asked: Option<&'a [bool]>,
}

#[derive(Clone, Default)]
pub struct Candidates {
    /// Runs of consecutive sentences, nearly always of one.
    pub passages: Vec<Range<u32>>,
    pub costs: Vec<u32>,
    pub budget: u64,
    /// The whole input fits, so there is nothing to search for.
    pub take_all: bool,
    /// Some were left out because the solver or the objective could not take so many.
    pub is_shortlisted: bool,
}

/// There is text, but even its cheapest sentence costs this much.
#[derive(Debug)]
pub struct NothingFits(pub u32);

impl Request<'_> {
    fn cost(&self, analysis: &Analysis, sentence: usize) -> u32 {
        match &self.costs {
            Costs::Words => analysis.sentences()[sentence].words,
            Costs::Sentences => 1,
            Costs::Chars => analysis.sentences()[sentence].chars + 1,
            Costs::Given(costs) => costs[sentence].max(1),
        }
    }

    fn is_new(&self, sentence: usize) -> bool {
        self.is_old.is_none_or(|is_old| !is_old[sentence])
    }

    /// Filters yield in this order: prose that passes them, other prose, and then headlines and the like.
    fn tier(&self, analysis: &Analysis, sentence: usize) -> Option<Tier> {
        let (standing, words) = (&analysis.standings[sentence], analysis.terms.tokens[sentence].len() as u32);
        let too_long = matches!(self.costs, Costs::Sentences) && words > LONGEST_COUNTED_SENTENCE;
        // An answer may be in any sentence, and often goes on in one that starts "It" or "He".
        let (is_asked, worst) =
            self.is_asked.map_or((false, Grade::Sound), |is_asked| (is_asked[sentence], Grade::Dependent));
        let needs_context = standing.grade > worst || standing.is_echo || too_long;
        match standing.grade {
            _ if !self.is_new(sentence) => None,
            Grade::Wordless => None,
            Grade::Furniture => Some(Tier::Furniture),
            _ if is_asked && !standing.is_echo && words >= LEAST_ANSWER_WORDS => Some(Tier::Preferred),
            _ if words < self.min_words || (self.self_contained && needs_context) => Some(Tier::Prose),
            _ => Some(Tier::Preferred),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Tier {
    Preferred,
    Prose,
    Furniture,
}

impl Candidates {
    pub fn choose(analysis: &Analysis, request: &Request) -> Result<Self, NothingFits> {
        let count = analysis.standings.len();
        let tiers: Vec<Option<Tier>> = (0..count).map(|sentence| request.tier(analysis, sentence)).collect();
        let mut chosen = Self { budget: request.budget, ..Self::default() };
        // When all the prose is old, a new headline or date line is no news.
        let is_prose = |sentence: usize| analysis.standings[sentence].grade.is_prose();
        let has_new_prose = (0..count).any(|sentence| is_prose(sentence) && request.is_new(sentence));
        if tiers.iter().all(Option::is_none) || (!has_new_prose && (0..count).any(is_prose)) {
            return Ok(Self { take_all: true, ..chosen });
        }

        let cost = |sentence: usize| request.cost(analysis, sentence);
        let distinct = || {
            (0..count).filter(|&sentence| !analysis.standings[sentence].is_repeat && request.is_new(sentence))
        };
        if distinct().map(|sentence| u64::from(cost(sentence))).sum::<u64>() <= request.budget {
            distinct().for_each(|sentence| chosen.push(sentence..sentence + 1, cost(sentence)));
            return Ok(Self { take_all: true, ..chosen });
        }

        let mut wordings = HashSet::with_capacity(count);
        for tier in [Tier::Preferred, Tier::Prose, Tier::Furniture] {
            // A passage that is longer than a sentence adds only its last to what is on offer.
            let filled: u64 =
                chosen.passages.iter().map(|passage| u64::from(cost(passage.end as usize - 1))).sum();
            if filled >= request.budget.max(1) || (tier == Tier::Furniture && filled > 0) {
                break;
            }
            if tier == Tier::Furniture && request.at_least_one {
                return Self::choose(
                    analysis,
                    &Request { costs: Costs::Sentences, budget: 1, at_least_one: false, ..*request },
                );
            }
            for sentence in (0..count).filter(|&sentence| tiers[sentence] == Some(tier)) {
                if u64::from(cost(sentence)) <= request.budget
                    && wordings.insert(analysis.standings[sentence].wording)
                {
                    chosen.push(sentence..sentence + 1, cost(sentence));
                }
            }
            if tier == Tier::Preferred && request.self_contained && request.is_asked.is_none() {
                chosen.add_passages(analysis, request, &mut wordings);
            }
        }
        if chosen.passages.is_empty() {
            let offered = (0..count).filter(|&sentence| tiers[sentence].is_some());
            return Err(NothingFits(offered.map(cost).min().unwrap_or(0)));
        }
        Ok(chosen)
    }

    /// Offers each sound sentence again, together with those after it that lean on it.
    fn add_passages(&mut self, analysis: &Analysis, request: &Request, wordings: &mut HashSet<u64>) {
        let (standings, sentences) = (&analysis.standings, analysis.sentences());
        for index in 0..self.passages.len() {
            let (first, mut cost) = (self.passages[index].start as usize, self.costs[index]);
            for last in (first + 1..standings.len()).take(LONGEST_PASSAGE - 1) {
                cost = cost.saturating_add(request.cost(analysis, last));
                let leans = standings[last].grade == Grade::Dependent
                    && standings[first].grade == Grade::Sound
                    && sentences[last].document == sentences[first].document;
                if !leans
                    || !request.is_new(last)
                    || u64::from(cost) > self.budget
                    || !wordings.insert(standings[last].wording)
                {
                    break;
                }
                self.push(first..last + 1, cost);
            }
        }
    }

    fn push(&mut self, sentences: Range<usize>, cost: u32) {
        self.passages.push(sentences.start as u32..sentences.end as u32);
        self.costs.push(cost);
    }

    pub fn len(&self) -> usize {
        self.passages.len()
    }

    pub fn is_empty(&self) -> bool {
        self.passages.is_empty()
    }

    pub fn total_cost(&self) -> u64 {
        self.costs.iter().map(|&cost| u64::from(cost)).sum()
    }

    /// How many passages of the mean cost the budget holds.
    pub fn expected_count(&self) -> f32 {
        let total = self.total_cost();
        self.budget.min(total) as f32 / total.max(1) as f32 * self.len() as f32
    }

    /// The first sentence of each passage.
    pub fn firsts(&self) -> impl Iterator<Item = usize> + Clone {
        self.passages.iter().map(|passage| passage.start as usize)
    }

    /// Keeps the given passages, in the given order.
    pub fn select(&mut self, kept: &[usize]) {
        self.passages = kept.iter().map(|&index| self.passages[index].clone()).collect();
        self.costs = kept.iter().map(|&index| self.costs[index]).collect();
    }

    /// Keeps the `most` passages that are nearest the collection's centre.
    pub fn most_central(mut self, analysis: &Analysis, most: usize) -> Self {
        self.is_shortlisted = self.len() > most && !self.take_all;
        if self.is_shortlisted {
            let merits: Vec<f32> =
                self.firsts().map(|sentence| analysis.content[sentence].centrality).collect();
            self.shortlist(most, &merits);
        }
        self
    }

    /// Keeps the `most` passages of highest merit, in their order.
    pub fn shortlist(&mut self, most: usize, merits: &[f32]) {
        if self.len() > most {
            self.select(&highest(most, merits));
        }
    }
}

/// Where the `count` highest merits are, in order of place. The first wins a tie.
pub fn highest(count: usize, merits: &[f32]) -> Vec<usize> {
    let mut places: Vec<usize> = (0..merits.len()).collect();
    if places.len() > count {
        places.select_nth_unstable_by(count, |&a, &b| merits[b].total_cmp(&merits[a]).then(a.cmp(&b)));
        places.truncate(count);
        places.sort_unstable();
    }
    places
}
