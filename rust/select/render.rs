//! A summary's text.

use crate::analysis::Analysis;
use crate::input::Kind;
use crate::input::markdown::fence;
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

/// What comes before each sentence, and then what comes after the last. That is a line end and any citation, or a
/// space before the rest of a sentence that overlapping chunks had cut. An empty line ends the reach of headings,
/// of a "Do not:" or of a table, that are not the next sentence's. Code that a chunk's edge had cut gets the
/// fences that it lacks.
pub fn separators(analysis: &Analysis, sentences: impl Iterator<Item = usize>, cites: bool) -> Vec<String> {
    let (mut last, mut cited, mut reach, mut all) = (None::<usize>, 0, Reach::default(), Vec::new());
    let closing = |open: Option<&str>| open.map(|marks| format!("\n{marks}")).unwrap_or_default();
    let mut open_fence = None;
    for sentence in sentences {
        let (previous, source) = (last.replace(sentence), analysis.profiles[sentence].source);
        let (is_astray, kind) = (reach.leaves(analysis, sentence), analysis.sentences()[sentence].kind);
        let (unopened, unclosed) = lone_fences(analysis, sentence);
        if analysis.contexts[sentence].continues.is_some_and(|first| Some(first as usize) == previous) {
            open_fence = unclosed.or(open_fence.filter(|_| unopened.is_none()));
            all.push(if kind.is_preformatted() { "\n" } else { " " }.to_owned());
            continue;
        }
        let mut separator = closing(std::mem::replace(&mut open_fence, unclosed));
        separator.extend(previous.map(|_| '\n'));
        if cites && previous.is_none_or(|previous| analysis.profiles[previous].source != source) {
            cited += 1;
            separator += &(citation(analysis, source as usize, cited) + "\n");
        } else if is_astray {
            separator.push('\n');
        }
        separator.extend(unopened.map(|marks| format!("{marks}\n")));
        all.push(separator);
    }
    all.push(closing(open_fence));
    all
}

/// The marks of a fence that closes some code and was never opened, and of one that opens it and is never closed.
fn lone_fences(analysis: &Analysis, sentence: usize) -> (Option<&str>, Option<&str>) {
    if analysis.sentences()[sentence].kind != Kind::Code {
        return (None, None);
    }
    let mut lines = analysis.quote(sentence).lines().map(|line| fence(line.trim()));
    match (lines.next().flatten(), lines.next_back().flatten().filter(|(_, language)| language.is_empty())) {
        (None, Some((marks, _))) => (Some(marks), None),
        (Some((marks, _)), last) if last.is_none_or(|(own, _)| !own.starts_with(marks)) => {
            (None, Some(marks))
        }
        _ => (None, None),
    }
}

/// The most words and characters that showing a sentence may add to the separators.
pub fn extra_cost(analysis: &Analysis, sentence: usize) -> (u32, u32) {
    match (analysis.sentences()[sentence].kind, lone_fences(analysis, sentence)) {
        (Kind::Heading(_) | Kind::Header | Kind::Row, _) => (0, 1),
        (Kind::Paragraph | Kind::Item, _) => (0, analysis.disowns(sentence).into()),
        (_, (unopened, unclosed)) => {
            unopened.or(unclosed).map_or((0, 0), |marks| (1, marks.len() as u32 + 1))
        }
    }
}

/// What a reader would take the next line to stand under.
#[derive(Default)]
struct Reach {
    /// With their depths, outermost first.
    headings: Vec<(u8, usize)>,
    /// The table that the last line is in: its header or, if it has none, its source.
    table: Option<Result<u32, u32>>,
    /// The sentence on the last line, and the "Do not" that has been shown above it.
    last: Option<usize>,
    disowner: Option<usize>,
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
        let shown = [self.last.replace(sentence), self.disowner];
        let disowner = analysis.disowners(sentence).filter(|&own| shown.contains(&Some(own))).last();
        let leaves_denial = std::mem::replace(&mut self.disowner, disowner)
            .is_some_and(|shown| !analysis.sentences()[shown].kind.is_heading() && disowner.is_none());
        leaves_section || leaves_denial || earlier.zip(table).is_some_and(|(earlier, own)| earlier != own)
    }
}

pub fn text(analysis: &Analysis, sentences: impl Iterator<Item = usize> + Clone, cites: bool) -> String {
    let lines = sentences.clone().map(|each| line(analysis, each)).chain([String::new()]);
    separators(analysis, sentences, cites).into_iter().zip(lines).flat_map(<[String; 2]>::from).collect()
}
