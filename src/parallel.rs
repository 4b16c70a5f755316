//! The public methods of [`Solver`] and [`Validator`] that take slices. Each hands the executor a
//! job that handles one batch, and the executor spreads the batches over threads.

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
    /// Solves every puzzle, and returns the answers in the order of the puzzles. Each thread works
    /// on hundreds of puzzles at once.
    ///
    /// ```
    /// use gridlane::{Puzzle, Solver, Verdict};
    ///
    /// let puzzles: Vec<Puzzle> = vec![
    ///     "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
    ///         .parse()?,
    ///     "55..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
    ///         .parse()?,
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

    /// Counts the solutions of each puzzle. Counting stops at `limit`, so a count equal to `limit`
    /// means that the puzzle has at least that many.
    ///
    /// ```
    /// use gridlane::{Puzzle, Solver};
    ///
    /// assert_eq!(Solver::new().count_all(&[Puzzle::EMPTY], 1000), [1000]);
    /// ```
    pub fn count_all(&self, puzzles: &[Puzzle], limit: u64) -> Vec<u64> {
        in_batches(puzzles, |batch| count_batch(self, batch, limit))
    }

    /// Rates each puzzle quickly, using only the techniques that are rated up to 4.4. A harder
    /// puzzle gets the [`Rating`] `>4.4`.
    ///
    /// A puzzle that does not have exactly one solution gets a [`Fault`] instead.
    pub fn rate_all(&self, puzzles: &[Puzzle]) -> Vec<Result<Rating, Fault>> {
        in_batches(puzzles, |batch| rate_batch(self, batch))
    }

    /// Rates each puzzle on Sudoku Explainer's whole scale. This is slower than
    /// [`Solver::rate_all`]: one of the hardest puzzles may take a second.
    ///
    /// A puzzle that does not have exactly one solution gets a [`Fault`] instead.
    ///
    /// ```
    /// use gridlane::{Puzzle, Solver};
    ///
    /// let puzzle: Puzzle =
    ///     ".6.......17..6.3....4.....77....6..8....7.6.2..8.925..4..1........3....9....5.48."
    ///         .parse()?;
    /// let full = Solver::new().rate_all_fully(&[puzzle]).remove(0)?;
    /// assert_eq!(full.rating.to_string(), "6.6");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn rate_all_fully(&self, puzzles: &[Puzzle]) -> Vec<Result<FullRating, Fault>> {
        in_small_batches(puzzles, |batch| full_rating_batch(self, batch))
    }

    /// Tests whether each puzzle's rating on the whole scale lies in `range`. Work on a puzzle
    /// stops as soon as the answer is known, so this is faster than [`Solver::rate_all_fully`].
    ///
    /// A puzzle that does not have exactly one solution gets a [`Fault`] instead.
    pub fn rate_all_within(
        &self,
        puzzles: &[Puzzle],
        range: RangeInclusive<Rating>,
    ) -> Vec<Result<bool, Fault>> {
        in_small_batches(puzzles, |batch| rates_within_batch(self, batch, &range))
    }

    /// Lists the logical steps that solve each puzzle, as [`Solver::steps`] does for one.
    pub fn steps_all(&self, puzzles: &[Puzzle]) -> Vec<Result<Vec<Step>, Fault>> {
        in_small_batches(puzzles, |batch| steps_batch(self, batch))
    }

    /// Counts the guesses that the lane engine makes to explore each puzzle's whole search tree.
    /// The count is a quick way to compare hard puzzles, but it may change between releases.
    ///
    /// A puzzle that does not have exactly one solution gets a [`Fault`] instead.
    pub fn guesses_all(&self, puzzles: &[Puzzle]) -> Vec<Result<u64, Fault>> {
        in_batches(puzzles, |batch| guesses_batch(self, batch))
    }

    /// Removes clues from each puzzle until it is minimal: the solution is still unique, but would
    /// not be with any one clue fewer. Which clues are removed is determined by `seed` and the
    /// puzzle's index in the slice.
    ///
    /// A puzzle that does not have exactly one solution gets a [`Fault`] instead.
    ///
    /// ```
    /// use gridlane::{Puzzle, Solver, Validator};
    ///
    /// let puzzle: Puzzle =
    ///     "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
    ///         .parse()?;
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

    /// Measures each puzzle's trial-and-error depth: how deeply assumptions must be nested to solve
    /// it.
    ///
    /// The depth is 0 if naked and hidden singles solve the puzzle. At depth `n`, a candidate may
    /// also be removed if assuming it leads to a contradiction at depth `n - 1`. The result is the
    /// least depth that solves the puzzle.
    ///
    /// A puzzle that does not have exactly one solution gets a [`Fault`] instead.
    pub fn depth_all(&self, puzzles: &[Puzzle]) -> Vec<Result<u8, Fault>> {
        in_batches(puzzles, |batch| depth_batch(self, batch))
    }

    /// Scores pairs of a puzzle and a proposed answer, and returns the total. Pass `None` for an
    /// answer that is missing or unreadable; it counts as wrong.
    pub fn score(&self, answered: &[(Puzzle, Option<Puzzle>)]) -> Score {
        self.score_each(answered).into_iter().sum()
    }

    /// Scores answers like [`Solver::score`], but returns a separate score for each pair.
    pub fn score_each(&self, answered: &[(Puzzle, Option<Puzzle>)]) -> Vec<Score> {
        in_batches(answered, |batch| {
            let answers = batch.iter().map(|(_, answer)| answer.as_ref().map(GridRef::from));
            score(self, puzzles_of(batch).as_slice().into(), answers)
        })
    }
}

