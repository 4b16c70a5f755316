//! Grids of any size, with variants and pencilmarks.
//!
//! Here a cell is its index in reading order, and a *value* is a digit from 1, or 0 for a blank.

mod either;
mod error;
mod fault;
mod grid;
mod rules;
mod shape;
mod symbols;

pub use either::{Either, GridRef, OwnedGrid, Puzzles};
pub use error::GridError;
pub use fault::GridFault;
pub use grid::{Grid, PENCILMARKS, Values};
pub use rules::{Rules, Variant};
pub use shape::Shape;
pub use symbols::Symbols;

/// A set of digits: bit 0 for the first.
pub type Digits = u32;

/// The members of a set of digits, each from 0.
pub fn digits_in(mut digits: Digits) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (digits != 0).then(|| digits.trailing_zeros() as usize);
        digits &= digits.wrapping_sub(1);
        lowest
    })
}
