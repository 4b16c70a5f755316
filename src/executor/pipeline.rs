//! A feed, the stages that its chunks go through, and a sink.
//!
//! Each worker takes one chunk through all stages. Some stages work on several chunks at once, and
//! others take them in order. Every chunk passes every stage, if only as an error, so an ordered
//! stage never waits for a chunk that will not come.

use std::cell::Cell;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::in_order::InOrder;
use super::outbox::Outbox;
use super::pace::Pace;
use super::workers::{self, threads};
use crate::executor::cancel::{self, Token, lock};

/// The most items in a part that [`Pipeline::in_parts`] makes. Parts stay small because a series of
/// quick items says little about the slow one that may follow.
const LARGEST_PART: usize = 256;

/// A feed and its stages so far. It yields chunks of type `T`, or an error `E` in a chunk's place.
pub struct Pipeline<'a, T, E> {
    next: Stages<'a, Result<T, E>>,
}

/// Takes the next chunk from the feed through all stages so far. Returns `None` at the end of the
/// feed, or if the run is cancelled.
type Stages<'a, T> = Box<dyn Fn(&mut Turn) -> Option<T> + Sync + 'a>;

/// The bookkeeping for one chunk on its way through the stages.
struct Turn<'a> {
    number: u64,
    /// How many items to ask the feed for; afterwards, how many the chunk has.
    items: usize,
    /// The time spent in ordered stages and in waiting for them. It says nothing about the cost of
    /// the items, so it does not count towards the size of the next chunk.
    time_in_order: Duration,
    /// The feed stage calls this with the number of chunks that may follow, unless that is zero.
    on_more: &'a dyn Fn(usize),
}

/// The value of [`Fed::to_come`] when any number of chunks may follow.
pub const UNKNOWN: usize = usize::MAX;

/// A chunk as a feed returns it, with estimates of its size and of what follows.
pub struct Fed<T> {
    pub chunk: T,
    /// About how many items the chunk has.
    pub items: usize,
    /// How many more chunks are likely to follow at most, or [`UNKNOWN`]. It only decides how many
    /// threads join in.
    pub to_come: usize,
}

/// The state of [`Pipeline::in_parts`], which splits chunks into parts.
struct Splitter<T> {
    /// The chunk that is being split, and the index of its first item that is in no part yet.
    rest: Option<(T, usize)>,
    /// How many chunks have been asked of the earlier stages.
    chunks: u64,
    /// How many items have been given out in parts.
    items: usize,
    /// Whether the feed has ever said that more follows.
    feed_has_more: Cell<bool>,
}

/// What the workers of one run share.
struct Run<'a, T, E, U, Job, Sink> {
    pipeline: Pipeline<'a, T, E>,
    job: Job,
    sink: Mutex<Sink>,
    outbox: Outbox<Result<U, E>>,
    next_number: AtomicU64,
    token: Arc<Token>,
    error: Mutex<Option<E>>,
}

impl<'a, T: 'a, E: 'a> Pipeline<'a, T, E> {
    /// Starts a pipeline. `feed` is called with the number of items that are wanted, which it need
    /// not match exactly, and returns `None` at its end.
    pub fn new(feed: impl FnMut(usize) -> Option<Fed<T>> + Send + 'a) -> Self {
        let feed = InOrder::new(Some(feed));
        let next = move |turn: &mut Turn| {
            let most = turn.items;
            let fed = turn.pass(&feed, |feed| {
                let fed = feed.as_mut()?(most);
                if fed.is_none() {
                    // A feed that has ended is never called again.
                    *feed = None;
                }
                fed
            })??;
            Some(Ok(turn.announce(fed)))
        };
        Pipeline { next: Box::new(next) }
    }

    /// Adds a stage that works on several chunks at once.
    pub fn map<U>(self, stage: impl Fn(T) -> Result<U, E> + Sync + 'a) -> Pipeline<'a, U, E> {
        Pipeline { next: Box::new(move |turn| Some((self.next)(turn)?.and_then(&stage))) }
    }

    /// Adds a stage that sees the chunks one at a time, in order.
    pub fn in_order<U>(
        self,
        stage: impl FnMut(T) -> Result<U, E> + Send + 'a,
    ) -> Pipeline<'a, U, E> {
        let stage = InOrder::new(stage);
        let next = move |turn: &mut Turn| {
            let chunk = (self.next)(turn)?;
            turn.pass(&stage, |stage| chunk.and_then(stage))
        };
        Pipeline { next: Box::new(next) }
    }

