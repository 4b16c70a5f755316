//! Two measures of difficulty. Both are defined only for a puzzle with exactly one solution.

use super::logic::{self, Rating};
use super::{Answer, Engine, Solver, lanes, solve_batch};
use crate::grid::{Puzzle, Solution, Verdict};

/// Each puzzle's rating, or its verdict.
pub fn rate_batch(solver: &Solver, puzzles: &[Puzzle]) -> Vec<Result<Rating, Verdict>> {
    measure(solver, puzzles, |puzzle, _| logic::rate(puzzle))
}

/// Each puzzle's trial-and-error depth, or its verdict.
pub fn depth_batch(solver: &Solver, puzzles: &[Puzzle]) -> Vec<Result<u8, Verdict>> {
    measure(solver, puzzles, |puzzle, solution| {
        lanes::trial_depth(solver.backend, puzzle, solution)
    })
}

fn measure<T>(
    solver: &Solver,
    puzzles: &[Puzzle],
    measure: impl Fn(&Puzzle, &Solution) -> T,
) -> Vec<Result<T, Verdict>> {
    let mut answers = vec![Answer::Unsolvable; puzzles.len()];
    solve_batch(&solver.engine(Engine::Lanes).unique(true), puzzles, &mut answers);
    let measured = puzzles.iter().zip(answers).map(|(puzzle, answer)| {
        answer.solution().map(|solution| measure(puzzle, solution)).ok_or(answer.verdict())
    });
    measured.collect()
}
