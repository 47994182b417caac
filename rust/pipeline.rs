//! A request in, an outcome out.

use crate::analysis::Analysis;
use crate::analysis::reading::Reading;
use crate::analysis::words::{Word, cue};
use crate::failure::Failure;
use crate::judge::conversation::is_conversation;
use crate::methods::{Method, Notes, Problem, Task};
use crate::optimize::Search;
use crate::optimize::search::Found;
use crate::select::budget::{Budget, Costs};
use crate::select::order::{self, Order};
use crate::select::{render, tokens, whole};
use crate::similarity::disputes::{self, Agreement};
use crate::similarity::known::Known;
use crate::workers::Workers;

const KEY_TERMS: usize = 10;
/// Tokens do not add up, so input whose sentences come to this many budgets is still counted whole.
const MOST_BUDGETS_COUNTED_WHOLE: u64 = 3;
const SPARE_TOKENS: u64 = 50;

pub struct Request {
    pub budget: Budget,
    pub method: Box<dyn Method>,
    pub search: Search,
    pub min_words: u32,
    /// The most sentences that the method and the solver can take.
    pub most_items: usize,
    /// Whether input that fits comes back whole.
    pub takes_whole: bool,
    pub order: Order,
    pub cites: bool,
    pub seed: u64,
}

#[derive(Default)]
pub struct Outcome {
    pub quotes: Vec<Quote>,
    /// What comes before each of them in the text, and after the last.
    pub separators: Vec<String>,
    /// The best value after each iteration.
    pub trace: Vec<f64>,
    pub is_optimal: bool,
    pub key_terms: Vec<String>,
    pub is_query_matched: Option<bool>,
    pub sentences_are_shortlisted: bool,
    pub words_are_shortlisted: bool,
}

pub struct Quote {
    pub sentence: usize,
    /// What it adds to the objective, after those before it.
    pub score: f64,
    pub relevance: Option<f32>,
    pub agreement: Agreement,
}

/// A chosen sentence, and the item that brought it.
#[derive(Clone, Copy)]
struct Line {
    sentence: usize,
    item: u32,
    is_preamble: bool,
}

pub fn summarize(
    analysis: &Analysis,
    request: &Request,
    known: Option<&Reading>,
    workers: &Workers,
) -> Result<Outcome, Failure> {
    let mut task = Task {
        analysis,
        is_conversation: is_conversation(analysis),
        costs: Costs::new(analysis, &request.budget, request.cites)?,
        known: known.map(|known| Known::new(analysis, known, workers)).transpose()?,
        everything: None,
        min_words: request.min_words,
        most_items: request.most_items,
    };
    task.everything = everything_if_it_fits(&task, request)?;
    let mut problem = request.method.problem(&task, workers)?;
    if problem.notes.sentences_are_shortlisted && task.costs.share_of(problem.passages.values()) >= 1.0 {
        return Err(Failure::ShortlistTooShort { most: request.most_items });
    }
    let has_speakers = || analysis.text.origins.iter().any(|origin| origin.speaker.is_some());
    let order = match request.order {
        _ if task.everything.is_some() => order_of_everything(&task, request),
        // Retrieved chunks may look like talk, and there the best answer still comes first.
        Order::Reading if task.is_conversation && (problem.notes.merits.is_none() || has_speakers()) => {
            Order::Time
        }
        order => order,
    };
    let text = |lines: &[Line]| render::text(analysis, lines.iter().map(|line| line.sentence), request.cites);
    let lay_out = |problem: &Problem, items: &[u32]| lay_out(analysis, problem, items, order, request.cites);
    let solve = |problem: &Problem| {
        problem.goal.maximize(&problem.constraint, &request.search, request.seed, workers)
    };
    let found = match &request.budget {
        _ if task.everything.is_some() || problem.passages.is_empty() => {
            let is_optimal = matches!(request.search, Search::Exact(_));
            Found { items: (0..problem.passages.len() as u32).collect(), trace: Vec::new(), is_optimal }
        }
        Budget::Tokens(limit, count) => {
            let measure = |problem: &Problem, items: &[u32]| Ok(count(&[text(&lay_out(problem, items))])?[0]);
            tokens::search(&mut problem, *limit, solve, measure)?
        }
        _ => solve(&problem)?,
    };
    let lines = lay_out(&problem, &found.items);
    let Notes { sentences_are_shortlisted, words_are_shortlisted, .. } = problem.notes;
    Ok(Outcome {
        quotes: quotes(analysis, &problem, &lines, workers)?,
        separators: render::separators(analysis, lines.iter().map(|line| line.sentence), request.cites),
        trace: found.trace,
        is_optimal: found.is_optimal && !sentences_are_shortlisted && !words_are_shortlisted,
        key_terms: key_terms(analysis, &problem.notes, &lines),
        is_query_matched: problem.notes.answers.as_ref().map(|answers| answers.0),
        sentences_are_shortlisted,
        words_are_shortlisted,
    })
}

fn order_of_everything(task: &Task, request: &Request) -> Order {
    if task.is_conversation && request.order == Order::Reading { Order::Time } else { Order::Source }
}

