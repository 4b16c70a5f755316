//! The one way in which work is spread over threads: a [`Pipeline`] of chunks on a rayon pool,
//! which is ordered, bounded and cancellable.

pub(crate) mod cancel;
mod in_order;
mod outbox;
mod pace;
mod pipeline;
mod pool;
mod side_by_side;
mod slices;
#[cfg(test)]
mod tests;
mod workers;

use std::sync::Arc;

use cancel::{CancelCheck, Token};
pub(crate) use pipeline::{Fed, Pipeline, UNKNOWN};
pub(crate) use pool::BufferPool;
pub(crate) use side_by_side::side_by_side;
pub use slices::fill_in_batches;
pub(crate) use slices::{batch_size, for_each_batch, in_batches, in_small_batches};
use workers::Pool;
pub use workers::cores;
pub(crate) use workers::{threads, usable_threads};

/// Says on how many threads the library's calls run, and when they should stop.
///
/// Without one, calls on slices run on the current [rayon] pool, to their end.
///
/// ```
/// use std::time::{Duration, Instant};
/// use gridlane::{Executor, Puzzle, Solver};
///
/// let deadline = Instant::now() + Duration::from_millis(50);
/// let executor = Executor::new().threads(2).cancel_when(move || Instant::now() > deadline);
/// let counts = executor.run(|| Solver::new().count_all(&[Puzzle::EMPTY], u64::MAX));
/// assert!(counts.is_err());
/// ```
#[derive(Clone, Default)]
pub struct Executor {
    threads: Option<usize>,
    check: Option<CancelCheck>,
}

/// The work of an [`Executor`] was stopped before its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the work was cancelled")]
#[non_exhaustive]
pub struct Cancelled;

impl Executor {
    /// One that uses the current rayon pool, and never cancels.
    pub fn new() -> Executor {
        Executor::default()
    }

    /// Uses the calling thread and up to `threads - 1` others, in a rayon pool that lasts for one
    /// call of the library. Unlike the global pool, that also works in a process that has forked.
    ///
    /// No call uses more than two threads for each core, or eight if that is more.
    #[must_use]
    pub fn threads(self, threads: usize) -> Executor {
        Executor { threads: Some(usable_threads(threads)), ..self }
    }

    /// Stops within a tenth of a second of `is_cancelled` turning true. That is called about thirty
    /// times a second, and only on the thread that calls [`Executor::run`].
    ///
    /// Stopping unwinds through `run`'s closure as a panic would, without a message. In a program
    /// that is built to abort on a panic, or in a destructor during a panic, the work is finished
    /// first.
    ///
    /// The library's calls follow the executor of the thread that makes them. So if `run` is called
    /// on a thread of a rayon pool, its closure should not wait for rayon jobs of its own: rayon
    /// would run other callers' jobs on that thread meanwhile, and they would be stopped too.
    #[must_use]
    pub fn cancel_when(self, is_cancelled: impl Fn() -> bool + Send + Sync + 'static) -> Executor {
        Executor { check: Some(Arc::new(is_cancelled)), ..self }
    }

    /// Runs `work` on the calling thread. The library's calls within it follow this executor.
    pub fn run<R>(&self, work: impl FnOnce() -> R) -> Result<R, Cancelled> {
        let work = || self.threads.map_or(Pool::Current, Pool::Scoped).within(work);
        let Some(check) = &self.check else { return Ok(work()) };
        let token = Token::within_current(Some(Arc::clone(check)));
        let outcome = cancel::run_cancellable(&token, work)
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        outcome.filter(|_| !token.is_set()).ok_or(Cancelled)
    }
}

impl std::fmt::Debug for Executor {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Executor").field("threads", &self.threads).finish_non_exhaustive()
    }
}

/// Runs `work`, whose runs each get a pool of so many threads.
pub(crate) fn on_threads<R>(threads: usize, work: impl FnOnce() -> R) -> R {
    Pool::Scoped(usable_threads(threads)).within(work)
}
