//! Reads and unpacks a pipe on a thread of its own. This lets the reader notice that a pipe has
//! paused without blocking on it, on any platform and through any decoders.

use std::io::{self, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::Duration;

use crate::executor::cancel;

/// A pipe that is silent for this long has paused. A writer that is merely busy is rarely that
/// slow.
const PAUSE: Duration = Duration::from_millis(1);

/// How many pieces may wait to be parsed.
const AHEAD: usize = 16;

/// The most bytes that are read at a time, which is the capacity of a pipe.
pub(super) const PIECE: usize = 1 << 16;

/// A callback that relays all bytes of a reader. It is also given the names of the layers of
/// packing that were removed from them.
type Take<'a> = &'a mut dyn FnMut(&mut dyn Read, &[&'static str]) -> io::Result<()>;

/// The bytes of one read. An empty piece marks the end of the input.
type Piece = io::Result<Vec<u8>>;

/// The receiving end of the thread that reads an input.
pub(super) struct Relay {
    pieces: Receiver<Piece>,
    peeked: Option<Piece>,
    packing: Arc<OnceLock<Vec<&'static str>>>,
}

impl Relay {
    /// Starts a thread that runs `open`, which must pass the opened input to its callback. The
    /// thread ends with the input, or at its first read after the relay is dropped.
    pub fn spawn(open: impl FnOnce(Take) -> io::Result<()> + Send + 'static) -> io::Result<Relay> {
        let (sender, pieces) = mpsc::sync_channel(AHEAD);
        let packing = Arc::new(OnceLock::new());
        let found = Arc::clone(&packing);
        thread::Builder::new().name("input".into()).spawn(move || {
            let outcome = open(&mut |read, layers| {
                found.get_or_init(|| layers.to_vec());
                send_pieces(read, &sender)
            });
            let _ = sender.send(outcome.map(|()| Vec::new()));
        })?;
        Ok(Relay { pieces, peeked: None, packing })
    }

    pub fn packing(&self) -> Vec<&'static str> {
        self.packing.get().cloned().unwrap_or_default()
    }

    /// Waits for the next piece, and checks meanwhile whether the run has been cancelled.
    pub fn next_piece(&mut self) -> Piece {
        loop {
            match self.peeked.take().map_or_else(|| self.pieces.recv_timeout(cancel::WAIT), Ok) {
                Ok(piece) => return piece,
                Err(RecvTimeoutError::Timeout) if !cancel::is_cancelled() => {}
                Err(_) => {
                    cancel::checkpoint();
                    return Err(io::Error::other("reading stopped before the end"));
                }
            }
        }
    }

    /// Whether no piece arrives within [`PAUSE`].
    pub fn is_paused(&mut self) -> bool {
        if self.peeked.is_none() {
            match self.pieces.recv_timeout(PAUSE) {
                Err(RecvTimeoutError::Timeout) => return true,
                piece => self.peeked = piece.ok(),
            }
        }
        false
    }
}

impl Read for Relay {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut piece = self.next_piece()?;
        let count = piece.as_slice().read(buffer)?;
        // Keep what didn't fit. Keep the empty piece too, so that further reads also see the end.
        if count < piece.len() || piece.is_empty() {
            self.peeked = Some(Ok(piece.split_off(count)));
        }
        Ok(count)
    }
}

/// Reads once, and appends up to `most` bytes to `buffer`. No bytes means that the input has ended.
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

/// Sends the bytes of `read` piece by piece, until they end or the relay is dropped.
fn send_pieces(read: &mut dyn Read, sender: &SyncSender<Piece>) -> io::Result<()> {
    loop {
        let mut piece = Vec::new();
        read_piece(read, &mut piece, PIECE)?;
        if piece.is_empty() || sender.send(Ok(piece)).is_err() {
            return Ok(());
        }
    }
}
