//! A puzzle's rows and columns as vectors.

use fearless_simd::{prelude::*, u8x16};

use crate::grid::Puzzle;

/// A row or column of the puzzle, a byte a cell. Each stack is padded with a blank to 32 bits:
///
/// ```text
/// byte    0 1 2 3   4 5 6 7   8 9 10 11   12 13 14 15
/// column  0 1 2 .   3 4 5 .   6 7  8  .    .  .  .  .
/// ```
///
/// A column is identified by the number of its byte, so column 3 is called 4.
pub type Line<S> = u8x16<S>;

/// The bytes of a line that hold a column.
pub const COLUMNS: [u8; 9] = [0, 1, 2, 4, 5, 6, 8, 9, 10];
/// [`COLUMNS`] as a mask, with a bit for each byte.
const COLUMN_BITS: u32 = 0x777;

/// Every byte's own number.
pub const BYTES: [u8; 16] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];

/// The puzzle's nine rows, then its nine columns, which are the rows of its transpose.
pub struct Lines<S: Simd> {
    lines: [Line<S>; 18],
    /// The lines that hold some digit twice, a bit each.
    pub clashing: u32,
    pub simd: S,
}

impl<S: Simd> Lines<S> {
    #[inline(always)]
    pub fn of(simd: S, puzzle: &Puzzle) -> Self {
        let mut lines = [Line::splat(simd, 0); 18];
        for (row, values) in puzzle.values().as_chunks::<9>().0.iter().enumerate() {
            for (column, &value) in values.iter().enumerate() {
                lines[row][COLUMNS[column].into()] = value;
                lines[9 + column][COLUMNS[row].into()] = value;
            }
        }
        let (rows, columns) = lines.split_at(9);
        Lines { lines, clashing: clashes_across(columns) | clashes_across(rows) << 9, simd }
    }

    #[inline(always)]
    pub fn get(&self, number: usize) -> Line<S> {
        self.lines[number]
    }

    #[inline(always)]
    pub fn clashes(&self, number: usize) -> bool {
        self.clashing & (1 << number) != 0
    }
}

/// Returns a bit for each place, from 0 to 8, at which two of `lines` hold the same digit. Given
/// the rows, it finds the columns that clash, and the other way round.
#[inline(always)]
fn clashes_across<S: Simd>(lines: &[Line<S>]) -> u32 {
    let blanks = Line::splat(lines[0].simd, 0);
    let mut repeated = blanks;
    for (number, &line) in lines.iter().enumerate() {
        for &earlier in &lines[..number] {
            repeated |= line.simd_eq(earlier).select(line, blanks);
        }
    }
    let columns = columns_where(repeated.simd_ne(blanks));
    (columns & 0o7) | (columns >> 1 & 0o70) | (columns >> 2 & 0o700)
}

/// Turns the result of comparing two lines into a bit for each column, without the padding.
#[inline(always)]
pub fn columns_where<S: Simd>(passes: fearless_simd::mask8x16<S>) -> u32 {
    passes.to_bitmask() as u32 & COLUMN_BITS
}

/// Yields the positions of the set bits, from the lowest.
#[inline(always)]
pub fn bits(mut mask: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then(|| mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(lowest)
    })
}
