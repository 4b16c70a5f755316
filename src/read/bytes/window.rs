//! Gives mapped files and streams one interface: a window on the bytes that are yet to be taken.

use std::fs::File;
use std::io::{self, Seek, Write};
use std::ops::Range;
use std::sync::Arc;

use super::mapped::{Mapping, Part};
use super::stream::{Fill, Stream};

/// A window on an input's bytes: those that have arrived and are not yet taken.
pub(crate) struct Input(Kind);

enum Kind {
    /// A mapping, the window's range in it, and the offset at which the window first started.
    Mapped(Arc<Mapping>, Range<usize>, usize),
    Stream(Stream),
}

/// Bytes taken from an input, which any thread may look at.
pub(crate) struct Bytes(Store);

enum Store {
    Mapped(Part),
    Owned(Vec<u8>),
}

impl Input {
    pub(super) fn mapped(mapping: Mapping, range: Range<usize>) -> Input {
        Input(Kind::Mapped(Arc::new(mapping), range.clone(), range.start))
    }

    pub(super) fn stream(stream: Stream) -> Input {
        Input(Kind::Stream(stream))
    }

    /// Grows the window beyond `wanted` bytes, unless the input ends or a pipe pauses first.
    pub fn fill(&mut self, wanted: usize) -> io::Result<Fill> {
        match &mut self.0 {
            Kind::Mapped(_, range, _) if range.len() > wanted => Ok(Fill::Enough),
            Kind::Mapped(..) => Ok(Fill::Ended),
            Kind::Stream(stream) => stream.fill(wanted),
        }
    }

    /// Waits until a pause is over.
    pub fn wait(&mut self) -> io::Result<()> {
        if let Kind::Stream(stream) = &mut self.0 { stream.wait() } else { Ok(()) }
    }

    /// Grows the window to `wanted` bytes, waiting out any pauses. Returns false if the input ends
    /// first.
    pub fn has(&mut self, wanted: usize) -> io::Result<bool> {
        while self.len() < wanted && self.fill(wanted - 1)? == Fill::Paused {
            self.wait()?;
        }
        Ok(self.len() >= wanted)
    }

    pub fn len(&self) -> usize {
        match &self.0 {
            Kind::Mapped(_, range, _) => range.len(),
            Kind::Stream(stream) => stream.window().len(),
        }
    }

    /// Calls `look` with up to `most` bytes of the window. Another program may change them
    /// meanwhile, so they must be copied before they are treated as text.
    pub fn look<R>(&self, most: usize, look: impl FnOnce(&[u8]) -> R) -> io::Result<R> {
        let length = most.min(self.len());
        match &self.0 {
            Kind::Mapped(mapping, range, _) => {
                mapping.look(range.start..range.start + length, look)
            }
            Kind::Stream(stream) => Ok(look(&stream.window()[..length])),
        }
    }

    /// Takes the first `count` bytes of the window.
    pub fn take(&mut self, count: usize) -> Bytes {
        Bytes(match &mut self.0 {
            Kind::Mapped(mapping, range, _) => {
                range.start += count;
                Store::Mapped(Part::new(mapping, range.start - count..range.start))
            }
            Kind::Stream(stream) => Store::Owned(stream.take(count)),
        })
    }

    /// Moves up to `most` bytes to the end of `buffer`, and returns how many. That is 0 only at the
    /// end of the input.
    pub fn read_into(&mut self, buffer: &mut Vec<u8>, most: usize) -> io::Result<usize> {
        self.has(1)?;
        self.fill(most)?;
        let count = most.min(self.len());
        self.take(count).look(|bytes| buffer.extend_from_slice(bytes)).map(|()| count)
    }

    /// Moves the next `most` bytes, or all there are, to a temporary file.
    pub fn spool(&mut self, mut most: u64) -> io::Result<File> {
        let (mut file, mut buffer) = (tempfile::tempfile()?, Vec::new());
        while most > 0 && self.read_into(&mut buffer, most.min(1 << 20) as usize)? > 0 {
            file.write_all(&buffer)?;
            most -= buffer.len() as u64;
            buffer.clear();
        }
        file.rewind().map(|()| file)
    }

    /// Returns how many bytes of the source have been read, counted before any unpacking.
    pub fn position(&self) -> u64 {
        match &self.0 {
            Kind::Mapped(_, range, start) => (range.start - start) as u64,
            Kind::Stream(stream) => stream.position(),
        }
    }

    /// Returns the names of the layers of packing found so far, from the outermost.
    pub fn packing(&self) -> Vec<&'static str> {
        if let Kind::Stream(stream) = &self.0 { stream.packing() } else { Vec::new() }
    }
}

impl Bytes {
    /// Calls `look` with all of the bytes. As with [`Input::look`], they may change meanwhile.
    pub fn look<R>(&self, look: impl FnOnce(&[u8]) -> R) -> io::Result<R> {
        match &self.0 {
            Store::Mapped(part) => part.look(look),
            Store::Owned(bytes) => Ok(look(bytes)),
        }
    }
}
