//! The position of a cell in a 9x9 grid.

use std::fmt;

/// One of the 81 cells of a 9x9 grid. It prints as `r4c2`: row 4, column 2, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(u8);

impl Cell {
    /// Returns the cell at `index` in reading order (row by row), or `None` if `index` is above 80.
    pub const fn new(index: usize) -> Option<Cell> {
        if index < 81 { Some(Cell(index as u8)) } else { None }
    }

    /// Like [`Cell::new`], for an index that is known to be in range.
    pub(crate) const fn at(index: usize) -> Cell {
        debug_assert!(index < 81);
        Cell(index as u8)
    }

    /// Every cell, in reading order.
    pub fn all() -> impl Iterator<Item = Cell> + Clone {
        (0..81).map(Cell)
    }

    /// The cell's index in reading order, from 0 to 80.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The row, from 0 to 8.
    pub const fn row(self) -> usize {
        self.index() / 9
    }

    /// The column, from 0 to 8.
    pub const fn column(self) -> usize {
        self.index() % 9
    }

    /// The box, from 0 to 8 in reading order. Code says "block", since Rust reserves `box`.
    pub(crate) const fn block(self) -> usize {
        self.row() / 3 * 3 + self.column() / 3
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.row() + 1, self.column() + 1)
    }
}
