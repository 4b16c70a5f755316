//! Two measures of difficulty. Both are defined only for a puzzle with exactly one solution.

use super::logic::{self, Rating};
use super::{Fault, Solver, Validator, lanes, validate_batch};
use crate::cancel::checkpoint;
use crate::grid::{Puzzle, Solution};

/// Each puzzle's rating, or its fault.
pub fn rate_batch(solver: &Solver, puzzles: &[Puzzle]) -> Vec<Result<Rating, Fault>> {
    measure(solver, puzzles, |puzzle, _| logic::rate(puzzle))
}

/// Each puzzle's trial-and-error depth, or its fault.
pub fn depth_batch(solver: &Solver, puzzles: &[Puzzle]) -> Vec<Result<u8, Fault>> {
    measure(solver, puzzles, |puzzle, solution| {
        lanes::trial_depth(solver.backend, puzzle, solution)
    })
}

/// What `measure` makes of each puzzle and its only solution.
pub fn measure<T>(
    solver: &Solver,
    puzzles: &[Puzzle],
    measure: impl Fn(&Puzzle, &Solution) -> T,
) -> Vec<Result<T, Fault>> {
    let results = validate_batch(&Validator::on(solver), puzzles);
    let results = puzzles.iter().zip(results).inspect(|_| checkpoint());
    results.map(|(puzzle, result)| Ok(measure(puzzle, &result?))).collect()
}
