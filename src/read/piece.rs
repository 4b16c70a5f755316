//! A part of an input that has been cut off, and may be parsed on any thread.

use std::sync::Arc;

use super::batch::{Batch, Found};
use super::error::{Cause, Refusal};
use super::layout::Origin;

/// The approximate limit on the size of a piece, however many records are asked for.
pub const MOST_BYTES: usize = 2 << 20;

/// A function that adds a piece's records to a batch. If it fails, the records that it has added
/// are still valid, unless the failure is an I/O error.
pub(super) type Parse = Box<dyn FnOnce(&mut Batch) -> Result<(), Refusal> + Send>;

/// The approximate number of records that have been cut off, and the function that parses them.
pub(super) type Cut = (usize, Parse);

/// Cuts an input into pieces. This is the part of reading a format that only one thread can do.
pub(super) trait Cutter: Send {
    /// Cuts off about `most` records. Returns `None` at the end of the input.
    fn cut(&mut self, most: usize) -> Result<Option<Cut>, Refusal>;

    /// Returns how many bytes of the source have been read, counted before any unpacking.
    fn position(&self) -> u64;
}

/// Some records of an input, yet to be parsed.
pub struct Piece {
    pub(super) origin: Arc<Origin>,
    pub(super) parse: Parse,
    /// The approximate number of records.
    pub records: usize,
}

impl Piece {
    /// Wraps a batch that is already parsed, so that parsing the piece yields that batch.
    pub(super) fn of_parsed(mut parsed: Batch) -> Piece {
        let (origin, records) = (Arc::clone(&parsed.origin), parsed.len().max(1));
        let refusal = parsed.notes.refusal.take();
        let parse: Parse = Box::new(|batch| {
            *batch = parsed;
            refusal.map_or(Ok(()), Err)
        });
        Piece { origin, parse, records }
    }

    /// Parses the piece into `batch`, replacing its records. Their line numbers are right only once
    /// the batch has been numbered.
    pub fn parse(self, batch: &mut Batch) {
        batch.reset(&self.origin);
        let refusal = (self.parse)(batch).err();
        if refusal.as_ref().is_some_and(|refusal| matches!(refusal.cause, Cause::Io(_))) {
            batch.reset(&self.origin);
        }
        batch.notes.refusal = refusal;
    }
}

/// Makes a cut for a format that must be parsed while it is cut, such as XML.
///
/// Each of the `rows` is a record and the text that its spans point into. The `warning` comes with
/// its line number, and `outcome` holds the error that follows the rows, if there is one.
pub(super) fn already_parsed(
    rows: Vec<(Found, String)>,
    warning: Option<(u64, String)>,
    outcome: Result<(), Refusal>,
) -> Result<Option<Cut>, Refusal> {
    if rows.is_empty() && warning.is_none() {
        return outcome.map(|()| None);
    }
    let count = rows.len().max(1);
    let parse = move |batch: &mut Batch| {
        for (found, text) in rows {
            batch.push_row(found, &text);
        }
        batch.notes.warning = warning;
        outcome
    };
    Ok(Some((count, Box::new(parse))))
}
