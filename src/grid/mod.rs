//! The vocabulary of Sudoku as types: cells, digits, units, puzzles, solutions and verdicts.
//!
//! The public types are [`Puzzle`], a classic 9x9 grid, and [`Grid`], of any size and variant.
//! Inside the crate, [`Grids`] holds a batch of either, and a [`GridRef`] borrows a single one. In
//! those two, a cell is its index in reading order, and a *value* is a digit from 1, or 0 for a
//! blank.

mod borrowed;
mod cell;
mod clash;
mod digit;
mod error;
mod fault;
mod grids;
mod notation;
mod owned;
mod puzzle;
mod rules;
mod shape;
mod solution;
mod symbols;
mod unit;
mod verdict;

pub use borrowed::GridRef;
pub use cell::Cell;
pub use clash::Clash;
pub use digit::{Digit, Digits, digits_in};
pub use error::GridError;
pub use fault::{Differences, GridFault};
pub use grids::{GridSlice, Grids};
pub use notation::{Notation, PENCILMARKS};
pub use owned::{Grid, Values};
#[cfg(feature = "files")]
pub use puzzle::value_of;
pub use puzzle::{Puzzle, PuzzleError, as_puzzles};
pub use rules::{Rules, Variant};
pub use shape::Shape;
pub use solution::{Solution, WrongAnswer};
pub use symbols::Symbols;
pub use unit::Unit;
pub use verdict::Verdict;
