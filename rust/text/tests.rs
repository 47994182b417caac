use super::language::detect;
use super::scan::{Splitter, Text};
use crate::input::{Document, Labels};
use crate::optimize::random::Random;
use crate::workers::Workers;

fn scan(texts: &[&str], language: &str) -> Text {
    let documents: Vec<Document> = texts.iter().map(|text| Document::plain(text)).collect();
    let splitter = Splitter { language: language.into(), ..Splitter::default() };
    Text::scan(&documents, &splitter, Labels::NameSpeakers, &Workers::alone()).unwrap()
}

fn split<'a>(texts: &[&'a str], language: &str) -> Vec<&'a str> {
    let sentences = scan(texts, language).sentences;
    sentences.iter().map(|s| &texts[s.document as usize][s.bytes.0 as usize..s.bytes.1 as usize]).collect()
}

#[test]
fn sentences_split_back() {
    for (language, sentences) in [
        ("en", &["It rained (e.g. at 9 a.m. Friday).", "Smoking raises the risk.4", "Rest lowers it."][..]),
        (
            "en",
            &["OSLO (Agency) —", "The northern pier was closed on Monday after a storm.", "(Agency Photo)"],
        ),
        ("de", &["Sie stammt aus dem 19. Jahrhundert.", "Er wurde 81.", "Die Stadt trauert."]),
    ] {
        assert_eq!(split(&[&sentences.join(" ")], language), sentences);
    }
}

#[test]
fn offsets_count_code_points_and_nothing_is_lost() {
    let parts = [
        "Pier",
        " ",
        ". ",
        "\n",
        "\n\n",
        "é",
        "港口。",
        "# ",
        "```",
        "|",
        "(",
        "- ",
        "قطار",
        "OSLO — ",
        "\r\n",
    ];
    let mut random = Random::new(0);
    for _ in 0..2000 {
        let text: String = (0..random.below(40)).map(|_| parts[random.below(parts.len())]).collect();
        let mut kept = String::new();
        for sentence in scan(&[&text], "en").sentences {
            let by_chars: String =
                text.chars().take(sentence.end as usize).skip(sentence.start as usize).collect();
            assert_eq!(by_chars, text[sentence.bytes.0 as usize..sentence.bytes.1 as usize]);
            kept.extend(by_chars.split_whitespace());
        }
        assert_eq!(kept, text.split_whitespace().collect::<String>());
    }
}

#[test]
fn a_label_is_charged_to_each_sentence_of_its_turn() {
    let text = scan(&["Night Agent: No. We cannot.\nCaller: Why?\nNight Agent: Rules."], "en");
    assert_eq!(
        (text.speaker(0), text.speaker(text.sentences.len() - 2)),
        (Some("Night Agent"), Some("Caller"))
    );
    assert_eq!(text.sentences.last().map(|last| (last.words, last.chars)), Some((3, 19)));
}

#[test]
fn an_overlap_is_read_once_even_if_it_cuts_words() {
    let chunks = [
        "fund within thirty days of delivery unless it was used.",
        "We give a full refund within thirty days of deli",
    ];
    assert_eq!(
        split(&chunks, "en"),
        ["delivery unless it was used.", "We give a full refund within thirty days of"]
    );
}

#[test]
fn encoded_data_is_not_one_word() {
    assert!(scan(&[&"QUJD".repeat(1000)], "en").sentences.iter().map(|s| s.words).sum::<u32>() > 400);
}

#[test]
fn the_longer_text_decides_the_language() {
    let french =
        "Le conseil a voté hier soir la fermeture du port pendant toute la saison des tempêtes. ".repeat(40);
    assert_eq!(detect(["The pier is shut.", &french].into_iter()).code, "fra");
}
