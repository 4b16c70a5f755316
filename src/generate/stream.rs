//! The generator's loop: hand out numbered attempts, and take their results in order.

use std::ops::Range;
use std::sync::{Arc, Condvar, Mutex};

use super::quota::Quota;
use super::{GenerateError, Generator, any, attempt_batch, quota};
use crate::executor::cancel::{lock, wait_for};
use crate::executor::{Fed, Pipeline, UNKNOWN, threads};
use crate::grid::{Grid, Puzzle, Rules, Shape, Solution, Variant};
use crate::solver::Solver;

/// A batch of attempts has a tail for every clue that it tries, so it is large.
const MOST_ATTEMPTS: u64 = 8192;

/// Consecutive puzzles of a generator.
pub struct Made {
    /// How many came before them.
    pub before: u64,
    /// Each puzzle with its solution.
    pub pairs: Vec<(Grid, Grid)>,
    /// An error if the generator gave up after them.
    pub ending: Result<(), GenerateError>,
}

/// The quota, and how many attempts it has seen.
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

    /// The first `count` puzzles, some at a time.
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
    /// One thread's share of what is worth attempting. It waits while those under way may suffice.
    fn attempts_from(&self, next: u64, threads: u64, most: u64) -> Option<Range<u64>> {
        let is_known =
            |(quota, seen): &(Quota, u64)| quota.appetite() == 0 || quota.appetite() > next - seen;
        let appetite = wait_for(&self.state, &self.changed, is_known)?.0.appetite();
        (appetite > 0).then(|| next..next + appetite.div_ceil(threads).min(most))
    }

    fn take(&self, attempts: Vec<Option<(Grid, Grid)>>) -> Made {
        let (quota, seen) = &mut *lock(&self.state);
        *seen += attempts.len() as u64;
        self.changed.notify_all();
        let before = quota.taken();
        Made { before, pairs: quota.take(attempts), ending: quota.check() }
    }
}
