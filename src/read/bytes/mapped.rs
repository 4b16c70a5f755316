//! A file mapped into memory.

use std::fs::File;
use std::io;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use memmap2::Mmap;

use super::shrank;

/// A page fault maps the pages around it too, up to a whole huge page of the file's cache. So a
/// part that is dropped also releases the bytes before it in its first huge page. The bytes after
/// it are released with a later part.
#[cfg(unix)]
const HUGE_PAGE: usize = 2 << 20;

pub(super) struct Mapping {
    map: Mmap,
    file: File,
    /// Whether the file has shrunk, so that the mapping now reads as zeros.
    is_lost: AtomicBool,
}

/// A range of a mapping. Dropping it releases its pages, which would otherwise stay resident.
pub(super) struct Part {
    mapping: Arc<Mapping>,
    range: Range<usize>,
}

impl Mapping {
    pub fn new(file: &File) -> io::Result<Mapping> {
        let file = file.try_clone()?;
        // SAFETY: another program may change the file. The parsers take any bytes, and copy them
        // before they take them for text; `look` discards what was read from a file that shrank.
        let map = unsafe { Mmap::map(&file) }?;
        Ok(Mapping { map, file, is_lost: AtomicBool::new(false) })
    }

    pub fn len(&self) -> usize {
        self.map.len()
    }

    /// Calls `look` with the bytes in `range`. Fails, and discards the result, if the file has
    /// shrunk.
    pub fn look<R>(&self, range: Range<usize>, look: impl FnOnce(&[u8]) -> R) -> io::Result<R> {
        let read = || look(&self.map[range]);
        #[cfg(unix)]
        let read = || super::sigbus::guarded(&self.map, &self.is_lost, read);
        let seen = read();
        // The rest of the page on which a file now ends reads as zeros, with no signal.
        let is_whole = self.file.metadata()?.len() >= self.map.len() as u64;
        if is_whole && !self.is_lost.load(SeqCst) { Ok(seen) } else { Err(shrank()) }
    }
}

impl Part {
    pub fn new(mapping: &Arc<Mapping>, range: Range<usize>) -> Part {
        Part { mapping: Arc::clone(mapping), range }
    }

    pub fn look<R>(&self, look: impl FnOnce(&[u8]) -> R) -> io::Result<R> {
        self.mapping.look(self.range.clone(), look)
    }
}

#[cfg(unix)]
impl Drop for Part {
    fn drop(&mut self) {
        let (map, advice) = (&self.mapping.map, memmap2::UncheckedAdvice::DontNeed);
        let start = self.range.start / HUGE_PAGE * HUGE_PAGE;
        let end = self.range.end;
        // SAFETY: the mapping is read-only, so a page that is looked at again is only read again.
        // A failure only costs memory.
        let _ = unsafe { map.unchecked_advise_range(advice, start, end - start) };
    }
}
