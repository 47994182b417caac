//! Fitted estimates: whether a sentence is fit to quote, what a concept is worth, and what answers a query.

pub mod antecedents;
pub mod arithmetic;
pub mod concept_features;
pub mod concepts;
pub mod conversation;
pub mod examples;
pub mod fitness;
mod identifiers;
pub mod landmarks;
mod matches;
pub mod network;
pub mod query;
pub mod relevance;
pub mod roles;
pub mod shape;
mod signals;
mod talk;
mod ties;
pub mod wording;

use crate::analysis::words::Word;
use network::Network;

pub const COMMONNESS_SLOTS: usize = 1 << 19;

/// What was fitted to labelled sentences. Every method's analysis uses it.
pub struct Judge {
    pub junk: Network,
    pub lost: Network,
    pub needs: Network,
    pub antecedent: Network,
    pub same: Network,
    /// The weights of the hashed words and shapes, for junk, lost and needs, and a spare that aligns them.
    pub wording: Vec<[i8; 4]>,
    /// Those of a conversation's features, for problem, decision and outcome.
    pub landmarks: Vec<[i8; 3]>,
    /// By the hash of a word.
    pub commonness: Vec<u8>,
    /// Those whose words it has weights for.
    pub languages: Vec<String>,
}

impl Judge {
    #[inline]
    pub fn commonness(&self, word: &Word) -> f32 {
        f32::from(self.commonness[word.hash as usize % COMMONNESS_SLOTS]) / 255.0
    }

    pub fn knows(&self, language: &str) -> bool {
        self.languages.iter().any(|known| known == language)
    }
}

/// What was fitted to people's summaries and answers. Callers can fit their own.
pub struct Model {
    pub general: Weigher,
    pub conversation: Weigher,
    pub query: Network,
}

/// What gives concepts their worth.
#[derive(Clone)]
pub struct Weigher {
    pub network: Network,
    /// What a document's first sentence earns again, as a share of its worth. Later ones earn less and less.
    pub lead_weight: f32,
}

impl Model {
    pub fn weigher(&self, is_conversation: bool) -> &Weigher {
        if is_conversation { &self.conversation } else { &self.general }
    }
}

/// Declares a function's features once, as both their names and their values.
#[macro_export]
macro_rules! features {
    ($names:ident, $(#[$doc:meta])* $vis:vis fn $function:ident($($arg:ident: $type:ty),*) { $($name:ident: $value:expr,)+ }) => {
        pub const $names: &[&str] = &[$(stringify!($name)),+];
        $(#[$doc])*
        #[inline(always)]
        $vis fn $function($($arg: $type),*) -> [f32; $names.len()] {
            [$(f32::from($value)),+]
        }
    };
}
