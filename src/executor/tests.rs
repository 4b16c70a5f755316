use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::time::Duration;

use super::*;
use crate::{Engine, Generator, Puzzle, Solver};

/// Counts up to `end` in chunks of seven, some of them slow.
fn numbers(next: &AtomicUsize, end: usize) -> Pipeline<'_, Range<usize>, &'static str> {
    let feed = move |_| {
        Some(next.fetch_add(7, SeqCst)).filter(|&it| it < end).map(|it| (7, it..end.min(it + 7)))
    };
    Pipeline::new(feed).map(|chunk: Range<usize>| {
        std::thread::sleep(Duration::from_micros(if chunk.start.is_multiple_of(5) {
            900
        } else {
            0
        }));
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
        for (fails_at, ending) in [(999, Ok(())), (490, Err("torn"))] {
            let (next, mut passed, mut seen) = (AtomicUsize::new(0), 0, Vec::new());
            let result = on_threads(threads, || {
                let checked = numbers(&next, 500)
                    .map(|it| if it.start == fails_at { Err("torn") } else { Ok(it) });
                let counted = checked.in_order(|chunk| {
                    assert!(std::mem::replace(&mut passed, chunk.end) <= chunk.start);
                    Ok(chunk)
                });
                counted.run(emit_each, |number| {
                    seen.push(number);
                    Ok(())
                })
            });
            assert_eq!((result, seen), (ending, (0..fails_at.min(500)).collect()));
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
            .map(|it| if it.start == 70 { panic!("a bug") } else { Ok(it) });
        on_threads(3, || failing.in_order(Ok).for_each(|_| Ok(())))
    };
    let cause = std::panic::catch_unwind(run).unwrap_err();
    assert_eq!(cause.downcast_ref(), Some(&"a bug"));
}

#[test]
fn a_short_input_starts_few_threads() {
    let threads = std::sync::Mutex::new(std::collections::HashSet::new());
    let note = |_, _: &mut [u8]| threads.lock().unwrap().insert(std::thread::current().id());
    on_threads(1024, || fill_in_batches(&mut [0; 64], note));
    assert!(threads.into_inner().unwrap().len() <= 2);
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
        let (asked, caller) = (Arc::new(AtomicUsize::new(0)), std::thread::current().id());
        let question =
            move || std::thread::current().id() == caller && asked.fetch_add(1, SeqCst) > 0;
        assert_eq!(Executor::new().threads(threads).cancel_when(question).run(job), Err(Cancelled));
    }
}
