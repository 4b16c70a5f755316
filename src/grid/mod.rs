//! The words of the game as types: cells, digits, units, puzzles, solutions and verdicts.

pub mod any;
mod cell;
mod clash;
mod digit;
mod puzzle;
mod solution;
mod unit;
mod verdict;

pub use cell::Cell;
pub use clash::Clash;
pub use digit::Digit;
#[cfg(feature = "files")]
pub use puzzle::value_of;
pub use puzzle::{Puzzle, PuzzleError, as_puzzles};
pub use solution::{Solution, WrongAnswer};
pub use unit::Unit;
pub use verdict::Verdict;
