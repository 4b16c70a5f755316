//! What can be said of a whole collection, such as which of its puzzles are duplicates.

mod dedup;

pub use dedup::{Deduplicator, Key, Sameness, fingerprint_batch};
