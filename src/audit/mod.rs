//! Facts about the puzzles of a collection: which are duplicates, and the labels of each.

mod dedup;
mod labels;

pub use dedup::{Deduplicator, Key, Sameness, fingerprint_batch};
pub use labels::{Fact, Facts, Label, label_each, label_puzzles};
