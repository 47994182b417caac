//! A summary's text.

use crate::analysis::Analysis;
use crate::text::sentence::collapse;

/// A sentence as the text shows it. `Sentence.line` is its equal in Python.
pub fn line(analysis: &Analysis, sentence: usize) -> String {
    let quote = analysis.quote(sentence);
    match analysis.text.speaker(sentence) {
        _ if analysis.sentences()[sentence].kind.is_preformatted() => {
            quote.replace("\r\n", "\n").replace('\r', "\n")
        }
        Some(speaker) => collapse(&format!("{speaker}: {quote}")),
        None => collapse(quote),
    }
}

/// "[n] title", or the document's name if it has no title.
pub fn citation(analysis: &Analysis, source: usize, number: usize) -> String {
    let details = analysis.documents[analysis.sources()[source].document as usize].details.as_deref();
    let title = details.and_then(|details| details.title.as_deref().or(details.name.as_deref()));
    collapse(&format!("[{number}] {}", title.unwrap_or_default()))
}

/// What comes before each sentence: a line end and any citation, or a space where it is the rest of a sentence
/// that overlapping chunks had cut.
pub fn separators(
    analysis: &Analysis,
    sentences: impl Iterator<Item = usize>,
    cites: bool,
) -> impl Iterator<Item = String> {
    let (mut last, mut cited) = (None::<usize>, 0);
    sentences.map(move |sentence| {
        let (previous, source) = (last.replace(sentence), analysis.profiles[sentence].source);
        let line_end = if previous.is_some() { "\n" } else { "" };
        if analysis.contexts[sentence].continues.is_some_and(|first| Some(first as usize) == previous) {
            return if analysis.sentences()[sentence].kind.is_preformatted() { line_end } else { " " }
                .to_owned();
        }
        if cites && previous.is_none_or(|previous| analysis.profiles[previous].source != source) {
            cited += 1;
            return format!("{line_end}{}\n", citation(analysis, source as usize, cited));
        }
        line_end.to_owned()
    })
}

pub fn text(analysis: &Analysis, sentences: impl Iterator<Item = usize> + Clone, cites: bool) -> String {
    separators(analysis, sentences.clone(), cites)
        .zip(sentences)
        .flat_map(|(separator, each)| [separator, line(analysis, each)])
        .collect()
}
