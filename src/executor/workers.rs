//! Where the threads come from.

use std::cell::Cell;
use std::thread;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Workers {
    /// The current rayon pool.
    Pool,
    Threads(usize),
}

/// A worker. It is given the means to start one more, for once it has found work.
type Work<'a> = &'a (dyn Fn(&dyn Fn()) + Sync);

thread_local!(static CURRENT: Cell<Workers> = const { Cell::new(Workers::Pool) });

/// How many threads a call from here may use. Inside a job that is one.
pub fn threads() -> usize {
    match CURRENT.get() {
        Workers::Pool => rayon::current_num_threads(),
        Workers::Threads(threads) => threads,
    }
}

impl Workers {
    /// Runs `work` with these as the current ones.
    pub fn within<R>(self, work: impl FnOnce() -> R) -> R {
        struct Restore(Workers);
        impl Drop for Restore {
            fn drop(&mut self) {
                CURRENT.set(self.0);
            }
        }
        let _restore = Restore(CURRENT.replace(self));
        work()
    }
}

/// Runs `work` on this thread and on those that it starts, and waits for them. So a short input
/// starts few threads, however many are allowed.
pub(super) fn run(work: Work) {
    let (work, more): (Work, _) =
        (&|start| Workers::Threads(1).within(|| work(start)), threads() - 1);
    match CURRENT.get() {
        Workers::Pool => rayon::in_place_scope(|scope| in_pool(scope, more, work)),
        Workers::Threads(_) => thread::scope(|scope| on_threads(scope, more, work)),
    }
}

fn in_pool<'a>(scope: &rayon::Scope<'a>, more: usize, work: Work<'a>) {
    work(&|| _ = (more > 0).then(|| scope.spawn(move |scope| in_pool(scope, more - 1, work))));
}

/// If the system refuses a thread, those that there are do the work.
fn on_threads<'a>(scope: &'a thread::Scope<'a, '_>, more: usize, work: Work<'a>) {
    let start =
        || thread::Builder::new().spawn_scoped(scope, move || on_threads(scope, more - 1, work));
    work(&|| _ = (more > 0).then(start));
}
