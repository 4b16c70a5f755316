//! The workers of a run: the calling thread, and helpers that are jobs on a rayon pool.
//!
//! The calling thread works too, since only it may ask whether to cancel. It starts the helpers
//! once it has seen that there is more to do, so a short input starts no threads.

use std::cell::Cell;
use std::num::NonZero;
use std::sync::{Barrier, LazyLock};
use std::thread;

use rayon::{ThreadBuilder, ThreadPoolBuilder};

use crate::executor::cancel::Context;

/// The rayon pool that helpers run on.
#[derive(Clone, Copy)]
pub(super) enum Pool {
    /// The pool that the calling thread belongs to, or else the global pool. Workers wait for each
    /// other, so this is only for jobs that make no rayon calls of their own.
    Current,
    /// A pool that lasts for a single run. The number is the most threads, including the caller.
    Scoped(usize),
}

/// The function that each worker runs. It may call its argument once, with the number of helpers
/// that it wants, which is at least one.
type Work<'a> = &'a (dyn Fn(&dyn Fn(usize)) + Sync);

thread_local! {
    /// The pool for runs that this thread starts.
    static POOL: Cell<Pool> = const { Cell::new(Pool::Current) };
}

/// Returns how many threads a call from this thread may use. Inside a job that is one.
pub fn threads() -> usize {
    match POOL.get() {
        Pool::Current => rayon::current_num_threads(),
        Pool::Scoped(threads) => threads,
    }
}

/// How many cores the process may use. Asking the system reads several files, which takes longer
/// than solving a puzzle, so it is asked once.
pub fn cores() -> usize {
    static CORES: LazyLock<usize> =
        LazyLock::new(|| thread::available_parallelism().map_or(1, NonZero::get));
    *CORES
}

/// How many threads a run gets if it asks for `wanted`: at most two for each core, or eight.
///
/// More would only take turns on the cores, each with megabytes of buffers. And an idle thread of
/// a pool looks for jobs in all the others, so a thousand take over a second to start.
pub fn usable_threads(wanted: usize) -> usize {
    const ON_ANY_MACHINE: usize = 8;
    if wanted <= ON_ANY_MACHINE {
        return wanted.max(1);
    }
    wanted.min(ON_ANY_MACHINE.max(2 * cores()))
}

impl Pool {
    /// Runs `work`, with this as the pool for the pipelines that it starts.
    pub fn within<R>(self, work: impl FnOnce() -> R) -> R {
        struct Restore(Pool);
        impl Drop for Restore {
            fn drop(&mut self) {
                POOL.set(self.0);
            }
        }
        let _restore = Restore(POOL.replace(self));
        work()
    }
}

/// Runs `work` on this thread and on the helpers that it calls for, and waits for them all.
pub(super) fn run(work: Work) {
    let most_helpers = threads() - 1;
    // The library's calls within a worker stay on its thread.
    let work: Work = &|call_for_help| Pool::Scoped(1).within(|| work(call_for_help));
    match POOL.get() {
        _ if most_helpers == 0 => work(&|_| {}),
        Pool::Current => run_on_the_current_pool(work, most_helpers),
        Pool::Scoped(_) => run_on_a_scoped_pool(work, most_helpers),
    }
}

fn run_on_the_current_pool(work: Work, most_helpers: usize) {
    // While a rayon thread waits for the end of a scope, it runs other jobs of its pool. Those may
    // belong to anybody, so they must not find this run's token.
    Context::NONE.enter(|| {
        rayon::in_place_scope(|scope| {
            work(&|wanted| {
                for _ in 0..wanted.min(most_helpers) {
                    scope.spawn(|_| work(&|_| {}));
                }
            });
        });
    });
}

/// Runs `work` with helpers on a new pool. A scoped pool lasts only as long as a closure, and the
/// caller is in the middle of a chunk when it calls for help. So another thread holds the pool, and
/// sleeps until the helpers are done.
///
/// If the system refuses to start the threads, the caller does all the work.
fn run_on_a_scoped_pool(work: Work, most_helpers: usize) {
    let hold_pool = move |helpers| {
        // A job may call rayon itself. A thread that had not yet begun to help could steal a task
        // of that job, and then begin to help while the task is still on its stack. It would wait
        // forever for the job's chunk, so the helpers all begin together.
        let all_begun = Barrier::new(helpers);
        let help = || {
            all_begun.wait();
            work(&|_| {});
        };
        let builder = ThreadPoolBuilder::new().num_threads(helpers);
        let _ = builder.build_scoped(ThreadBuilder::run, |pool| pool.broadcast(|_| help()));
    };
    thread::scope(|scope| {
        work(&|wanted| {
            let helpers = wanted.min(most_helpers);
            let _ = thread::Builder::new().spawn_scoped(scope, move || hold_pool(helpers));
        });
    });
}
