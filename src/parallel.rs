//! The library's calls on slices: each is a job for one batch, spread by the executor.

use std::ops::RangeInclusive;

use crate::executor::{fill_in_batches, in_batches, in_small_batches};
use crate::generate::collect::minimize_batch;
use crate::generate::minimize_grids;
use crate::grid::{Grid, GridFault, GridRef, GridSlice, Grids, Puzzle, Solution, Verdict};
use crate::solver::logic::{FullRating, Rating, Step};
use crate::solver::{
    Answer, Answers, Checked, Fault, Score, Solver, Validator, check_answer, count, count_batch,
    depth_batch, full_rating_batch, guesses_batch, rate_batch, rates_within_batch, solve_batch,
    steps_batch, validate_batch,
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
        fill_in_batches(&mut answers, |start, answers| {
            solve_batch(self, &puzzles[start..][..answers.len()], answers)
        });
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
            let answers = batch.iter().map(|(_, answer)| answer.as_ref().map(GridRef::from));
            score(self, firsts(batch).as_slice().into(), answers)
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
        let solver = self.for_any_grid();
        in_runs(grids, |run| {
            let owned =
                |(verdict, solution): (_, Option<GridRef>)| Ok(solution.ok_or(verdict)?.into());
            Answers::of(&solver, run).iter().map(owned).collect()
        })
    }

    /// As [`Solver::count_all`]; `None` where the search gave up.
    pub fn count_grids(&self, grids: &[Grid], limit: u64) -> Vec<Option<u64>> {
        in_runs(grids, |run| count(self, run, limit))
    }

    /// As [`Solver::score_each`].
    pub fn score_grids(&self, answered: &[(Grid, Option<Grid>)]) -> Vec<Score> {
        in_batches(answered, |batch| {
            let mut answers = batch.iter().map(|(_, answer)| answer.as_ref().map(Grid::view));
            let runs = Grids::runs(batch.iter().map(|(puzzle, _)| puzzle));
            runs.iter().flat_map(|run| score(self, run.all(), &mut answers)).collect()
        })
    }

    /// As [`Solver::minimize_all`]. Pencilmarks have no clues to lose, and stay as they are.
    pub fn minimize_grids(&self, grids: &[Grid], seed: u64) -> Vec<Result<Grid, GridFault>> {
        let minimize = |start: usize, slots: &mut [()]| {
            let (runs, mut numbers) = (Grids::runs(&grids[start..][..slots.len()]), start as u64..);
            let results =
                runs.iter().map(|run| minimize_grids(self, run.all(), seed, &mut numbers));
            results.flatten().collect::<Vec<_>>()
        };
        fill_in_batches(&mut vec![(); grids.len()], minimize).into_iter().flatten().collect()
    }
}

impl Validator {
    /// As [`Validator::validate_all`], for grids of any kind. Pencilmarks count as minimal.
    pub fn validate_grids(&self, grids: &[Grid]) -> Vec<Result<Grid, GridFault>> {
        in_runs(grids, |run| self.check(run).iter().map(Checked::to_grid).collect())
    }
}

/// Joins what `work` makes of each run of `grids` that have the same notation.
fn in_runs<R: Send>(grids: &[Grid], work: impl Fn(GridSlice) -> Vec<R> + Sync) -> Vec<R> {
    in_batches(grids, |batch| Grids::runs(batch).iter().flat_map(|run| work(run.all())).collect())
}

/// Scores the next of `answers` against each puzzle.
fn score<'a>(
    solver: &Solver,
    puzzles: GridSlice,
    answers: impl Iterator<Item = Option<GridRef<'a>>>,
) -> Vec<Score> {
    let checks = Validator::on(solver).check(puzzles);
    checks.iter().zip(answers).map(|(checked, answer)| checked.score(answer)).collect()
}

fn firsts<P: Clone, T>(pairs: &[(P, T)]) -> Vec<P> {
    pairs.iter().map(|(puzzle, _)| puzzle.clone()).collect()
}
