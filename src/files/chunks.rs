//! Several inputs as the first stages of a pipeline: cut, parse, number.

use std::ops::Range;
use std::sync::{Arc, Mutex};

use super::feed::{Cut, Feed, Sources};
use crate::executor::cancel::lock;
use crate::executor::{BufferPool, Fed, Pipeline, UNKNOWN, threads};
use crate::read::{Batch, Numbering, ReadError, Remarks};
use crate::write::{Headed, Headings, Plan, WriteError};

/// Records of one source. There may be none.
pub(crate) struct Chunk {
    pub batch: Batch,
    /// The index of the source.
    pub source: usize,
    /// Their numbers among those of all sources, from 0.
    pub numbers: Range<u64>,
    /// The bytes of all sources that have been read with this chunk.
    position: u64,
    /// And those before it.
    start: u64,
    /// Why nothing can be read after these records.
    pub error: Option<ReadError>,
    /// What its own fields are written under, once a stage has settled that.
    pub headed: Headed,
    /// With the very first records, a copy of those that give the output its columns.
    sample: Vec<Batch>,
    pool: Arc<BufferPool<Batch>>,
}

/// What the chunks so far add up to.
#[derive(Default)]
pub(crate) struct Totals {
    numbering: Numbering,
    records: u64,
    position: u64,
    /// Those of each source that has ended.
    remarks: Vec<Remarks>,
}

/// The chunks of `sources`, in order. They leave their remarks in `totals`.
pub(crate) fn chunks<'a, E: From<ReadError> + 'a>(
    sources: Sources,
    totals: Arc<Mutex<Totals>>,
) -> Pipeline<'a, Chunk, E> {
    let mut feed = Feed::new(sources);
    let (ahead, threads, pool) =
        (feed.ahead(), threads(), Arc::new(BufferPool::<Batch>::default()));
    Pipeline::new(move |most| {
        let cut = feed.next(most)?;
        let items = cut.as_ref().map_or(1, |cut| cut.piece.records);
        // A reader gives fewer records than it is asked for mostly at the end of its source.
        let is_last = items < most && feed.is_at_last_source();
        Some(Fed { chunk: cut, items, to_come: if is_last { 0 } else { UNKNOWN } })
    })
    .map(move |cut: Result<Cut, ReadError>| {
        let (Cut { piece, source, position, sample }, mut batch) = (cut?, pool.take());
        ahead.inflate(source, piece.records, threads);
        piece.parse(&mut batch);
        let (headed, pool) = (Headed::default(), Arc::clone(&pool));
        Ok(Chunk {
            batch,
            source,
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

/// Adds the stage that settles the columns of an output with its records' own fields.
pub(crate) fn with_headings<'a, E: From<WriteError> + 'a>(
    chunks: Pipeline<'a, Chunk, E>,
    plan: Plan,
) -> Pipeline<'a, Chunk, E> {
    if plan.format().is_some() {
        return chunks;
    }
    let mut headings = Headings::new(plan);
    chunks.in_order(move |mut chunk| {
        chunk.headed = headings.next(&chunk.batch, std::mem::take(&mut chunk.sample))?;
        Ok(chunk)
    })
}

impl Totals {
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

    /// What was odd about each source, once all chunks have been read.
    pub fn remarks_of_each(&mut self) -> Vec<Remarks> {
        self.finish_source();
        std::mem::take(&mut self.remarks)
    }

    /// The same, of all sources together.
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
    /// How many bytes of its source it stands for, as stored.
    pub fn bytes(&self) -> u64 {
        self.position.saturating_sub(self.start)
    }

    /// Some of its records. The parts must be taken in order.
    pub fn part(&mut self, range: Range<usize>) -> Chunk {
        let (all, bytes) = (self.batch.len() as u64, self.bytes());
        let (first, end) = (range.start as u64, range.end as u64);
        let position = |done: u64| self.position - bytes * (all - done) / all.max(1);
        Chunk {
            batch: self.batch.part(range),
            source: self.source,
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
