//! Remembers the file and line at which each distinct puzzle was first seen.

use std::sync::Arc;

use crate::audit::Key;
use crate::read::Batch;
use crate::{Deduplicator, Sameness, Verdict};

/// The place of the earlier puzzle that this one repeats, or `None` if it is new. The error is the
/// verdict on a puzzle that cannot be compared.
pub type Lookup = Result<Option<Place>, Verdict>;

/// The names of the files so far, by [`Place::file`].
pub type Files = Arc<Vec<String>>;

/// All puzzles that have been seen so far.
pub struct Ledger {
    seen: Deduplicator,
    pub files: Files,
    /// How many of the `files` were given with `--against`. Those come first.
    references: usize,
    /// How many puzzles repeat an earlier one of the inputs.
    pub repeats: u64,
    /// How many puzzles repeat one of the `--against` files.
    pub leaks: u64,
}

impl Ledger {
    pub fn new(sameness: Sameness) -> Ledger {
        Ledger {
            seen: Deduplicator::new(sameness),
            files: Files::default(),
            references: 0,
            repeats: 0,
            leaks: 0,
        }
    }

    /// Looks up the `keys` of the readable puzzles of a `batch`, and remembers the new ones.
    pub fn enter(&mut self, batch: &Batch, keys: Vec<Key>) -> Vec<Lookup> {
        if self.files.len() == self.references
            || self.files.last().is_some_and(|last| last != batch.file())
        {
            Arc::make_mut(&mut self.files).push(batch.file().to_owned());
        }
        let (file, records) =
            (self.files.len() - 1, batch.records().filter(|record| record.view().is_ok()));
        let firsts = self.seen.enter(keys, records.map(|record| Place::new(file, record.line()).0));
        let lookups: Vec<Lookup> = firsts.map(|first| Ok(first?.map(Place))).collect();
        for first in lookups.iter().flatten().flatten() {
            if first.file() < self.references {
                self.leaks += 1;
            } else {
                self.repeats += 1;
            }
        }
        lookups
    }

    /// Declares all files so far to be the `--against` files. Their own repeats do not count.
    pub fn seal(&mut self) {
        (self.references, self.repeats) = (self.files.len(), 0);
    }
}

/// Where a puzzle stands: its file's index in the top 20 bits, and its line in the rest.
#[derive(Clone, Copy)]
pub struct Place(u64);

impl Place {
    const LINE_BITS: u32 = 44;

    fn new(file: usize, line: u64) -> Place {
        Place((file as u64) << Place::LINE_BITS | line)
    }

    pub fn file(self) -> usize {
        (self.0 >> Place::LINE_BITS) as usize
    }

    pub fn line(self) -> u64 {
        self.0 & ((1 << Place::LINE_BITS) - 1)
    }
}
