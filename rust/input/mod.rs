//! Documents and their blocks, as a reader gave them or as a plain text's marks show them.

mod census;
mod indented;
mod labels;
mod lines;
mod mail;
pub mod markdown;
pub mod marks;
pub mod messages;
mod narration;
mod options;
pub mod seams;
mod stamps;
mod turns;

use std::ops::Range;

use crate::text::chars::Offsets;
use crate::text::layout::Joiners;

pub struct Document {
    pub text: Box<dyn AsRef<str> + Send + Sync>,
    /// Boxed, since most of a million short texts have none.
    pub details: Option<Box<Details>>,
}

#[derive(Default)]
pub struct Details {
    pub name: Option<String>,
    pub title: Option<String>,
    pub author: Option<String>,
    /// In seconds since 1970.
    pub date: Option<f64>,
    pub weight: Option<f32>,
    /// From a reader, in code points and in order.
    pub blocks: Option<Vec<Block>>,
    /// Sentences that the caller has already found, in code points and in order.
    pub sentences: Option<Vec<(usize, usize)>>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Debug)]
pub enum Kind {
    #[default]
    Paragraph,
    /// With its depth, from 1.
    Heading(u8),
    /// A mail's. It says what the text is about, but is not shown above it.
    Subject,
    Item,
    /// The row that names a table's columns.
    Header,
    Row,
    Code,
    /// A caption, a footnote or anything else that is no part of the running text.
    Aside,
}

impl Kind {
    /// Whether it is quoted whole, with its own lines and spacing.
    pub fn is_preformatted(self) -> bool {
        matches!(self, Self::Header | Self::Row | Self::Code)
    }

    pub fn is_heading(self) -> bool {
        matches!(self, Self::Heading(_))
    }
}

/// What becomes of the "Name:" that opens each turn of a plain text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Labels {
    NameSpeakers,
    /// Each document is a message, so even a single label names its speaker.
    OpenMessages,
    /// Each document is a message with no label, and its author speaks.
    AreAuthors,
    StayInText,
}

/// Where a block stands, and who said it when.
#[derive(Clone, Default, PartialEq, Debug)]
pub struct Origin {
    pub page: Option<u32>,
    pub speaker: Option<String>,
    pub time: Option<String>,
    /// In a thread that has its newest message first, how many stand above this one.
    pub age: u32,
}

/// A stretch of text that no sentence crosses.
#[derive(Clone, Default, Debug)]
pub struct Block {
    pub span: Range<usize>,
    pub kind: Kind,
    /// It is one of several lines such as list items and "Name: value" fields.
    pub is_listed: bool,
    pub origin: Option<Box<Origin>>,
}

impl Document {
    pub fn plain(text: &str) -> Self {
        Self { text: Box::new(text.to_owned()), details: None }
    }

    pub fn text(&self) -> &str {
        (*self.text).as_ref()
    }

    pub fn title(&self) -> Option<&str> {
        self.details.as_ref()?.title.as_deref()
    }

    fn author(&self) -> Option<&str> {
        self.details.as_ref()?.author.as_deref().filter(|name| !name.trim().is_empty())
    }

    pub fn date(&self) -> Option<f64> {
        self.details.as_ref()?.date
    }

    pub fn weight(&self) -> f32 {
        self.details.as_ref().and_then(|details| details.weight).unwrap_or(1.0)
    }

    pub fn given_sentences(&self) -> Option<&[(usize, usize)]> {
        self.details.as_ref()?.sentences.as_deref()
    }

    fn given_blocks(&self) -> Option<&[Block]> {
        self.details.as_ref()?.blocks.as_deref()
    }

    pub fn has_given_blocks(&self) -> bool {
        self.given_blocks().is_some()
    }

    /// Its blocks, in bytes.
    pub fn blocks(&self, joiners: &Joiners, labels: Labels) -> Vec<Block> {
        let mut blocks = self.written_blocks(joiners, labels);
        // A reader that names no speaker has its reasons.
        if labels == Labels::AreAuthors
            && !self.has_given_blocks()
            && blocks.iter().all(|block| block.origin.is_none())
        {
            let origin = Box::new(Origin { speaker: self.author().map(str::to_owned), ..Origin::default() });
            let is_said = |block: &&mut Block| matches!(block.kind, Kind::Paragraph | Kind::Item);
            blocks.iter_mut().filter(is_said).for_each(|block| block.origin = Some(origin.clone()));
        }
        options::head_descriptions(self.text(), blocks)
    }

    fn written_blocks(&self, joiners: &Joiners, labels: Labels) -> Vec<Block> {
        let Some(given) = self.given_blocks() else { return marks::blocks(self.text(), joiners, labels) };
        let mut offsets = Offsets::new(self.text());
        let in_bytes = |block: &Block| Block {
            span: offsets.byte(block.span.start)..offsets.byte(block.span.end),
            is_listed: block.kind == Kind::Item,
            ..block.clone()
        };
        given.iter().map(in_bytes).collect()
    }
}
