//! A feed, the stages that its chunks go through, and a sink.
//!
//! Each worker takes one chunk through all stages. Some run side by side and some in order, and
//! every chunk passes every stage, if only as an error, so none is ever waited for in vain.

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

/// The most items in a part. A run of quick items says little about the slow one that may follow.
const LARGEST_PART: usize = 256;

/// Makes chunks of `T`, or fails with `E` in a chunk's place.
pub struct Pipeline<'a, T, E> {
    next: Stages<'a, Result<T, E>>,
}

/// Takes a turn through all stages so far. `None` at the end of the feed.
type Stages<'a, T> = Box<dyn Fn(&mut Turn) -> Option<T> + Sync + 'a>;

/// One chunk's way through the stages.
struct Turn<'a> {
    number: u64,
    /// How many items it should have; once it is fed, how many it has.
    items: usize,
    /// The time spent on ordered stages and their waiting, which says nothing of the items' cost.
    in_order: Duration,
    /// The feed stage calls this with the number of chunks that may follow, unless that is zero.
    on_more: &'a dyn Fn(usize),
}

/// The number of chunks to come, if there may be any number.
pub const UNKNOWN: usize = usize::MAX;

/// What a feed gives.
pub struct Fed<T> {
    pub chunk: T,
    /// About how many items the chunk has.
    pub items: usize,
    /// How many more chunks are likely to follow at most, or [`UNKNOWN`]. It only decides how many
    /// threads join in.
    pub to_come: usize,
}

/// How far [`Pipeline::in_parts`] has come.
struct Dealer<T> {
    /// A chunk that is partly dealt out, and its first item that is not.
    rest: Option<(T, usize)>,
    chunks: u64,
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
    /// `feed` is asked for about so many items at a time. It ends with `None`.
    pub fn new(feed: impl FnMut(usize) -> Option<Fed<T>> + Send + 'a) -> Self {
        let feed = InOrder::new(Some(feed));
        let next = move |turn: &mut Turn| {
            let most = turn.items;
            let fed =
                turn.pass(&feed, |feed| feed.as_mut()?(most).or_else(|| feed.take().and(None)))??;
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

    /// For later stages that have a high cost a chunk: asks the feed for this many items or more.
    pub fn at_least(self, items: usize) -> Self {
        let next = move |turn: &mut Turn| {
            turn.items = turn.items.max(items);
            (self.next)(turn)
        };
        Pipeline { next: Box::new(next) }
    }

    /// For later stages that may take seconds an item: deals each chunk of `len` items out as the
    /// chunks that `part` makes of it. They start at one item, so that a short feed still reaches
    /// every thread. The stages so far then run one at a time.
    pub fn in_parts<U>(
        self,
        len: fn(&T) -> usize,
        part: impl Fn(&mut T, Range<usize>) -> U + Sync + 'a,
    ) -> Pipeline<'a, U, E>
    where
        T: Send,
    {
        let dealer = InOrder::new(Dealer {
            rest: None,
            chunks: 0,
            items: 0,
            feed_has_more: Cell::new(false),
        });
        let next = move |turn: &mut Turn| {
            let wanted = turn.items;
            let fed = turn.pass(&dealer, |dealer| {
                let (mut chunk, start) = match dealer.next_chunk(&self)? {
                    Ok(rest) => rest,
                    Err(error) => {
                        return Some(Fed { chunk: Err(error), items: 1, to_come: 0 });
                    }
                };
                let most = wanted.min(1 + dealer.items / 8).min(LARGEST_PART);
                let end = len(&chunk).min(start + most);
                let part = part(&mut chunk, start..end);
                dealer.items += end - start;
                let left = len(&chunk) - end;
                dealer.rest = (left > 0).then_some((chunk, end));
                let to_come = if dealer.feed_has_more.get() { UNKNOWN } else { left };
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

    /// As [`Pipeline::for_each`], with a last stage that emits any number of results for a chunk.
    /// A job may thus write without bound, and waits when the sink is behind.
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
            let mut turn = Turn { number, items: pace.items(), in_order: Duration::ZERO, on_more };
            let started = Instant::now();
            let Some(chunk) = (self.pipeline.next)(&mut turn) else { return self.end(number) };
            let emitting = self.finish(number, chunk);
            pace.record(turn.items, started.elapsed().saturating_sub(turn.in_order + emitting));
        }
    }

    /// Runs the job on a chunk. Returns the time that went on the sink, or on waiting for it.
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

    /// The thread that watches for a cancellation must go on doing so until the others are done.
    fn end(&self, number: u64) {
        self.put(number, None);
        self.outbox.await_end(number);
    }

    /// After a cancellation a chunk may lack results, so nothing more is let through.
    fn put(&self, number: u64, result: Option<Result<U, E>>) {
        cancel::checkpoint();
        if !self.token.is_set() {
            self.outbox.put(number, result, |result| self.hand_on(result));
        }
    }

    fn hand_on(&self, result: Result<U, E>) -> bool {
        let Err(error) = result.and_then(|result| lock(&self.sink)(result)) else { return true };
        *lock(&self.error) = Some(error);
        self.token.set();
        false
    }
}

impl<T> Dealer<T> {
    fn next_chunk<E>(&mut self, from: &Pipeline<T, E>) -> Option<Result<(T, usize), E>> {
        self.rest.take().map(Ok).or_else(|| {
            let (number, items) = (self.chunks, LARGEST_PART);
            self.chunks += 1;
            let on_more = &|_| self.feed_has_more.set(true);
            let mut turn = Turn { number, items, in_order: Duration::ZERO, on_more };
            Some((from.next)(&mut turn)?.map(|chunk| (chunk, 0)))
        })
    }
}

impl Turn<'_> {
    /// Notes the size of this turn's chunk, and tells whether more may follow. A second chunk shows
    /// that the input is not short, whatever the feed expected.
    fn announce<T>(&mut self, Fed { chunk, items, to_come }: Fed<T>) -> T {
        self.items = items;
        if self.number > 0 {
            (self.on_more)(UNKNOWN);
        } else if to_come > 0 {
            (self.on_more)(to_come);
        }
        chunk
    }

    fn pass<S, R>(&mut self, stage: &InOrder<S>, step: impl FnOnce(&mut S) -> R) -> Option<R> {
        let started = Instant::now();
        let result = stage.pass(self.number, step);
        self.in_order += started.elapsed();
        result
    }
}
