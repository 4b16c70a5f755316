//! Reads and unpacks an input on a thread of its own. So the reader can see a pipe's pause without
//! being stuck in it, whatever the platform and whatever decoders lie between.

use std::io::{self, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::Duration;

use super::stream::read_piece;
use super::unpack::Take;

/// A silence this long is a pause. A writer that is merely busy rarely leaves one.
const PAUSE: Duration = Duration::from_millis(1);

/// How many pieces may wait to be parsed.
const AHEAD: usize = 16;

/// Some bytes; none at the end of the input.
type Piece = io::Result<Vec<u8>>;

pub(super) struct Relay {
    pieces: Receiver<Piece>,
    peeked: Option<Piece>,
}

impl Relay {
    /// Starts to read what `open` gives, at most `most` bytes at a time. The thread ends with the
    /// input, or at its first read after the relay is dropped.
    pub fn spawn(
        most: usize,
        open: impl FnOnce(Take) -> io::Result<()> + Send + 'static,
    ) -> io::Result<Relay> {
        let (sender, pieces) = mpsc::sync_channel(AHEAD);
        thread::Builder::new().name("input".into()).spawn(move || {
            let ending = open(&mut |read| pass_on(read, most, &sender));
            let _ = sender.send(ending.map(|()| Vec::new()));
        })?;
        Ok(Relay { pieces, peeked: None })
    }

    pub fn next_piece(&mut self) -> Piece {
        let piece = self.peeked.take().or_else(|| self.pieces.recv().ok());
        piece.unwrap_or_else(|| Err(io::Error::other("reading stopped before the end")))
    }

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

fn pass_on(read: &mut dyn Read, most: usize, sender: &SyncSender<Piece>) -> io::Result<()> {
    loop {
        let mut piece = Vec::new();
        read_piece(read, &mut piece, most)?;
        if piece.is_empty() || sender.send(Ok(piece)).is_err() {
            return Ok(());
        }
    }
}
