//! Between bytes and records.

pub mod draw;
pub mod read;
pub mod write;
