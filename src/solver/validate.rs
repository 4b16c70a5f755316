//! The validator, and the faults of classic puzzles as the public API gives them.

use super::check::{Checked, Checks};
use super::{Backend, Solver, UnavailableBackend};
use crate::grid::{
    Cell, Clash, Differences, GridFault, GridRef, GridSlice, Puzzle, Solution, Verdict, WrongAnswer,
};

/// What is wrong with a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// Two clues break the rules.
    #[error(transparent)]
    Clash(Clash),
    /// No two clues clash, yet they have no completion.
    #[error("no solution, though no two clues clash")]
    NoSolution,
    /// It has more than one solution.
    #[error("{}", Differences(solutions.each_ref().map(GridRef::from)))]
    #[non_exhaustive]
    Multiple {
        /// Two of them.
        solutions: Box<[Solution; 2]>,
    },
    /// The answer that came with it does not complete it.
    #[error(transparent)]
    WrongAnswer(WrongAnswer),
    /// Its solution stays unique without one of its clues.
    #[error("the clue {} in {cell} is not needed", solution.get(*cell))]
    #[non_exhaustive]
    NotMinimal {
        /// The first such clue in reading order.
        cell: Cell,
        /// The puzzle's only solution.
        solution: Solution,
    },
}

/// A puzzle's only solution, or what is wrong with it.
pub type Validity = Result<Solution, Fault>;

/// Checks that puzzles have exactly one solution, and on request that they need every clue.
///
/// ```
/// use gridlane::{Puzzle, Validator};
///
/// let puzzle: Puzzle =
///     "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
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
    /// A validator that asks for exactly one solution.
    pub fn new() -> Validator {
        Validator::default()
    }

    /// Whether a clue that could go is a fault.
    #[must_use]
    pub fn minimal(self, minimal: bool) -> Validator {
        Validator { minimal, ..self }
    }

    /// Uses this back end, if the CPU has it.
    pub fn backend(self, backend: Backend) -> Result<Validator, UnavailableBackend> {
        Ok(Validator { solver: self.solver.backend(backend)?, ..self })
    }

    /// The budget of a [`Grid`](crate::Grid)'s search, as for [`Solver::max_steps`].
    #[must_use]
    pub fn max_steps(self, max_steps: u64) -> Validator {
        Validator { solver: self.solver.max_steps(max_steps), ..self }
    }

    /// A validator on that solver's back end.
    pub(crate) fn on(solver: &Solver) -> Validator {
        Validator { solver: *solver, minimal: false }
    }

    /// Checks grids of any kind on the calling thread.
    pub(crate) fn check<'a>(&self, puzzles: GridSlice<'a>) -> Checks<'a> {
        Checks::of(&self.solver, puzzles, self.minimal)
    }
}

impl Fault {
    /// The fault in one word.
    pub const fn verdict(&self) -> Verdict {
        match self {
            Fault::Clash(_) | Fault::NoSolution => Verdict::Unsolvable,
            Fault::Multiple { .. } => Verdict::Multiple,
            Fault::WrongAnswer(_) => Verdict::WrongAnswer,
            Fault::NotMinimal { .. } => Verdict::NotMinimal,
        }
    }

    /// The same fault, as the calls on a [`Grid`](crate::Grid) give it.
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

/// Takes into account the answer that came with a puzzle, if that has exactly one solution.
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
    fn every_fault_is_borne_out_by_the_naive_solver() {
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
                || puzzle.clues().map(|(cell, _)| cell).find(|&it| solutions_without(it) == 1);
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
                    assert!(
                        solutions.iter().all(|it| Solution::check(puzzle, it.as_puzzle()).is_ok())
                    );
                }
                Err(Fault::NotMinimal { cell, .. }) => assert_eq!(spare(), Some(cell)),
                Err(Fault::WrongAnswer(_)) => panic!("no answer was given"),
            }
        }
    }
}
