//! Cuts several sources into pieces, one source after the other.
//!
//! One compressed stream can be inflated by only one thread. So the workers inflate the next few
//! files ahead, into buffers of bounded size, while the current one is being cut.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use crate::executor::cancel::lock;
use crate::read::bytes::Source;
use crate::read::{Batch, Piece, ReadError, ReadOptions, Reader};

/// So many files after the current one may be inflated ahead, each up to so many pieces of at most
/// 2 MB.
const FILES_AHEAD: usize = 4;
const PIECES_AHEAD: usize = 12;

/// A smaller file is not worth the trouble.
const LEAST_BYTES_AHEAD: u64 = 256 << 10;

/// Some sources, and how to read them.
pub(crate) struct Sources {
    pub all: Vec<Source>,
    /// A source that comes before these, and gives the output its columns in their place.
    pub model: Option<Source>,
    pub options: ReadOptions,
}

/// A piece, and where it stands.
pub(super) struct Cut {
    pub piece: Piece,
    /// The index of its source.
    pub source: usize,
    /// How far all sources have been read with it.
    pub position: u64,
    /// With the very first records, a copy of those that give the output its columns.
    pub sample: Vec<Batch>,
}

pub(super) struct Feed {
    ahead: Arc<Ahead>,
    model: Option<Source>,
    sample_records: usize,
    current: Option<Opened>,
    /// How many sources have had their turn, and the bytes of those that have ended.
    started: usize,
    finished_bytes: u64,
}

/// What the feed shares with the workers.
pub(super) struct Ahead {
    sources: Vec<Source>,
    options: ReadOptions,
    slots: Vec<Mutex<Slot>>,
}

enum Slot {
    Waiting,
    Opened(Box<Result<Opened, ReadError>>),
    /// It has had its turn, or is not to be read before that.
    Closed,
}

struct Opened {
    reader: Reader,
    /// The pieces that were cut ahead, each with the reader's position after it.
    pieces: VecDeque<(Piece, u64)>,
}

impl Feed {
    pub fn new(Sources { all, model, options }: Sources) -> Feed {
        let (sample_records, slots) =
            (options.sample_records, all.iter().map(|_| Mutex::new(Slot::Waiting)).collect());
        let ahead = Arc::new(Ahead { sources: all, options, slots });
        Feed { ahead, model, sample_records, current: None, started: 0, finished_bytes: 0 }
    }

    pub fn ahead(&self) -> Arc<Ahead> {
        Arc::clone(&self.ahead)
    }

    pub fn is_at_last_source(&self) -> bool {
        self.started == self.ahead.sources.len()
    }

    /// About `most` records. Every source gives at least one piece, and an error is the last.
    pub fn next(&mut self, most: usize) -> Option<Result<Cut, ReadError>> {
        if let Some(current) = &mut self.current {
            match current.cut(most) {
                Some((piece, position)) => {
                    return Some(Ok(self.placed(piece, position, Vec::new())));
                }
                None => self.finished_bytes += current.reader.position(),
            }
        }
        self.current = None;
        (!self.is_at_last_source())
            .then(|| self.start_next(most).inspect_err(|_| self.started = self.ahead.sources.len()))
    }

    fn start_next(&mut self, most: usize) -> Result<Cut, ReadError> {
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
        Ok(self.placed(piece, position, sample))
    }

    /// The first records of the whole input, unless an earlier source has given them. All shards
    /// take them from its very start, so that they agree on their columns.
    fn sample(&mut self, opened: &mut Opened, index: usize) -> Result<Vec<Batch>, ReadError> {
        let (options, count) = (&self.ahead.options, self.sample_records);
        let is_past_its_start = options.shard.is_some() || !opened.pieces.is_empty();
        let own = (count > 0 && is_past_its_start).then(|| self.ahead.sources[index].clone());
        let sample = match self.model.take().or(own) {
            Some(source) => Reader::open(&source, &ReadOptions { shard: None, ..options.clone() })?
                .sample(count.max(1)),
            None => opened.reader.sample(count),
        };
        if !sample.is_empty() {
            self.sample_records = 0;
        }
        Ok(sample)
    }

    fn placed(&self, piece: Piece, position: u64, sample: Vec<Batch>) -> Cut {
        Cut { piece, source: self.started - 1, position: self.finished_bytes + position, sample }
    }
}

impl Ahead {
    /// Inflates a piece of about `most` records of each of some files after the `current` one, one
    /// file for each of the other `threads`. It never waits for another worker.
    pub fn inflate(&self, current: usize, most: usize, threads: usize) {
        let next = (current + 1..self.sources.len()).take(FILES_AHEAD);
        let inflated = next.filter(|&index| self.inflate_one(index, most));
        inflated.take(threads - 1).for_each(drop);
    }

    /// Returns whether there was anything to do.
    fn inflate_one(&self, index: usize, most: usize) -> bool {
        let Ok(mut slot) = self.slots[index].try_lock() else { return false };
        if let Slot::Waiting = *slot {
            let is_worth_it = self.sources[index].is_packed_file_of(LEAST_BYTES_AHEAD);
            *slot =
                if is_worth_it { Slot::Opened(Box::new(self.open(index))) } else { Slot::Closed };
        }
        let Slot::Opened(opened) = &mut *slot else { return false };
        let Ok(Opened { reader, pieces }) = &mut **opened else { return false };
        let piece = (pieces.len() < PIECES_AHEAD).then(|| reader.cut(most)).flatten();
        piece.map(|piece| pieces.push_back((piece, reader.position()))).is_some()
    }

    fn open(&self, index: usize) -> Result<Opened, ReadError> {
        Ok(Opened {
            reader: Reader::open(&self.sources[index], &self.options)?,
            pieces: VecDeque::new(),
        })
    }
}

impl Opened {
    fn cut(&mut self, most: usize) -> Option<(Piece, u64)> {
        self.pieces.pop_front().or_else(|| Some((self.reader.cut(most)?, self.reader.position())))
    }
}
