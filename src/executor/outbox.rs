//! Holds results until it is their turn at the sink.
//!
//! A worker leaves its results here and goes on. The worker that leaves the result that is next in
//! order also hands it to the sink, along with all that are ready behind it. A worker waits only if
//! it is far ahead of the earliest chunk, and the earliest chunk never waits for a later one, so
//! nothing deadlocks.

use std::collections::VecDeque;
use std::sync::{Condvar, Mutex};

use crate::executor::cancel::{lock, wait_for};

/// How many results one chunk may have waiting.
const MOST_WAITING: usize = 2;

pub(super) struct Outbox<T> {
    state: Mutex<State<T>>,
    changed: Condvar,
    /// How many chunks may be under way.
    window: u64,
}

struct State<T> {
    /// The number of the earliest chunk whose results have not all gone to the sink.
    first: u64,
    /// The chunks from `first` on.
    chunks: VecDeque<ChunkResults<T>>,
    /// Whether a worker is handing results to the sink. It stays true once the sink has failed.
    is_draining: bool,
}

struct ChunkResults<T> {
    waiting: VecDeque<T>,
    has_ended: bool,
}

impl<T> Outbox<T> {
    pub fn new(window: usize) -> Outbox<T> {
        let state = State { first: 0, chunks: VecDeque::new(), is_draining: false };
        Outbox { state: Mutex::new(state), changed: Condvar::new(), window: window as u64 }
    }

    /// Waits until the chunk with this `number` may begin. Returns false if the run is cancelled
    /// first.
    pub fn admit(&self, number: u64) -> bool {
        wait_for(&self.state, &self.changed, |state| number < state.first + self.window).is_some()
    }

    /// Waits until the chunk with this `number` has ended and all its results have gone to the
    /// sink, or until the run is cancelled.
    pub fn await_end(&self, number: u64) {
        drop(wait_for(&self.state, &self.changed, |state| number < state.first));
    }

    /// Adds a result of the chunk with this `number`, or marks its end if `result` is `None`. Then
    /// hands all results that are due to `sink`, unless another worker is doing so. Once `sink`
    /// returns false, it is given nothing more.
    pub fn put(&self, number: u64, result: Option<T>, sink: impl Fn(T) -> bool) {
        let waiting = |state: &State<T>| {
            state.chunks.get((number - state.first) as usize).map_or(0, |chunk| chunk.waiting.len())
        };
        let has_room = |state: &State<T>| result.is_none() || waiting(state) < MOST_WAITING;
        let Some(mut state) = wait_for(&self.state, &self.changed, has_room) else { return };
        let index = (number - state.first) as usize;
        let length = state.chunks.len().max(index + 1);
        state
            .chunks
            .resize_with(length, || ChunkResults { waiting: VecDeque::new(), has_ended: false });
        state.chunks[index].has_ended = result.is_none();
        state.chunks[index].waiting.extend(result);
        if std::mem::replace(&mut state.is_draining, true) {
            return;
        }
        while let Some(next) = state.take_next(&self.changed) {
            drop(state);
            if !sink(next) {
                return;
            }
            state = lock(&self.state);
        }
        state.is_draining = false;
    }
}

impl<T> State<T> {
    /// Removes the result that is next in order, if it is ready, and wakes the waiting workers.
    fn take_next(&mut self, changed: &Condvar) -> Option<T> {
        loop {
            let chunk = self.chunks.front_mut()?;
            let next = chunk.waiting.pop_front();
            if next.is_none() && !chunk.has_ended {
                return None;
            }
            changed.notify_all();
            if next.is_some() {
                return next;
            }
            self.chunks.pop_front();
            self.first += 1;
        }
    }
}
