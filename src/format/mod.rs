//! Between bytes and records.

pub mod read;
