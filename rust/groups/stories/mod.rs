//! From a mixed pile to its stories, each with a headline and a summary.

mod cut;
pub mod earlier;
mod headline;
mod keywords;

use std::cmp::Reverse;
use std::sync::Arc;

use super::linkage;
use crate::analysis::reading::Reading;
use crate::analysis::{self, Analysis, Profile, dates};
use crate::failure::Failure;
use crate::input::Document;
use crate::judge::Judge;
use crate::pipeline::{self, Outcome, Request};
use crate::workers::{Cancelled, Workers, concatenate};
use earlier::Earlier;

/// Documents that have been read. Their sentences are judged later, each among those of its own story.
pub struct Pile {
    documents: Arc<[Document]>,
    judge: Arc<Judge>,
    pub reading: Reading,
    profiles: Vec<Profile>,
    originals: Vec<u32>,
}

pub struct Story {
    /// Places in `Text::sources`, in order.
    pub sources: Vec<u32>,
    /// How many of them are not copies.
    pub originals: usize,
}

pub struct Briefing {
    /// Of the story alone.
    pub analysis: Analysis,
    pub outcome: Outcome,
}

impl Briefing {
    pub fn headline(&self) -> &str {
        headline::headline(&self.analysis)
    }
}

impl Pile {
    pub fn new(
        documents: Arc<[Document]>,
        reading: Reading,
        judge: Arc<Judge>,
        workers: &Workers,
    ) -> Result<Self, Cancelled> {
        let (profiles, originals) = analysis::survey(&reading, workers)?;
        Ok(Self { documents, judge, reading, profiles, originals })
    }

    fn length(&self, source: u32) -> usize {
        self.reading.text.tokens.spans(self.reading.text.sources[source as usize].sentences.clone()).len()
    }

    /// Largest first. A copy goes with its original, and has no say in the grouping.
    pub fn stories(&self, workers: &Workers) -> Result<Vec<Story>, Cancelled> {
        let is_original = |&source: &u32| self.originals[source as usize] == source;
        let items: Vec<u32> = (0..self.originals.len() as u32).filter(is_original).collect();
        let dates = dates::of_sources(&self.documents, &self.reading, &self.profiles);
        let dates: Vec<_> = items.iter().map(|&source| dates[source as usize]).collect();
        let vectors = keywords::vectors(self, &items, workers)?;
        let merges = linkage::merges(vectors, &dates, self.reading.terms.len(), workers)?;
        let nodes = cut::stories(items.len(), &merges);
        let node =
            |&source: &u32| nodes[items.partition_point(|&item| item < self.originals[source as usize])];
        let mut sources: Vec<u32> = (0..self.originals.len() as u32).collect();
        sources.sort_by_cached_key(node);
        let story = |sources: &[u32]| Story {
            originals: sources.iter().copied().filter(is_original).count(),
            sources: sources.to_vec(),
        };
        let mut stories: Vec<Story> = sources.chunk_by(|a, b| node(a) == node(b)).map(story).collect();
        stories.sort_by_key(|story| (Reverse((story.sources.len(), story.originals)), story.sources[0]));
        Ok(stories)
    }

    /// The stories are shared among the threads. One with no sentence that fits has an empty summary.
    pub fn brief(
        &self,
        stories: &[Story],
        request: &Request,
        earlier: Option<&Earlier>,
        workers: &Workers,
    ) -> Result<Vec<Briefing>, Failure> {
        let work = |story: usize| stories[story].sources.iter().map(|&source| 20 * self.length(source)).sum();
        let parts = workers.share(stories.len(), work, |share| {
            let is_cancelled = || workers.check().is_err();
            let workers = Workers::new(Some(1), &is_cancelled);
            let mut earlier = earlier.map(|earlier| (earlier, earlier.tally()));
            let brief = |story: &Story| {
                workers.check()?;
                let reading = self.reading.subset(story.sources.iter().map(|&source| source as usize));
                let analysis =
                    Analysis::new(Arc::clone(&self.documents), reading, Arc::clone(&self.judge), &workers)?;
                let known = earlier.as_mut().map(|(earlier, tally)| earlier.about(&story.sources, tally));
                let outcome = match pipeline::summarize(&analysis, request, known.as_ref(), &workers) {
                    Err(Failure::NothingFits { .. }) => Outcome::default(),
                    outcome => outcome?,
                };
                Ok(Briefing { analysis, outcome })
            };
            Ok(stories[share].iter().map(brief).collect::<Result<Vec<_>, Failure>>())
        })?;
        Ok(concatenate(parts.into_iter().collect::<Result<_, _>>()?))
    }
}
