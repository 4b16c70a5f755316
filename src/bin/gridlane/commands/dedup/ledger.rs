//! Where each kind of puzzle first came.

use std::sync::Arc;

use gridlane::internal::{Batch, Fingerprint, Seen};
use gridlane::{Fault, Verdict};

/// Where a puzzle's kind first came, if before it; or why it cannot be compared.
pub type Lookup = Result<Option<Place>, Verdict>;

/// The names of the files so far, by [`Place::file`].
pub type Files = Arc<Vec<String>>;

/// What has come so far.
#[derive(Default)]
pub struct Ledger {
    seen: Seen,
    pub files: Files,
    /// How many of `files` are references.
    references: usize,
    pub repeats: u64,
    pub leaks: u64,
}

impl Ledger {
    pub fn enter(&mut self, batch: &Batch, keys: Vec<Result<Fingerprint, Fault>>) -> Vec<Lookup> {
        if self.files.len() == self.references
            || self.files.last().is_some_and(|last| last != batch.file())
        {
            Arc::make_mut(&mut self.files).push(batch.file().to_owned());
        }
        let lines =
            batch.records().filter(|record| record.puzzle().is_ok()).map(|record| record.line());
        keys.into_iter()
            .zip(lines)
            .map(|(key, line)| Ok(self.enter_one(key.map_err(|fault| fault.verdict())?, line)))
            .collect()
    }

    fn enter_one(&mut self, key: Fingerprint, line: u64) -> Option<Place> {
        let first = Place(self.seen.first_seen(key, Place::new(self.files.len() - 1, line).0)?);
        *(if first.file() < self.references { &mut self.leaks } else { &mut self.repeats }) += 1;
        Some(first)
    }

    /// Makes references of all files so far.
    pub fn sealed(self) -> Ledger {
        Ledger { references: self.files.len(), repeats: 0, ..self }
    }
}

/// A file's index in the top 20 bits, and a line in the rest.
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
