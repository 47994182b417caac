//! A summary's text.

use crate::analysis::Analysis;
use crate::input::Kind;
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
/// that overlapping chunks had cut. An empty line ends the reach of headings, or of a table, that are not its own.
pub fn separators(
    analysis: &Analysis,
    sentences: impl Iterator<Item = usize>,
    cites: bool,
) -> impl Iterator<Item = String> {
    let (mut last, mut cited, mut reach) = (None::<usize>, 0, Reach::default());
    sentences.map(move |sentence| {
        let (previous, source) = (last.replace(sentence), analysis.profiles[sentence].source);
        let is_astray = reach.leaves(analysis, sentence);
        let line_end = if previous.is_some() { "\n" } else { "" };
        if analysis.contexts[sentence].continues.is_some_and(|first| Some(first as usize) == previous) {
            return if analysis.sentences()[sentence].kind.is_preformatted() { line_end } else { " " }
                .to_owned();
        }
        if cites && previous.is_none_or(|previous| analysis.profiles[previous].source != source) {
            cited += 1;
            return format!("{line_end}{}\n", citation(analysis, source as usize, cited));
        }
        line_end.repeat(1 + usize::from(is_astray))
    })
}

/// Whether showing it may lead to an empty line, for which a budget in characters must leave room.
pub fn may_need_gap(kind: Kind) -> bool {
    matches!(kind, Kind::Heading(_) | Kind::Header | Kind::Row)
}

/// What a reader would take the next line to stand under.
#[derive(Default)]
struct Reach {
    /// With their depths, outermost first.
    headings: Vec<(u8, usize)>,
    /// The table that the last line is in: its header or, if it has none, its source.
    table: Option<Result<u32, u32>>,
}

impl Reach {
    /// Goes on to a sentence. True if that is not under all that it would seem to be.
    fn leaves(&mut self, analysis: &Analysis, sentence: usize) -> bool {
        let (kind, source) = (analysis.sentences()[sentence].kind, analysis.profiles[sentence].source);
        if let Kind::Heading(own) = kind {
            self.headings.retain(|&(depth, _)| depth < own);
        }
        let is_foreign =
            |&(_, shown): &(u8, usize)| analysis.marked_headings(sentence).all(|own| own != shown);
        let leaves_section = self.headings.iter().any(is_foreign);
        if leaves_section {
            self.headings.clear();
        }
        if let Kind::Heading(depth) = kind {
            self.headings.push((depth, sentence));
        }
        let table = match kind {
            Kind::Header => Some(Ok(sentence as u32)),
            Kind::Row => Some(analysis.contexts[sentence].stem.ok_or(source)),
            _ => None,
        };
        let earlier = std::mem::replace(&mut self.table, table);
        leaves_section || earlier.zip(table).is_some_and(|(earlier, own)| earlier != own)
    }
}

pub fn text(analysis: &Analysis, sentences: impl Iterator<Item = usize> + Clone, cites: bool) -> String {
    separators(analysis, sentences.clone(), cites)
        .zip(sentences)
        .flat_map(|(separator, each)| [separator, line(analysis, each)])
        .collect()
}
