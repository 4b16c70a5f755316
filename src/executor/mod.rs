//! Spreads work over threads. All parallel work is a [`Pipeline`] of chunks on a rayon pool, which
//! keeps its results in order, uses bounded memory and can be cancelled.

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

/// Sets how many threads the library's calls use, and when they are cancelled.
///
/// The settings apply to the calls that are made within [`Executor::run`]. Without an executor,
/// calls on slices use the current [rayon] pool and always run to their end.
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

/// The error of [`Executor::run`] when its work was cancelled. See [`Executor::cancel_when`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the work was cancelled")]
#[non_exhaustive]
pub struct Cancelled;

impl Executor {
    /// Returns an executor that uses the current rayon pool and never cancels.
    pub fn new() -> Executor {
        Executor::default()
    }

    /// Uses the calling thread and up to `threads - 1` others. The others form a rayon pool that
    /// lasts for one call of the library. Unlike rayon's global pool, it also works in a process
    /// that has forked.
    ///
    /// A count of 0 means 1. The count is capped at two threads for each core, or at eight if that
    /// is more.
    #[must_use]
    pub fn threads(self, threads: usize) -> Executor {
        Executor { threads: Some(usable_threads(threads)), ..self }
    }

    /// Cancels the work once `is_cancelled` returns true. [`Executor::run`] then returns
    /// [`Cancelled`].
    ///
    /// `is_cancelled` is called about thirty times a second, only on the thread that calls `run`,
    /// and only while that thread is in a call of the library. Such a call stops within a tenth of
    /// a second. Your own code is never interrupted, and work that ends before the cancellation is
    /// noticed returns its result as usual.
    ///
    /// # What cancelling does to your code
    ///
    /// The library call that is under way does not return, so you never see a partial result. It
    /// unwinds through `run`'s closure as a panic would, but prints no message: destructors run, a
    /// `Mutex` that the closure holds is poisoned, and the rest of the closure is skipped.
    ///
    /// The same goes for a job that you gave to `files::Input::run` or `files::Input::write`. It is
    /// unwound from within a library call such as solving, and runs to its end if it makes no
    /// further such call. The sink has by then got the results of the batches up to some point, in
    /// order and with no gap. An unfinished output file is discarded, and a file that already had
    /// its name is unchanged. The `files` module has the details.
    ///
    /// # Limits
    ///
    /// Where unwinding would end the process, nothing is cancelled. In a program that is built to
    /// abort on a panic, `is_cancelled` is never called and `run` returns `Ok`. A library call in a
    /// destructor that runs during a panic or a cancellation also runs to its end.
    ///
    /// A library call follows the executor of the thread that makes it. So if `run` is called on a
    /// thread of a rayon pool, its closure should not wait for rayon jobs of its own: rayon would
    /// run other callers' jobs on that thread meanwhile, and they would be cancelled too.
    #[must_use]
    pub fn cancel_when(self, is_cancelled: impl Fn() -> bool + Send + Sync + 'static) -> Executor {
        Executor { check: Some(Arc::new(is_cancelled)), ..self }
    }

    /// Runs `work` on the calling thread. The library calls that it makes on that thread use this
    /// executor's settings. A panic in `work` is passed on.
    ///
    /// # Errors
    ///
    /// Returns [`Cancelled`] if the work was [cancelled](Executor::cancel_when). That does not undo
    /// what `work` had already done, such as a file that it had finished writing.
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

/// Runs `work`. Each pipeline that it starts gets a pool of its own, and up to `threads` threads.
pub(crate) fn on_threads<R>(threads: usize, work: impl FnOnce() -> R) -> R {
    Pool::Scoped(usable_threads(threads)).within(work)
}
