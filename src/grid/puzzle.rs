//! `Puzzle`, the public type for a classic 9x9 grid.

use std::fmt;
use std::str::FromStr;

use super::{Cell, Clash, Digit};

/// A 9x9 grid of clues and blanks. The clues may clash.
///
/// As text it is 81 characters in reading order. A blank is any of `. 0 _ - * ? x X`, and
/// prints as `.`. Puzzles are ordered as that text is, with a blank below 1.
///
/// ```
/// use gridlane::Puzzle;
///
/// let text = "530070000600195000098000060800060003400803001700020006060000280000419005000080079";
/// let puzzle: Puzzle = text.parse()?;
/// assert_eq!(puzzle.clue_count(), 30);
/// assert!(puzzle.to_string().starts_with("53..7....6"));
/// # Ok::<(), gridlane::PuzzleError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct Puzzle([u8; 81]);

/// Why a text or an array is not a valid [`Puzzle`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PuzzleError {
    /// The input has this many cells instead of 81.
    #[error("{0} {cells}, expected 81", cells = if *.0 == 1 { "cell" } else { "cells" })]
    Length(usize),
    /// This cell holds a character that is neither a digit nor a blank.
    #[error("{1:?} in {0} is neither a digit nor a blank")]
    Character(Cell, char),
    /// This cell holds a number outside 0 to 9.
    #[error("{1} in {0} is not from 0 to 9")]
    Value(Cell, i64),
}

impl Puzzle {
    /// The puzzle with no clues.
    pub const EMPTY: Puzzle = Puzzle([0; 81]);

    /// Returns the puzzle with these values in reading order, 0 for a blank. Fails if a value is
    /// above 9.
    pub fn from_values(values: [u8; 81]) -> Result<Puzzle, PuzzleError> {
        let highest = values.iter().fold(0, |highest, &value| value.max(highest));
        if highest <= 9 {
            return Ok(Puzzle(values));
        }
        let index = values.iter().take_while(|&&value| value <= 9).count();
        Err(PuzzleError::Value(Cell::at(index), values[index].into()))
    }

    /// Like [`Puzzle::from_values`], for values that are known to be in range.
    #[inline(always)]
    pub(crate) fn from_trusted(values: [u8; 81]) -> Puzzle {
        debug_assert!(values.iter().all(|&value| value <= 9));
        Puzzle(values)
    }

    /// Views `values` as puzzles of 81 values each, without copying. The caller ensures that every
    /// value is from 0 to 9.
    #[inline(always)]
    pub(super) fn cast(values: &[u8]) -> &[Puzzle] {
        // SAFETY: a `Puzzle` is a transparent `[u8; 81]`, and the new slice lies within the old
        // one and has its lifetime.
        unsafe { std::slice::from_raw_parts(values.as_ptr().cast(), values.len() / 81) }
    }

    /// Views `puzzles` as their values, end to end, without copying.
    #[inline(always)]
    pub(super) fn values_of(puzzles: &[Puzzle]) -> &[u8] {
        // SAFETY: a `Puzzle` is a transparent `[u8; 81]`, so the slice is `size_of_val` plain
        // bytes.
        unsafe { std::slice::from_raw_parts(puzzles.as_ptr().cast(), size_of_val(puzzles)) }
    }

    /// The values in reading order, 0 for a blank.
    pub const fn values(&self) -> &[u8; 81] {
        &self.0
    }

    /// The clue in `cell`, if there is one.
    pub const fn get(&self, cell: Cell) -> Option<Digit> {
        Digit::new(self.0[cell.index()])
    }

    /// Puts a clue in `cell`, or makes the cell blank if `clue` is `None`.
    pub fn set(&mut self, cell: Cell, clue: Option<Digit>) {
        self.0[cell.index()] = clue.map_or(0, Digit::get);
    }

    /// The clues, in reading order.
    pub fn clues(&self) -> impl Iterator<Item = (Cell, Digit)> + '_ {
        Cell::all().filter_map(|cell| Some((cell, self.get(cell)?)))
    }

    /// How many cells hold a clue.
    #[inline]
    pub fn clue_count(&self) -> usize {
        self.0.iter().map(|&value| value.min(1)).sum::<u8>().into()
    }

    /// Returns the first two equal clues that share a row, a column or a box, if there are any.
    pub fn clash(&self) -> Option<Clash> {
        Clash::first_in(self)
    }

    /// The puzzle as 81 ASCII characters.
    #[inline]
    pub(crate) fn text(&self) -> [u8; 81] {
        self.0.map(|value| if value == 0 { b'.' } else { b'0' + value })
    }
}

/// Views the rows as puzzles, without copying. Returns `None` if a value is above 9.
pub fn as_puzzles(rows: &[[u8; 81]]) -> Option<&[Puzzle]> {
    let highest = rows.as_flattened().iter().fold(0, |highest, &value| value.max(highest));
    (highest <= 9).then(|| Puzzle::cast(rows.as_flattened()))
}

/// The value that a character stands for: 1 to 9, or 0 for any way to write a blank.
pub const fn value_of(character: u8) -> Option<u8> {
    match character {
        b'0'..=b'9' => Some(character - b'0'),
        b'.' | b'_' | b'-' | b'*' | b'?' | b'x' | b'X' => Some(0),
        _ => None,
    }
}

impl FromStr for Puzzle {
    type Err = PuzzleError;

    /// Parses 81 characters. White space around them is ignored.
    fn from_str(text: &str) -> Result<Puzzle, PuzzleError> {
        let text = text.trim();
        let length = text.chars().count();
        if length != 81 {
            return Err(PuzzleError::Length(length));
        }
        let mut values = [0; 81];
        for (cell, character) in Cell::all().zip(text.chars()) {
            let value = u8::try_from(character).ok().and_then(value_of);
            values[cell.index()] = value.ok_or(PuzzleError::Character(cell, character))?;
        }
        Ok(Puzzle(values))
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&String::from_utf8_lossy(&self.text()))
    }
}

impl fmt::Debug for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Puzzle({self})")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn error_of(text: &str) -> String {
        text.parse::<Puzzle>().unwrap_err().to_string()
    }

    #[test]
    fn every_blank_prints_as_a_dot() {
        let puzzle: Puzzle = "1.0_-*?xX".repeat(9).parse().unwrap();
        assert_eq!(puzzle.to_string(), "1........".repeat(9));
    }

    #[test]
    fn errors_name_the_length_or_the_cell() {
        assert_eq!(error_of(&".".repeat(80)), "80 cells, expected 81");
        let with_letter = format!("{}é{}", ".".repeat(10), ".".repeat(70));
        assert_eq!(error_of(&with_letter), "'é' in r2c2 is neither a digit nor a blank");
    }

    #[test]
    fn values_above_nine_are_refused() {
        let mut values = [9; 81];
        assert_eq!(Puzzle::from_values(values).unwrap().clue_count(), 81);
        values[80] = 10;
        let error = Puzzle::from_values(values).unwrap_err();
        assert_eq!(error.to_string(), "10 in r9c9 is not from 0 to 9");
    }
}
