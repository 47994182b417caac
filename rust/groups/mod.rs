//! What many documents have in common: the stories that they tell, and the points that they make.
//!
//! Ties are broken by place. The caller sorts the documents by date and content, so that their order is no input.

mod linkage;
pub mod points;
mod sparse;
pub mod stories;
mod timing;
