//! The library's calls on slices: each is a job for one batch, spread by the executor.

use std::ops::RangeInclusive;

use crate::executor::{fill_in_batches, in_batches, in_small_batches};
use crate::generate::collect::minimize_batch;
use crate::generate::minimize_grids;
use crate::grid::{Grid, GridFault, Puzzle, Solution, Verdict};
use crate::solver::logic::{FullRating, Rating, Step};
use crate::solver::{
    Answer, Fault, Score, Solver, Validator, Work, check_answer, count_batch, depth_batch,
    full_rating_batch, grids, guesses_batch, rate_batch, rates_within_batch, score_answer,
    solve_batch, steps_batch, validate_batch,
};

impl Solver {
    /// Solves all puzzles, hundreds at once on each thread.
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

    /// Each puzzle's rating up to 4.4; or, if it has not exactly one solution, its fault.
    pub fn rate_all(&self, puzzles: &[Puzzle]) -> Vec<Result<Rating, Fault>> {
        in_batches(puzzles, |batch| rate_batch(self, batch))
    }

    /// As [`Solver::rate_all`], on Sudoku Explainer's whole scale. The hardest may take a second.
    ///
    /// ```
    /// use gridlane::{Puzzle, Solver};
    ///
    /// let puzzle: Puzzle =
    ///     ".6.......17..6.3....4.....77....6..8....7.6.2..8.925..4..1........3....9....5.48.".parse()?;
    /// let full = Solver::new().rate_all_fully(&[puzzle]).remove(0)?;
    /// assert_eq!(full.rating.to_string(), "6.6");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn rate_all_fully(&self, puzzles: &[Puzzle]) -> Vec<Result<FullRating, Fault>> {
        in_small_batches(puzzles, |batch| full_rating_batch(self, batch))
    }

    /// Whether each puzzle's rating on the whole scale is in the range; or, if it has not exactly
    /// one solution, its fault. It stops as soon as that is settled, so it is quicker than to rate.
    pub fn rate_all_within(
        &self,
        puzzles: &[Puzzle],
        range: RangeInclusive<Rating>,
    ) -> Vec<Result<bool, Fault>> {
        in_small_batches(puzzles, |batch| rates_within_batch(self, batch, &range))
    }

    /// [`Solver::steps`] of each puzzle.
    pub fn steps_all(&self, puzzles: &[Puzzle]) -> Vec<Result<Vec<Step>, Fault>> {
        in_small_batches(puzzles, |batch| steps_batch(self, batch))
    }

    /// The guesses in the engine's whole search tree of each puzzle; or, if it has not exactly one
    /// solution, its fault. It is a quick measure of hard puzzles, and may change between releases.
    pub fn guesses_all(&self, puzzles: &[Puzzle]) -> Vec<Result<u64, Fault>> {
        in_batches(puzzles, |batch| guesses_batch(self, batch))
    }

    /// A minimal puzzle within each; or, if it has not exactly one solution, its fault. Which
    /// clues go follows from the seed and the puzzle's index.
    ///
    /// ```
    /// use gridlane::{Puzzle, Solver, Validator};
    ///
    /// let puzzle: Puzzle =
    ///     "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
    /// let small = Solver::new().minimize_all(&[puzzle], 1).remove(0)?;
    /// assert!(Validator::new().minimal(true).validate_all(&[small])[0].is_ok());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn minimize_all(&self, puzzles: &[Puzzle], seed: u64) -> Vec<Result<Puzzle, Fault>> {
        let minimize = |start: usize, slots: &mut [()]| {
            minimize_batch(self, &puzzles[start..][..slots.len()], seed, start as u64..)
        };
        fill_in_batches(&mut vec![(); puzzles.len()], minimize).into_iter().flatten().collect()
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
        self.score_each(answered).into_iter().sum()
    }

    /// As [`Solver::score`], with a score for each puzzle.
    pub fn score_each(&self, answered: &[(Puzzle, Option<Puzzle>)]) -> Vec<Score> {
        in_batches(answered, |batch| {
            let results = validate_batch(&Validator::on(self), &firsts(batch));
            let scores = batch.iter().zip(&results);
            scores
                .map(|((puzzle, answer), result)| score_answer(puzzle, result, answer.as_ref()))
                .collect()
        })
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

/// The same for grids of any kind, which may be mixed. Those with the same rules share the lanes
/// if they stand next to each other.
impl Solver {
    /// Each grid's solution; or else [`Verdict::Unsolvable`], [`Verdict::Multiple`] if uniqueness
    /// was asked, or [`Verdict::GaveUp`]. Any engine but [`Engine::Sat`](crate::Engine::Sat)
    /// stands for the lanes.
    ///
    /// ```
    /// use gridlane::{Grid, Solver};
    ///
    /// let solutions = Solver::new().solve_grids(&["0321003004002100".parse::<Grid>()?]);
    /// assert_eq!(solutions[0], Ok("4321123434122143".parse()?));
    /// # Ok::<(), gridlane::GridError>(())
    /// ```
    pub fn solve_grids(&self, grids: &[Grid]) -> Vec<Result<Grid, Verdict>> {
        in_batches(grids, |batch| grids::solve_grids(self, batch).0)
    }

    /// As [`Solver::count_all`]; `None` where the search gave up.
    pub fn count_grids(&self, grids: &[Grid], limit: u64) -> Vec<Option<u64>> {
        in_batches(grids, |batch| grids::count_grids(self, batch, limit))
    }

    /// As [`Solver::score_each`].
    pub fn score_grids(&self, answered: &[(Grid, Option<Grid>)]) -> Vec<Score> {
        in_batches(answered, |batch| {
            let results = grids::validate_grids(&Validator::on(self), &firsts(batch));
            let scores = batch.iter().zip(&results);
            scores
                .map(|((puzzle, answer), result)| {
                    grids::score_grid(puzzle, result, answer.as_ref())
                })
                .collect()
        })
    }

    /// As [`Solver::minimize_all`]. Pencilmarks have no clues to lose, and stay as they are.
    pub fn minimize_grids(&self, grids: &[Grid], seed: u64) -> Vec<Result<Grid, GridFault>> {
        let minimize = |start: usize, slots: &mut [()]| {
            minimize_grids(self, &grids[start..][..slots.len()], seed, start as u64..)
        };
        fill_in_batches(&mut vec![(); grids.len()], minimize).into_iter().flatten().collect()
    }
}

impl Validator {
    /// As [`Validator::validate_all`], for grids of any kind. Pencilmarks count as minimal.
    pub fn validate_grids(&self, grids: &[Grid]) -> Vec<Result<Grid, GridFault>> {
        in_batches(grids, |batch| grids::validate_grids(self, batch))
    }
}

/// Answers each puzzle. `answers` is as long as `puzzles`.
pub fn solve_into(solver: &Solver, puzzles: &[Puzzle], answers: &mut [Answer]) -> Work {
    let solve = |start: usize, answers: &mut [Answer]| {
        solve_batch(solver, &puzzles[start..][..answers.len()], answers)
    };
    fill_in_batches(answers, solve).into_iter().sum()
}

/// As [`solve_into`], for grids of any kind.
pub fn solve_grids_into(
    solver: &Solver,
    grids: &[Grid],
    answers: &mut [Result<Grid, Verdict>],
) -> Work {
    let solve = |start: usize, slots: &mut [Result<Grid, Verdict>]| {
        let (mut solved, work) = grids::solve_grids(solver, &grids[start..][..slots.len()]);
        slots.swap_with_slice(&mut solved);
        work
    };
    fill_in_batches(answers, solve).into_iter().sum()
}

fn firsts<P: Clone, T>(pairs: &[(P, T)]) -> Vec<P> {
    pairs.iter().map(|(puzzle, _)| puzzle.clone()).collect()
}
