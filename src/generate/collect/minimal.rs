//! Every minimal puzzle within a puzzle.
//!
//! Clues are removed in reading order only, so each subset that keeps one solution is met once
//! and nothing need be remembered. A clue that a puzzle needs is needed by all its subsets too,
//! and is never tested again below it.

use super::CollectError;
use crate::grid::{Cell, Puzzle};
use crate::solver::{Fault, Solver, Validator, Without, find_alternatives, validate_batch};

/// How many tests go to the lanes together. Each adds one subset to the stack at most, and the
/// stack has 64 levels at most, so it stays within some megabytes.
const TESTS_AT_ONCE: usize = 4096;

/// The tests in a row that may find nothing new: about half a minute's worth.
const PATIENCE: u64 = 100_000_000;

impl Solver {
    /// Every minimal puzzle that removing clues can make of `puzzle`, once each, found as they
    /// are asked for; or, if it has not exactly one solution, its fault.
    ///
    /// A puzzle with 40 clues may hold millions. After 100 million tests in a row that find no
    /// further one, the last item is an error.
    ///
    /// ```
    /// use gridlane::{Puzzle, Solver};
    ///
    /// let puzzle: Puzzle =
    ///     "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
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

/// Each puzzle's list, or its fault. Those that are minimal already are found to be so together.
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

/// A puzzle with one solution, on the way down from the first.
struct Subset {
    puzzle: Puzzle,
    /// The clues after the last one removed that may be spare.
    ahead: Cells,
    /// The clues that were spare when they were passed over. A minimal puzzle has come to need them.
    passed: Cells,
}

impl Subset {
    fn untested(&self) -> Cells {
        if self.ahead == 0 { self.passed } else { self.ahead }
    }
}

/// The minimal puzzles within one puzzle.
pub struct Search {
    solver: Solver,
    stack: Vec<Subset>,
    /// The next one last.
    found: Vec<Puzzle>,
    tests_in_vain: u64,
    patience: u64,
}

impl Search {
    pub(super) fn new(solver: &Solver, puzzle: &Puzzle, patience: u64) -> Search {
        let ahead = puzzle.clues().fold(0, |cells, (cell, _)| cells | 1 << cell.index());
        let stack = vec![Subset { puzzle: *puzzle, ahead, passed: 0 }];
        Search { solver: *solver, stack, found: Vec::new(), tests_in_vain: 0, patience }
    }

    /// Tests the subsets at the top of the stack, and puts theirs in their place.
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
            let own =
                are_needed.drain(are_needed.len() - subset.untested().count_ones() as usize..);
            let spare = cells(subset.untested()).zip(own).filter(|&(_, is_needed)| !is_needed);
            let spare = spare.fold(0, |spare, (cell, _)| spare | 1 << cell.index());
            self.branch(subset, spare);
        }
    }

    fn branch(&mut self, subset: Subset, spare: Cells) {
        match (subset.ahead, spare) {
            (0, 0) => {
                self.found.push(subset.puzzle);
                self.tests_in_vain = 0;
            }
            (0, _) => {}
            (_, 0) => self.stack.push(Subset { ahead: 0, ..subset }),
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
