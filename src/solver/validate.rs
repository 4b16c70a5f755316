//! Whether a puzzle is sound, and if not, why.

use std::fmt;
use std::ops::ControlFlow::Continue;

use super::lanes::{self, Found, Wanted};
use super::spare::first_spare_clues;
use super::{Backend, Solver, UnavailableBackend};
use crate::grid::{Cell, Clash, Puzzle, Solution, Verdict, WrongAnswer};

/// How many differing cells a [`Fault::Multiple`] prints.
const CELLS_SHOWN: usize = 6;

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
    #[error("two solutions differ in {}", Differences(solutions))]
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
    pub(super) solver: Solver,
    pub(super) minimal: bool,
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
}

/// Validates each puzzle on the calling thread.
pub fn validate_batch(validator: &Validator, puzzles: &[Puzzle]) -> Vec<Validity> {
    validate_batch_with(validator, puzzles, why_unsolvable)
}

/// As [`validate_batch`], but `unsolvable` gives the fault of each puzzle without a solution.
pub fn validate_batch_with(
    validator: &Validator,
    puzzles: &[Puzzle],
    unsolvable: fn(&Puzzle) -> Fault,
) -> Vec<Validity> {
    let mut results: Vec<Validity> = puzzles.iter().map(|_| Err(Fault::NoSolution)).collect();
    let backend = validator.solver.backend;
    lanes::search(
        backend,
        puzzles,
        Wanted::First(2),
        #[inline(always)]
        |Found { root, solution, .. }| {
            results[root] = match results[root] {
                Ok(first) => Err(Fault::Multiple { solutions: Box::new([first, solution]) }),
                Err(_) => Ok(solution),
            };
            Continue(())
        },
    );
    for (result, puzzle) in results.iter_mut().zip(puzzles) {
        if let Err(fault @ Fault::NoSolution) = result {
            *fault = unsolvable(puzzle);
        }
    }
    if validator.minimal {
        let unique = (0..puzzles.len()).filter(|&index| results[index].is_ok()).collect();
        for (index, cell) in first_spare_clues(&validator.solver, puzzles, unique) {
            results[index] = results[index]
                .clone()
                .and_then(|solution| Err(Fault::NotMinimal { cell, solution }));
        }
    }
    results
}

/// The fault of a puzzle that has no solution.
pub fn why_unsolvable(puzzle: &Puzzle) -> Fault {
    puzzle.clash().map_or(Fault::NoSolution, Fault::Clash)
}

/// Whether a wrong answer would be a puzzle's worst fault: it has exactly one solution.
fn has_one_solution(validity: &Validity) -> bool {
    matches!(validity, Ok(_) | Err(Fault::NotMinimal { .. }))
}

/// Takes into account the answer that came with a puzzle.
pub fn check_answer(validity: &mut Validity, puzzle: &Puzzle, answer: &Puzzle) {
    let is_right = validity.as_ref().is_ok_and(|solution| solution.as_puzzle() == answer);
    if !is_right
        && has_one_solution(validity)
        && let Err(wrong) = Solution::check(puzzle, answer)
    {
        *validity = Err(Fault::WrongAnswer(wrong));
    }
}

/// Takes into account an answer that may be unreadable. Returns the cause of that, if it is
/// the puzzle's worst fault.
#[inline]
pub fn check_given<E>(
    validity: &mut Validity,
    puzzle: &Puzzle,
    answer: Result<&Puzzle, E>,
) -> Option<E> {
    let cause = answer.map(|grid| check_answer(validity, puzzle, grid)).err();
    cause.filter(|_| has_one_solution(validity))
}

/// Prints as `r1c2 (3 or 5), r1c7 (5 or 3) and 9 more`.
struct Differences<'a>(&'a [Solution; 2]);

impl fmt::Display for Differences<'_> {
    /// Fills in a template, since `write!` would take longer than finding the solutions did.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const TEMPLATE: [u8; 15] = *b", r0c0 (0 or 0)";
        let [a, b] = self.0.each_ref().map(Solution::values);
        let (mut differing, mut count) = ([0; 81], 0);
        for index in 0..81 {
            differing[count] = index as u8;
            count += usize::from(a[index] != b[index]);
        }
        let mut texts = [TEMPLATE; CELLS_SHOWN];
        let texts = &mut texts[..count.min(CELLS_SHOWN)];
        for (text, index) in texts.iter_mut().zip(differing) {
            let digits = [index / 9 + 1, index % 9 + 1, a[index as usize], b[index as usize]];
            [3, 5, 8, 13].into_iter().zip(digits).for_each(|(at, digit)| text[at] += digit);
        }
        let list = str::from_utf8(texts.as_flattened()).expect("digits are ASCII");
        f.write_str(list.strip_prefix(", ").unwrap_or(list))?;
        match count - texts.len() {
            0 => Ok(()),
            more => write!(f, " and {more} more"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{mixed_puzzles, naive_solutions};

    #[test]
    fn differences_name_the_first_six_cells_and_count_the_rest() {
        let grid = |text: &str| Solution::check(&Puzzle::EMPTY, &text.parse().unwrap()).unwrap();
        let first =
            "534678912672195348198342567859761423426853791713924856961537284287419635345286179";
        let describe = |second: &str| Differences(&[grid(first), grid(second)]).to_string();
        assert_eq!(
            describe(&first.replace("761423426853791", "763421426851793")),
            "r4c6 (1 or 3), r4c9 (3 or 1), r5c6 (3 or 1), r5c9 (1 or 3)"
        );
        assert_eq!(
            describe(&first.replace('1', "x").replace('9', "1").replace('x', "9")),
            "r1c7 (9 or 1), r1c8 (1 or 9), r2c4 (1 or 9), r2c5 (9 or 1), r3c1 (1 or 9), \
             r3c2 (9 or 1) and 12 more"
        );
    }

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
