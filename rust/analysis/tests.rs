use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::Analysis;
use super::dates::DAY_SECONDS;
use super::lexicon::{Entry, Lexicon, Lexicons};
use super::reading::Rules;
use super::words::cue;
use crate::input::Document;
use crate::judge::examples::feature_names;
use crate::judge::network::Network;
use crate::judge::roles::Role;
use crate::judge::{COMMONNESS_SLOTS, Judge, wording};
use crate::text::scan::Splitter;
use crate::workers::Workers;

const REPORT: &str = "The harbour authority closed the northern pier on Monday after a storm tore away its railings. \
    Engineers expect repairs to the landing stage to last until the end of spring.";

fn entry(word: &str) -> Entry {
    let word = word.to_lowercase();
    match word.parse::<u32>() {
        Ok(number) => (word, cue::NUMBER | if number > 1800 { cue::YEAR } else { 0 }, number),
        _ if ["the", "a", "to", "of", "on"].contains(&word.as_str()) => {
            (format!(" {word}"), cue::STOP | cue::GRAMMATICAL, 0)
        }
        _ => (word.trim_end_matches('s').to_owned(), 0, 0),
    }
}

/// Rules that count the words that they are asked about.
fn rules(asked: Arc<AtomicUsize>) -> Rules {
    let make = move |language: &str| {
        let asked = Arc::clone(&asked);
        let look_up = move |words: &[&str]| {
            asked.fetch_add(words.len(), Relaxed);
            Ok(words.iter().map(|word| entry(word)).collect())
        };
        Ok(Lexicon::new(
            Splitter { language: language.into(), ..Splitter::default() },
            "plural".into(),
            Box::new(look_up),
        ))
    };
    Rules {
        lexicons: Arc::new(Lexicons::new(Box::new(make))),
        language: Some("en".into()),
        most_sentences: 1000,
    }
}

/// One that finds no fault in anything.
fn lenient_judge() -> Judge {
    let inputs = feature_names().iter().map(|(_, names)| names.len()).max().unwrap();
    let network = || Network::new(&vec![vec![]; inputs], &[], &[], -5.0).unwrap();
    let (wording, commonness) = (vec![[0; 4]; wording::SLOTS], vec![0; COMMONNESS_SLOTS]);
    let [junk, lost, needs, antecedent, same] = std::array::from_fn(|_| network());
    let landmarks = vec![[0; 3]; crate::judge::landmarks::SLOTS];
    Judge { junk, lost, needs, antecedent, same, wording, landmarks, commonness, languages: Vec::new() }
}

fn analyse(texts: &[&str]) -> Analysis {
    let documents: Arc<[Document]> = texts.iter().map(|text| Document::plain(text)).collect();
    let reading = rules(Arc::default()).read(&documents, &Workers::alone()).unwrap();
    Analysis::new(documents, reading, Arc::new(lenient_judge()), &Workers::alone()).unwrap()
}

fn usage(analysis: &Analysis, term: &str) -> (u32, u32) {
    let usage = analysis.usage[analysis.terms.names.find(term).unwrap() as usize];
    (usage.sentences, usage.documents)
}

#[test]
fn the_rules_see_only_new_words() {
    let asked = Arc::new(AtomicUsize::new(0));
    let rules = rules(Arc::clone(&asked));
    for (text, total) in [("The pier is shut.", 4), ("The pier is open.", 5), ("The pier is shut.", 5)] {
        let reading = rules.read(&[Document::plain(text)], &Workers::alone()).unwrap();
        assert_eq!((reading.terms.names.get(1), asked.load(Relaxed)), ("pier", total));
    }
}

#[test]
fn a_copy_is_no_further_evidence() {
    let edited = REPORT.replace("spring", "summer");
    let analysis = analyse(&[REPORT, "Both piers are old.", REPORT, &edited]);
    assert_eq!(analysis.originals, [0, 1, 0, 0]);
    assert_eq!((usage(&analysis, "pier"), analysis.totals.documents), ((2, 2), 2));
}

#[test]
fn a_formula_counts_once() {
    let formula = "This copy of the article may be printed by subscribers only.";
    let analysis =
        analyse(&[&format!("{REPORT} {formula}"), &format!("Tea is dear now. Cups are cheap. {formula}")]);
    assert_eq!((usage(&analysis, "printed"), analysis.originals.as_slice()), ((1, 1), &[0, 1][..]));
    assert!(analysis.profiles[2].recurs && analysis.profiles[5].recurs && !analysis.profiles[0].recurs);
}

#[test]
fn a_subset_is_what_its_documents_are_alone() {
    let texts =
        ["Tea is dear now.", REPORT, "Ann: Is the pier shut?\nBen: Yes.\nAnn: Oh.", "Cups are cheap."];
    let (subset, alone) =
        (analyse(&texts).subset(&[1, 2], &Workers::alone()).unwrap(), analyse(&texts[1..3]));
    assert!(subset.terms.names.iter().eq(alone.terms.names.iter()));
    assert_eq!(subset.terms.tokens.values(), alone.terms.tokens.values());
    for sentence in 0..alone.profiles.len() {
        let view = |each: &Analysis| {
            (
                each.quote(sentence).to_owned(),
                each.profiles[sentence].shape,
                each.content[sentence].centrality,
            )
        };
        assert_eq!(view(&subset), view(&alone));
        assert_eq!(subset.text.speaker(sentence), alone.text.speaker(sentence));
        assert_eq!(subset.sentences()[sentence].document, alone.sentences()[sentence].document + 1);
    }
}

#[test]
fn a_headline_and_a_date_line_come_before_the_first_sentence() {
    let analysis = analyse(&[&format!("Storm closes pier\n\n2000-03-01\n\n{REPORT}")]);
    let roles: Vec<Role> = analysis.profiles.iter().map(|profile| profile.role).collect();
    assert_eq!(roles, [Role::Heading, Role::Furniture, Role::Prose, Role::Prose]);
    assert!(analysis.profiles[2].opens_document());
    assert_eq!(analysis.dates, [Some(11_017.0 * DAY_SECONDS)]);
}

#[test]
fn sentences_know_what_they_stand_under() {
    let analysis = analyse(&[
        "# Guide\n\n## Packing\n\nBring these:\n- a coat\n- a rope\n\n## Fares\n\n| a |\n|---|\n| 1 |",
    ]);
    let above =
        |sentence: usize| analysis.headings(sentence).map(|each| analysis.quote(each)).collect::<Vec<_>>();
    assert_eq!((above(4), above(7)), (vec!["## Packing", "# Guide"], vec!["## Fares", "# Guide"]));
    let stems: Vec<Option<u32>> = analysis.contexts.iter().map(|context| context.stem).collect();
    assert_eq!(stems, [None, None, None, Some(2), Some(2), None, None, Some(6)]);
}
