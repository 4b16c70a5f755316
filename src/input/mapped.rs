//! A file mapped into memory.

use std::fs::File;
use std::io;

use memmap2::Mmap;

use super::{Input, shrank};

/// How far the window grows at a time. A multiple of every page size.
const STEP: usize = 1 << 20;

pub(super) struct Mapped {
    map: Mmap,
    file: File,
    start: usize,
    end: usize,
    /// The pages before this offset have been given back.
    released: usize,
}

impl Mapped {
    pub fn new(file: &File) -> io::Result<Mapped> {
        let file = file.try_clone()?;
        // SAFETY: another program may change the file. The parsers take any bytes and copy what
        // they keep, and `verify` discards what was read from a file that shrank.
        let map = unsafe { Mmap::map(&file) }?;
        Ok(Mapped { map, file, start: 0, end: 0, released: 0 })
    }

    /// Gives back the pages behind the window, which would otherwise stay resident.
    fn release(&mut self) {
        let length = self.start / STEP * STEP - self.released;
        #[cfg(unix)]
        if length > 0 {
            let advice = memmap2::UncheckedAdvice::DontNeed;
            // SAFETY: the mapping is read-only, and these bytes are never looked at again.
            // A failure only costs memory.
            let _ = unsafe { self.map.unchecked_advise_range(advice, self.released, length) };
        }
        self.released += length;
    }
}

impl Input for Mapped {
    fn window(&self) -> &[u8] {
        &self.map[self.start..self.end]
    }

    fn consume(&mut self, count: usize) {
        self.start += count;
    }

    fn extend(&mut self) -> io::Result<bool> {
        self.release();
        let step = STEP.min(self.map.len() - self.end);
        self.end += step;
        Ok(step > 0)
    }

    #[cfg(unix)]
    fn watch(&self) {
        super::sigbus::watch(&self.map);
    }

    fn verify(&self) -> io::Result<()> {
        #[cfg(unix)]
        if super::sigbus::has_struck() {
            return Err(shrank());
        }
        // The rest of the page on which a file now ends reads as zeros, with no signal.
        let is_whole = self.file.metadata()?.len() >= self.map.len() as u64;
        if is_whole { Ok(()) } else { Err(shrank()) }
    }

    fn position(&self) -> u64 {
        self.start as u64
    }
}
