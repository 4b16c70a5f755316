//! A batch Sudoku solver that works on hundreds of puzzles at once.
//!
//! ```toml
//! [dependencies]
//! gridlane = { path = "../gridlane", default-features = false, features = ["files"] }
//! ```
//!
//! The crate is not on a registry, so `path` names your checkout; `git` works too. The solver needs
//! no feature. `files` adds the module that reads and writes puzzle files, `parquet` adds that
//! format, and `cli` adds the `gridlane` command. All three are on by default.
//!
//! # Solving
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
//! # Ok::<(), gridlane::PuzzleError>(())
//! ```
//!
//! The speed comes from the batch, so a call on a slice is many times faster for each puzzle than a
//! call on one. Calls on slices run on the current [rayon] pool. An [`Executor`] sets the number of
//! threads instead, and can cancel a call.
//!
//! # Generating and validating
//!
//! A [`Generator`] makes puzzles from a seed. A [`Validator`] gives the solution of a puzzle that
//! has exactly one, and otherwise the [`Fault`]:
//!
//! ```
//! use gridlane::{Generator, Puzzle, Validator, Verdict};
//!
//! let (puzzle, solution) = Generator::new(7).generate(1)?[0];
//! let results = Validator::new().validate_all(&[puzzle, Puzzle::EMPTY]);
//!
//! assert_eq!(results[0], Ok(solution));
//! assert_eq!(results[1].as_ref().unwrap_err().verdict(), Verdict::Multiple);
//! # Ok::<(), gridlane::GenerateError>(())
//! ```
//!
//! # Other sizes and variants
//!
//! A [`Puzzle`] is always classic 9x9. A [`Grid`] may have any size from 4x4 to 25x25, and a
//! [`Variant`]. The methods for grids have `_grids` in their names:
//!
//! ```
//! use gridlane::{Grid, Solver};
//!
//! let grid: Grid = ".321..3..4..21..".parse()?;
//! let solutions = Solver::new().solve_grids(&[grid]);
//!
//! assert_eq!(solutions[0].as_ref().unwrap().to_string(), "4321123434122143");
//! # Ok::<(), gridlane::GridError>(())
//! ```
//!
//! # Files
//!
//! The module `files` reads every format that the command reads, runs your job on all threads, and
//! writes the results in the order of the input:
//!
//! ```
//! # #[cfg(feature = "files")] {
//! use gridlane::Solver;
//! use gridlane::files::{Input, Output};
//!
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("counted.csv");
//! // Each record gets one more column, with the number of its solutions, up to 10.
//! let output = Output::appended(&path, "solutions");
//! let job = |puzzles: &[_]| Solver::new().count_all(puzzles, 10);
//! Input::file("datasets/minimal.txt").write(&output, job)?;
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! If such a run fails, the jobs that have begun still run to their end. If it is cancelled, a job
//! may be unwound from within a call of this library, as a panic would unwind it. A run that stops
//! midway leaves the output file as it was. The docs of `files` have the details.

// Much of what is private serves the command line alone.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod audit;
#[cfg(feature = "cli")]
mod cli;
mod executor;
#[cfg(feature = "files")]
pub mod files;
mod generate;
mod grid;
mod parallel;
mod prefetch;
#[cfg(feature = "files")]
mod printable;
mod random;
#[cfg(feature = "files")]
mod read;
#[cfg(feature = "cli")]
mod report;
mod solver;
mod symmetry;
#[cfg(test)]
mod testing;
#[cfg(feature = "files")]
mod write;

pub use audit::{Deduplicator, Sameness};
pub use executor::{Cancelled, Executor};
pub use generate::collect::CollectError;
pub use generate::{ClueSymmetry, GenerateError, Generator, UnknownClueSymmetry};
pub use grid::{Cell, Clash, Digit, Puzzle, PuzzleError, Solution, Verdict, WrongAnswer};
pub use grid::{Grid, GridError, GridFault, Shape, Variant};
pub use solver::logic::{FullRating, ParseRatingError, Rating, Step, Technique};
pub use solver::{
    Answer, Backend, Engine, Fault, Score, Solver, UnavailableBackend, UnknownEngine, Validator,
};
pub use symmetry::{Transform, canonical};

/// What the project's own binary, benchmarks and Python module share with the library.
///
/// Not part of the public API: anything here may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::audit::{Fact, Facts, Label, label_puzzles};
    #[cfg(feature = "cli")]
    pub use crate::cli::{range, run_command_line};
    pub use crate::executor::{cores, fill_in_batches};
    pub use crate::generate::DEFAULT_PATIENCE;
    pub use crate::grid::Symbols;
    pub use crate::grid::as_puzzles;
    pub use crate::random::Rng;
    #[cfg(feature = "files")]
    pub use crate::read::{Accepted, GridOptions, ReadOptions, Reader, TextReader, bytes::Source};
    #[cfg(feature = "cli")]
    pub use crate::report::{DEFAULT_SAMPLE, ReportError, Request};
    pub use crate::solver::solve_batch;
}
