//! Input that fits comes back whole, less its repeats and what the reader knows.

use foldhash::{HashMap, HashMapExt};

use crate::analysis::Analysis;
use crate::analysis::outline::in_reading_order;
use crate::analysis::words::{chain, cue};
use crate::input::Kind;
use crate::judge::roles::Role;
use crate::judge::shape::fact;
use crate::text::sentence::{Sentence, form};

/// Every sentence that carries meaning of its own, in order. `None` as soon as they surely cost over `most`.
pub fn everything(
    analysis: &Analysis,
    is_unwanted: impl Fn(usize) -> bool,
    costs: &[u32],
    most: u64,
) -> Option<Vec<u32>> {
    let (sentences, profiles) = (analysis.sentences(), &analysis.profiles);
    // When all the prose is known, a new headline or date line is no news.
    let is_body = |sentence: &usize| matches!(profiles[*sentence].role, Role::Prose | Role::Listing);
    let mut body = (0..profiles.len()).filter(is_body).peekable();
    let has_words = |sentence: usize| profiles[sentence].role != Role::Wordless && !is_unwanted(sentence);
    if (body.peek().is_some() && body.all(&is_unwanted)) || !(0..profiles.len()).any(has_words) {
        return Some(Vec::new());
    }
    let (mut seen, mut is_kept) = (HashMap::new(), vec![false; sentences.len()]);
    let order: Vec<usize> = in_reading_order(analysis)
        .into_iter()
        .flat_map(|source| analysis.sources()[source].sentences.clone())
        .collect();
    let (mut previous, mut spent) = ((u32::MAX, 0, 0), 0);
    for &index in &order {
        let sentence = &sentences[index];
        // A row, a listing or a reply means what it does by its place, so it repeats only if all before it does.
        let is_placed = sentence.kind.is_preformatted() || analysis.text.speaker(index).is_some();
        let is_numbered = sentence.kind == Kind::Item && !sentence.has(form::STARTS_BLOCK);
        // So does a field or a log's line, what follows one, and a name under a message's date.
        let is_field = |each: &Sentence| each.kind == Kind::Paragraph && each.is_field();
        let is_logged = sentences[index.saturating_sub(1)..=index].iter().any(is_field)
            || (index > 0
                && profiles[index - 1].shape & fact::BLOCK_DATED != 0
                && !sentence.has(form::TERMINATED)
                && profiles[index].shape & fact::UNDER_4_WORDS != 0);
        let before = if (is_placed || is_numbered || is_logged) && previous.0 == sentence.document {
            previous.1
        } else {
            0
        };
        let title = analysis
            .terms
            .of_words(&analysis.text.titles[profiles[index].source as usize])
            .map(u64::from)
            .fold(0, chain);
        let guessed = analysis
            .headings(index)
            .next()
            .filter(|&heading| profiles[heading].rank > 0 || sentence.kind == Kind::Item);
        let heading = guessed.map_or(0, |heading| sentences[heading].fingerprint);
        let key =
            [analysis.setting(index), title, heading, before].into_iter().fold(sentence.fingerprint, chain);
        let first = *seen.entry(key).or_insert(index);
        let comes_again = first + 1 < index
            && sentences[first].document == sentence.document
            && previous.2 != sentence.fingerprint
            && is_instruction(analysis, index);
        let continued = analysis.contexts[index].continues.map(|first| first as usize);
        is_kept[index] = (first == index || comes_again || continued.is_some()) && !is_unwanted(index);
        previous = (
            sentence.document,
            chain(if previous.0 == sentence.document { previous.1 } else { 0 }, sentence.fingerprint),
            sentence.fingerprint,
        );
        if is_kept[index] {
            spent += u64::from(costs[index]);
            (spent <= most).then_some(())?;
            let stem = analysis.contexts[index].stem.map(|stem| stem as usize);
            analysis
                .marked_headings(index)
                .chain(stem)
                .chain(continued)
                .chain(index.checked_sub(1).filter(|&asked| is_answered(analysis, asked)))
                .for_each(|above| is_kept[above] = true);
        }
    }
    Some(order.into_iter().filter(|&sentence| is_kept[sentence]).map(|sentence| sentence as u32).collect())
}

/// Whether it is a question that another speaker's words follow, as in a reply that quotes it again.
fn is_answered(analysis: &Analysis, asked: usize) -> bool {
    let [own, next] = [asked, asked + 1].map(|each| &analysis.sentences()[each]);
    own.has(form::QUESTION)
        && own.document == next.document
        && analysis.text.speaker(asked) != analysis.text.speaker(asked + 1)
}

/// Such as "Open the valve." within a paragraph, which a procedure may need twice.
fn is_instruction(analysis: &Analysis, sentence: usize) -> bool {
    let (mut words, shape) = (analysis.words(sentence), analysis.profiles[sentence].shape);
    shape & u64::from(form::STARTS_BLOCK) == 0
        && shape & fact::UNDER_15_WORDS != 0
        && words.next().is_some_and(|first| !first.has(cue::GRAMMATICAL))
        && words.next().is_some_and(|second| second.has(cue::DEFINITE | cue::NUMBER | cue::NUMERAL))
        && !words.any(|word| word.has(cue::VERB))
}
