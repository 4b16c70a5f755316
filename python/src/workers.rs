//! Spreads work over threads, while the caller lets Python run and listens for Ctrl-C.
//!
//! The threads last for one call. A pool would be dead in a forked process, such as a data
//! loader's worker.

use std::convert::Infallible;
use std::num::NonZero;
use std::ops::{Range, RangeInclusive};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError::Timeout};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};
use std::{panic, thread};

use gridlane::internal::Pace;
use pyo3::prelude::*;

/// How often the caller looks for a signal.
const POLL: Duration = Duration::from_millis(20);

/// Batch sizes for work that takes microseconds a puzzle: the pace alone decides.
pub const QUICK: RangeInclusive<usize> = 1..=usize::MAX;

/// As [`QUICK`], but with none of the small first batches, whose tails would show in solving.
pub const FULL: RangeInclusive<usize> = 4096..=usize::MAX;

/// Batch sizes for work that may take a millisecond a puzzle. They stay small, so that a run of
/// hard puzzles after easy ones does not hold up an interruption.
pub const SLOW: RangeInclusive<usize> = 1..=256;

/// The threads of one call.
pub struct Workers {
    pub threads: usize,
    /// Set when the results are no longer wanted.
    pub stop: AtomicBool,
}

/// The slots that no thread has taken yet, and the index of the first.
struct Queue<'a, T>(Mutex<(usize, &'a mut [T])>);

impl Workers {
    /// As many as asked for, up to one for each core.
    pub fn new(threads: Option<NonZero<usize>>) -> Workers {
        let cores = thread::available_parallelism().unwrap_or(NonZero::<usize>::MIN);
        let threads = threads.map_or(cores, |threads| threads.min(cores));
        Workers { threads: threads.get(), stop: AtomicBool::new(false) }
    }

    /// Has `work` fill `slots`, a batch at a time, given their indices. Returns what else it made
    /// of each batch, in no order.
    pub fn fill<T: Send, R: Send>(
        &self,
        py: Python,
        slots: &mut [T],
        sizes: RangeInclusive<usize>,
        work: impl Fn(Range<usize>, &mut [T]) -> R + Sync,
    ) -> PyResult<Vec<R>> {
        let (threads, share) = (self.threads.min(slots.len()), slots.len().div_ceil(self.threads));
        let size = |pace: &Pace| pace.items().clamp(*sizes.start(), *sizes.end()).min(share);
        let queue = Queue(Mutex::new((0, slots)));
        let drain = || {
            let (mut pace, mut results) = (Pace::default(), Vec::new());
            while !self.stop.load(Relaxed)
                && let Some((indices, batch)) = queue.take(size(&pace))
            {
                let start = Instant::now();
                results.push(work(indices, batch));
                pace.record(batch.len(), start.elapsed());
            }
            results
        };
        let results = py.detach(|| self.run(threads, &drain))?;
        py.check_signals()?;
        Ok(results.into_iter().flatten().collect())
    }

    fn run<R: Send>(&self, threads: usize, job: &(impl Fn() -> R + Sync)) -> PyResult<Vec<R>> {
        thread::scope(|scope| {
            let (alive, all_gone) = mpsc::channel();
            let spawn = |alive| {
                thread::Builder::new().spawn_scoped(scope, move || {
                    let _alive = alive;
                    job()
                })
            };
            let handles: Result<Vec<_>, _> = vec![alive; threads].into_iter().map(spawn).collect();
            let handles = handles.map_err(PyErr::from).and_then(|it| wait(&all_gone).map(|()| it));
            let handles = handles.inspect_err(|_| self.stop.store(true, Relaxed))?;
            let joined = handles.into_iter().map(|handle| handle.join());
            Ok(joined.map(|it| it.unwrap_or_else(|cause| panic::resume_unwind(cause))).collect())
        })
    }
}

/// Waits until every sender is dropped, or a signal's handler raises an exception.
fn wait(all_gone: &Receiver<Infallible>) -> PyResult<()> {
    while all_gone.recv_timeout(POLL) == Err(Timeout) {
        Python::try_attach(|py| py.check_signals()).transpose()?;
    }
    Ok(())
}

impl<'a, T> Queue<'a, T> {
    fn take(&self, most: usize) -> Option<(Range<usize>, &'a mut [T])> {
        let (next, rest) = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let batch = rest.split_off_mut(..most.min(rest.len())).filter(|it| !it.is_empty())?;
        *next += batch.len();
        Some((*next - batch.len()..*next, batch))
    }
}
