//! The bytes of an input, seen through a window that slides forward in bounded memory.

mod archive;
mod encoding;
mod gzip;
mod mapped;
mod relay;
#[cfg(unix)]
mod sigbus;
mod source;
mod stream;
mod unpack;
mod window;

use std::io;

pub(crate) use archive::is_data_name;
pub use encoding::{Encoding, UnknownEncoding};
pub use source::Source;
#[cfg(test)]
pub(crate) use source::from_pipe;
pub(crate) use source::{from_bytes, from_range};
pub(crate) use stream::Fill;
pub(crate) use unpack::{NPY_MAGIC, PARQUET_MAGIC};
pub(crate) use window::Input;

fn shrank() -> io::Error {
    io::Error::other("the file shrank while it was being read")
}

fn refusal(cause: impl Into<String>) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, cause.into())
}
