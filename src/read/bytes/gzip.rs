//! Inflates all members of a gzip file.
//!
//! Tapes and block devices pad a file with zeros. The `gzip` program skips them, but flate2's
//! decoder for several members does not, so this one takes its place.

use std::io::{self, BufRead, BufReader, Read};

use flate2::bufread::GzDecoder;

/// Holds the decoder of the current member, until the file has ended.
pub(super) struct Members<R>(Option<GzDecoder<BufReader<R>>>);

impl<R: Read> Members<R> {
    pub fn new(read: R) -> Members<R> {
        Members(Some(GzDecoder::new(BufReader::with_capacity(32 << 10, read))))
    }
}

impl<R: Read> Read for Members<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.0 {
            let count = member.read(buffer)?;
            if count > 0 || buffer.is_empty() {
                return Ok(count);
            }
            let has_more = skip_zeros(member.get_mut())?;
            self.0 =
                self.0.take().filter(|_| has_more).map(|done| GzDecoder::new(done.into_inner()));
        }
        Ok(0)
    }
}

/// Skips any zero bytes, and returns whether anything follows them.
fn skip_zeros(read: &mut impl BufRead) -> io::Result<bool> {
    loop {
        let bytes = read.fill_buf()?;
        match bytes.iter().take_while(|&&byte| byte == 0).count() {
            0 => return Ok(!bytes.is_empty()),
            zeros => read.consume(zeros),
        }
    }
}
