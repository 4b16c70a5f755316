//! Counting and listing the solutions of classic puzzles, always with the lane engine.

use std::ops::ControlFlow;

use super::Solver;
use super::{lanes, search};
use crate::grid::{Puzzle, Solution};

impl Solver {
    /// Calls `visit` with each solution of the puzzle, in depth-first order. To stop early, return
    /// [`ControlFlow::Break`] from `visit`.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use gridlane::{Puzzle, Solver};
    ///
    /// let mut grids = Vec::new();
    /// Solver::new().for_each_solution(&Puzzle::EMPTY, |grid| {
    ///     grids.push(grid);
    ///     if grids.len() < 100 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    /// });
    /// assert_eq!(grids.len(), 100);
    /// ```
    pub fn for_each_solution(
        &self,
        puzzle: &Puzzle,
        mut visit: impl FnMut(Solution) -> ControlFlow<()>,
    ) {
        list_batch(self, &[*puzzle], u64::MAX, &mut |_, solution| visit(solution));
    }
}

/// Calls `visit` with a puzzle's index and a solution, for the first `limit` solutions of each
/// puzzle. One puzzle's solutions come in order, but interleaved with those of other puzzles.
/// Returning `Break` ends the search of that puzzle only.
pub fn list_batch(
    solver: &Solver,
    puzzles: &[Puzzle],
    limit: u64,
    visit: &mut dyn FnMut(usize, Solution) -> ControlFlow<()>,
) {
    search::list(solver, puzzles.into(), limit, &mut |found| {
        visit(found.index, Solution::from_trusted_slice(found.values))
    });
}

/// Counts the solutions of each puzzle on the calling thread, stopping at `limit`.
pub fn count_batch(solver: &Solver, puzzles: &[Puzzle], limit: u64) -> Vec<u64> {
    lanes::count(solver.backend, puzzles, limit)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{mixed_puzzles, naive_solutions};

    #[test]
    fn counts_match_the_naive_solver_up_to_any_limit() {
        let puzzles = mixed_puzzles(6, 300);
        let counts: Vec<u64> =
            puzzles.iter().map(|puzzle| naive_solutions(puzzle, 600).len() as u64).collect();
        for limit in [0, 1, 2, 3, 7, 600] {
            let expected: Vec<u64> = counts.iter().map(|&count| count.min(limit)).collect();
            assert_eq!(count_batch(&Solver::new(), &puzzles, limit), expected);
        }
    }
}
