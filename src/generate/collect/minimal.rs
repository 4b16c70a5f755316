//! Lists every minimal puzzle that removing clues can make of a puzzle.
//!
//! Clues are removed only in reading order, so the search meets each subset of the clues that has
//! one solution exactly once, and need not remember which it has met. A clue that a puzzle needs is
//! also needed by all its subsets, so it is not tested again in those.

use super::CollectError;
use crate::grid::{Cell, Puzzle};
use crate::solver::{Fault, Solver, Validator, Without, find_alternatives, validate_batch};

/// How many tests go to the lanes together. Each test adds at most one subset to the stack, and the
/// search is at most 64 levels deep, so the stack stays within some megabytes.
const TESTS_AT_ONCE: usize = 4096;

/// The search gives up after this many tests in a row have found no new minimal puzzle. That takes
/// about half a minute.
const PATIENCE: u64 = 100_000_000;

impl Solver {
    /// Returns a lazy iterator over every minimal puzzle that removing clues can make of `puzzle`,
    /// once each. Returns the puzzle's fault instead if it does not have exactly one solution.
    ///
    /// A puzzle with 40 clues may hold millions. After 100 million tests in a row that find no
    /// further one, the iterator yields an error and ends.
    ///
    /// ```
    /// use gridlane::{Puzzle, Solver};
    ///
    /// let puzzle: Puzzle =
    ///     "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
    ///         .parse()?;
    /// for minimal in Solver::new().minimal_puzzles(&puzzle)?.take(10) {
    ///     assert!(minimal?.clue_count() < 30);
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn minimal_puzzles(
        &self,
        puzzle: &Puzzle,
    ) -> Result<impl Iterator<Item = Result<Puzzle, CollectError>> + use<>, Fault> {
        minimal_batch(self, &[*puzzle]).remove(0)
    }
}

/// Returns for each puzzle an iterator over its minimal puzzles, or its fault. One batch of tests
/// finds the puzzles that are already minimal, and those need no search.
pub fn minimal_batch(solver: &Solver, puzzles: &[Puzzle]) -> Vec<Result<Search, Fault>> {
    let validities = validate_batch(&Validator::on(solver).minimal(true), puzzles);
    let list = |(puzzle, validity)| match validity {
        Ok(_) => {
            Ok(Search { stack: Vec::new(), found: vec![puzzle], ..Search::new(solver, &puzzle, 0) })
        }
        Err(Fault::NotMinimal { .. }) => Ok(Search::new(solver, &puzzle, PATIENCE)),
        Err(fault) => Err(fault),
    };
    puzzles.iter().copied().zip(validities).map(list).collect()
}

/// A set of cells, a bit each.
type Cells = u128;

/// A subset of the original puzzle's clues that still has one solution. A clue is *spare* if the
/// solution stays unique without it.
struct Subset {
    puzzle: Puzzle,
    /// The clues that may be spare and come after the last one removed. Only these may be removed.
    ahead: Cells,
    /// The clues that were spare when the search skipped them. The subset is minimal only if it now
    /// needs them all.
    passed: Cells,
}

impl Subset {
    /// Returns the clues to test next: those ahead or, once there are none, those passed.
    fn untested(&self) -> Cells {
        if self.ahead == 0 { self.passed } else { self.ahead }
    }
}

/// An iterator over the minimal puzzles within one puzzle.
pub struct Search {
    solver: Solver,
    stack: Vec<Subset>,
    /// The minimal puzzles that are found but not yet yielded, the next one last.
    found: Vec<Puzzle>,
    /// How many tests were made since the last minimal puzzle was found.
    tests_in_vain: u64,
    patience: u64,
}

impl Search {
    pub(super) fn new(solver: &Solver, puzzle: &Puzzle, patience: u64) -> Search {
        let ahead = puzzle.clues().fold(0, |cells, (cell, _)| cells | 1 << cell.index());
        let stack = vec![Subset { puzzle: *puzzle, ahead, passed: 0 }];
        Search { solver: *solver, stack, found: Vec::new(), tests_in_vain: 0, patience }
    }

    /// Tests the subsets at the top of the stack, and replaces each by its own subsets.
    fn advance(&mut self) {
        let (mut subsets, mut tests) = (Vec::new(), Vec::new());
        while tests.len() < TESTS_AT_ONCE
            && let Some(subset) = self.stack.pop()
        {
            for cell in cells(subset.untested()) {
                tests.extend(Without::each_of(&subset.puzzle, &[cell]));
            }
            subsets.push(subset);
        }
        self.tests_in_vain += tests.len() as u64;
        let mut are_needed = find_alternatives(&self.solver, &tests);
        for subset in subsets.into_iter().rev() {
            let own_results =
                are_needed.drain(are_needed.len() - subset.untested().count_ones() as usize..);
            let spare =
                cells(subset.untested()).zip(own_results).filter(|&(_, is_needed)| !is_needed);
            let spare = spare.fold(0, |spare, (cell, _)| spare | 1 << cell.index());
            self.branch(subset, spare);
        }
    }

    /// Carries on from `subset`, given which of its tested clues are `spare`.
    fn branch(&mut self, subset: Subset, spare: Cells) {
        match (subset.ahead, spare) {
            // No clue is spare, so the subset is minimal.
            (0, 0) => {
                self.found.push(subset.puzzle);
                self.tests_in_vain = 0;
            }
            // A passed clue is still spare. Another branch removes it.
            (0, _) => {}
            // No clue ahead is spare, so the passed ones are tested next.
            (_, 0) => self.stack.push(Subset { ahead: 0, ..subset }),
            // Each spare clue ahead starts a branch that lacks it.
            (_, _) => {
                let first = self.stack.len();
                self.stack.extend(cells(spare).map(|cell| {
                    let (mut puzzle, bit) = (subset.puzzle, 1 << cell.index());
                    puzzle.set(cell, None);
                    let passed = spare & (bit - 1);
                    Subset { puzzle, ahead: spare - passed - bit, passed: subset.passed | passed }
                }));
                self.stack[first..].reverse();
            }
        }
    }
}

impl Iterator for Search {
    type Item = Result<Puzzle, CollectError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.found.is_empty() && !self.stack.is_empty() {
            if self.tests_in_vain >= self.patience {
                self.stack.clear();
                return Some(Err(CollectError::GaveUp(self.patience)));
            }
            self.advance();
        }
        self.found.pop().map(Ok)
    }
}

fn cells(mut cells: Cells) -> impl Iterator<Item = Cell> {
    std::iter::from_fn(move || {
        let first = Cell::new(cells.trailing_zeros() as usize)?;
        cells &= cells - 1;
        Some(first)
    })
}
