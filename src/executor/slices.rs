//! The pipeline over a slice.

use std::convert::Infallible;

use super::pipeline::{Fed, Pipeline};
use super::workers::threads;

/// With fewer items, a batch is not worth a thread.
const SMALLEST: usize = 32;
const LARGEST: usize = 1 << 16;

/// Has `work` fill `slots` a batch at a time, given the index of the batch's first. Returns what
/// else it makes of each batch, in order.
pub fn fill_in_batches<T: Send, R: Send>(
    slots: &mut [T],
    work: impl Fn(usize, &mut [T]) -> R + Sync,
) -> Vec<R> {
    if slots.is_empty() {
        return vec![work(0, slots)];
    }
    let size = batch_size(slots.len());
    for_each_batch(slots.chunks_mut(size).enumerate(), |(index, slots)| work(index * size, slots))
}

/// How many of so many `items` make one batch.
pub fn batch_size(items: usize) -> usize {
    if items <= SMALLEST {
        return SMALLEST;
    }
    // Several batches a thread, to even out their times; but each pays for a tail, so few.
    let batches = if threads() == 1 { 1 } else { 4 * threads() };
    items.div_ceil(batches).clamp(SMALLEST, LARGEST)
}

/// What `work` makes of each of `batches`, in order.
pub fn for_each_batch<B: Send, R: Send>(
    mut batches: impl ExactSizeIterator<Item = B> + Send,
    work: impl Fn(B) -> R + Sync,
) -> Vec<R> {
    if batches.len() == 1 {
        return batches.map(work).collect();
    }
    let mut results = Vec::new();
    let feed = move |_| Some(Fed { chunk: batches.next()?, items: 1, to_come: batches.len() });
    let Ok(()) =
        Pipeline::<_, Infallible>::new(feed).map(|batch| Ok(work(batch))).for_each(|result| {
            results.push(result);
            Ok(())
        });
    results
}

/// Joins what `work` makes of each batch of `items`.
pub fn in_batches<T: Sync, R: Send>(items: &[T], work: impl Fn(&[T]) -> Vec<R> + Sync) -> Vec<R> {
    let batch = |start: usize, slots: &mut [()]| work(&items[start..][..slots.len()]);
    let mut batches = fill_in_batches(&mut vec![(); items.len()], batch).into_iter();
    let mut all = batches.next().unwrap_or_default();
    batches.for_each(|batch| all.extend(batch));
    all
}

/// As [`in_batches`], for work that may take seconds an item.
pub fn in_small_batches<T: Sync, R: Send>(
    items: &[T],
    work: impl Fn(&[T]) -> Vec<R> + Sync,
) -> Vec<R> {
    let mut whole = Some(Fed { chunk: items, items: items.len(), to_come: 0 });
    let mut all = Vec::with_capacity(items.len());
    let Ok(()) = Pipeline::<_, Infallible>::new(move |_| whole.take())
        .in_parts(|items| items.len(), |&mut items, range| &items[range])
        .map(|batch| Ok(work(batch)))
        .for_each(|results| {
            all.extend(results);
            Ok(())
        });
    all
}
