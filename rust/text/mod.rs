//! Character scans: where sentences and words begin and end.

pub mod chars;
pub mod interner;
pub mod words;
