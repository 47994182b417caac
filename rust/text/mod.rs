//! Character scans: where sentences and words begin and end.

mod boundaries;
pub mod chars;
mod clauses;
mod datelines;
pub mod interner;
pub mod language;
mod layout;
pub mod scan;
pub mod sentence;
mod vetoes;
pub mod words;
