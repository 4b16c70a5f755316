//! Tests of the pipeline's order, its bounds, its threads and cancelling.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Barrier, Mutex, mpsc};
use std::thread;
use std::time::Duration;

use super::*;
use crate::{Engine, Generator, Puzzle, Solver};

/// Counts up to `end` in chunks of seven, some of them slow.
fn numbers(next: &AtomicUsize, end: usize) -> Pipeline<'_, Range<usize>, &'static str> {
    let feed = move |_| {
        let start = next.fetch_add(7, SeqCst);
        (start < end).then(|| Fed { chunk: start..end.min(start + 7), items: 7, to_come: UNKNOWN })
    };
    Pipeline::new(feed).map(|chunk: Range<usize>| {
        thread::sleep(Duration::from_micros(if chunk.start.is_multiple_of(5) { 900 } else { 0 }));
        Ok(chunk)
    })
}

fn emit_each(chunk: Range<usize>, emit: &dyn Fn(usize)) -> Result<(), &'static str> {
    chunk.for_each(emit);
    Ok(())
}

#[test]
fn results_keep_their_order_and_an_error_comes_after_them() {
    for threads in [1, 2, 7] {
        for (fails_at, expected) in [(999, Ok(())), (490, Err("torn"))] {
            let (next, mut passed, mut seen) = (AtomicUsize::new(0), 0, Vec::new());
            let result = on_threads(threads, || {
                let checked = numbers(&next, 500)
                    .map(|chunk| if chunk.start == fails_at { Err("torn") } else { Ok(chunk) });
                let counted = checked.in_order(|chunk| {
                    assert!(std::mem::replace(&mut passed, chunk.end) <= chunk.start);
                    Ok(chunk)
                });
                counted.run(emit_each, |number| {
                    seen.push(number);
                    Ok(())
                })
            });
            assert_eq!((result, seen), (expected, (0..fails_at.min(500)).collect()));
        }
    }
}

#[test]
fn the_feed_never_runs_far_ahead_and_stops_with_the_sink() {
    for threads in [1, 2, 7] {
        let next = AtomicUsize::new(0);
        let sink = |number| {
            assert!(next.load(SeqCst) <= number + 7 * 2 * threads);
            if number < 300 { Ok(()) } else { Err("full") }
        };
        assert_eq!(
            on_threads(threads, || numbers(&next, usize::MAX).run(emit_each, sink)),
            Err("full")
        );
    }
}

#[test]
fn a_panic_in_a_stage_reaches_the_caller() {
    let next = AtomicUsize::new(0);
    let run = || {
        let failing = numbers(&next, usize::MAX)
            .map(|chunk| if chunk.start == 70 { panic!("a bug") } else { Ok(chunk) });
        on_threads(3, || failing.in_order(Ok).for_each(|_| Ok(())))
    };
    let cause = std::panic::catch_unwind(run).unwrap_err();
    assert_eq!(cause.downcast_ref(), Some(&"a bug"));
}

#[test]
fn helpers_are_jobs_on_a_rayon_pool_that_is_no_larger_than_the_work() {
    let (caller, both_at_work) = (thread::current().id(), Barrier::new(2));
    let pools = on_threads(1024, || {
        fill_in_batches(&mut [0; 64], |_, _| {
            both_at_work.wait();
            let is_helper = thread::current().id() != caller;
            is_helper.then(|| rayon::current_thread_index().map(|_| rayon::current_num_threads()))
        })
    });
    assert_eq!(Vec::from_iter(pools.into_iter().flatten()), [Some(1)]);
}

#[test]
fn a_pool_has_at_most_two_threads_a_core_or_eight() {
    let cores = thread::available_parallelism().unwrap().get();
    assert_eq!(on_threads(usize::MAX, threads), 8.max(2 * cores));
    assert_eq!([0, 1, 8].map(|wanted| on_threads(wanted, threads)), [1, 1, 8]);
}

#[test]
fn a_job_on_a_scoped_pool_may_call_rayon_itself() {
    use rayon::prelude::*;
    let numbers: Vec<u64> = (0..5000).collect();
    let doubled = |batch: &[u64]| batch.par_iter().map(|number| 2 * number).collect();
    let is_right = |_| on_threads(5, || in_batches(&numbers, doubled)) == doubled(&numbers);
    assert!((0..50).into_par_iter().all(is_right));
}

