//! The generator's loop, which hands out numbered attempts and takes their results in order.

use std::ops::Range;
use std::sync::{Arc, Condvar, Mutex};

use super::quota::Quota;
use super::{GenerateError, Generator, any, attempt_batch, quota};
use crate::executor::cancel::{lock, wait_for};
use crate::executor::{Fed, Pipeline, UNKNOWN, threads};
use crate::grid::{Grid, Puzzle, Rules, Shape, Solution, Variant};
use crate::solver::Solver;

/// The most attempts in one batch. A batch runs the engine once for every clue that it tries, and
/// each run has a tail with idle lanes, so batches must be large.
const MOST_ATTEMPTS: u64 = 8192;

/// Consecutive puzzles of a generator.
pub struct Made {
    /// How many puzzles the generator made before these.
    pub before: u64,
    /// Each puzzle with its solution.
    pub pairs: Vec<(Grid, Grid)>,
    /// An error if the generator gave up after these puzzles.
    pub ending: Result<(), GenerateError>,
}

/// What the start and the end of the pipeline share: the quota, and how many finished attempts it
/// has seen.
struct Shared {
    state: Mutex<(Quota, u64)>,
    changed: Condvar,
}

impl Generator {
    /// The first `count` puzzles, each with its solution, made on all threads.
    pub fn generate(&self, count: usize) -> Result<Vec<(Puzzle, Solution)>, GenerateError> {
        let mut all = Vec::new();
        self.stream(Rules::CLASSIC, Solver::new(), count as u64)?.for_each(|made| {
            all.extend(made.pairs.iter().filter_map(|(puzzle, solution)| {
                Some((*puzzle.view().as_puzzle()?, Solution::from_trusted_slice(solution.values())))
            }));
            made.ending
        })?;
        Ok(all)
    }

    /// As [`Generator::generate`], for any size and variant.
    ///
    /// ```
    /// use gridlane::{Generator, Variant};
    ///
    /// let made = Generator::new(7).generate_grids("2x3".parse()?, Variant::X, 10)?;
    /// assert!(made.iter().all(|(puzzle, solution)| puzzle.check(solution).is_ok()));
    /// # Ok::<(), gridlane::GenerateError>(())
    /// ```
    pub fn generate_grids(
        &self,
        shape: Shape,
        variant: Variant,
        count: usize,
    ) -> Result<Vec<(Grid, Grid)>, GenerateError> {
        let mut all = Vec::new();
        self.stream(Rules::new(shape, variant)?, Solver::new(), count as u64)?.for_each(
            |made| {
                all.extend(made.pairs);
                made.ending
            },
        )?;
        Ok(all)
    }

    /// Returns a pipeline that yields the first `count` puzzles, a batch at a time.
    pub(crate) fn stream<'a, E: 'a>(
        &'a self,
        rules: Rules,
        solver: Solver,
        count: u64,
    ) -> Result<Pipeline<'a, Made, E>, GenerateError> {
        let shared = Arc::new(Shared {
            state: Mutex::new((quota(self, rules, count)?, 0)),
            changed: Condvar::new(),
        });
        let (for_feed, threads, mut next) = (Arc::clone(&shared), threads() as u64, 0);
        let is_classic = rules == Rules::CLASSIC;
        let most = if is_classic { MOST_ATTEMPTS } else { any::batch_and_patience(rules.shape).0 };
        let feed = move |_| {
            let numbers = for_feed.attempts_from(next, threads, most)?;
            next = numbers.end;
            Some(Fed { chunk: numbers, items: 1, to_come: UNKNOWN })
        };
        let attempts = Pipeline::new(feed).map(move |numbers| {
            if !is_classic {
                return Ok(self.attempt_grids(rules, &solver, numbers));
            }
            let as_grids = |(puzzle, solution): (Puzzle, Solution)| {
                (Grid::from(puzzle), Grid::from(*solution.as_puzzle()))
            };
            Ok(Vec::from_iter(
                attempt_batch(self, &solver, numbers).into_iter().map(|made| made.map(as_grids)),
            ))
        });
        Ok(attempts.in_order(move |attempts| Ok(shared.take(attempts))))
    }
}

impl Shared {
    /// Returns the numbers of one thread's next attempts, at most `most` of them from `next` on, or
    /// `None` when the run is over. It waits while the attempts under way may be enough.
    fn attempts_from(&self, next: u64, threads: u64, most: u64) -> Option<Range<u64>> {
        let can_decide =
            |(quota, seen): &(Quota, u64)| quota.demand() == 0 || quota.demand() > next - seen;
        let demand = wait_for(&self.state, &self.changed, can_decide)?.0.demand();
        (demand > 0).then(|| next..next + demand.div_ceil(threads).min(most))
    }

    fn take(&self, attempts: Vec<Option<(Grid, Grid)>>) -> Made {
        let (quota, seen) = &mut *lock(&self.state);
        *seen += attempts.len() as u64;
        self.changed.notify_all();
        let before = quota.taken();
        Made { before, pairs: quota.take(attempts), ending: quota.check() }
    }
}
