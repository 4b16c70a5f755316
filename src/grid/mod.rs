//! The words of the game as types: cells, digits, units, puzzles, solutions and verdicts.
//!
//! A [`Puzzle`] is a classic 9x9 grid, and a [`Grid`] has any size and variant. In a `Grid`, a cell
//! is its index in reading order, and a *value* is a digit from 1, or 0 for a blank.

mod cell;
mod clash;
mod digit;
mod either;
mod error;
mod fault;
mod owned;
mod puzzle;
mod rules;
mod shape;
mod solution;
mod symbols;
mod unit;
mod verdict;

pub use cell::Cell;
pub use clash::Clash;
pub use digit::{Digit, Digits, digits_in};
pub use either::{Either, GridRef, OwnedGrid, Puzzles};
pub use error::GridError;
pub use fault::GridFault;
pub use owned::{Grid, PENCILMARKS, Values};
#[cfg(feature = "files")]
pub use puzzle::value_of;
pub use puzzle::{Puzzle, PuzzleError, as_puzzles};
pub use rules::{Rules, Variant};
pub use shape::Shape;
pub use solution::{Solution, WrongAnswer};
pub use symbols::Symbols;
pub use unit::Unit;
pub use verdict::Verdict;