#[test]
fn calls_may_nest_in_a_pool_of_any_size() {
    use rayon::prelude::*;
    let numbers: Vec<u32> = (0..1000).collect();
    for threads in [1, 3] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let copy = |_| in_batches(&numbers, |batch| in_batches(batch, <[u32]>::to_vec)) == numbers;
        assert!(pool.install(|| (0..8).into_par_iter().all(copy)));
    }
}

#[test]
fn endless_jobs_stop_when_they_are_cancelled() {
    let dead_end: Puzzle = format!("{:.>81}", "12345678.........9").parse().unwrap();
    let backtracking = Solver::new().engine(Engine::Backtrack).max_steps(u64::MAX);
    let jobs: [&dyn Fn(); 3] = [
        &|| drop(Solver::new().count_all(&[Puzzle::EMPTY; 100], u64::MAX)),
        &|| drop(backtracking.solve_all(&[dead_end; 100])),
        &|| drop(Generator::new(1).clues(17..=17).patience(u64::MAX).generate(1)),
    ];
    for (job, threads) in jobs.into_iter().flat_map(|job| [(job, 1), (job, 3)]) {
        let (asked, caller) = (Arc::new(AtomicUsize::new(0)), thread::current().id());
        let check = move || thread::current().id() == caller && asked.fetch_add(1, SeqCst) > 0;
        assert_eq!(Executor::new().threads(threads).cancel_when(check).run(job), Err(Cancelled));
    }
}

/// The calling thread belongs to a pool, and an unrelated job lies in its queue. The thread takes
/// that job while it waits for its helper, which is stuck until the job is done.
#[test]
fn a_job_that_a_cancelled_run_steals_is_not_cancelled() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
    let (send_counts, counts) = mpsc::channel();
    let (counts, stolen_job_saw, both_at_work) =
        (Mutex::new(counts), Mutex::new(None), Barrier::new(2));
    let work = |caller| {
        both_at_work.wait();
        if thread::current().id() != caller {
            *stolen_job_saw.lock().unwrap() = counts.lock().unwrap().recv().ok();
            return;
        }
        let send_counts = send_counts.clone();
        rayon::spawn(move || {
            let count = || Solver::new().count_all(&[Puzzle::EMPTY], 5);
            send_counts.send(std::panic::catch_unwind(count).ok()).unwrap();
        });
        Solver::new().count_all(&[Puzzle::EMPTY], u64::MAX);
    };
    let outcome = pool.install(|| {
        let caller = thread::current().id();
        let executor = Executor::new().cancel_when(|| true);
        executor.run(|| drop(fill_in_batches(&mut [0; 64], |_, _| work(caller))))
    });
    assert_eq!(outcome, Err(Cancelled));
    assert_eq!(stolen_job_saw.into_inner().unwrap(), Some(Some(vec![5])));
}

#[test]
fn a_destructor_that_a_cancellation_runs_gets_whole_results() {
    struct CountsWhenDropped<'a>(&'a mut Vec<u64>);
    impl Drop for CountsWhenDropped<'_> {
        fn drop(&mut self) {
            *self.0 = Solver::new().count_all(&[Puzzle::EMPTY; 100], 5);
            self.0.extend(Solver::new().count_all(&[Puzzle::EMPTY], 5));
        }
    }
    let mut counts = Vec::new();
    let outcome = Executor::new().threads(2).cancel_when(|| true).run(|| {
        let _guard = CountsWhenDropped(&mut counts);
        Solver::new().count_all(&[Puzzle::EMPTY], u64::MAX)
    });
    assert_eq!((outcome, counts), (Err(Cancelled), vec![5; 101]));
}

#[test]
fn an_executor_also_stops_the_work_of_one_within_it() {
    let endless = || Solver::new().count_all(&[Puzzle::EMPTY], u64::MAX);
    let inner = || Executor::new().cancel_when(|| false).run(endless);
    assert_eq!(Executor::new().cancel_when(|| true).run(inner), Err(Cancelled));
}
