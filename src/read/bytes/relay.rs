//! Reads and unpacks a pipe on a thread of its own. So the reader can see a pipe's pause without
//! being stuck in it, whatever the platform and whatever decoders lie between.

use std::io::{self, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::Duration;

use crate::executor::cancel;

/// A silence this long is a pause. A writer that is merely busy rarely leaves one.
const PAUSE: Duration = Duration::from_millis(1);

/// How many pieces may wait to be parsed.
const AHEAD: usize = 16;

/// The most that is read at a time: what a pipe holds.
pub(super) const PIECE: usize = 1 << 16;

/// Takes the bytes to relay, and the names of the layers of packing that were around them.
type Take<'a> = &'a mut dyn FnMut(&mut dyn Read, &[&'static str]) -> io::Result<()>;

/// Some bytes; none at the end of the input.
type Piece = io::Result<Vec<u8>>;

pub(super) struct Relay {
    pieces: Receiver<Piece>,
    peeked: Option<Piece>,
    packing: Arc<OnceLock<Vec<&'static str>>>,
}

impl Relay {
    /// Starts to read what `open` gives. The thread ends with the
    /// input, or at its first read after the relay is dropped.
    pub fn spawn(open: impl FnOnce(Take) -> io::Result<()> + Send + 'static) -> io::Result<Relay> {
        let (sender, pieces) = mpsc::sync_channel(AHEAD);
        let packing = Arc::new(OnceLock::new());
        let found = Arc::clone(&packing);
        thread::Builder::new().name("input".into()).spawn(move || {
            let ending = open(&mut |read, layers| {
                found.get_or_init(|| layers.to_vec());
                pass_on(read, &sender)
            });
            let _ = sender.send(ending.map(|()| Vec::new()));
        })?;
        Ok(Relay { pieces, peeked: None, packing })
    }

    pub fn packing(&self) -> Vec<&'static str> {
        self.packing.get().cloned().unwrap_or_default()
    }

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
        // The empty piece that ends the input stays, for any further read.
        if count < piece.len() || piece.is_empty() {
            self.peeked = Some(Ok(piece.split_off(count)));
        }
        Ok(count)
    }
}

/// Appends what one read gives, which is nothing only at the end.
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

fn pass_on(read: &mut dyn Read, sender: &SyncSender<Piece>) -> io::Result<()> {
    loop {
        let mut piece = Vec::new();
        read_piece(read, &mut piece, PIECE)?;
        if piece.is_empty() || sender.send(Ok(piece)).is_err() {
            return Ok(());
        }
    }
}
