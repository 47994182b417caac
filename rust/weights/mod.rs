//! What a word or a pair of words is worth.

pub mod examples;
pub mod expected;
pub mod features;
pub mod network;
pub mod reinforcement;
pub mod relevance;
mod word_graph;
