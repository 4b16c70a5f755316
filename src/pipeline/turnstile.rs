//! State that parallel jobs must touch in input order.

use std::ops::Range;
use std::sync::{Condvar, Mutex};

/// Lets chunks through one at a time, in order. The job must pass it once for every chunk.
pub struct Turnstile<T> {
    /// The number of the next item to pass, and the state.
    inner: Mutex<(u64, T)>,
    turned: Condvar,
}

impl<T> Turnstile<T> {
    /// A turnstile that waits for item 0.
    pub fn new(state: T) -> Turnstile<T> {
        Turnstile { inner: Mutex::new((0, state)), turned: Condvar::new() }
    }

    /// Waits until all items before `items` have passed, then runs `step`.
    pub fn pass<R>(&self, items: Range<u64>, step: impl FnOnce(&mut T) -> R) -> R {
        let waiting = self
            .inner
            .lock()
            .and_then(|inner| self.turned.wait_while(inner, |(next, _)| *next != items.start));
        let mut inner = waiting.expect("no earlier step panicked");
        inner.0 = items.end;
        self.turned.notify_all();
        step(&mut inner.1)
    }

    /// The state, once all chunks have passed.
    pub fn into_inner(self) -> T {
        self.inner.into_inner().expect("no step panicked").1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chunks_that_arrive_backwards_pass_forwards() {
        let turnstile = Turnstile::new(Vec::new());
        std::thread::scope(|scope| {
            for chunk in (0..5).rev() {
                let turnstile = &turnstile;
                scope.spawn(move || {
                    turnstile.pass(3 * chunk..3 * chunk + 3, |seen| seen.push(chunk))
                });
            }
        });
        assert_eq!(turnstile.into_inner(), [0, 1, 2, 3, 4]);
    }
}
