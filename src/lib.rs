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
//! # Ok::<(), gridlane::PuzzleError>(())
//! ```
//!
//! The speed comes from the batch: calls on slices are many times faster a puzzle than calls on
//! one. They run on the current [rayon] pool. An
//! [`Executor`] sets the number of threads instead, and can cancel them.
//!
//! With the feature `files`, the module of that name reads and writes puzzle files; `parquet` adds
//! that format, and `cli` the `gridlane` command. All are on by default. Turn them off to use the
//! solver alone.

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

/// Runs the README's Rust examples as tests.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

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
