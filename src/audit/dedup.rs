//! Finding the puzzles that repeat earlier ones.

use crate::executor::cancel::checkpoint;
use crate::executor::in_batches;
use crate::grid::{GridSlice, Puzzle, Verdict};
use crate::solver::{Answers, Solver};
use crate::symmetry::{Fingerprint, Seen};

/// A check for cancelling costs about a tenth of a lookup, so it is not made for every key.
const KEYS_BETWEEN_CHECKPOINTS: usize = 1024;

/// When two puzzles count as the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sameness {
    exact: bool,
    by_solution: bool,
}

/// Tells which puzzles repeat earlier ones, over any number of calls.
///
/// It keeps a 128-bit hash of each distinct puzzle, in at most 64 bytes. The chance that two of a
/// billion different puzzles share one is about one in 10^21.
///
/// ```
/// use gridlane::{Deduplicator, Puzzle, Sameness, Transform};
///
/// let puzzle: Puzzle =
///     "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
/// let disguised = Transform::random(1, 0).apply(&puzzle);
///
/// let mut seen = Deduplicator::new(Sameness::new());
/// assert_eq!(seen.repeats(&[Puzzle::EMPTY, puzzle]), [None, None]);
/// assert_eq!(seen.repeats(&[disguised]), [Some(1)]);
/// # Ok::<(), gridlane::PuzzleError>(())
/// ```
#[derive(Debug)]
pub struct Deduplicator {
    sameness: Sameness,
    seen: Seen<u64>,
    given: u64,
}

impl Sameness {
    /// Puzzles are the same if a [`Transform`](crate::Transform) turns one into the other.
    pub fn new() -> Sameness {
        Sameness::default()
    }

    /// Whether to compare the cells as they stand, with no transform.
    #[must_use]
    pub fn exact(self, exact: bool) -> Sameness {
        Sameness { exact, ..self }
    }

    /// Whether to compare solutions instead of clues. A puzzle without exactly one solution is
    /// then the same as no other.
    #[must_use]
    pub fn by_solution(self, by_solution: bool) -> Sameness {
        Sameness { by_solution, ..self }
    }
}

impl Deduplicator {
    /// A deduplicator that has seen nothing.
    pub fn new(sameness: Sameness) -> Deduplicator {
        Deduplicator { sameness, seen: Seen::default(), given: 0 }
    }

    /// For each puzzle, the index of the first puzzle that it repeats, or `None` if it is new. The
    /// indices count all puzzles that this deduplicator has been given, in earlier calls too.
    pub fn repeats(&mut self, puzzles: &[Puzzle]) -> Vec<Option<u64>> {
        let (sameness, solver, start) = (self.sameness, Solver::new(), self.given);
        let keys = in_batches(puzzles, |batch| fingerprint_batch(sameness, &solver, batch.into()));
        self.given += puzzles.len() as u64;
        self.enter(keys, start..).map(|first| first.ok()?).collect()
    }

    /// Remembers each new key with its place. For a key that was seen before, it yields the place
    /// at which it was first seen.
    pub(crate) fn enter(
        &mut self,
        keys: Vec<Key>,
        places: impl Iterator<Item = u64>,
    ) -> impl Iterator<Item = Result<Option<u64>, Verdict>> {
        keys.into_iter().zip(places).enumerate().map(|(index, (key, place))| {
            if index % KEYS_BETWEEN_CHECKPOINTS == 0 {
                checkpoint();
            }
            Ok(self.seen.first_seen(key?, place))
        })
    }
}

/// What a puzzle is compared by, or the verdict on one that has no solution to compare.
pub type Key = Result<Fingerprint, Verdict>;

/// Works out the keys on the calling thread.
pub fn fingerprint_batch(sameness: Sameness, solver: &Solver, puzzles: GridSlice) -> Vec<Key> {
    let fingerprint = if sameness.exact { Fingerprint::of } else { Fingerprint::of_class };
    if !sameness.by_solution {
        return puzzles.iter().map(|puzzle| Ok(fingerprint(puzzle))).collect();
    }
    let answers = Answers::of(&solver.unique(true), puzzles);
    answers.iter().map(|(verdict, solution)| solution.map(fingerprint).ok_or(verdict)).collect()
}
