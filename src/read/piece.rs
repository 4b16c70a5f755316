//! A part of an input that has been cut off, and may be parsed on any thread.

use std::sync::Arc;

use super::batch::{Batch, Found, Origin};
use super::error::{Cause, Refusal};

/// A piece has about this many bytes at most, however many records are asked for.
pub(super) const MOST_BYTES: usize = 2 << 20;

/// Adds a piece's records to a batch. Those that it added before it failed are sound, unless the
/// bytes themselves were lost.
pub(super) type Parse = Box<dyn FnOnce(&mut Batch) -> Result<(), Refusal> + Send>;

/// The part of reading a format that only one thread can do.
pub(super) trait Cutter: Send {
    /// Cuts off about `most` records, and estimates how many they are. `None` at the end.
    fn cut(&mut self, most: usize) -> Result<Option<(usize, Parse)>, Refusal>;

    /// How many bytes of the source have been read, as stored.
    fn position(&self) -> u64;
}

/// Some records of an input, yet to be parsed.
pub struct Piece {
    pub(super) origin: Arc<Origin>,
    pub(super) parse: Parse,
    /// About how many they are.
    pub records: usize,
}

impl Piece {
    /// Replaces the records of `batch`. Their lines are right once it has been numbered.
    pub fn parse(self, batch: &mut Batch) {
        batch.reset(&self.origin);
        let refusal = (self.parse)(batch).err();
        if refusal.as_ref().is_some_and(|it| matches!(it.cause, Cause::Io(_))) {
            batch.reset(&self.origin);
        }
        batch.settle_grids();
        batch.notes.refusal = refusal;
    }
}

pub(super) fn infallible(parse: impl FnOnce(&mut Batch) + Send + 'static) -> Parse {
    Box::new(|batch| {
        parse(batch);
        Ok(())
    })
}

/// A record of a format that is parsed as it is cut.
pub(super) struct Parsed {
    /// Its spans are within `text`.
    pub found: Found,
    /// Empty unless text is kept.
    pub text: String,
    /// The puzzle as typed.
    pub field: String,
}

/// What such a format hands on: its records, and how they ended.
pub(super) fn parsed(rows: Vec<Parsed>, ending: Result<(), Refusal>) -> (usize, Parse) {
    let count = rows.len().max(1);
    let parse = move |batch: &mut Batch| {
        rows.into_iter().for_each(|row| batch.push_row(row.found, &row.text, &row.field));
        ending
    };
    (count, Box::new(parse))
}
