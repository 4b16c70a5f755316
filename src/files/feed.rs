//! Cuts several sources into pieces, one source after the other.
//!
//! One compressed stream can be inflated by only one thread. So the workers inflate the next few
//! files ahead, into buffers of bounded size, while the current one is being cut.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use crate::executor::cancel::lock;
use crate::read::bytes::Source;
use crate::read::{Batch, Piece, ReadError, ReadOptions, Reader};

/// How many files after the current one may be inflated ahead.
const FILES_AHEAD: usize = 4;
/// How many pieces of one file may wait for their turn. Each has at most 2 MB.
const PIECES_AHEAD: usize = 12;

/// The size of the smallest file that is worth inflating ahead.
const LEAST_BYTES_AHEAD: u64 = 256 << 10;

/// Some sources, and how to read them.
pub(crate) struct Sources {
    pub all: Vec<Source>,
    /// An earlier source that is not part of this run, but whose first records decide the output's
    /// columns.
    pub model: Option<Source>,
    pub options: ReadOptions,
}

/// A piece, with its place in the input.
pub(super) struct LocatedPiece {
    pub piece: Piece,
    /// The index of its source.
    pub source: usize,
    /// How many bytes of all sources have been read at the end of the piece.
    pub position: u64,
    /// A copy of the records that decide the output's columns. Only the run's first records come
    /// with it.
    pub sample: Vec<Batch>,
}

/// Gives out the pieces of all sources, in order.
pub(super) struct Feed {
    ahead: Arc<ReadAhead>,
    model: Option<Source>,
    /// How many records to take as the sample; 0 once it has been taken.
    sample_records: usize,
    current: Option<Opened>,
    /// How many sources have been started, including the current one.
    started: usize,
    /// The total size of the sources that have ended.
    finished_bytes: u64,
}

/// The sources and what has been read ahead of each, which the feed shares with the workers.
pub(super) struct ReadAhead {
    sources: Vec<Source>,
    options: ReadOptions,
    slots: Vec<Mutex<Slot>>,
}

/// How far one source has been read ahead.
enum Slot {
    /// Nobody has looked at the source yet.
    Waiting,
    /// A worker has opened the source, or has failed to.
    Opened(Box<Result<Opened, ReadError>>),
    /// The feed has taken the source over, or it is not worth reading ahead.
    Closed,
}

/// An open source.
struct Opened {
    reader: Reader,
    /// The pieces that were cut ahead, each with the reader's position after it.
    pieces: VecDeque<(Piece, u64)>,
}

impl Feed {
    pub fn new(Sources { all, model, options }: Sources) -> Feed {
        let (sample_records, slots) =
            (options.sample_records, all.iter().map(|_| Mutex::new(Slot::Waiting)).collect());
        let ahead = Arc::new(ReadAhead { sources: all, options, slots });
        Feed { ahead, model, sample_records, current: None, started: 0, finished_bytes: 0 }
    }

    pub fn ahead(&self) -> Arc<ReadAhead> {
        Arc::clone(&self.ahead)
    }

    pub fn is_at_last_source(&self) -> bool {
        self.started == self.ahead.sources.len()
    }

    /// Cuts the next piece, of about `most` records. Every source gives at least one piece, and
    /// nothing follows an error.
    pub fn next(&mut self, most: usize) -> Option<Result<LocatedPiece, ReadError>> {
        if let Some(current) = &mut self.current {
            match current.cut(most) {
                Some((piece, position)) => {
                    return Some(Ok(self.locate(piece, position, Vec::new())));
                }
                None => self.finished_bytes += current.reader.position(),
            }
        }
        self.current = None;
        if self.is_at_last_source() {
            return None;
        }
        let first = self.start_next(most);
        if first.is_err() {
            self.started = self.ahead.sources.len();
        }
        Some(first)
    }

    /// Opens the next source, unless a worker has already, and cuts its first piece.
    fn start_next(&mut self, most: usize) -> Result<LocatedPiece, ReadError> {
        let index = self.started;
        self.started += 1;
        let slot = std::mem::replace(&mut *lock(&self.ahead.slots[index]), Slot::Closed);
        let mut opened =
            if let Slot::Opened(opened) = slot { (*opened)? } else { self.ahead.open(index)? };
        let sample = self.sample(&mut opened, index)?;
        let (piece, position) = opened
            .cut(most)
            .unwrap_or_else(|| (opened.reader.empty_piece(), opened.reader.position()));
        self.current = Some(opened);
        Ok(self.locate(piece, position, sample))
    }

    /// Returns the first records of the whole input, or none if an earlier source has given them.
    /// Every shard takes them from the very start of the input, so that all agree on their columns.
    fn sample(&mut self, opened: &mut Opened, index: usize) -> Result<Vec<Batch>, ReadError> {
        let (options, count) = (&self.ahead.options, self.sample_records);
        let is_past_its_start = options.shard.is_some() || !opened.pieces.is_empty();
        let reopened = (count > 0 && is_past_its_start).then(|| self.ahead.sources[index].clone());
        let sample = match self.model.take().or(reopened) {
            Some(source) => Reader::open(&source, &ReadOptions { shard: None, ..options.clone() })?
                .sample(count.max(1)),
            None => opened.reader.sample(count),
        };
        if !sample.is_empty() {
            self.sample_records = 0;
        }
        Ok(sample)
    }

    fn locate(&self, piece: Piece, position: u64, sample: Vec<Batch>) -> LocatedPiece {
        LocatedPiece {
            piece,
            source: self.started - 1,
            position: self.finished_bytes + position,
            sample,
        }
    }
}

impl ReadAhead {
    /// Inflates one piece of about `most` records from each of the next files after `current`, but
    /// from at most `threads - 1` files. It never waits for another worker.
    pub fn inflate(&self, current: usize, most: usize, threads: usize) {
        let next = (current + 1..self.sources.len()).take(FILES_AHEAD);
        let inflated = next.filter(|&index| self.inflate_one(index, most));
        inflated.take(threads - 1).for_each(drop);
    }

    /// Cuts one more piece of the source at `index` ahead. Returns whether it did.
    fn inflate_one(&self, index: usize, most: usize) -> bool {
        let Ok(mut slot) = self.slots[index].try_lock() else { return false };
        if let Slot::Waiting = *slot {
            let is_worthwhile = self.sources[index].is_packed_file_of(LEAST_BYTES_AHEAD);
            *slot =
                if is_worthwhile { Slot::Opened(Box::new(self.open(index))) } else { Slot::Closed };
        }
        let Slot::Opened(opened) = &mut *slot else { return false };
        let Ok(Opened { reader, pieces }) = &mut **opened else { return false };
        if pieces.len() >= PIECES_AHEAD {
            return false;
        }
        let Some(piece) = reader.cut(most) else { return false };
        pieces.push_back((piece, reader.position()));
        true
    }

    fn open(&self, index: usize) -> Result<Opened, ReadError> {
        Ok(Opened {
            reader: Reader::open(&self.sources[index], &self.options)?,
            pieces: VecDeque::new(),
        })
    }
}

impl Opened {
    /// Returns the next piece and the reader's position after it. Pieces that were cut ahead come
    /// first.
    fn cut(&mut self, most: usize) -> Option<(Piece, u64)> {
        self.pieces.pop_front().or_else(|| Some((self.reader.cut(most)?, self.reader.position())))
    }
}
