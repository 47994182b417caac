//! Character scans: where sentences and words begin and end.

pub mod boundaries;
pub mod chars;
mod clauses;
mod credits;
pub mod interner;
pub mod language;
pub mod layout;
mod pieces;
pub mod scan;
pub mod sentence;
mod short_forms;
#[cfg(test)]
mod tests;
mod vetoes;
pub mod word_list;
pub mod words;
