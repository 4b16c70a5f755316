//! A part of an input that has been cut off, and may be parsed on any thread.

use std::sync::Arc;

use super::batch::{Batch, Found};
use super::error::{Cause, Refusal};
use super::layout::Origin;

/// A piece has about this many bytes at most, however many records are asked for.
pub const MOST_BYTES: usize = 2 << 20;

/// Adds a piece's records to a batch. Those that it added before it failed are right, unless the
/// bytes themselves were lost.
pub(super) type Parse = Box<dyn FnOnce(&mut Batch) -> Result<(), Refusal> + Send>;

/// About how many records have been cut off, and how to parse them.
pub(super) type Cut = (usize, Parse);

/// The part of reading a format that only one thread can do.
pub(super) trait Cutter: Send {
    /// Cuts off about `most` records. `None` at the end.
    fn cut(&mut self, most: usize) -> Result<Option<Cut>, Refusal>;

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
    /// A piece that gives the records of `parsed`.
    pub(super) fn of_parsed(mut parsed: Batch) -> Piece {
        let (origin, records) = (Arc::clone(&parsed.origin), parsed.len().max(1));
        let refusal = parsed.notes.refusal.take();
        let parse: Parse = Box::new(|batch| {
            *batch = parsed;
            refusal.map_or(Ok(()), Err)
        });
        Piece { origin, parse, records }
    }

    /// Replaces the records of `batch`. Their lines are right once it has been numbered.
    pub fn parse(self, batch: &mut Batch) {
        batch.reset(&self.origin);
        let refusal = (self.parse)(batch).err();
        if refusal.as_ref().is_some_and(|refusal| matches!(refusal.cause, Cause::Io(_))) {
            batch.reset(&self.origin);
        }
        batch.notes.refusal = refusal;
    }
}

/// What a format that is parsed as it is cut hands on: its records, each with the text that its
/// spans point into, any warning with its line, and how they ended.
pub(super) fn already_parsed(
    rows: Vec<(Found, String)>,
    warning: Option<(u64, String)>,
    ending: Result<(), Refusal>,
) -> Result<Option<Cut>, Refusal> {
    if rows.is_empty() && warning.is_none() {
        return ending.map(|()| None);
    }
    let count = rows.len().max(1);
    let parse = move |batch: &mut Batch| {
        rows.into_iter().for_each(|(found, text)| batch.push_row(found, &text));
        batch.notes.warning = warning;
        ending
    };
    Ok(Some((count, Box::new(parse))))
}
