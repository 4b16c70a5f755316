//! The library's calls on slices, spread over rayon's threads.

use rayon::prelude::*;

use crate::generate::{GenerateError, Generator, attempt_batch, quota};
use crate::grid::{Puzzle, Solution};
use crate::solver::logic::Rating;
use crate::solver::{
    Answer, Fault, Score, Solver, Validator, Work, check_answer, count_batch, depth_batch,
    rate_batch, score_answer, solve_batch, validate_batch,
};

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
    /// # Ok::<(), gridlane::PuzzleError>(())
    /// ```
    pub fn solve_all(&self, puzzles: &[Puzzle]) -> Vec<Answer> {
        let mut answers = vec![Answer::Unsolvable; puzzles.len()];
        solve_into(self, puzzles, &mut answers);
        answers
    }

    /// Each puzzle's number of solutions, or `limit` if it has at least that many.
    ///
    /// ```
    /// use gridlane::{Puzzle, Solver};
    ///
    /// assert_eq!(Solver::new().count_all(&[Puzzle::EMPTY], 1000), [1000]);
    /// ```
    pub fn count_all(&self, puzzles: &[Puzzle], limit: u64) -> Vec<u64> {
        in_batches(puzzles, |batch| count_batch(self, batch, limit))
    }

    /// Each puzzle's rating; or, if it has not exactly one solution, its fault.
    pub fn rate_all(&self, puzzles: &[Puzzle]) -> Vec<Result<Rating, Fault>> {
        in_batches(puzzles, |batch| rate_batch(self, batch))
    }

    /// Each puzzle's trial-and-error depth; or, if it has not exactly one solution, its fault.
    ///
    /// The depth is 0 if singles solve the puzzle. It is `n` if they do, given that a candidate
    /// may be removed whenever assuming it leads to a contradiction at depth `n - 1`.
    pub fn depth_all(&self, puzzles: &[Puzzle]) -> Vec<Result<u8, Fault>> {
        in_batches(puzzles, |batch| depth_batch(self, batch))
    }

    /// Scores each puzzle's answer; `None` stands for one that is missing or unreadable.
    pub fn score(&self, answered: &[(Puzzle, Option<Puzzle>)]) -> Score {
        let scores = in_batches(answered, |batch| {
            let results = validate_batch(&Validator::on(self), &firsts(batch));
            let scores = batch.iter().zip(&results);
            vec![
                scores
                    .map(|((puzzle, answer), result)| score_answer(puzzle, result, answer.as_ref()))
                    .sum(),
            ]
        });
        scores.into_iter().sum::<Score>()
    }
}

impl Validator {
    /// Each puzzle's only solution, or what is wrong with it.
    pub fn validate_all(&self, puzzles: &[Puzzle]) -> Vec<Result<Solution, Fault>> {
        in_batches(puzzles, |batch| validate_batch(self, batch))
    }

    /// As [`Validator::validate_all`], for puzzles that each come with an answer to check. A
    /// puzzle without exactly one solution has that fault, whatever its answer.
    pub fn validate_answered(&self, answered: &[(Puzzle, Puzzle)]) -> Vec<Result<Solution, Fault>> {
        in_batches(answered, |batch| {
            let mut results = validate_batch(self, &firsts(batch));
            for (result, (puzzle, answer)) in results.iter_mut().zip(batch) {
                check_answer(result, puzzle, answer);
            }
            results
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

/// Answers each puzzle. `answers` is as long as `puzzles`.
pub fn solve_into(solver: &Solver, puzzles: &[Puzzle], answers: &mut [Answer]) -> Work {
    let size = batch_size(puzzles.len());
    let batches = puzzles.par_chunks(size).zip(answers.par_chunks_mut(size));
    batches.map(|(puzzles, answers)| solve_batch(solver, puzzles, answers)).sum()
}

/// Joins what `work` makes of each batch of `items`.
pub fn in_batches<T: Sync, R: Send>(
    items: &[T],
    work: impl Fn(&[T]) -> Vec<R> + Send + Sync,
) -> Vec<R> {
    items.par_chunks(batch_size(items.len())).flat_map_iter(work).collect()
}

fn firsts<T>(pairs: &[(Puzzle, T)]) -> Vec<Puzzle> {
    pairs.iter().map(|(puzzle, _)| *puzzle).collect()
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
