//! Runs work on a slice in parallel, a batch at a time.

use std::convert::Infallible;

use super::pipeline::{Fed, Pipeline};
use super::workers::threads;

/// With fewer items, a batch is not worth a thread.
const SMALLEST_BATCH: usize = 32;
/// The most items in a batch.
const LARGEST_BATCH: usize = 1 << 16;

/// Splits `slots` into batches and has `work` fill them in parallel. `work` is given the index of
/// the batch's first slot, and the batch. Returns the results of `work`, in order.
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

/// Returns the size of a batch for a slice with this many `items`.
pub fn batch_size(items: usize) -> usize {
    if items <= SMALLEST_BATCH {
        return SMALLEST_BATCH;
    }
    // Several batches for each thread even out the threads' times. But every batch ends in a slow
    // tail, so there are only a few.
    let batches = if threads() == 1 { 1 } else { 4 * threads() };
    items.div_ceil(batches).clamp(SMALLEST_BATCH, LARGEST_BATCH)
}

/// Runs `work` on the `batches` in parallel, and returns its results in order.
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

/// Runs `work` on batches of `items` in parallel, and concatenates its results in order.
pub fn in_batches<T: Sync, R: Send>(items: &[T], work: impl Fn(&[T]) -> Vec<R> + Sync) -> Vec<R> {
    let batch = |start: usize, slots: &mut [()]| work(&items[start..][..slots.len()]);
    let mut batches = fill_in_batches(&mut vec![(); items.len()], batch).into_iter();
    let mut all = batches.next().unwrap_or_default();
    batches.for_each(|batch| all.extend(batch));
    all
}

/// Like [`in_batches`], but for work that may take seconds for an item.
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
