//! Cancels work by unwinding.
//!
//! Every loop that may run or wait for long calls [`checkpoint`]. Once the work is cancelled, that
//! call unwinds to [`run_cancellable`], without a message. So no function returns half a result,
//! and none needs an argument for cancelling.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

/// How long a wait may last between two checkpoints.
pub const WAIT: Duration = Duration::from_millis(15);

/// How often a [`CancelCheck`] is called. It is not called more often, since Python's check must
/// take the interpreter's lock.
const POLL_EVERY: Duration = Duration::from_millis(30);

/// A caller's function that says whether to cancel.
pub type CancelCheck = Arc<dyn Fn() -> bool + Send + Sync>;

/// A flag that cancels some work when it is set, along with all work that was started within it.
pub struct Token {
    is_set: AtomicBool,
    /// The token of the work that this work is a part of.
    outer: Option<Arc<Token>>,
    poller: Option<Poller>,
}

/// Calls a [`CancelCheck`] now and then, on the thread that made the token and on no other.
struct Poller {
    check: CancelCheck,
    thread: ThreadId,
    /// When the check is next to be called.
    due: Mutex<Instant>,
}

/// The token that a thread works under, if it has one.
pub struct Context(Option<Arc<Token>>);

/// The payload that a checkpoint unwinds with, which tells a cancellation from a panic.
struct Unwinding;

thread_local! {
    /// The token of the work that this thread is doing.
    static TOKEN: Cell<Option<Arc<Token>>> = const { Cell::new(None) };
}

impl Token {
    /// Returns a token for a part of the work that this thread is doing. It is set when that work's
    /// token is set, or when `check` returns true.
    pub fn within_current(check: Option<CancelCheck>) -> Arc<Token> {
        let poller = check.filter(|_| can_unwind()).map(|check| Poller {
            check,
            thread: thread::current().id(),
            due: Mutex::new(Instant::now() + POLL_EVERY),
        });
        Arc::new(Token { is_set: AtomicBool::new(false), outer: Context::current().0, poller })
    }

    pub fn set(&self) {
        self.is_set.store(true, Relaxed);
    }

    pub fn is_set(&self) -> bool {
        self.is_set.load(Relaxed) || self.outer.as_ref().is_some_and(|outer| outer.is_set())
    }

    /// Calls the checks of this token and of its outer tokens, if they are due. A token whose check
    /// returns true is set.
    fn poll(&self) {
        if self.poller.as_ref().is_some_and(Poller::wants_to_cancel) {
            self.set();
        }
        if let Some(outer) = &self.outer {
            outer.poll();
        }
    }
}

impl Context {
    /// The context of work that nothing cancels.
    pub const NONE: Context = Context(None);

    /// Returns the context for work that this thread starts. A thread that cannot unwind would have
    /// to return half a result, so the work that it starts gets no token and always finishes.
    pub fn current() -> Context {
        let token = TOKEN.take();
        TOKEN.set(token.clone());
        Context(token.filter(|_| can_unwind()))
    }

    /// Runs `work` in this context, and then returns to the thread's own.
    pub fn enter<R>(&self, work: impl FnOnce() -> R) -> R {
        struct Restore(Option<Arc<Token>>);
        impl Drop for Restore {
            fn drop(&mut self) {
                TOKEN.set(self.0.take());
            }
        }
        let _restore = Restore(TOKEN.replace(self.0.clone()));
        work()
    }
}

impl Poller {
    fn wants_to_cancel(&self) -> bool {
        if thread::current().id() != self.thread || Instant::now() < *lock(&self.due) {
            return false;
        }
        let answer = (self.check)();
        *lock(&self.due) = Instant::now() + POLL_EVERY;
        answer
    }
}

/// Unwinds if this thread's work has been cancelled and the thread [can unwind](can_unwind). It
/// takes a few nanoseconds.
#[inline(never)]
pub fn checkpoint() {
    if can_unwind() && is_cancelled() {
        panic::resume_unwind(Box::new(Unwinding));
    }
}

/// Whether unwinding is safe. It would end the process if the program is built to abort on a
/// panic, or in a destructor that an earlier unwinding has called.
fn can_unwind() -> bool {
    cfg!(panic = "unwind") && !thread::panicking()
}

/// Whether this thread's work has been cancelled.
pub fn is_cancelled() -> bool {
    // The thread has no token during the poll, since a check may itself call the library.
    let Some(token) = TOKEN.take() else { return false };
    token.poll();
    let is_set = token.is_set();
    TOKEN.set(Some(token));
    is_set
}

/// Runs `work` under `token`. The result is `None` if it stopped at a checkpoint, and an error if
/// it panicked, which sets the token too.
pub fn run_cancellable<R>(
    token: &Arc<Token>,
    work: impl FnOnce() -> R,
) -> thread::Result<Option<R>> {
    let run = || Context(Some(Arc::clone(token))).enter(work);
    panic::catch_unwind(AssertUnwindSafe(run)).map(Some).or_else(|cause| {
        // rayon may pass on the unwinding of another run. To take that for this run's own would end
        // it quietly with half a result, so it counts as a panic.
        let is_cancelled = cause.is::<Unwinding>() && token.is_set();
        token.set();
        if is_cancelled { Ok(None) } else { Err(cause) }
    })
}

/// Waits until `is_ready` holds for `state`, and returns it locked. Returns `None` if the work is
/// cancelled first.
pub fn wait_for<'a, T>(
    state: &'a Mutex<T>,
    changed: &Condvar,
    is_ready: impl Fn(&T) -> bool,
) -> Option<MutexGuard<'a, T>> {
    loop {
        let waited = changed.wait_timeout_while(lock(state), WAIT, |state| !is_ready(state));
        let (state, _) = waited.unwrap_or_else(PoisonError::into_inner);
        if is_ready(&state) {
            return Some(state);
        }
        drop(state);
        if is_cancelled() {
            return None;
        }
    }
}

/// Locks `state` even if it is poisoned. That is safe because a panic cancels its run, so state
/// that was left half changed is never used.
pub fn lock<T>(state: &Mutex<T>) -> MutexGuard<'_, T> {
    state.lock().unwrap_or_else(PoisonError::into_inner)
}
