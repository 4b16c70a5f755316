//! Measures the difficulty of each puzzle in a batch. The measures are defined only for a puzzle
//! with exactly one solution, so any other puzzle gets its [`Fault`] instead.

use std::cell::Cell;
use std::ops::ControlFlow::Continue;
use std::ops::RangeInclusive;

use super::lanes::{self, Root, Wanted};
use super::logic::{self, FullRating, Rating, Step};
use super::{Fault, Solver, Validator, validate_batch};
use crate::executor::cancel::checkpoint;
use crate::grid::{Puzzle, Solution};

impl Solver {
    /// Lists the logical steps that Sudoku Explainer would take to solve the puzzle, using all its
    /// techniques. The steps fill every blank, unless the puzzle is too hard for the techniques and
    /// so rates `20.0`.
    ///
    /// Returns a [`Fault`] if the puzzle does not have exactly one solution.
    ///
    /// ```
    /// use gridlane::{Puzzle, Solver, Technique};
    ///
    /// let puzzle: Puzzle =
    ///     ".6.......17..6.3....4.....77....6..8....7.6.2..8.925..4..1........3....9....5.48."
    ///         .parse()?;
    /// let steps = Solver::new().steps(&puzzle)?;
    /// let chain = steps.iter().find(|step| step.technique() == Technique::XChain).unwrap();
    /// assert!(chain.to_string().starts_with("X-chain (6.6): if r4c8 is 1, then"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn steps(&self, puzzle: &Puzzle) -> Result<Vec<Step>, Fault> {
        steps_batch(self, &[*puzzle]).remove(0)
    }
}

/// Rates each puzzle with the techniques up to 4.4.
pub fn rate_batch(solver: &Solver, puzzles: &[Puzzle]) -> Vec<Result<Rating, Fault>> {
    measure(solver, puzzles, |puzzle, _| logic::rate(puzzle))
}

/// Rates each puzzle on the whole scale.
pub fn full_rating_batch(solver: &Solver, puzzles: &[Puzzle]) -> Vec<Result<FullRating, Fault>> {
    measure(solver, puzzles, logic::rate_fully)
}

/// Lists the steps that solve each puzzle, using all techniques.
pub fn steps_batch(solver: &Solver, puzzles: &[Puzzle]) -> Vec<Result<Vec<Step>, Fault>> {
    measure(solver, puzzles, |puzzle, solution| logic::all_steps(puzzle, solution).0)
}

/// Tests whether each puzzle's rating on the whole scale lies in `range`.
pub fn rates_within_batch(
    solver: &Solver,
    puzzles: &[Puzzle],
    range: &RangeInclusive<Rating>,
) -> Vec<Result<bool, Fault>> {
    measure(solver, puzzles, |puzzle, solution| logic::rates_within(puzzle, solution, range))
}

/// Counts the guesses in each puzzle's whole search tree.
pub fn guesses_batch(solver: &Solver, puzzles: &[Puzzle]) -> Vec<Result<u64, Fault>> {
    let results = validate_batch(&Validator::on(solver), puzzles);
    let unique = puzzles.iter().zip(&results).filter(|(_, result)| result.is_ok());
    let roots = Vec::from_iter(unique.map(|(puzzle, _)| Counted { puzzle, guesses: Cell::new(0) }));
    // These puzzles have no second solution, so looking for one visits the whole tree, however many
    // lanes there are.
    lanes::search(solver.backend, &roots, Wanted::Any(2), |_| Continue(()));
    let mut counts = roots.iter().map(|root| root.guesses.get());
    results
        .into_iter()
        .map(|result| result.map(|_| counts.next().expect("it has a root")))
        .collect()
}

/// A root that counts the guesses made in its search.
struct Counted<'a> {
    puzzle: &'a Puzzle,
    guesses: Cell<u64>,
}

impl Root for Counted<'_> {
    #[inline(always)]
    fn puzzle(&self) -> &Puzzle {
        self.puzzle
    }

    #[inline(always)]
    fn note_guess(roots: &[Self], root: usize) {
        roots[root].guesses.update(|guesses| guesses + 1);
    }
}

/// Measures each puzzle's trial-and-error depth.
pub fn depth_batch(solver: &Solver, puzzles: &[Puzzle]) -> Vec<Result<u8, Fault>> {
    measure(solver, puzzles, |puzzle, solution| {
        lanes::trial_depth(solver.backend, puzzle, solution)
    })
}

/// Validates the puzzles, and calls `measure` with each valid one and its only solution.
pub fn measure<T>(
    solver: &Solver,
    puzzles: &[Puzzle],
    measure: impl Fn(&Puzzle, &Solution) -> T,
) -> Vec<Result<T, Fault>> {
    let results = validate_batch(&Validator::on(solver), puzzles);
    let results = puzzles.iter().zip(results).inspect(|_| checkpoint());
    results.map(|(puzzle, result)| Ok(measure(puzzle, &result?))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::{Answer, Backend, Engine, solve_batch};
    use crate::testing::{mixed_puzzles, naive_solutions};

    #[test]
    fn guesses_in_a_batch_are_those_of_the_puzzle_alone() {
        let sets =
            [include_str!("../../datasets/tough.txt"), include_str!("../../datasets/hard.txt")];
        let lines = sets.into_iter().flat_map(|set| set.lines().take(400));
        let puzzles = Vec::from_iter(lines.map(|line| line.parse().unwrap()));
        let prover = Solver::new().unique(true);
        let alone = |&puzzle| Ok(solve_batch(&prover, &[puzzle], &mut [Answer::Stuck]).guesses);
        let expected = Vec::from_iter(puzzles.iter().map(alone));
        assert!(expected.iter().flatten().any(|&guesses| guesses > 30));
        for backend in Backend::available() {
            assert_eq!(guesses_batch(&Solver::new().backend(backend).unwrap(), &puzzles), expected);
        }
    }

    #[test]
    fn techniques_that_need_one_solution_never_see_a_puzzle_with_several() {
        let puzzles = mixed_puzzles(12, 100);
        let solver = Solver::new().engine(Engine::Logic).all_techniques(true);
        for (puzzle, answer) in puzzles.iter().zip(solver.solve_all(&puzzles)) {
            match (&naive_solutions(puzzle, 2)[..], answer) {
                ([only], Answer::Solved(solution)) => assert_eq!(only, solution.as_puzzle()),
                ([], Answer::Unsolvable) | ([_, _], Answer::Multiple) => {}
                wrong => panic!("{puzzle}: {wrong:?}"),
            }
        }
    }
}
