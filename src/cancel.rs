//! Stopping work that is no longer wanted.
//!
//! Every loop that may run or wait for long calls [`checkpoint`]. Once the work is cancelled, that
//! unwinds to where it was started, without a message. So no function returns half a result, and
//! none needs an argument for it.

use std::cell::{Cell, RefCell};
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// How long a wait may last between two checkpoints.
pub const WAIT: Duration = Duration::from_millis(15);

/// How often the caller is asked whether to cancel. Python must take its lock to tell.
const ASK_EVERY: Duration = Duration::from_millis(30);

/// Says whether to cancel.
pub type Question = Arc<dyn Fn() -> bool + Send + Sync>;

/// Cancels some work, and all that was started within it.
#[derive(Default)]
pub struct Token {
    is_set: AtomicBool,
    outer: Option<Arc<Token>>,
}

/// A question for this thread to ask, the token that a yes sets, and when to ask next.
struct Watch(Question, Arc<Token>, Instant);

/// What a checkpoint unwinds with.
struct Unwinding;

thread_local! {
    static TOKEN: RefCell<Option<Arc<Token>>> = const { RefCell::new(None) };
    static WATCH: Cell<Option<Box<Watch>>> = const { Cell::new(None) };
}

impl Token {
    /// A token for a part of the work that this thread is doing.
    pub fn within_current() -> Arc<Token> {
        Arc::new(Token { outer: TOKEN.with_borrow(Clone::clone), ..Token::default() })
    }

    pub fn set(&self) {
        self.is_set.store(true, Relaxed);
    }

    pub fn is_set(&self) -> bool {
        self.is_set.load(Relaxed) || self.outer.as_ref().is_some_and(|outer| outer.is_set())
    }
}

/// Unwinds if this thread's work has been cancelled. It takes a few nanoseconds.
///
/// In a program that aborts on a panic it does nothing, and a run stops after its current chunks.
#[inline(never)]
pub fn checkpoint() {
    if is_cancelled() && cfg!(panic = "unwind") {
        panic::resume_unwind(Box::new(Unwinding));
    }
}

pub fn is_cancelled() -> bool {
    // It is taken out meanwhile, since the question may start work of its own.
    if let Some(mut watch) = WATCH.take() {
        if Instant::now() >= watch.2 {
            watch.0().then(|| watch.1.set());
            watch.2 = Instant::now() + ASK_EVERY;
        }
        WATCH.set(Some(watch));
    }
    TOKEN.with_borrow(|token| token.as_ref().is_some_and(|token| token.is_set()))
}

/// Runs `work` under `token`; `None` if it stopped at a checkpoint. A panic sets the token too.
pub fn under<R>(token: &Arc<Token>, work: impl FnOnce() -> R) -> std::thread::Result<Option<R>> {
    let outer = TOKEN.replace(Some(Arc::clone(token)));
    let outcome = panic::catch_unwind(AssertUnwindSafe(work));
    TOKEN.set(outer);
    outcome.map(Some).or_else(|cause| {
        token.set();
        if cause.is::<Unwinding>() { Ok(None) } else { Err(cause) }
    })
}

/// As [`under`], and this thread's checkpoints ask `question` whether to set the token.
pub fn watching<R>(
    question: &Question,
    token: &Arc<Token>,
    work: impl FnOnce() -> R,
) -> std::thread::Result<Option<R>> {
    let watch = Watch(Arc::clone(question), Arc::clone(token), Instant::now() + ASK_EVERY);
    let outer = WATCH.replace(Some(Box::new(watch)));
    let outcome = under(token, work);
    WATCH.set(outer);
    outcome
}

/// Locks `state` once it `is_ready`; `None` if the work is cancelled first.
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

/// A panic cancels the run that it is in, so what it left half done is never used.
pub fn lock<T>(state: &Mutex<T>) -> MutexGuard<'_, T> {
    state.lock().unwrap_or_else(PoisonError::into_inner)
}
