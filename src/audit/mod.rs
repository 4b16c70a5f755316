//! What can be said of a whole collection, such as which of its puzzles are duplicates.

mod dedup;
mod labels;

pub use dedup::{Deduplicator, Key, Sameness, fingerprint_batch};
pub use labels::{Fact, Facts, Label, label_each, label_puzzles};
