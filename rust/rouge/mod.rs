//! ROUGE counts.
