//! The bytes of an input, seen through a window that slides forward in bounded memory.

mod archive;
mod mapped;
mod relay;
#[cfg(unix)]
mod sigbus;
mod source;
mod stream;
mod unpack;

use std::io;

pub use source::Source;
pub(crate) use source::from_bytes;
#[cfg(test)]
pub(crate) use source::from_pipe;

/// A window on an input's bytes.
pub(crate) trait Input: Send {
    /// The bytes that have arrived and are not yet consumed.
    fn window(&self) -> &[u8];

    /// Drops the first `count` bytes of the window.
    fn consume(&mut self, count: usize);

    /// Makes the window longer, waiting if need be. False at the end of the input.
    fn extend(&mut self) -> io::Result<bool>;

    /// Whether [`Input::extend`] would have to wait for the program at the other end of a pipe.
    fn is_paused(&mut self) -> bool {
        false
    }

    /// Says that this thread is about to look at the window, up to its next [`Input::verify`].
    fn watch(&self) {}

    /// Fails if the bytes seen so far can't be trusted, since the file changed under them.
    fn verify(&self) -> io::Result<()> {
        Ok(())
    }

    /// How many bytes of the source have been read, as stored.
    fn position(&self) -> u64;
}

fn shrank() -> io::Error {
    io::Error::other("the file shrank while it was being read")
}

fn refusal(cause: impl Into<String>) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, cause.into())
}
