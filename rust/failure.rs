//! Why a request has no outcome.

use crate::workers::Cancelled;

#[derive(Debug)]
pub enum Failure {
    Cancelled,
    /// One of the caller's own functions failed.
    Caller(Box<dyn std::error::Error + Send + Sync>),
    OutOfMemory,
    TooManySentences {
        most: usize,
    },
    /// There is text, but even its shortest sentence is this long, in the budget's unit.
    NothingFits {
        shortest: u32,
    },
    /// The method or solver takes only so many sentences, which cannot fill the budget.
    ShortlistTooShort {
        most: usize,
    },
}

impl From<Cancelled> for Failure {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}
