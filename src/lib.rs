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
//! one. They run on the current [rayon] pool.
//!
//! The default features `cli` and `parquet` are for the `gridlane` binary. Turn them off to use
//! the library alone.

mod dedup;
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

pub use dedup::{Deduplicator, Sameness};
pub use generate::{ClueSymmetry, GenerateError, Generator, UnknownClueSymmetry};
pub use grid::{Cell, Clash, Digit, Puzzle, PuzzleError, Solution, Verdict, WrongAnswer};
pub use solver::logic::{ParseRatingError, Rating};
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
    pub use crate::dedup::fingerprint_batch;
    pub use crate::generate::{DEFAULT_PATIENCE, attempt_batch, quota};
    pub use crate::grid::as_puzzles;
    pub use crate::parallel::{attempts_a_batch, solve_into};
    pub use crate::random::Rng;
    pub use crate::solver::{
        DEFAULT_MAX_STEPS, UNREAD_PUZZLE, Validity, Work, answer_batch, check_given, count_batch,
        count_until, depth_batch, dimacs, list_batch, logic, rate_batch, score_answer, solve_batch,
        validate_batch, why_unsolvable,
    };
    pub use crate::symmetry::{Fingerprint, Seen};
    #[cfg(feature = "files")]
    pub use crate::{
        format::read::{
            Batch, Column, Damage, InputFormat, Layout as InputLayout, LayoutKind, Numbering,
            Piece, ReadError, ReadOptions, Reader, Record, Remarks, Remedy, Shard, answer_in,
            puzzle_in,
        },
        format::write::{Columns, Format, Kind, ParquetEncoder, Row, Value, write_line},
        format::{draw, printable},
        grid::value_of,
        input::Source,
        pipeline::{Chunk, Feed, Inputs, Pace, Turnstile, fan_out},
    };
}
