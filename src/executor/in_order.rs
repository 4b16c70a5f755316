//! State that the chunks of a run touch one at a time, in order.

use std::sync::{Condvar, Mutex};

use crate::executor::cancel::{lock, wait_for};

/// The number of condition variables. Chunk `n` waits on number `n % CONDITIONS`, so that few
/// threads are woken in vain.
const CONDITIONS: usize = 64;

pub(super) struct InOrder<S> {
    /// The number of the next chunk to pass.
    next: Mutex<u64>,
    turned: [Condvar; CONDITIONS],
    state: Mutex<S>,
}

impl<S> InOrder<S> {
    pub fn new(state: S) -> InOrder<S> {
        InOrder {
            next: Mutex::new(0),
            turned: [const { Condvar::new() }; CONDITIONS],
            state: Mutex::new(state),
        }
    }

    /// Waits until all chunks before this `number` have passed, then runs `step`. Returns `None` if
    /// the run is cancelled first.
    pub fn pass<R>(&self, number: u64, step: impl FnOnce(&mut S) -> R) -> Option<R> {
        drop(wait_for(&self.next, self.condition(number), |&next| next == number)?);
        let result = step(&mut lock(&self.state));
        *lock(&self.next) += 1;
        self.condition(number + 1).notify_all();
        Some(result)
    }

    fn condition(&self, number: u64) -> &Condvar {
        &self.turned[number as usize % CONDITIONS]
    }
}
