//! The rows, columns and boxes of a 9x9 grid.

use std::fmt;

use super::Cell;

/// Nine cells that hold each digit once. Each kind is numbered from 0, and prints from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Unit {
    /// Numbered from the top.
    Row(u8),
    /// Numbered from the left.
    Column(u8),
    /// Numbered in reading order.
    Box(u8),
}

impl Unit {
    /// The nine rows, then the columns, then the boxes.
    pub fn all() -> impl Iterator<Item = Unit> + Clone {
        [Unit::Row, Unit::Column, Unit::Box].into_iter().flat_map(|kind| (0..9).map(kind))
    }

    /// The unit's cell number `place`, from 0 to 8 in reading order.
    pub const fn cell(self, place: usize) -> Cell {
        Cell::at(match self {
            Unit::Row(row) => 9 * row as usize + place,
            Unit::Column(column) => 9 * place + column as usize,
            Unit::Box(block) => {
                let corner = block as usize / 3 * 27 + block as usize % 3 * 3;
                corner + place / 3 * 9 + place % 3
            }
        })
    }

    /// The unit's cells, in reading order.
    pub fn cells(self) -> [Cell; 9] {
        std::array::from_fn(|place| self.cell(place))
    }
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Unit::Row(row) => write!(f, "row {}", row + 1),
            Unit::Column(column) => write!(f, "column {}", column + 1),
            Unit::Box(block) => write!(f, "box {}", block + 1),
        }
    }
}