    /// Asks the feed for at least this many items at a time. Use it when a later stage has a high
    /// fixed cost for each chunk.
    pub fn at_least(self, items: usize) -> Self {
        let next = move |turn: &mut Turn| {
            turn.items = turn.items.max(items);
            (self.next)(turn)
        };
        Pipeline { next: Box::new(next) }
    }

    /// Splits each chunk into smaller ones. Use it when a later stage may take seconds for an item.
    ///
    /// `len` counts a chunk's items, and `part` makes a chunk of a range of them. The first parts
    /// have one item each, so that a short feed still reaches every thread. The earlier stages then
    /// work on one chunk at a time.
    pub fn in_parts<U>(
        self,
        len: fn(&T) -> usize,
        part: impl Fn(&mut T, Range<usize>) -> U + Sync + 'a,
    ) -> Pipeline<'a, U, E>
    where
        T: Send,
    {
        let splitter = InOrder::new(Splitter {
            rest: None,
            chunks: 0,
            items: 0,
            feed_has_more: Cell::new(false),
        });
        let next = move |turn: &mut Turn| {
            let wanted = turn.items;
            let fed = turn.pass(&splitter, |splitter| {
                let (mut chunk, start) = match splitter.next_chunk(&self)? {
                    Ok(rest) => rest,
                    Err(error) => {
                        return Some(Fed { chunk: Err(error), items: 1, to_come: 0 });
                    }
                };
                let most = wanted.min(1 + splitter.items / 8).min(LARGEST_PART);
                let end = len(&chunk).min(start + most);
                let part = part(&mut chunk, start..end);
                splitter.items += end - start;
                let left = len(&chunk) - end;
                splitter.rest = (left > 0).then_some((chunk, end));
                let to_come = if splitter.feed_has_more.get() { UNKNOWN } else { left };
                Some(Fed { chunk: Ok(part), items: end - start, to_come })
            })??;
            Some(turn.announce(fed))
        };
        Pipeline { next: Box::new(next) }
    }

    /// Hands each chunk to `sink`, in order, up to the first error.
    pub fn for_each(self, sink: impl FnMut(T) -> Result<(), E> + Send) -> Result<(), E>
    where
        T: Send,
        E: Send,
    {
        let pass_on = |chunk, emit: &dyn Fn(T)| {
            emit(chunk);
            Ok(())
        };
        self.run(pass_on, sink)
    }

    /// Like [`Pipeline::for_each`], but with a last stage, `job`, that emits any number of results
    /// for each chunk. Emitting waits when the sink is behind, so a job's output need not fit in
    /// memory.
    ///
    /// An error or a panic sets the run's token, which unwinds the other workers at their next
    /// checkpoint. A stage that must not be unwound enters another [`cancel::Context`].
    pub fn run<U: Send>(
        self,
        job: impl Fn(T, &dyn Fn(U)) -> Result<(), E> + Sync,
        sink: impl FnMut(U) -> Result<(), E> + Send,
    ) -> Result<(), E>
    where
        E: Send,
    {
        let run = Run {
            pipeline: self,
            job,
            sink: Mutex::new(sink),
            outbox: Outbox::new(threads() + threads().div_ceil(2)),
            next_number: AtomicU64::new(0),
            token: Token::within_current(None),
            error: Mutex::new(None),
        };
        let panic = Mutex::new(None);
        workers::run(&|call_for_help| {
            if let Err(cause) = cancel::run_cancellable(&run.token, || run.work(call_for_help)) {
                lock(&panic).get_or_insert(cause);
            }
        });
        if let Some(cause) = lock(&panic).take() {
            std::panic::resume_unwind(cause);
        }
        cancel::checkpoint();
        lock(&run.error).take().map_or(Ok(()), Err)
    }
}

