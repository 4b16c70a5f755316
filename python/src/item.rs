//! Reads one item of an input, such as a string or a row of an array, as a puzzle.

use gridlane::files::Damage;
use gridlane::{Cell, Puzzle, PuzzleError};

/// An item's grid, or why it has none.
pub type Reading = Result<Puzzle, Unreadable>;

/// A function that picks the grid out of a text.
pub type FindGrid = fn(&str) -> Result<Puzzle, Damage>;

/// Why an item holds no grid.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum Unreadable {
    #[error(transparent)]
    Damaged(#[from] Damage),
    #[error("{number} in {cell} is not from {offset} to {}", offset + 9)]
    Value { cell: Cell, number: i128, offset: u8 },
    #[error("the value is missing or is not text")]
    NoText,
    #[error("the list is missing, or lacks a value")]
    Null,
}

/// Makes a puzzle of 81 integers of any type, subtracting `offset` from each.
pub fn puzzle_of_numbers<T: Copy + Into<i128> + TryInto<u8>>(row: &[T; 81], offset: u8) -> Reading {
    let mut values = [0; 81];
    for (value, &wide) in values.iter_mut().zip(row) {
        *value = wide.try_into().unwrap_or(u8::MAX).wrapping_sub(offset);
    }
    Puzzle::from_values(values).map_err(|error| match error {
        PuzzleError::Value(cell, _) => {
            Unreadable::Value { cell, number: row[cell.index()].into(), offset }
        }
        error => Damage::from(error).into(),
    })
}
