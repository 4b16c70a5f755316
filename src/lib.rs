//! A batch Sudoku solver that works on hundreds of puzzles at once.

#[cfg(feature = "files")]
mod format;
mod grid;
#[cfg(feature = "files")]
mod input;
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
    #[cfg(feature = "files")]
    pub use crate::format::read::{
        Batch, Damage, InputFormat, ReadError, ReadOptions, Reader, Record, printable,
    };
    pub use crate::grid::Unit;
    #[cfg(feature = "files")]
    pub use crate::input::Source;
    pub use crate::random::Rng;
    pub use crate::solver::{Work, solve_batch};
}
