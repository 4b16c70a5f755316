//! The generator's loop: hand out numbered attempts, and take their results in order.

use std::ops::Range;
use std::sync::{Arc, Condvar, Mutex};

use super::quota::Quota;
use super::{GenerateError, Generator, attempt_batch, quota};
use crate::cancel::{lock, wait_for};
use crate::executor::{Pipeline, threads};
use crate::grid::{Puzzle, Solution};
use crate::solver::Solver;

/// A batch of attempts has a tail for every clue that it tries, so it is large.
const MOST_ATTEMPTS: u64 = 8192;

/// Consecutive puzzles of a generator.
pub struct Made {
    /// How many came before them.
    pub before: u64,
    pub puzzles: Vec<(Puzzle, Solution)>,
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
        self.stream(Solver::new(), count as u64)?.for_each(|made| {
            all.extend(made.puzzles);
            made.ending
        })?;
        Ok(all)
    }

    /// The first `count` puzzles, some at a time.
    pub(crate) fn stream<'a, E: 'a>(
        &'a self,
        solver: Solver,
        count: u64,
    ) -> Result<Pipeline<'a, Made, E>, GenerateError> {
        let shared = Arc::new(Shared {
            state: Mutex::new((quota(self, count)?, 0)),
            changed: Condvar::new(),
        });
        let (for_feed, threads, mut next) = (Arc::clone(&shared), threads() as u64, 0);
        let feed = move |_| {
            let numbers = for_feed.attempts_from(next, threads)?;
            next = numbers.end;
            Some((1, numbers))
        };
        let attempts =
            Pipeline::new(feed).map(move |numbers| Ok(attempt_batch(self, &solver, numbers)));
        Ok(attempts.in_order(move |attempts| Ok(shared.take(attempts))))
    }
}

impl Shared {
    /// One thread's share of what is worth attempting. It waits while those under way may suffice.
    fn attempts_from(&self, next: u64, threads: u64) -> Option<Range<u64>> {
        let is_known =
            |(quota, seen): &(Quota, u64)| quota.appetite() == 0 || quota.appetite() > next - seen;
        let appetite = wait_for(&self.state, &self.changed, is_known)?.0.appetite();
        (appetite > 0).then(|| next..next + appetite.div_ceil(threads).min(MOST_ATTEMPTS))
    }

    fn take(&self, attempts: Vec<Option<(Puzzle, Solution)>>) -> Made {
        let (quota, seen) = &mut *lock(&self.state);
        *seen += attempts.len() as u64;
        self.changed.notify_all();
        Made { before: quota.taken(), puzzles: quota.take(attempts), ending: quota.check() }
    }
}
