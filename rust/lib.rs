//! The numeric core of swarmsum. `docs/architecture.md` says which question each folder answers.

pub mod analysis;
pub mod arithmetic;
#[cfg(feature = "python")]
mod bindings;
pub mod candidates;
pub mod constraint;
pub mod objectives;
pub mod order;
pub mod problem;
pub mod random;
pub mod rouge;
pub mod rows;
pub mod search;
pub mod solvers;
pub mod text;
pub mod vectors;
pub mod weights;
pub mod workers;
