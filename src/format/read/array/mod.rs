//! Binary arrays and tables, whose records are rows: NumPy's `.npy`, and Parquet.

mod element;
mod npy;
#[cfg(feature = "parquet")]
mod parquet;

use std::borrow::Cow;

pub(super) use npy::Npy;
#[cfg(feature = "parquet")]
pub(super) use parquet::Parquet;

use super::sink::{Found, Sink};
use super::{Damage, cells};
use crate::grid::{Cell, Puzzle, PuzzleError};

/// The grid in one row of an array or a column.
struct Entry<'a> {
    grid: Result<Puzzle, Damage>,
    /// Empty if the grid was stored as numbers.
    typed: Cow<'a, str>,
}

impl<'a> Entry<'a> {
    fn of_text(typed: Cow<'a, str>) -> Entry<'a> {
        Entry { grid: cells::grid(typed.trim()), typed }
    }

    fn untyped(grid: Result<Puzzle, Damage>) -> Entry<'a> {
        Entry { grid, typed: "".into() }
    }

    /// Adds the entry to `sink` as its next row.
    fn push(self, solution: Option<Result<Puzzle, Damage>>, sink: &mut Sink) {
        let (line, puzzle) = (sink.count() + 1, self.grid);
        let found = if sink.keep_text {
            Found::bare(line, puzzle, self.typed.trim())
        } else {
            Found { line, puzzle, solution: None, text: "".into(), typed: "".into(), fields: None }
        };
        sink.push(Found { solution, ..found });
    }
}

/// The grid whose cells are `numbers`, each stored `offset` too high.
fn grid_of(numbers: impl ExactSizeIterator<Item = f64>, offset: u8) -> Result<Puzzle, Damage> {
    if numbers.len() != 81 {
        return Err(PuzzleError::Length(numbers.len()).into());
    }
    let mut values = [0; 81];
    for (cell, number) in Cell::all().zip(numbers) {
        values[cell.index()] = value_of(cell, number, offset)?;
    }
    Ok(Puzzle::from_trusted(values))
}

fn value_of(cell: Cell, number: f64, offset: u8) -> Result<u8, Damage> {
    let value = (number as u8).wrapping_sub(offset);
    match number as i64 {
        _ if value <= 9 && f64::from(number as u8) == number => Ok(value),
        _ if number.fract() != 0.0 => Err(Damage::Fraction(cell)),
        10 if offset == 0 => Err(Damage::Ten(cell)),
        number => Err(Damage::Range { cell, number, offset }),
    }
}
