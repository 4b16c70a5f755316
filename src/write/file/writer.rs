//! Takes the parts of an output in order, and adds what a format needs around them.

use std::io::{BufRead, BufReader, Seek, Write};

use tempfile::SpooledTempFile;

use super::Destination;
use crate::write::{FileKind, Format, ParquetEncoder, Part, Plan, Refusal, WriteError};

/// How many bytes of held-back rows stay in memory before they move to a temporary file.
const SPOOL_BYTES: usize = 8 << 20;

const EMPTY_ARRAY: &str = "[]\n";

pub(crate) struct Writer {
    destination: Destination,
    plan: Plan,
    route: Route,
    rows: u64,
    /// The text that ends the output, such as the closing bracket of a JSON array.
    closing: &'static str,
}

/// How rows get to the destination.
enum Route {
    Direct,
    /// The rows are held back, since the format starts with their number.
    Spooled(SpooledTempFile),
    Parquet(Box<ParquetEncoder>),
}

impl Writer {
    pub fn new(destination: Destination, plan: Plan) -> Result<Writer, WriteError> {
        let route = match plan {
            _ if plan.is_parquet() => Route::Parquet(ParquetEncoder::new(plan)?.into()),
            _ if plan.is_counted() => Route::Spooled(SpooledTempFile::new(SPOOL_BYTES)),
            _ => Route::Direct,
        };
        let closing = if plan.file_kind() == Some(FileKind::Json) { EMPTY_ARRAY } else { "" };
        let mut writer = Writer { destination, plan, route, rows: 0, closing };
        // Even an empty preamble is compressed, so that an output with no rows is a valid `.gz` or
        // `.zst` file.
        writer.destination.write(&plan.compressed(plan.preamble())?)?;
        Ok(writer)
    }

    pub fn write(&mut self, part: &Part) -> Result<(), WriteError> {
        if part.rows > 0 && self.plan.format() == Some(Format::Npy) {
            let before = std::mem::replace(&mut self.plan.cells, part.cells);
            if self.rows > 0 && before != part.cells {
                return Err(Refusal::OtherSize(before, part.cells).into());
            }
        }
        self.rows += part.rows;
        self.closing = part.closing.unwrap_or(self.closing);
        if self.plan.file_kind() == Some(FileKind::Json) && !part.bytes.is_empty() {
            let is_first = std::mem::replace(&mut self.closing, "\n]\n") == EMPTY_ARRAY;
            self.append(if is_first { b"[\n" } else { b",\n" })?;
        }
        match &mut self.route {
            Route::Direct => self.destination.write(&part.bytes),
            Route::Spooled(spool) => spool.write_all(&part.bytes).map_err(WriteError::spooling),
            Route::Parquet(encoder) => self.destination.write(&encoder.encode(part)?),
        }
    }

    /// Writes text that the command has formatted itself, in place of rows.
    pub fn write_text(&mut self, text: &[u8]) -> Result<(), WriteError> {
        self.closing = "";
        self.append(text)
    }

    fn append(&mut self, bytes: &[u8]) -> Result<(), WriteError> {
        if bytes.is_empty() {
            Ok(())
        } else {
            self.destination.write(&self.plan.compressed(bytes.to_vec())?)
        }
    }

    /// Writes what was held back. Returns the destination to commit.
    pub fn finish(mut self) -> Result<Destination, WriteError> {
        match std::mem::replace(&mut self.route, Route::Direct) {
            Route::Direct => self.append(self.closing.as_bytes())?,
            Route::Spooled(spool) => {
                self.append(&self.plan.count_header(self.rows)?)?;
                self.unspool(spool)?;
            }
            Route::Parquet(encoder) => self.destination.write(&encoder.finish()?)?,
        }
        Ok(self.destination)
    }

    pub fn plan(&self) -> Plan {
        self.plan
    }

    pub fn destination(&self) -> &Destination {
        &self.destination
    }

    fn unspool(&mut self, mut spool: SpooledTempFile) -> Result<(), WriteError> {
        spool.rewind().map_err(WriteError::spooling)?;
        let mut spool = BufReader::with_capacity(1 << 18, spool);
        while !spool.fill_buf().map_err(WriteError::spooling)?.is_empty() {
            self.destination.write(spool.buffer())?;
            spool.consume(spool.buffer().len());
        }
        Ok(())
    }
}
