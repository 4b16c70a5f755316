//! Between bytes and records.

pub mod read;
pub mod write;
