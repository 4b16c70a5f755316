//! Turns the bytes of an input into batches of records.
//!
//! ```text
//! Input (a window on bytes) -> Parser (one for each format) -> Sink -> Batch of Records
//! ```
//!
//! A parser does no I/O and keeps its own state, so what it finds never depends on how the bytes
//! were cut into reads, or the records into batches.

mod array;
mod batch;
mod cells;
mod damage;
mod detect;
mod error;
mod json;
mod line;
mod names;
mod opening;
mod options;
mod parser;
mod reader;
mod record;
mod shard;
mod sink;
#[cfg(test)]
mod tests;
mod text;
mod xml;

pub use batch::Batch;
pub use damage::Damage;
pub use error::ReadError;
pub use options::{InputFormat, ReadOptions};
pub use reader::Reader;
pub use record::Record;
pub use shard::Shard;

/// The most bytes that one record may have.
const RECORD_LIMIT: usize = 1 << 20;

/// How many lines may come before the first readable record, not counting comments.
const PREAMBLE_LIMIT: usize = 10_000;
