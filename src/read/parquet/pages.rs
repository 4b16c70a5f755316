//! Gives several threads access to the bytes of a Parquet file.
//!
//! The `parquet` crate allocates what a page's header asks for, and a failed allocation ends the
//! process. So the first numbers of each header are checked here, against the file's own totals.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::sync::{Arc, Mutex, PoisonError};

use bytes::Bytes;
use parquet::errors::Result;
use parquet::file::metadata::ParquetMetaData;
use parquet::file::reader::{ChunkReader, Length};

/// The most values that a page may have.
const MAX_VALUES: i64 = 1 << 27;

/// The type of a page that holds a dictionary.
const DICTIONARY_PAGE: i64 = 2;

#[derive(Clone)]
pub(super) struct Pages {
    file: Arc<Mutex<File>>,
    size: u64,
    /// The uncompressed size of the largest column chunk, which no page can exceed.
    max_bytes: i64,
    /// The same limit for the number of values.
    max_values: i64,
}

/// A reader that starts at a page's header, and checks that header on its first read.
pub(super) struct HeaderReader {
    pages: Pages,
    at: u64,
    is_checked: bool,
}

impl Pages {
    pub fn new(file: File, metadata: &ParquetMetaData) -> io::Result<Pages> {
        let chunks = || metadata.row_groups().iter().flat_map(|group| group.columns());
        let max_bytes = chunks().map(|chunk| chunk.uncompressed_size()).max().unwrap_or(0);
        let max_values =
            chunks().map(|chunk| chunk.num_values()).max().unwrap_or(0).min(MAX_VALUES);
        Ok(Pages {
            size: file.metadata()?.len(),
            file: Arc::new(Mutex::new(file)),
            max_bytes,
            max_values,
        })
    }

    fn read_at<T>(
        &self,
        start: u64,
        read: impl FnOnce(&mut File) -> io::Result<T>,
    ) -> io::Result<T> {
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(start))?;
        read(&mut file)
    }

    /// Whether the sizes in a page's `header` are within the file's limits, or `None` if they can't
    /// be parsed.
    ///
    /// A header is a Thrift structure: the page's type, its two sizes, perhaps a checksum, and then
    /// a structure that starts with the number of values.
    fn is_plausible(&self, mut header: &[u8]) -> Option<bool> {
        let (kind, bytes) = (next_number(&mut header)?, next_number(&mut header)?);
        while next_number(&mut header).is_some() {}
        let values = next_number(&mut header.get(1..)?)?;
        let max_values =
            if kind == DICTIONARY_PAGE { bytes.saturating_mul(8) } else { self.max_values };
        Some(bytes <= self.max_bytes && values <= max_values)
    }
}

/// Consumes the next Thrift field, if it is a 32-bit integer. That is a zigzag varint: seven bits a
/// byte, with the sign in the lowest bit.
fn next_number(rest: &mut &[u8]) -> Option<i64> {
    let digits = rest.strip_prefix(&[0x15])?;
    let length = digits.iter().take(5).position(|byte| byte & 0x80 == 0)? + 1;
    let zigzag = digits[..length].iter().rfold(0, |sum, byte| sum << 7 | i64::from(byte & 0x7f));
    *rest = &digits[length..];
    Some(zigzag >> 1 ^ -(zigzag & 1))
}

impl Length for Pages {
    fn len(&self) -> u64 {
        self.size
    }
}

impl ChunkReader for Pages {
    type T = BufReader<HeaderReader>;

    fn get_read(&self, start: u64) -> Result<BufReader<HeaderReader>> {
        Ok(BufReader::with_capacity(
            512,
            HeaderReader { pages: self.clone(), at: start, is_checked: false },
        ))
    }

    fn get_bytes(&self, start: u64, length: usize) -> Result<Bytes> {
        let mut bytes = Vec::with_capacity(length.min(self.size as usize));
        self.read_at(start, |file| file.take(length as u64).read_to_end(&mut bytes))?;
        if bytes.len() == length {
            Ok(bytes.into())
        } else {
            Err(io::Error::other("it is cut short").into())
        }
    }
}

impl Read for HeaderReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.pages.read_at(self.at, |file| file.read(buffer))?;
        self.at += count as u64;
        let is_first = !std::mem::replace(&mut self.is_checked, true);
        match is_first && self.pages.is_plausible(&buffer[..count]) != Some(true) {
            true => Err(io::Error::other("a page's header is corrupt, or the page is too large")),
            false => Ok(count),
        }
    }
}
