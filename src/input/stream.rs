//! An input that is read piece by piece into a buffer.

use std::fs::File;
use std::io::{self, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::relay::Relay;
use super::{Input, shrank};

/// The most that is read at a time: what a pipe holds.
const PIECE: usize = 1 << 16;

pub(super) struct Stream {
    feed: Feed,
    buffer: Vec<u8>,
    start: usize,
    position: Arc<AtomicU64>,
    size: Option<u64>,
}

enum Feed {
    /// A file, which never keeps its reader waiting.
    Direct(Box<dyn Read + Send>),
    Relayed(Relay),
}

impl Stream {
    pub fn from_file(file: File, size: u64) -> io::Result<Stream> {
        let file = Metered { inner: file, position: Arc::default(), size };
        let position = Arc::clone(&file.position);
        Ok(Stream::new(Feed::Direct(Box::new(file)), position, Some(size)))
    }

    pub fn from_pipe(pipe: Box<dyn Read + Send>) -> io::Result<Stream> {
        let pipe = Metered { inner: pipe, position: Arc::default(), size: 0 };
        let position = Arc::clone(&pipe.position);
        let relay = Relay::spawn(PIECE, move || Ok(Box::new(pipe)))?;
        Ok(Stream::new(Feed::Relayed(relay), position, None))
    }

    fn new(feed: Feed, position: Arc<AtomicU64>, size: Option<u64>) -> Stream {
        Stream { feed, buffer: Vec::new(), start: 0, position, size }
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
        match &mut self.feed {
            Feed::Direct(read) => read_piece(read, &mut self.buffer, PIECE)?,
            Feed::Relayed(relay) => self.buffer.extend_from_slice(&relay.next_piece()?),
        }
        Ok(self.buffer.len() > before)
    }

    fn is_paused(&mut self) -> bool {
        match &mut self.feed {
            Feed::Direct(_) => false,
            Feed::Relayed(relay) => relay.is_paused(),
        }
    }

    fn position(&self) -> u64 {
        self.position.load(Ordering::Relaxed)
    }

    fn size(&self) -> Option<u64> {
        self.size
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
