//! A batch Sudoku solver that works on hundreds of puzzles at once.

mod grid;
mod random;
mod solver;
mod symmetry;

pub use grid::{Cell, Clash, Digit, ParsePuzzleError, Puzzle, Solution, Verdict, WrongAnswer};
pub use solver::{Answer, Backend, Solver, UnavailableBackend};
pub use symmetry::Transform;

/// What the project's own binary, benchmarks and Python module share with the library.
///
/// Not part of the public API: anything here may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::grid::Unit;
    pub use crate::random::Rng;
    pub use crate::solver::{Work, solve_batch};
}
