//! Runs the library's calls with the GIL released, and stops them on Ctrl-C.
//!
//! Each call has a rayon pool of its own. The global pool's threads would not exist in a forked
//! process, such as a data loader's worker.

use std::cell::RefCell;
use std::num::NonZero;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use gridlane::Executor;
use gridlane::internal::{cores, fill_in_batches};
use pyo3::prelude::*;

/// The most threads that a call may use; `None` for one on each core.
pub type Threads = Option<NonZero<usize>>;

/// The most items in a batch. The allocator would return the buffers of a larger batch to the
/// system, and the page faults of getting them back cost half as much as solving.
const BATCH: usize = 8192;

thread_local! {
    /// A Python function that raises if the calls on this thread are to stop.
    static EXTRA_CHECK: RefCell<Option<Py<PyAny>>> = const { RefCell::new(None) };
}

/// Calls `work`, and stops the library's calls within it once `check` raises.
#[pyfunction]
pub fn interruptible<'py>(
    work: Bound<'py, PyAny>,
    check: Py<PyAny>,
) -> PyResult<Bound<'py, PyAny>> {
    let outer = EXTRA_CHECK.replace(Some(check));
    let result = work.call0();
    EXTRA_CHECK.set(outer);
    result
}

/// Runs `work` with the GIL released. If a signal handler raises an exception, `work` is stopped
/// and the exception is returned.
pub fn run<R: Send>(py: Python, threads: Threads, work: impl FnOnce() -> R + Send) -> PyResult<R> {
    let raised = Arc::new(OnceLock::new());
    let has_raised = {
        let raised = Arc::clone(&raised);
        let extra =
            EXTRA_CHECK.with_borrow(|check| check.as_ref().map(|check| check.clone_ref(py)));
        move || {
            let check = |py: Python| {
                py.check_signals()?;
                extra.iter().try_for_each(|check| check.call0(py).map(drop))
            };
            if let Some(Err(error)) = Python::try_attach(check) {
                raised.get_or_init(|| error);
            }
            raised.get().is_some()
        }
    };
    let threads = threads.map_or(cores(), |threads| threads.get().min(cores()));
    let executor = Executor::new().threads(threads).cancel_when(has_raised);
    // A call that is nested in another is also cancelled along with the outer one. It then has no
    // exception of its own.
    py.detach(|| executor.run(work)).map_err(|cancelled| match raised.get() {
        Some(error) => error.clone_ref(py),
        None => pyo3::exceptions::PyKeyboardInterrupt::new_err(cancelled.to_string()),
    })
}

/// Calls `work` on all threads to fill `slots` a batch at a time, passing it the batch's indices
/// and slots. Returns what `work` returned for each batch, in order. The library's calls within
/// `work` stay on the thread that runs it.
pub fn fill<T: Send, R: Send>(
    py: Python,
    threads: Threads,
    slots: &mut [T],
    work: impl Fn(Range<usize>, &mut [T]) -> R + Sync,
) -> PyResult<Vec<R>> {
    let work = |start: usize, slots: &mut [T]| {
        let batches = (start..).step_by(BATCH).zip(slots.chunks_mut(BATCH));
        batches.map(|(start, slots)| work(start..start + slots.len(), slots)).collect::<Vec<_>>()
    };
    run(py, threads, || fill_in_batches(slots, work).into_iter().flatten().collect())
}

/// As [`fill`], for work on `count` items that fills no array.
pub fn in_batches<R: Send>(
    py: Python,
    threads: Threads,
    count: usize,
    work: impl Fn(Range<usize>) -> R + Sync,
) -> PyResult<Vec<R>> {
    fill(py, threads, &mut vec![(); count], |indices, _| work(indices))
}