fn everything_if_it_fits(task: &Task, request: &Request) -> Result<Option<Vec<u32>>, Failure> {
    let (analysis, costs) = (task.analysis, &task.costs);
    let most = match request.budget {
        _ if !request.takes_whole => 0,
        Budget::Tokens(..) => MOST_BUDGETS_COUNTED_WHOLE * u64::from(costs.limit) + SPARE_TOKENS,
        Budget::Chars(_) => 2 * u64::from(costs.limit),
        _ => costs.limit.into(),
    };
    let is_unwanted = |sentence| task.is_old(sentence) || request.method.leaves_out(analysis, sentence);
    let Some(all) = whole::everything(analysis, is_unwanted, &costs.sentences, most) else {
        return Ok(None);
    };
    let cited =
        all.chunk_by(|&a, &b| analysis.profiles[a as usize].source == analysis.profiles[b as usize].source);
    let cost =
        costs.sum(&all) + cited.map(|run| u64::from(costs.citation(analysis, run[0] as usize))).sum::<u64>();
    let text = || {
        let mut sentences: Vec<usize> = all.iter().map(|&sentence| sentence as usize).collect();
        order::arrange(analysis, &mut sentences, |&each| each, order_of_everything(task, request), None);
        render::text(analysis, sentences.into_iter(), request.cites)
    };
    let fits = match &request.budget {
        _ if all.is_empty() => true,
        Budget::Tokens(limit, count) => count(&[text()])?[0] <= *limit,
        Budget::Chars(limit) => text().chars().count() <= *limit as usize,
        _ => cost <= costs.limit.into(),
    };
    Ok(fits.then_some(all))
}

fn lay_out(analysis: &Analysis, problem: &Problem, items: &[u32], order: Order, cites: bool) -> Vec<Line> {
    let mut lines = Vec::with_capacity(items.len());
    for (rows, is_preamble) in [(&problem.passages, false), (&problem.preambles, true)] {
        for &item in items {
            lines.extend(rows[item as usize].iter().map(|&sentence| Line {
                sentence: sentence as usize,
                item,
                is_preamble,
            }));
        }
    }
    let merit = |line: &Line| {
        problem
            .notes
            .merits
            .as_ref()
            .map_or(0, |merits| merits[problem.passages[line.item as usize][0] as usize].to_bits())
    };
    lines.sort_by_key(|line| (line.sentence, line.is_preamble, std::cmp::Reverse(merit(line))));
    lines.dedup_by_key(|line| line.sentence);
    order::arrange(analysis, &mut lines, |line| line.sentence, order, problem.notes.merits.as_deref());
    if order == Order::Reading && !cites {
        order::put_headless_first(analysis, &mut lines, |line| line.sentence);
    }
    lines
}

/// A passage's gain is divided by length. A heading or stem is as relevant as what it was brought for.
fn quotes(
    analysis: &Analysis,
    problem: &Problem,
    lines: &[Line],
    workers: &Workers,
) -> Result<Vec<Quote>, Failure> {
    let opens_item =
        |line: &&Line| !line.is_preamble && problem.passages[line.item as usize][0] as usize == line.sentence;
    let items: Vec<u32> = lines.iter().filter(opens_item).map(|line| line.item).collect();
    let mut gains = vec![0.0; problem.passages.len()];
    items.iter().zip(problem.goal.gains(&items)).for_each(|(&item, gain)| gains[item as usize] = gain);
    let words = |sentence: usize| f64::from(analysis.sentences()[sentence].words);
    let quote = |(&Line { sentence, item, is_preamble }, agreement): (&Line, Agreement)| {
        let passage = problem.passages[item as usize].iter().map(|&each| each as usize);
        let share = if is_preamble { 0.0 } else { words(sentence) / passage.clone().map(words).sum::<f64>() };
        let relevance = problem.notes.answers.as_ref().map(|(_, relevance)| {
            passage.filter(|_| is_preamble).map(|each| relevance[each]).fold(relevance[sentence], f32::max)
        });
        Quote { sentence, score: gains[item as usize] * share, relevance, agreement }
    };
    let sentences: Vec<usize> = lines.iter().map(|line| line.sentence).collect();
    let agreements = disputes::agreements(analysis, &sentences, workers)?;
    Ok(lines.iter().zip(agreements).map(quote).collect())
}

/// The lines' weightiest terms, each as it is first written there.
fn key_terms(analysis: &Analysis, notes: &Notes, lines: &[Line]) -> Vec<String> {
    let weight = |term: u32| {
        notes
            .term_weights
            .as_ref()
            .map_or_else(|| analysis.prominence(term), |weights| weights[term as usize])
    };
    let mut best: Vec<(f32, u32, u32)> = Vec::with_capacity(KEY_TERMS + 1);
    for &word in lines.iter().flat_map(|line| &analysis.text.tokens[line.sentence]) {
        let Word { term, length, cues, .. } = analysis.terms.words[word as usize];
        let is_small_number = cues & (cue::NUMBER | cue::FIGURE | cue::YEAR) == cue::NUMBER && length <= 2;
        if !analysis.terms.is_stop(term) && length > 1 && !is_small_number {
            let place = best.partition_point(|&(other, ..)| other >= weight(term));
            if place < KEY_TERMS && best.iter().all(|&(_, other, _)| other != term) {
                best.insert(place, (weight(term), term, word));
                best.truncate(KEY_TERMS);
            }
        }
    }
    best.into_iter().map(|(.., word)| analysis.text.words.get(word).to_owned()).collect()
}
