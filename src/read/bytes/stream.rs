//! An input that is read piece by piece into a buffer.

use std::io::{self, Read, Seek, SeekFrom};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::relay::{PIECE, Relay, read_piece};
use super::shrank;
use super::unpack::{self, Declared};
use crate::executor::cancel::checkpoint;

/// Why the window stopped growing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Fill {
    Enough,
    /// The program at the other end of a pipe has gone silent.
    Paused,
    Ended,
}

pub(super) struct Stream {
    feed: Feed,
    buffer: Vec<u8>,
    has_ended: bool,
    position: Arc<AtomicU64>,
}

enum Feed {
    /// A file's unpacked bytes, how many to read at a time, and the names of its layers of packing.
    File(Box<dyn Read + Send>, usize, Vec<&'static str>),
    Pipe(Relay),
}

impl Stream {
    pub fn from_file(
        file: impl Read + Seek + Send + 'static,
        size: u64,
        piece: usize,
        declared: Declared,
    ) -> io::Result<Stream> {
        let file = Metered { inner: file, position: Arc::default(), size };
        let position = Arc::clone(&file.position);
        let (text, packing) = unpack::file(file, declared)?;
        Ok(Stream::new(Feed::File(text, piece, packing), position))
    }

    pub fn from_plain(read: impl Read + Send + 'static, size: u64, piece: usize) -> Stream {
        let read = Metered { inner: read, position: Arc::default(), size };
        let position = Arc::clone(&read.position);
        Stream::new(Feed::File(Box::new(read), piece, Vec::new()), position)
    }

    pub fn from_pipe(pipe: Box<dyn Read + Send>, declared: Declared) -> io::Result<Stream> {
        let pipe = Metered { inner: pipe, position: Arc::default(), size: 0 };
        let position = Arc::clone(&pipe.position);
        let relay = Relay::spawn(move |take| {
            let (mut text, packing) = unpack::stream(Box::new(pipe), declared)?;
            take(&mut text, &packing)
        })?;
        Ok(Stream::new(Feed::Pipe(relay), position))
    }

    fn new(feed: Feed, position: Arc<AtomicU64>) -> Stream {
        Stream { feed, buffer: Vec::new(), has_ended: false, position }
    }

    pub fn window(&self) -> &[u8] {
        &self.buffer
    }

    /// Reads until the window has more than `wanted` bytes, the input ends, or a pipe pauses.
    pub fn fill(&mut self, wanted: usize) -> io::Result<Fill> {
        self.buffer.reserve((wanted + PIECE).saturating_sub(self.buffer.len()));
        while self.buffer.len() <= wanted {
            if self.has_ended {
                return Ok(Fill::Ended);
            } else if let Feed::Pipe(relay) = &mut self.feed
                && relay.is_paused()
            {
                return Ok(Fill::Paused);
            }
            self.wait()?;
        }
        Ok(Fill::Enough)
    }

    /// Waits for one more read.
    pub fn wait(&mut self) -> io::Result<()> {
        checkpoint();
        let before = self.buffer.len();
        match &mut self.feed {
            Feed::File(read, piece, _) => read_piece(read, &mut self.buffer, *piece)?,
            Feed::Pipe(relay) => self.buffer.extend(relay.next_piece()?),
        }
        self.has_ended = self.buffer.len() == before;
        Ok(())
    }

    /// Removes and returns the first `count` bytes. Only the smaller part is copied: either the
    /// bytes that are taken, or those that are left.
    pub fn take(&mut self, count: usize) -> Vec<u8> {
        if 2 * count < self.buffer.len() {
            return self.buffer.drain(..count).collect();
        }
        let rest = self.buffer.split_off(count);
        std::mem::replace(&mut self.buffer, rest)
    }

    pub fn position(&self) -> u64 {
        self.position.load(Ordering::Relaxed)
    }

    pub fn packing(&self) -> Vec<&'static str> {
        match &self.feed {
            Feed::File(_, _, packing) => packing.clone(),
            Feed::Pipe(relay) => relay.packing(),
        }
    }
}

/// A reader that publishes how far the source has been read, and fails if it ends before `size`.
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
