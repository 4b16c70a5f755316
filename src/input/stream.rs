//! An input that is read piece by piece into a buffer.

use std::io::{self, Read, Seek, SeekFrom};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::relay::Relay;
use super::{Input, shrank, unpack};

/// The most that is read at a time: what a pipe holds.
pub(super) const PIECE: usize = 1 << 16;

/// Ordinary records are shorter than this.
const LONG: usize = 4096;

pub(super) struct Stream {
    feed: Feed,
    buffer: Vec<u8>,
    start: usize,
    has_ended: bool,
    position: Arc<AtomicU64>,
}

enum Feed {
    /// A file of plain text, and how much of it to read at a time.
    Plain(Box<dyn Read + Send>, usize),
    /// A file that needs unpacking. That may be slow, but is never a pause.
    Packed(Relay),
    Pipe(Relay),
}

impl Stream {
    pub fn from_file(
        mut file: impl Read + Seek + Send + 'static,
        size: u64,
        piece: usize,
    ) -> io::Result<Stream> {
        let is_plain = unpack::is_plain(&mut file)?;
        let file = Metered { inner: file, position: Arc::default(), size };
        let position = Arc::clone(&file.position);
        let feed = if is_plain {
            Feed::Plain(Box::new(file), piece)
        } else {
            Feed::Packed(Relay::spawn(piece, move |take| unpack::file(file, take))?)
        };
        Ok(Stream::new(feed, position))
    }

    pub fn from_pipe(pipe: Box<dyn Read + Send>) -> io::Result<Stream> {
        let mut pipe = Metered { inner: pipe, position: Arc::default(), size: 0 };
        let position = Arc::clone(&pipe.position);
        let relay = Relay::spawn(PIECE, move |take| unpack::stream(&mut pipe, 0, take))?;
        Ok(Stream::new(Feed::Pipe(relay), position))
    }

    fn new(feed: Feed, position: Arc<AtomicU64>) -> Stream {
        Stream { feed, buffer: Vec::new(), start: 0, has_ended: false, position }
    }

    fn append_piece(&mut self) -> io::Result<()> {
        let before = self.buffer.len();
        match &mut self.feed {
            Feed::Plain(read, piece) => read_piece(read, &mut self.buffer, *piece)?,
            Feed::Packed(relay) | Feed::Pipe(relay) => self.buffer.extend(relay.next_piece()?),
        }
        self.has_ended = self.buffer.len() == before;
        Ok(())
    }
}

impl Input for Stream {
    fn window(&self) -> &[u8] {
        &self.buffer[self.start..]
    }

    fn consume(&mut self, count: usize) {
        self.start += count;
    }

    fn extend(&mut self) -> io::Result<bool> {
        self.buffer.drain(..std::mem::take(&mut self.start));
        let before = self.buffer.len();
        // A parser may look at all of a long record again each time it grows. Growing by a share
        // of its length keeps that linear, however small the pieces.
        let goal = if before > LONG { before + before / 8 } else { before };
        while !self.has_ended {
            self.append_piece()?;
            if self.buffer.len() > goal || self.is_paused() {
                break;
            }
        }
        Ok(self.buffer.len() > before)
    }

    fn is_paused(&mut self) -> bool {
        match &mut self.feed {
            Feed::Plain(..) | Feed::Packed(_) => false,
            Feed::Pipe(relay) => relay.is_paused(),
        }
    }

    fn position(&self) -> u64 {
        self.position.load(Ordering::Relaxed)
    }
}

/// Appends what one read gives, which is nothing only at the end.
pub(super) fn read_piece(read: &mut dyn Read, buffer: &mut Vec<u8>, most: usize) -> io::Result<()> {
    let before = buffer.len();
    buffer.resize(before + most, 0);
    let outcome = loop {
        match read.read(&mut buffer[before..]) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            outcome => break outcome,
        }
    };
    buffer.truncate(before + outcome.as_ref().map_or(0, |&count| count));
    outcome.map(drop)
}

/// Tells how far the source has been read, and fails if it ends before `size`.
struct Metered<R> {
    inner: R,
    position: Arc<AtomicU64>,
    size: u64,
}

impl<R: Read> Read for Metered<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.inner.read(buffer)?;
        let position = self.position.fetch_add(count as u64, Ordering::Relaxed);
        let ends_early = count == 0 && !buffer.is_empty() && position < self.size;
        if ends_early { Err(shrank()) } else { Ok(count) }
    }
}

impl<R: Seek> Seek for Metered<R> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.inner.seek(to).inspect(|&position| self.position.store(position, Ordering::Relaxed))
    }
}
