//! The one way in which work is spread over threads: a [`Pipeline`] of chunks, which is ordered,
//! bounded and cancellable.

mod in_order;
mod outbox;
mod pace;
mod pipeline;
mod pool;
mod slices;
#[cfg(test)]
mod tests;
mod workers;

use std::sync::Arc;

use crate::cancel::{self, Question, Token};
pub(crate) use pipeline::Pipeline;
pub(crate) use pool::BufferPool;
pub use slices::fill_in_batches;
pub(crate) use slices::{in_batches, in_small_batches};
use workers::Workers;
pub(crate) use workers::threads;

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
    question: Option<Question>,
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

    /// Uses the calling thread and up to `threads - 1` others, which last for one call of the
    /// library each. Unlike a pool, that also works in a process that has forked.
    #[must_use]
    pub fn threads(self, threads: usize) -> Executor {
        Executor { threads: Some(threads.max(1)), ..self }
    }

    /// Stops within a tenth of a second of `is_cancelled` turning true. That is called about thirty
    /// times a second, and only on the thread that calls [`Executor::run`].
    ///
    /// Stopping unwinds through `run`'s closure as a panic would, without a message. In a program
    /// that is built to abort on a panic, the work is finished first.
    #[must_use]
    pub fn cancel_when(self, is_cancelled: impl Fn() -> bool + Send + Sync + 'static) -> Executor {
        Executor { question: Some(Arc::new(is_cancelled)), ..self }
    }

    /// Runs `work` on the calling thread. The library's calls within it follow this executor.
    pub fn run<R>(&self, work: impl FnOnce() -> R) -> Result<R, Cancelled> {
        let work = || self.threads.map_or(Workers::Pool, Workers::Threads).within(work);
        let Some(question) = self.question.as_ref().filter(|_| cfg!(panic = "unwind")) else {
            return Ok(work());
        };
        let token = Token::within_current();
        let outcome = cancel::watching(question, &token, work)
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        outcome.filter(|_| !token.is_set()).ok_or(Cancelled)
    }
}

impl std::fmt::Debug for Executor {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Executor").field("threads", &self.threads).finish_non_exhaustive()
    }
}

/// Runs `work` on so many threads of its own.
pub(crate) fn on_threads<R>(threads: usize, work: impl FnOnce() -> R) -> R {
    Workers::Threads(threads).within(work)
}
