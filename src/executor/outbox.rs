//! Where results wait for their turn at the sink.
//!
//! A worker leaves its results here and goes on. Whoever leaves the one that is next also hands it
//! to the sink, with all that are ready behind it. A worker waits only if it is far ahead of the
//! earliest chunk, and that one never waits for a later one, so nothing deadlocks.

use std::collections::VecDeque;
use std::sync::{Condvar, Mutex};

use crate::executor::cancel::{lock, wait_for};

/// Results that one chunk may have waiting.
const MOST_WAITING: usize = 2;

pub(super) struct Outbox<T> {
    state: Mutex<State<T>>,
    changed: Condvar,
    /// How many chunks may be under way.
    window: u64,
}

struct State<T> {
    /// The number of the earliest chunk that has not been handed on whole.
    first: u64,
    /// For it and those after it, their results, and whether they have ended.
    chunks: VecDeque<(VecDeque<T>, bool)>,
    is_draining: bool,
}

impl<T> Outbox<T> {
    pub fn new(window: usize) -> Outbox<T> {
        let state = State { first: 0, chunks: VecDeque::new(), is_draining: false };
        Outbox { state: Mutex::new(state), changed: Condvar::new(), window: window as u64 }
    }

    /// Waits until the chunk with this `number` may begin. False if the run is cancelled first.
    pub fn admit(&self, number: u64) -> bool {
        wait_for(&self.state, &self.changed, |state| number < state.first + self.window).is_some()
    }

    /// Waits until all of that chunk has been handed on.
    pub fn await_end(&self, number: u64) {
        drop(wait_for(&self.state, &self.changed, |state| number < state.first));
    }

    /// Leaves a result of a chunk, or with `None` ends it. Once `sink` returns false, it is given
    /// nothing more.
    pub fn put(&self, number: u64, result: Option<T>, sink: impl Fn(T) -> bool) {
        let waiting = |state: &State<T>| {
            state.chunks.get((number - state.first) as usize).map_or(0, |it| it.0.len())
        };
        let has_room = |state: &State<T>| result.is_none() || waiting(state) < MOST_WAITING;
        let Some(mut state) = wait_for(&self.state, &self.changed, has_room) else { return };
        let index = (number - state.first) as usize;
        let length = state.chunks.len().max(index + 1);
        state.chunks.resize_with(length, Default::default);
        state.chunks[index].1 = result.is_none();
        state.chunks[index].0.extend(result);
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
    fn take_next(&mut self, changed: &Condvar) -> Option<T> {
        loop {
            let (results, has_ended) = self.chunks.front_mut()?;
            let next = results.pop_front();
            if next.is_none() && !*has_ended {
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
