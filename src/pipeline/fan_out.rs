//! Ordered fan-out.
//!
//! Each worker takes the feed's lock, fills its own chunk, and queues a channel for that chunk's
//! results before it lets go. The calling thread drains the channels in that order. The queue and
//! the channels are bounded, so a slow chunk or a slow reader stalls the workers rather than
//! filling memory; and the earliest chunk is always being drained, so nothing deadlocks.

use std::sync::Mutex;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::time::Instant;

use rayon::ThreadPool;

use super::pace::Pace;

/// Results that one chunk may have waiting for the sink.
const RESULTS_IN_FLIGHT: usize = 2;

/// A source of work.
pub trait Feed: Send {
    /// A portion of work. Each worker reuses one.
    type Chunk: Default;
    /// Why the feed could not go on.
    type Error: Send;

    /// Fills `chunk` with up to `most` items, and returns how many: 0 at the end.
    fn fill(&mut self, chunk: &mut Self::Chunk, most: usize) -> Result<usize, Self::Error>;
}

/// One chunk's results, or the feed's error in that chunk's place.
type Slot<T, E> = Result<Receiver<T>, E>;

struct Intake<'a, F: Feed, T> {
    feed: &'a mut F,
    /// Gone once the feed has ended or failed, or the sink has stopped.
    queue: Option<SyncSender<Slot<T, F::Error>>>,
}

/// Runs `job` on every chunk of `feed` in `pool`, and hands what it emits to `sink`, in order.
///
/// A job may emit any number of results. Emitting returns false once the sink has failed.
pub fn fan_out<F: Feed, T: Send, E: From<F::Error>>(
    pool: &ThreadPool,
    feed: &mut F,
    job: impl Fn(&F::Chunk, &dyn Fn(T) -> bool) + Sync,
    mut sink: impl FnMut(T) -> Result<(), E>,
) -> Result<(), E> {
    let (queue, slots) = sync_channel(pool.current_num_threads() + 1);
    let intake = Mutex::new(Intake { feed, queue: Some(queue) });
    pool.in_place_scope(|scope| {
        scope.spawn_broadcast(|_, _| work(&intake, &job));
        slots.into_iter().try_for_each(|slot| slot?.into_iter().try_for_each(&mut sink))
    })
}

fn work<F: Feed, T>(intake: &Mutex<Intake<F, T>>, job: impl Fn(&F::Chunk, &dyn Fn(T) -> bool)) {
    let _closer = Closer(intake);
    let (mut chunk, mut pace) = (F::Chunk::default(), Pace::default());
    let next = |chunk: &mut F::Chunk, most| intake.lock().ok()?.next(chunk, most);
    while let Some((items, results)) = next(&mut chunk, pace.items()) {
        let started = Instant::now();
        job(&chunk, &|result| results.send(result).is_ok());
        pace.record(items, started.elapsed());
    }
}

impl<F: Feed, T> Intake<'_, F, T> {
    fn next(&mut self, chunk: &mut F::Chunk, most: usize) -> Option<(usize, SyncSender<T>)> {
        let queue = self.queue.take()?;
        let items = self.feed.fill(chunk, most).map_err(|error| queue.send(Err(error)));
        let items = items.ok().filter(|&items| items > 0)?;
        let (results, receiver) = sync_channel(RESULTS_IN_FLIGHT);
        queue.send(Ok(receiver)).ok()?;
        self.queue = Some(queue);
        Some((items, results))
    }
}

/// Ends the intake when a worker stops, so that a job that panics ends the run.
struct Closer<'a, 'b, F: Feed, T>(&'a Mutex<Intake<'b, F, T>>);

impl<F: Feed, T> Drop for Closer<'_, '_, F, T> {
    fn drop(&mut self) {
        if let Ok(mut intake) = self.0.lock() {
            intake.queue = None;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::ops::Range;
    use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
    use std::time::Duration;

    use super::*;

    /// Counts up in chunks of seven, then ends or fails.
    struct Numbers<'a> {
        next: &'a AtomicUsize,
        end: usize,
        ending: Result<usize, &'static str>,
    }

    impl Feed for Numbers<'_> {
        type Chunk = Range<usize>;
        type Error = &'static str;

        fn fill(&mut self, chunk: &mut Range<usize>, _: usize) -> Result<usize, &'static str> {
            let start = self.next.fetch_add(7, SeqCst);
            *chunk = start..self.end.min(start + 7);
            if start < self.end { Ok(chunk.len()) } else { self.ending }
        }
    }

    fn run(
        threads: usize,
        mut feed: Numbers,
        sink: impl FnMut(usize) -> Result<(), &'static str>,
    ) -> Result<(), &'static str> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let job = |chunk: &Range<usize>, emit: &dyn Fn(usize) -> bool| {
            std::thread::sleep(Duration::from_micros(if chunk.start.is_multiple_of(5) {
                900
            } else {
                0
            }));
            chunk.clone().all(emit);
        };
        fan_out(&pool, &mut feed, job, sink)
    }

    #[test]
    fn results_keep_their_order_and_an_error_comes_after_them() {
        for threads in [1, 2, 7] {
            for ending in [Ok(0), Err("torn")] {
                let (next, mut seen) = (AtomicUsize::new(0), Vec::new());
                let result = run(threads, Numbers { next: &next, end: 500, ending }, |number| {
                    seen.push(number);
                    Ok(())
                });
                assert_eq!((result, seen), (ending.map(drop), (0..500).collect()));
            }
        }
    }

    #[test]
    fn the_feed_never_runs_far_ahead_and_stops_with_the_sink() {
        for threads in [1, 2, 7] {
            let next = AtomicUsize::new(0);
            let endless = Numbers { next: &next, end: usize::MAX, ending: Ok(0) };
            let result = run(threads, endless, |number| {
                assert!(next.load(SeqCst) <= number + 7 * (threads + 3));
                if number < 300 { Ok(()) } else { Err("full") }
            });
            assert_eq!(result, Err("full"));
        }
    }
}
