//! The core of swarmsum. `docs/architecture.md` says which question each folder answers.

pub mod analysis;
#[cfg(feature = "python")]
mod bindings;
pub mod failure;
pub mod groups;
pub mod input;
pub mod judge;
pub mod methods;
pub mod optimize;
pub mod pipeline;
pub mod rouge;
pub mod rows;
pub mod select;
pub mod similarity;
pub mod text;
pub mod workers;
