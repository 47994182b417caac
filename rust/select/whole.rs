//! Input that fits comes back whole, less its repeats and what the reader knows.

use foldhash::{HashMap, HashMapExt};

use crate::analysis::Analysis;
use crate::analysis::outline::in_reading_order;
use crate::analysis::words::{chain, cue};
use crate::input::Kind;
use crate::judge::roles::Role;
use crate::judge::shape::fact;
use crate::text::sentence::form;

/// Every sentence that carries meaning of its own, in order. `None` as soon as they surely cost over `most`.
///
/// A sentence is a repeat if it stands in the same setting as an earlier copy. Whatever sets the scene for one
/// that is kept is kept too.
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
    let (mut seen, mut is_kept, mut spent) = (HashMap::new(), vec![false; sentences.len()], 0);
    let sources: Vec<_> =
        in_reading_order(analysis).into_iter().map(|each| &analysis.sources()[each]).collect();
    for source in &sources {
        let title = &analysis.text.titles[profiles[source.sentences.start].source as usize];
        let (title, mut so_far) = (analysis.terms.of_words(title).map(u64::from).fold(0, chain), 0);
        for index in source.sentences.clone() {
            let (sentence, context) = (&sentences[index], analysis.contexts[index]);
            let above = index.checked_sub(1).filter(|_| index > source.sentences.start);
            let label = above.filter(|&above| is_label(analysis, above));
            let guessed = analysis
                .headings(index)
                .next()
                .filter(|&heading| profiles[heading].rank > 0 || sentence.kind == Kind::Item);
            let place = if is_placed(analysis, index, above) { so_far } else { 0 };
            let fingerprint = |each: Option<usize>| each.map_or(0, |each| sentences[each].fingerprint);
            let key = [analysis.setting(index), title, fingerprint(guessed), place]
                .into_iter()
                .fold(sentence.fingerprint, chain);
            so_far = chain(so_far, sentence.fingerprint);

            let mut first = *seen.entry(key).or_insert(index);
            // In two documents, what looks like a label is more often a date line or a byline.
            if source.sentences.contains(&first) {
                first = *seen.entry(chain(key, fingerprint(label))).or_insert(index);
            }
            let comes_again = source.sentences.contains(&first)
                && above.is_some_and(|above| sentences[above].fingerprint != sentence.fingerprint)
                && is_instruction(analysis, index);
            if (first == index || comes_again || context.continues.is_some()) && !is_unwanted(index) {
                spent += u64::from(costs[index]);
                (spent <= most).then_some(())?;
                analysis
                    .marked_headings(index)
                    .chain([context.stem, context.continues].into_iter().flatten().map(|each| each as usize))
                    .chain(label.filter(|&label| !is_unwanted(label)))
                    .chain(above.filter(|&asked| is_answered(analysis, asked)))
                    .chain([index])
                    .for_each(|each| is_kept[each] = true);
            }
        }
    }
    let all = sources.into_iter().flat_map(|source| source.sentences.clone());
    Some(all.filter(|&sentence| is_kept[sentence]).map(|sentence| sentence as u32).collect())
}

/// A row, a listing, a reply, a step, a field and what follows a field mean what they do by their place, so they
/// repeat only if all before them does.
fn is_placed(analysis: &Analysis, index: usize, above: Option<usize>) -> bool {
    let sentences = analysis.sentences();
    let is_field = |each: usize| sentences[each].kind == Kind::Paragraph && sentences[each].is_field();
    sentences[index].kind.is_preformatted()
        || analysis.text.speaker(index).is_some()
        || (sentences[index].kind == Kind::Item && !sentences[index].has(form::STARTS_BLOCK))
        || is_field(index)
        || above.is_some_and(is_field)
}

/// A few words that are no sentence, such as a name, and so may say whose or what the next is. A headline is none.
fn is_label(analysis: &Analysis, index: usize) -> bool {
    let (sentence, shape) = (&analysis.sentences()[index], analysis.profiles[index].shape);
    let is_name = || analysis.words(index).all(|word| word.has(cue::CAPITALISED | cue::STOP | cue::NUMBER));
    sentence.kind == Kind::Paragraph
        && sentence.fingerprint != analysis.sentences()[index + 1].fingerprint
        && shape & (fact::FIRST_IN_DOCUMENT | fact::UNDER_7_WORDS) == fact::UNDER_7_WORDS
        && (!sentence.has(form::TERMINATED) || (sentence.has(form::STARTS_BLOCK) && is_name()))
}

/// Whether it is a question that another speaker's words follow, as in a reply that quotes it again.
fn is_answered(analysis: &Analysis, asked: usize) -> bool {
    analysis.sentences()[asked].has(form::QUESTION)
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