impl<T, E, U, Job, Sink> Run<'_, T, E, U, Job, Sink>
where
    Job: Fn(T, &dyn Fn(U)) -> Result<(), E>,
    Sink: FnMut(U) -> Result<(), E>,
{
    /// The loop of one worker: takes chunks through the pipeline until the feed ends or the run is
    /// cancelled.
    fn work(&self, call_for_help: &dyn Fn(usize)) {
        let (mut pace, has_called) = (Pace::default(), Cell::new(false));
        let on_more = &|to_come| {
            if !has_called.replace(true) {
                call_for_help(to_come);
            }
        };
        loop {
            let number = self.next_number.fetch_add(1, Relaxed);
            if cancel::is_cancelled() || !self.outbox.admit(number) {
                return;
            }
            let mut turn =
                Turn { number, items: pace.items(), time_in_order: Duration::ZERO, on_more };
            let started = Instant::now();
            let Some(chunk) = (self.pipeline.next)(&mut turn) else { return self.end(number) };
            let emitting = self.finish(number, chunk);
            pace.record(
                turn.items,
                started.elapsed().saturating_sub(turn.time_in_order + emitting),
            );
        }
    }

    /// Runs the job on a chunk. Returns the time that was spent in the sink or in waiting for it.
    fn finish(&self, number: u64, chunk: Result<T, E>) -> Duration {
        let spent = Cell::new(Duration::ZERO);
        let put = |result| {
            let started = Instant::now();
            self.put(number, result);
            spent.set(spent.get() + started.elapsed());
        };
        if let Err(error) =
            chunk.and_then(|chunk| (self.job)(chunk, &|result| put(Some(Ok(result)))))
        {
            put(Some(Err(error)));
        }
        put(None);
        spent.get()
    }

    /// Marks the end of the feed, and waits for all earlier chunks. Only the calling thread polls
    /// for a cancellation, and this wait keeps it polling until the other workers are done.
    fn end(&self, number: u64) {
        self.put(number, None);
        self.outbox.await_end(number);
    }

    /// Puts a result or the end of a chunk in the outbox. After a cancellation a chunk may lack
    /// results, so nothing more is put in.
    fn put(&self, number: u64, result: Option<Result<U, E>>) {
        cancel::checkpoint();
        if !self.token.is_set() {
            self.outbox.put(number, result, |result| self.hand_on(result));
        }
    }

    /// Gives a result to the sink. On an error, stores it, stops the run and returns false.
    fn hand_on(&self, result: Result<U, E>) -> bool {
        let Err(error) = result.and_then(|result| lock(&self.sink)(result)) else { return true };
        *lock(&self.error) = Some(error);
        self.token.set();
        false
    }
}

impl<T> Splitter<T> {
    /// Returns the chunk to take the next part from, and the index at which that part starts.
    fn next_chunk<E>(&mut self, from: &Pipeline<T, E>) -> Option<Result<(T, usize), E>> {
        self.rest.take().map(Ok).or_else(|| {
            let (number, items) = (self.chunks, LARGEST_PART);
            self.chunks += 1;
            let on_more = &|_| self.feed_has_more.set(true);
            let mut turn = Turn { number, items, time_in_order: Duration::ZERO, on_more };
            Some((from.next)(&mut turn)?.map(|chunk| (chunk, 0)))
        })
    }
}

impl Turn<'_> {
    /// Notes the size of this turn's chunk, and calls `on_more` if more may follow. A second chunk
    /// shows that the input is not short, whatever the feed expected.
    fn announce<T>(&mut self, Fed { chunk, items, to_come }: Fed<T>) -> T {
        self.items = items;
        if self.number > 0 {
            (self.on_more)(UNKNOWN);
        } else if to_come > 0 {
            (self.on_more)(to_come);
        }
        chunk
    }

    /// Takes this turn through an ordered stage, and notes the time that it took.
    fn pass<S, R>(&mut self, stage: &InOrder<S>, step: impl FnOnce(&mut S) -> R) -> Option<R> {
        let started = Instant::now();
        let result = stage.pass(self.number, step);
        self.time_in_order += started.elapsed();
        result
    }
}
