//! Runs the library's calls while Python goes on, and stops them on Ctrl-C.
//!
//! Each call has a rayon pool of its own. The global pool would be dead in a forked process, such
//! as a data loader's worker.

use std::cell::RefCell;
use std::num::NonZero;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use gridlane::Executor;
use gridlane::internal::{cores, fill_in_batches};
use pyo3::prelude::*;

/// The most threads that a call may use; `None` for one on each core.
pub type Threads = Option<NonZero<usize>>;

/// The most items in a batch. The allocator gives the buffers of a larger one back to the system,
/// and their page faults cost half as much as solving.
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

/// Runs `work` without the interpreter. What a signal's handler raises stops it, and is returned.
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
    // A call that is made within another one is also stopped with that.
    py.detach(|| executor.run(work)).map_err(|cancelled| match raised.get() {
        Some(error) => error.clone_ref(py),
        None => pyo3::exceptions::PyKeyboardInterrupt::new_err(cancelled.to_string()),
    })
}

/// Has `work` fill `slots` a batch at a time, given their indices. Returns what else it makes of
/// each batch, in order. The library's calls within `work` stay on its thread.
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

/// As [`fill`], for `count` items that have no slots.
pub fn in_batches<R: Send>(
    py: Python,
    threads: Threads,
    count: usize,
    work: impl Fn(Range<usize>) -> R + Sync,
) -> PyResult<Vec<R>> {
    fill(py, threads, &mut vec![(); count], |indices, _| work(indices))
}
