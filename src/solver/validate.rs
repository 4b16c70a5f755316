//! The public [`Validator`], and the [`Fault`]s that it reports for classic puzzles.

use super::check::{Checked, Checks};
use super::{Backend, Solver, UnavailableBackend};
use crate::grid::{
    Cell, Clash, Differences, GridFault, GridRef, GridSlice, Puzzle, Solution, Verdict, WrongAnswer,
};

/// The reason why a puzzle is not valid. It prints as a message for the user, such as
/// `the clue 5 in r1c1 is not needed`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// Two clues in the same row, column or box have the same digit.
    #[error(transparent)]
    Clash(Clash),
    /// The puzzle has no solution, although no two clues clash.
    #[error("no solution, though no two clues clash")]
    NoSolution,
    /// The puzzle has more than one solution.
    #[error("{}", Differences(solutions.each_ref().map(GridRef::from)))]
    #[non_exhaustive]
    Multiple {
        /// Two of the solutions.
        solutions: Box<[Solution; 2]>,
    },
    /// The answer that came with the puzzle is not its solution. See
    /// [`Validator::validate_answered`].
    #[error(transparent)]
    WrongAnswer(WrongAnswer),
    /// The puzzle has a clue that can be removed without allowing a second solution. This is a
    /// fault only if [`Validator::minimal`] is set.
    #[error("the clue {} in {cell} is not needed", solution.get(*cell))]
    #[non_exhaustive]
    NotMinimal {
        /// The cell of the first such clue, in reading order.
        cell: Cell,
        /// The puzzle's only solution.
        solution: Solution,
    },
}

/// A puzzle's only solution, or what is wrong with it.
pub type Validity = Result<Solution, Fault>;

/// Checks that puzzles have exactly one solution and, optionally, that they need every clue.
///
/// ```
/// use gridlane::{Puzzle, Validator};
///
/// let puzzle: Puzzle =
///     "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
///         .parse()?;
/// assert!(Validator::new().validate_all(&[puzzle])[0].is_ok());
///
/// let fault = Validator::new().minimal(true).validate_all(&[puzzle]).remove(0).unwrap_err();
/// assert_eq!(fault.to_string(), "the clue 5 in r1c1 is not needed");
/// # Ok::<(), gridlane::PuzzleError>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Validator {
    solver: Solver,
    minimal: bool,
}

impl Validator {
    /// Creates a validator that accepts every puzzle with exactly one solution.
    pub fn new() -> Validator {
        Validator::default()
    }

    /// Sets whether puzzles must also be minimal. If so, a clue that is not needed for a unique
    /// solution is reported as [`Fault::NotMinimal`]. It is off by default.
    #[must_use]
    pub fn minimal(self, minimal: bool) -> Validator {
        Validator { minimal, ..self }
    }

    /// Sets the back end. Returns an error if this CPU cannot run it.
    pub fn backend(self, backend: Backend) -> Result<Validator, UnavailableBackend> {
        Ok(Validator { solver: self.solver.backend(backend)?, ..self })
    }

    /// Sets how many steps the search of a [`Grid`](crate::Grid) may take before it gives up. See
    /// [`Solver::max_steps`].
    #[must_use]
    pub fn max_steps(self, max_steps: u64) -> Validator {
        Validator { solver: self.solver.max_steps(max_steps), ..self }
    }

    /// Creates a validator with the solver's back end and step limit.
    pub(crate) fn on(solver: &Solver) -> Validator {
        Validator { solver: *solver, minimal: false }
    }

    /// Checks grids of any size and variant on the calling thread.
    pub(crate) fn check<'a>(&self, puzzles: GridSlice<'a>) -> Checks<'a> {
        Checks::of(&self.solver, puzzles, self.minimal)
    }
}

impl Fault {
    /// Returns the [`Verdict`] that sums up this fault. Both [`Fault::Clash`] and
    /// [`Fault::NoSolution`] give [`Verdict::Unsolvable`].
    pub const fn verdict(&self) -> Verdict {
        match self {
            Fault::Clash(_) | Fault::NoSolution => Verdict::Unsolvable,
            Fault::Multiple { .. } => Verdict::Multiple,
            Fault::WrongAnswer(_) => Verdict::WrongAnswer,
            Fault::NotMinimal { .. } => Verdict::NotMinimal,
        }
    }