impl Validator {
    /// Validates each puzzle. Returns its only solution if it is valid, and otherwise the [`Fault`]
    /// that says what is wrong with it.
    pub fn validate_all(&self, puzzles: &[Puzzle]) -> Vec<Result<Solution, Fault>> {
        in_batches(puzzles, |batch| validate_batch(self, batch))
    }

    /// Validates pairs of a puzzle and its answer. It works like [`Validator::validate_all`], and
    /// also reports [`Fault::WrongAnswer`] if an answer does not complete its puzzle.
    ///
    /// If a puzzle does not have exactly one solution, that fault is reported whatever the answer.
    pub fn validate_answered(&self, answered: &[(Puzzle, Puzzle)]) -> Vec<Result<Solution, Fault>> {
        in_batches(answered, |batch| {
            let mut results = validate_batch(self, &puzzles_of(batch));
            for (result, (puzzle, answer)) in results.iter_mut().zip(batch) {
                check_answer(result, puzzle, answer);
            }
            results
        })
    }
}

/// Methods for [`Grid`]s, which may have any size and variant. One slice may mix different rules,
/// but only neighbouring grids with the same rules are worked on at once, so keep them together.
impl Solver {
    /// Solves every grid, and returns its solution or the reason why there is none to give:
    /// [`Verdict::Unsolvable`], [`Verdict::Multiple`] if [`Solver::unique`] is set, or
    /// [`Verdict::GaveUp`] if the search used up [`Solver::max_steps`].
    ///
    /// This uses the lane engine unless the solver is set to [`Engine::Sat`](crate::Engine::Sat).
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

    /// Counts the solutions of each grid up to `limit`, like [`Solver::count_all`]. The count is
    /// `None` if the search used up [`Solver::max_steps`].
    pub fn count_grids(&self, grids: &[Grid], limit: u64) -> Vec<Option<u64>> {
        in_runs(grids, |run| count(self, run, limit))
    }

    /// Scores each pair of a grid and a proposed answer, like [`Solver::score_each`].
    pub fn score_grids(&self, answered: &[(Grid, Option<Grid>)]) -> Vec<Score> {
        in_batches(answered, |batch| {
            let mut answers = batch.iter().map(|(_, answer)| answer.as_ref().map(Grid::view));
            let runs = Grids::runs(batch.iter().map(|(puzzle, _)| puzzle));
            runs.iter().flat_map(|run| score(self, run.all(), &mut answers)).collect()
        })
    }

    /// Removes clues from each grid until it is minimal, like [`Solver::minimize_all`]. A grid of
    /// pencilmarks has no clues to remove, so it is left unchanged.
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
    /// Validates grids of any size and variant, like [`Validator::validate_all`]. A grid of
    /// pencilmarks always counts as minimal.
    pub fn validate_grids(&self, grids: &[Grid]) -> Vec<Result<Grid, GridFault>> {
        in_runs(grids, |run| self.check(run).iter().map(Checked::to_grid).collect())
    }
}

/// Calls `work` on each run of neighbouring grids that have the same notation, and concatenates the
/// results.
fn in_runs<R: Send>(grids: &[Grid], work: impl Fn(GridSlice) -> Vec<R> + Sync) -> Vec<R> {
    in_batches(grids, |batch| Grids::runs(batch).iter().flat_map(|run| work(run.all())).collect())
}

/// Scores one answer for each of `puzzles`, taking the answers from the front of `answers`.
fn score<'a>(
    solver: &Solver,
    puzzles: GridSlice,
    answers: impl Iterator<Item = Option<GridRef<'a>>>,
) -> Vec<Score> {
    let checks = Validator::on(solver).check(puzzles);
    checks.iter().zip(answers).map(|(checked, answer)| checked.score(answer)).collect()
}

fn puzzles_of<P: Clone, T>(answered: &[(P, T)]) -> Vec<P> {
    answered.iter().map(|(puzzle, _)| puzzle.clone()).collect()
}
