//! The numeric core of swarmsum. `docs/architecture.md` says which question each folder answers.

#[cfg(feature = "python")]
mod bindings;
pub mod rouge;
pub mod text;
