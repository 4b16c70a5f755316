//! The first stages of a pipeline over files: cut the inputs into pieces, parse each piece, and
//! number its records.

use std::ops::Range;
use std::sync::{Arc, Mutex};

use super::feed::{Feed, LocatedPiece, Sources};
use crate::executor::cancel::lock;
use crate::executor::{BufferPool, Fed, Pipeline, UNKNOWN, threads};
use crate::read::{Batch, Numbering, ReadError, Remarks};
use crate::write::{Headed, Headings, Plan, WriteError};

/// A batch of records from one source, with its place in the run. The batch may be empty.
pub(crate) struct Chunk {
    pub batch: Batch,
    /// The index of the source.
    pub source: usize,
    /// Whether no other source follows this chunk's.
    is_of_last_source: bool,
    /// The numbers of the records, counted from 0 across all sources.
    pub numbers: Range<u64>,
    /// How many bytes of all sources have been read at the end of this chunk.
    position: u64,
    /// How many bytes of all sources had been read at the start of this chunk.
    start: u64,
    /// The error that stops the reading after these records, if there is one.
    pub error: Option<ReadError>,
    /// The output's columns for the records' own fields. [`with_headings`] fills this in.
    pub headed: Headed,
    /// A copy of the records that decide the output's columns. Only the run's first records come
    /// with it.
    sample: Vec<Batch>,
    /// Where the batch goes for reuse when the chunk is dropped.
    pool: Arc<BufferPool<Batch>>,
}

/// Running totals over the chunks that have been numbered.
#[derive(Default)]
pub(crate) struct Totals {
    numbering: Numbering,
    records: u64,
    position: u64,
    /// The remarks on each source that has ended.
    remarks: Vec<Remarks>,
}

/// Returns a pipeline that yields the chunks of `sources` in order. The remarks on the sources are
/// collected in `totals`.
pub(crate) fn chunks<'a, E: From<ReadError> + 'a>(
    sources: Sources,
    totals: Arc<Mutex<Totals>>,
) -> Pipeline<'a, Chunk, E> {
    let source_count = sources.all.len();
    let mut feed = Feed::new(sources);
    let (ahead, threads) = (feed.ahead(), threads());
    let pool = Arc::new(BufferPool::<Batch>::default());
    Pipeline::new(move |most| {
        let cut = feed.next(most)?;
        let items = cut.as_ref().map_or(1, |cut| cut.piece.records);
        // A piece with fewer records than were asked for is usually the last of its source.
        let is_last = items < most && feed.is_at_last_source();
        Some(Fed { chunk: cut, items, to_come: if is_last { 0 } else { UNKNOWN } })
    })
    .map(move |cut: Result<LocatedPiece, ReadError>| {
        let (LocatedPiece { piece, source, position, sample }, mut batch) = (cut?, pool.take());
        ahead.inflate(source, piece.records, threads);
        piece.parse(&mut batch);
        let (headed, pool) = (Headed::default(), Arc::clone(&pool));
        Ok(Chunk {
            batch,
            source,
            is_of_last_source: source + 1 == source_count,
            numbers: 0..0,
            position,
            start: 0,
            error: None,
            headed,
            sample,
            pool,
        })
    })
    .in_order(move |chunk| Ok(lock(&totals).add(chunk)))
}

/// Adds the stage that decides the output's columns, if `plan` writes the records' own fields.
pub(crate) fn with_headings<'a, E: From<WriteError> + 'a>(
    chunks: Pipeline<'a, Chunk, E>,
    plan: Plan,
) -> Pipeline<'a, Chunk, E> {
    if plan.format().is_some() {
        return chunks;
    }
    let mut headings = Headings::new(plan);
    chunks.in_order(move |mut chunk| {
        let sample = std::mem::take(&mut chunk.sample);
        chunk.headed = headings.next(&chunk.batch, sample, chunk.is_of_last_source)?;
        Ok(chunk)
    })
}

impl Totals {
    /// Numbers the records of the next chunk, and adds the chunk to the totals.
    fn add(&mut self, mut chunk: Chunk) -> Chunk {
        if chunk.source > self.remarks.len() {
            self.finish_source();
        }
        chunk.error = self.numbering.number(&mut chunk.batch).err();
        chunk.numbers = self.records..self.records + chunk.batch.len() as u64;
        self.records = chunk.numbers.end;
        chunk.start = std::mem::replace(&mut self.position, chunk.position);
        chunk
    }

    fn finish_source(&mut self) {
        let mut remarks = Remarks::default();
        std::mem::take(&mut self.numbering).finish(&mut remarks);
        self.remarks.push(remarks);
    }

    /// Returns the remarks on each source. Call it once, after all chunks have been read.
    pub fn remarks_of_each(&mut self) -> Vec<Remarks> {
        self.finish_source();
        std::mem::take(&mut self.remarks)
    }

    /// Returns the remarks on all sources, merged. Call it once, after all chunks have been read.
    pub fn remarks(&mut self) -> Remarks {
        let mut all = Remarks::default();
        for remarks in self.remarks_of_each() {
            all.skipped_lines += remarks.skipped_lines;
            all.warnings.extend(remarks.warnings);
        }
        all
    }
}

impl Chunk {
    /// Returns how many bytes of its source the chunk covers, counted before decompression.
    pub fn bytes(&self) -> u64 {
        self.position.saturating_sub(self.start)
    }

    /// Returns the records in `range` as a chunk of their own, with their share of the bytes. The
    /// parts must be taken in order: the first gets the header, and the last gets the error.
    pub fn part(&mut self, range: Range<usize>) -> Chunk {
        let (all, bytes) = (self.batch.len() as u64, self.bytes());
        let (first, end) = (range.start as u64, range.end as u64);
        let position = |done: u64| self.position - bytes * (all - done) / all.max(1);
        Chunk {
            batch: self.batch.part(range),
            source: self.source,
            is_of_last_source: self.is_of_last_source,
            numbers: self.numbers.start + first..self.numbers.start + end,
            position: position(end),
            start: position(first),
            error: self.error.take_if(|_| end == all),
            headed: self.headed.take_first(),
            sample: Vec::new(),
            pool: Arc::default(),
        }
    }
}

impl Drop for Chunk {
    fn drop(&mut self) {
        self.pool.give_back(std::mem::take(&mut self.batch));
    }
}
