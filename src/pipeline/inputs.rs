//! Several files as one feed of records.

use std::ops::Range;

use super::Feed;
use crate::format::read::{Batch, ReadError, ReadOptions, Reader};
use crate::input::Source;

/// Reads sources one after another.
pub struct Inputs {
    waiting: std::vec::IntoIter<Source>,
    options: ReadOptions,
    reader: Option<Reader>,
    /// The header of the first source that had a record.
    first_header: Option<Option<String>>,
    finished_records: u64,
    records: u64,
    finished_bytes: u64,
    /// Lines of finished sources that held no record and were no comment.
    pub skipped_lines: u64,
    /// What was odd about finished sources.
    pub warnings: Vec<String>,
}

/// Records of one source.
#[derive(Default)]
pub struct Chunk {
    /// The records.
    pub batch: Batch,
    /// Their numbers among those of all sources, from 0.
    pub numbers: Range<u64>,
    /// The bytes of all sources that have been read with this chunk.
    pub position: u64,
    /// Whether they are the first of a source whose header is not that of the very first.
    pub changes_header: bool,
}

impl Inputs {
    /// A feed that opens each source when its turn comes.
    pub fn new(sources: Vec<Source>, options: ReadOptions) -> Inputs {
        Inputs {
            waiting: sources.into_iter(),
            options,
            reader: None,
            first_header: None,
            finished_records: 0,
            records: 0,
            finished_bytes: 0,
            skipped_lines: 0,
            warnings: Vec::new(),
        }
    }

    fn finish_source(&mut self) {
        if let Some(reader) = self.reader.take() {
            self.finished_records = self.records;
            self.finished_bytes += reader.position();
            let remarks = reader.remarks();
            self.skipped_lines += remarks.skipped_lines;
            self.warnings.extend(remarks.warnings);
        }
    }
}

impl Feed for Inputs {
    type Chunk = Chunk;
    type Error = ReadError;

    fn fill(&mut self, chunk: &mut Chunk, most: usize) -> Result<usize, ReadError> {
        loop {
            if let Some(reader) = &mut self.reader
                && reader.read(&mut chunk.batch, most)?
            {
                chunk.position = self.finished_bytes + reader.position();
                self.records += chunk.batch.len() as u64;
                let end = self.records;
                chunk.numbers = end - chunk.batch.len() as u64..end;
                let header = chunk.batch.layout().header.as_deref();
                let first = self.first_header.get_or_insert_with(|| header.map(str::to_owned));
                chunk.changes_header =
                    chunk.numbers.start == self.finished_records && first.as_deref() != header;
                return Ok(chunk.batch.len());
            }
            self.finish_source();
            let Some(source) = self.waiting.next() else { return Ok(0) };
            self.reader = Some(Reader::open(&source, &self.options)?);
        }
    }
}