    /// Converts this fault to the type that the methods on [`Grid`](crate::Grid)s return.
    pub(crate) fn to_grid_fault(&self) -> GridFault {
        let solution = match self {
            Fault::Multiple { solutions } => Some(&solutions[0]),
            Fault::NotMinimal { solution, .. } => Some(solution),
            _ => None,
        };
        GridFault::new(self.verdict(), self.to_string(), solution.map(GridRef::from))
    }
}

/// Validates each puzzle on the calling thread.
pub fn validate_batch(validator: &Validator, puzzles: &[Puzzle]) -> Vec<Validity> {
    let checks = validator.check(puzzles.into());
    puzzles.iter().zip(checks.iter()).map(|(puzzle, checked)| validity(puzzle, checked)).collect()
}

#[inline]
fn validity(puzzle: &Puzzle, checked: Checked) -> Validity {
    let solution_of = |grid: GridRef| Solution::from_trusted_slice(grid.values());
    let Some(solution) = checked.first_solution().map(solution_of) else {
        return Err(puzzle.clash().map_or(Fault::NoSolution, Fault::Clash));
    };
    match (checked.second_solution().map(solution_of), checked.spare_clue()) {
        (Some(second), _) => Err(Fault::Multiple { solutions: Box::new([solution, second]) }),
        (None, Some(cell)) => Err(Fault::NotMinimal { cell: Cell::at(cell), solution }),
        (None, None) => Ok(solution),
    }
}

/// Replaces `validity` with [`Fault::WrongAnswer`] if the puzzle has exactly one solution and
/// `answer` is not that solution.
pub fn check_answer(validity: &mut Validity, puzzle: &Puzzle, answer: &Puzzle) {
    if let Ok(solution) | Err(Fault::NotMinimal { solution, .. }) = validity
        && solution.as_puzzle() != answer
        && let Err(wrong) = Solution::check(puzzle, answer)
    {
        *validity = Err(Fault::WrongAnswer(wrong));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{mixed_puzzles, naive_solutions};

    #[test]
    fn every_fault_is_confirmed_by_the_naive_solver() {
        let minimal =
            crate::Generator::new(7).generate(3).unwrap().into_iter().map(|(puzzle, _)| puzzle);
        let puzzles: Vec<Puzzle> = minimal.chain(mixed_puzzles(7, 200)).collect();
        let results = validate_batch(&Validator::new().minimal(true), &puzzles);
        for (puzzle, result) in puzzles.iter().zip(results) {
            let solutions_without = |cell: Cell| {
                let mut rest = *puzzle;
                rest.set(cell, None);
                naive_solutions(&rest, 2).len()
            };
            let spare =
                || puzzle.clues().map(|(cell, _)| cell).find(|&cell| solutions_without(cell) == 1);
            match result {
                Ok(solution) => {
                    assert_eq!(
                        (naive_solutions(puzzle, 2), spare()),
                        (vec![*solution.as_puzzle()], None)
                    );
                }
                Err(Fault::Clash(clash)) => {
                    assert_eq!(
                        clash.cells().map(|cell| puzzle.get(cell)),
                        [Some(clash.digit()); 2]
                    );
                }
                Err(Fault::NoSolution) => {
                    assert_eq!((puzzle.clash(), naive_solutions(puzzle, 1)), (None, vec![]))
                }
                Err(Fault::Multiple { solutions }) => {
                    assert_ne!(solutions[0], solutions[1]);
                    for solution in solutions.iter() {
                        assert!(Solution::check(puzzle, solution.as_puzzle()).is_ok());
                    }
                }
                Err(Fault::NotMinimal { cell, .. }) => assert_eq!(spare(), Some(cell)),
                Err(Fault::WrongAnswer(_)) => panic!("no answer was given"),
            }
        }
    }
}
