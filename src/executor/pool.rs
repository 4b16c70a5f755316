//! A pool of buffers for reuse. New ones would cost more in page faults than easy puzzles cost to
//! solve.

use std::sync::Mutex;

use crate::executor::cancel::lock;

#[derive(Default)]
pub struct BufferPool<T>(Mutex<Vec<T>>);

impl<T: Default> BufferPool<T> {
    /// Returns a used buffer, which still has its old contents, or else a new one.
    pub fn take(&self) -> T {
        lock(&self.0).pop().unwrap_or_default()
    }

    pub fn give_back(&self, buffer: T) {
        lock(&self.0).push(buffer);
    }
}
