//! The source's headline that best names a story.

use crate::analysis::Analysis;
use crate::input::markdown::heading_text;
use crate::judge::roles::Role;
use crate::text::sentence::form;

/// A heading further down than this many sentences is a section's.
const HEAD_SENTENCES: usize = 3;
/// Headlines shorter than this do not gain by it.
const USUAL_WORDS: usize = 10;
/// People take a few sentences to come to the point.
const OPENINGS_OF_TALK: u32 = 5;
const QUESTION_DISCOUNT: f32 = 0.7;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Standing {
    AnySentence,
    Opening,
    /// Such as "Politics" or a site's name.
    Label,
    Headline,
}

/// From a story's own analysis: a title or a heading, or failing those an opening sentence.
pub fn headline(story: &Analysis) -> &str {
    let mut best = ((Standing::AnySentence, -1.0), "");
    let mut terms = Vec::new();
    let mut offer = |text, words: &[u32], standing: Standing, discount: f32| {
        terms.clear();
        terms.extend(story.terms.of_words(words).filter(|&term| !story.terms.is_stop(term)));
        terms.sort_unstable();
        terms.dedup();
        let weight = |&term: &u32| {
            let usage = story.usage[term as usize];
            usage.documents as f32 * (usage.sentences as f32).ln_1p() * usage.information()
        };
        let typicality =
            terms.iter().map(weight).sum::<f32>() / (words.len().max(USUAL_WORDS) as f32).powf(0.7);
        let standing =
            if standing == Standing::Headline && words.len() < 3 { Standing::Label } else { standing };
        if (standing, typicality * discount) > best.0 {
            best = ((standing, typicality * discount), text);
        }
    };
    for (index, source) in story.sources().iter().enumerate() {
        let discount = |asks: bool| if asks { QUESTION_DISCOUNT } else { 1.0 };
        if let Some(title) =
            story.documents[source.document as usize].title().map(str::trim).filter(|title| !title.is_empty())
        {
            offer(
                title,
                &story.text.titles[index],
                Standing::Headline,
                discount(title.ends_with(['?', '؟', '？'])),
            );
            continue;
        }
        let openings = |sentence| if story.text.speaker(sentence).is_some() { OPENINGS_OF_TALK } else { 1 };
        for (place, sentence) in source
            .sentences
            .clone()
            .enumerate()
            .take_while(|&(_, each)| story.profiles[each].rank < openings(each))
        {
            let (profile, text) = (&story.profiles[sentence], story.quote(sentence));
            let (mut last, starts_line) =
                (sentence, |each: usize| story.sentences()[each].has(form::STARTS_BLOCK));
            let (text, standing) = match profile.role {
                Role::Heading if !starts_line(sentence) && place > 0 => continue,
                Role::Heading if place < HEAD_SENTENCES => {
                    // A headline may be two sentences.
                    last +=
                        (sentence + 1..source.sentences.end).take_while(|&next| !starts_line(next)).count();
                    let bytes = story.sentences()[sentence].bytes.0 as usize
                        ..story.sentences()[last].bytes.1 as usize;
                    let text = &story.document(sentence).text()[bytes];
                    (heading_text(text), Standing::Headline)
                }
                _ if profile.is_real() => (text, Standing::Opening),
                _ => (text, Standing::AnySentence),
            };
            offer(
                text,
                &story.text.tokens.values()[story.text.tokens.spans(sentence..last + 1)],
                standing,
                discount(story.sentences()[last].has(form::QUESTION)),
            );
        }
    }
    best.1
}
