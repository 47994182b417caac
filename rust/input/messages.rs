//! A conversation that is given as one document for each message.

use super::census::Census;
use super::labels::{Turn, is_name, labelled};
use super::{Document, Labels};

const LEAST_MESSAGES: usize = 3;
const MOST_SAMPLED: usize = 500;
const LONGEST_MEAN_MESSAGE_BYTES: usize = 600;

/// Where the speakers' names are to be found. No one message shows that, but all together do.
pub fn labels_of(documents: &[Document]) -> Labels {
    let sample = &documents[..documents.len().min(MOST_SAMPLED)];
    let bytes: usize = sample.iter().map(|each| each.text().len()).sum();
    if sample.len() < LEAST_MESSAGES || bytes > sample.len() * LONGEST_MEAN_MESSAGE_BYTES {
        return Labels::NameSpeakers;
    }
    // Reviews and headlines have authors and labels too, but their writers seldom take turns.
    let are_messages = |turn: fn(&Document) -> Option<Turn>, turns_each: usize| {
        sample[..LEAST_MESSAGES].iter().any(|each| turn(each).is_some()) && {
            let census = Census::of(sample.iter().filter_map(turn));
            census.turns * 5 >= sample.len() * 4
                && census.recur()
                && census.turns >= census.speakers * turns_each
                && census.changes * 4 >= census.turns
                && census.sound_spoken()
                && !census.are_entries()
        }
    };
    if are_messages(|each| labelled(each.text().trim_start().lines().next()?, is_name), 1) {
        Labels::OpenMessages
    } else if are_messages(|each| Some(Turn { speaker: each.author()?, time: None, said: each.text() }), 2) {
        Labels::AreAuthors
    } else {
        Labels::NameSpeakers
    }
}
