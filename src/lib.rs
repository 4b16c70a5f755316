//! A batch Sudoku solver that works on hundreds of puzzles at once.
//!
//! Parse a [`Puzzle`], and give one or a whole slice to a [`Solver`]:
//!
//! ```
//! use gridlane::{Puzzle, Solution, Solver};
//!
//! let puzzle: Puzzle =
//!     "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
//! let answers = Solver::new().unique(true).solve_all(&[puzzle; 1000]);
//!
//! let solution = answers[999].solution().expect("it has one solution");
//! assert!(solution.to_string().starts_with("534678912"));
//! assert!(Solution::check(&puzzle, solution.as_puzzle()).is_ok());
//! # Ok::<(), gridlane::ParsePuzzleError>(())
//! ```
//!
//! The speed comes from the batch: calls on slices are many times faster a puzzle than calls on
//! one. They run on the current [rayon] pool.
//!
//! The default feature `cli` builds the `gridlane` binary. Turn default features off to use the
//! library alone.

#[cfg(feature = "files")]
mod format;
mod generate;
mod grid;
#[cfg(feature = "files")]
mod input;
mod parallel;
#[cfg(feature = "files")]
mod pipeline;
mod random;
mod solver;
mod symmetry;
#[cfg(test)]
mod testing;

pub use generate::{GenerateError, Generator, Symmetry, UnknownSymmetry};
pub use grid::{Cell, Clash, Digit, ParsePuzzleError, Puzzle, Solution, Verdict, WrongAnswer};
pub use solver::logic::{ParseRatingError, Rating};
pub use solver::{Answer, Backend, Solver, UnavailableBackend};
pub use symmetry::{Transform, canonical};

/// What the project's own binary, benchmarks and Python module share with the library.
///
/// Not part of the public API: anything here may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::format::draw;
    #[cfg(feature = "files")]
    pub use crate::format::read::{
        Batch, Damage, InputFormat, ReadError, ReadOptions, Reader, Record, printable,
    };
    #[cfg(feature = "files")]
    pub use crate::format::write::{Columns, Format, Row, Value};
    pub use crate::generate::{DEFAULT_PATIENCE, Quota, attempt_batch, quota};
    pub use crate::grid::Unit;
    #[cfg(feature = "files")]
    pub use crate::input::Source;
    pub use crate::parallel::attempts_a_batch;
    #[cfg(feature = "files")]
    pub use crate::pipeline::{Chunk, Feed, Inputs, Turnstile, fan_out};
    pub use crate::random::Rng;
    pub use crate::solver::{Work, solve_batch};
    pub use crate::solver::{backtrack, logic};
    pub use crate::symmetry::{Fingerprint, Seen};
}
