//! Several inputs as the first stages of a pipeline: cut, parse, number.

use std::ops::Range;
use std::sync::{Arc, Mutex};

use crate::executor::cancel::lock;
use crate::executor::{BufferPool, Fed, Pipeline, UNKNOWN};
use crate::read::bytes::Source;
use crate::read::{Batch, Numbering, Piece, ReadError, ReadOptions, Reader, Remarks};
use crate::write::{Headed, Headings, Plan, WriteError};

/// Records of one source. There may be none.
pub(crate) struct Chunk {
    pub batch: Batch,
    /// Their numbers among those of all sources, from 0.
    pub numbers: Range<u64>,
    /// The bytes of all sources that have been read with this chunk.
    pub position: u64,
    /// And those before it.
    start: u64,
    /// Why nothing can be read after these records.
    pub error: Option<ReadError>,
    /// What its own fields are written under, once a stage has settled that.
    pub headed: Headed,
    /// In the first chunk of a source, its first records, if they were read ahead.
    sample: Vec<Batch>,
    pool: Arc<BufferPool<Batch>>,
}

/// What the chunks so far add up to.
#[derive(Default)]
pub(crate) struct Totals {
    numbering: Numbering,
    records: u64,
    position: u64,
    remarks: Remarks,
}

/// Opens each source when its turn comes.
struct Feed {
    waiting: std::vec::IntoIter<Source>,
    options: ReadOptions,
    reader: Option<Reader>,
    finished_bytes: u64,
}

/// A piece, and how far the sources have been read with it. The first of a source has its sample,
/// which may be empty.
type Cut = (Piece, u64, Option<Vec<Batch>>);

/// The chunks of `sources`, in order. They leave their remarks in `totals`.
pub(crate) fn chunks<'a, E: From<ReadError> + 'a>(
    sources: Vec<Source>,
    options: ReadOptions,
    totals: Arc<Mutex<Totals>>,
) -> Pipeline<'a, Chunk, E> {
    let mut feed = Feed { waiting: sources.into_iter(), options, reader: None, finished_bytes: 0 };
    let pool = Arc::new(BufferPool::<Batch>::default());
    Pipeline::new(move |most| {
        let cut = feed.next(most)?;
        let items = cut.as_ref().map_or(1, |(piece, ..)| piece.records);
        // A reader gives fewer records than it is asked for mostly at the end of its source.
        let is_last = items < most && feed.waiting.len() == 0;
        Some(Fed { chunk: cut, items, to_come: if is_last { 0 } else { UNKNOWN } })
    })
    .map(move |cut: Result<Cut, ReadError>| {
        let ((piece, position, sample), mut batch) = (cut?, pool.take());
        let is_first = sample.is_some();
        piece.parse(&mut batch);
        Ok((
            Chunk {
                batch,
                numbers: 0..0,
                headed: Headed::default(),
                position,
                start: 0,
                error: None,
                sample: sample.unwrap_or_default(),
                pool: Arc::clone(&pool),
            },
            is_first,
        ))
    })
    .in_order(move |(chunk, is_first)| Ok(lock(&totals).add(chunk, is_first)))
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

impl Feed {
    fn next(&mut self, most: usize) -> Option<Result<Cut, ReadError>> {
        if let Some(reader) = &mut self.reader {
            match reader.cut(most) {
                Some(piece) => {
                    return Some(Ok((piece, self.finished_bytes + reader.position(), None)));
                }
                None => self.finished_bytes += reader.position(),
            }
        }
        self.reader = None;
        let source = self.waiting.next()?;
        Some(self.open(&source, most).inspect_err(|_| self.waiting = Vec::new().into_iter()))
    }

    fn open(&mut self, source: &Source, most: usize) -> Result<Cut, ReadError> {
        let reader = self.reader.insert(Reader::open(source, &self.options)?);
        let sample = match (self.options.sample_records, self.options.shard) {
            (0, _) => Vec::new(),
            (count, None) => reader.sample(count),
            // All shards take their columns from the start of the file, so that they agree.
            (count, Some(_)) => {
                Reader::open(source, &ReadOptions { shard: None, ..self.options.clone() })?
                    .sample(count)
            }
        };
        if !sample.is_empty() {
            self.options.sample_records = 0;
        }
        let piece = reader.cut(most).unwrap_or_else(|| reader.empty_piece());
        Ok((piece, self.finished_bytes + reader.position(), Some(sample)))
    }
}

impl Totals {
    fn add(&mut self, mut chunk: Chunk, starts_a_source: bool) -> Chunk {
        if starts_a_source {
            self.finish_source();
        }
        chunk.error = self.numbering.number(&mut chunk.batch).err();
        chunk.numbers = self.records..self.records + chunk.batch.len() as u64;
        self.records = chunk.numbers.end;
        chunk.start = std::mem::replace(&mut self.position, chunk.position);
        chunk
    }

    fn finish_source(&mut self) {
        std::mem::take(&mut self.numbering).finish(&mut self.remarks);
    }

    /// What was odd, once all chunks have been read.
    pub fn remarks(&mut self) -> Remarks {
        self.finish_source();
        std::mem::take(&mut self.remarks)
    }
}

impl Chunk {
    /// Some of its records. The parts must be taken in order.
    pub fn part(&mut self, range: Range<usize>) -> Chunk {
        let (all, bytes) = (self.batch.len() as u64, self.position.saturating_sub(self.start));
        let (first, end) = (range.start as u64, range.end as u64);
        let position = |done: u64| self.position - bytes * (all - done) / all.max(1);
        Chunk {
            batch: self.batch.part(range),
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
