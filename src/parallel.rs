//! The library's calls on slices, spread over rayon's threads.

use rayon::prelude::*;

use crate::generate::{GenerateError, Generator, attempt_batch, quota};
use crate::grid::{Puzzle, Solution};
use crate::solver::{Answer, Solver, solve_batch};

impl Solver {
    /// Solves all puzzles, hundreds at once on each thread of the current rayon pool.
    ///
    /// ```
    /// use gridlane::{Puzzle, Solver, Verdict};
    ///
    /// let puzzles: Vec<Puzzle> = vec![
    ///     "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?,
    ///     "55..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?,
    /// ];
    /// let answers = Solver::new().unique(true).solve_all(&puzzles);
    /// assert_eq!(answers[0].verdict(), Verdict::Unique);
    /// assert_eq!(answers[1].verdict(), Verdict::Unsolvable);
    /// # Ok::<(), gridlane::ParsePuzzleError>(())
    /// ```
    pub fn solve_all(&self, puzzles: &[Puzzle]) -> Vec<Answer> {
        in_batches(puzzles, Answer::Unsolvable, |puzzles, answers| {
            solve_batch(self, puzzles, answers);
        })
    }
}

impl Generator {
    /// The first `count` puzzles, each with its solution, made on the current rayon pool.
    pub fn generate(&self, count: usize) -> Result<Vec<(Puzzle, Solution)>, GenerateError> {
        let (solver, threads) = (Solver::new(), rayon::current_num_threads());
        let (mut quota, mut made, mut next) = (quota(self, count as u64)?, Vec::new(), 0);
        while quota.appetite() > 0 {
            let each = attempts_a_batch(quota.appetite());
            let attempts = (0..threads as u64).into_par_iter().flat_map_iter(|thread| {
                attempt_batch(self, &solver, next + thread * each..next + (thread + 1) * each)
            });
            made.extend(quota.take(attempts.collect()));
            next += threads as u64 * each;
        }
        quota.check().map(|()| made)
    }
}

/// Has `work` fill in a result for each item, a batch at a time.
fn in_batches<T: Sync, R: Clone + Send>(
    items: &[T],
    blank: R,
    work: impl Fn(&[T], &mut [R]) + Sync,
) -> Vec<R> {
    let size = batch_size(items.len());
    let mut results = vec![blank; items.len()];
    let batches = items.par_chunks(size).zip(results.par_chunks_mut(size));
    batches.for_each(|(items, results)| work(items, results));
    results
}

/// Several batches a thread, to even out their times; but each pays for a tail, so few.
fn batch_size(items: usize) -> usize {
    let threads = rayon::current_num_threads();
    let batches = if threads == 1 { 1 } else { 4 * threads };
    items.div_ceil(batches).clamp(32, 1 << 16)
}

/// How many attempts a thread of the current pool should make at once, out of `appetite`.
pub fn attempts_a_batch(appetite: u64) -> u64 {
    appetite.div_ceil(rayon::current_num_threads() as u64).min(8192)
}
