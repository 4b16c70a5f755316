//! The ways in which a record can be damaged, and their messages.

use crate::grid::{Cell, GridError, PENCILMARKS, PuzzleError, Shape};

/// Why a record holds no puzzle.
///
/// Where a cause has one form for 9x9 grids and one for the other sizes, both print alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Damage {
    /// Too few cells, too many, or a bad one.
    #[error(transparent)]
    Cells(#[from] PuzzleError),
    /// The puzzle's field is empty or absent.
    #[error("the puzzle is missing")]
    Missing,
    /// Words stand in the puzzle's place.
    #[error("text where a grid should be")]
    Text,
    /// A number stands in the puzzle's place, in a format that tells numbers from strings.
    #[error("a number where a grid should be; store the grid as a string")]
    Number,
    /// Another puzzle follows on the same line.
    #[error("two puzzles on one line; a line end may be missing")]
    TwoPuzzles,
    /// The puzzle's field is a text with several puzzles in it.
    #[error("the text holds several puzzles")]
    SeveralPuzzles,
    /// A quote opens a field, and none closes it.
    #[error("a quote is not closed")]
    Quote,
    /// A row with a field for each cell has too few or too many fields. Holds the row's number of
    /// fields and the header's.
    #[error("{0} fields, but the header has {1}")]
    Fields(usize, usize),
    /// The digits were taken for a number and rounded.
    #[error("a spreadsheet has rounded the digits to a number; export the column as text")]
    Rounded,
    /// The puzzle has only this many digits, with zeros among them but none in front, as if it had
    /// been stored as a number.
    #[error("{0} cells, expected 81; a number column may have dropped leading zeros")]
    LostZeros(usize),
    /// A board has this many rows instead of nine.
    #[error("{0} {rows}, expected 9", rows = if *.0 == 1 { "row" } else { "rows" })]
    Rows(usize),
    /// A row of a board has too few or too many cells. Holds the row's number, from 1, and its
    /// length.
    #[error("row {0} has {1} {cells}, expected 9", cells = if *.1 == 1 { "cell" } else { "cells" })]
    RowLength(usize, usize),
    /// A line of JSON Lines that can't be parsed.
    #[error("the line is not valid JSON")]
    Json,
    /// The grid is of another size than the one being read, and has this many cells a side.
    #[error("this looks like a {0}x{0} grid, which is not the size being read")]
    Size(usize),
    /// The grid has candidates instead of clues.
    #[error("this looks like a pencilmark grid, with candidates for clues")]
    Pencilmarks,
    /// This cell of an array holds a fraction, a null or a boolean.
    #[error("{0} holds no whole number")]
    Fraction(Cell),
    /// This cell of an array holds 10, as arrays do that store each value plus one.
    #[error("10 in {0} is not from 0 to 9")]
    Ten(Cell),
    /// A grid of another size has too few cells, too many, or a bad one.
    #[error(transparent)]
    Grid(#[from] GridError),
    /// A board of another size has too few or too many rows. Holds the number found and the number
    /// expected.
    #[error("{0} rows, expected {1}")]
    GridRows(usize, usize),
    /// A row of a board of another size has too few or too many cells. Holds the row's number, from
    /// 1, its length, and the length expected.
    #[error("row {0} has {1} cells, expected {2}")]
    GridRowLength(usize, usize, usize),
    /// A pencilmark grid has this many characters instead of 729.
    #[error("{0} pencilmarks, expected 729")]
    PencilmarkCount(usize),
    /// An array of another size holds a fraction or a null.
    #[error("a cell holds no whole number")]
    Fractions,
    /// The record holds a readable grid, but [no classic puzzle](super::Record::grid).
    #[error("this is no classic 9x9 puzzle")]
    NotClassic,
    /// A cell of an array is out of range.
    #[error("{number} in {cell} is not from {offset} to {}", u16::from(*.offset) + 9)]
    #[non_exhaustive]
    Range {
        /// The cell that holds the number.
        cell: Cell,
        /// The number as the array stores it.
        number: i64,
        /// The number that stands for a blank in the array.
        offset: u8,
    },
}

/// Returns the fewest cells that a damaged grid of `shape` can be recognized by. A shorter word may
/// as well be an id, a number or one row of a board.
pub fn fewest_cells(shape: Shape) -> usize {
    (2 * shape.side()).max(26).min(3 * shape.cells() / 4)
}

/// Constructors that pick the variant for 9x9 grids or the one for other sizes, according to
/// `shape`.
impl Damage {
    pub(super) fn of_cells(error: GridError) -> Damage {
        match error {
            GridError::Length(cells, Shape::CLASSIC) => PuzzleError::Length(cells).into(),
            GridError::Character(cell, character, Shape::CLASSIC) => {
                PuzzleError::Character(Cell::at(cell), character).into()
            }
            GridError::Value(cell, number, Shape::CLASSIC) => {
                PuzzleError::Value(Cell::at(cell), number).into()
            }
            error => error.into(),
        }
    }

    /// Describes a grid with the wrong number of `cells`, which may be right for another size.
    pub(super) fn of_length(cells: usize, shape: Shape) -> Damage {
        match Shape::of_cells(cells) {
            Some(other) if other.side() != shape.side() => Damage::Size(other.side()),
            _ if cells == PENCILMARKS => Damage::Pencilmarks,
            _ => Damage::of_cells(GridError::Length(cells, shape)),
        }
    }

    pub(super) fn of_rows(rows: usize, shape: Shape) -> Damage {
        if shape == Shape::CLASSIC {
            Damage::Rows(rows)
        } else {
            Damage::GridRows(rows, shape.side())
        }
    }

    pub(super) fn of_row_length(row: usize, cells: usize, shape: Shape) -> Damage {
        match shape {
            Shape::CLASSIC => Damage::RowLength(row, cells),
            _ => Damage::GridRowLength(row, cells, shape.side()),
        }
    }

    pub(super) fn of_fraction(cell: usize, shape: Shape) -> Damage {
        if shape == Shape::CLASSIC { Damage::Fraction(Cell::at(cell)) } else { Damage::Fractions }
    }

    /// Describes a `number` that is out of range, in an array whose blanks are stored as `offset`.
    pub(super) fn of_range(cell: usize, number: i64, offset: u8, shape: Shape) -> Damage {
        match (shape, number, offset) {
            (Shape::CLASSIC, 10, 0) => Damage::Ten(Cell::at(cell)),
            (Shape::CLASSIC, ..) => Damage::Range { cell: Cell::at(cell), number, offset },
            _ => GridError::Value(cell, number.saturating_sub(offset.into()), shape).into(),
        }
    }
}

impl Damage {
    /// Whether this damage points to a whole file that can't be read, and not to a slip in one
    /// record.
    pub(super) fn is_foreign(self) -> bool {
        matches!(self, Damage::Rounded | Damage::Size(_) | Damage::Pencilmarks)
    }

    /// Whether the grid has all its cells, and one of them is bad.
    pub(super) fn is_of_a_cell(self) -> bool {
        matches!(
            self,
            Damage::Cells(PuzzleError::Character(..) | PuzzleError::Value(..))
                | Damage::Grid(GridError::Character(..) | GridError::Value(..))
        )
    }

    /// Returns the number of cells found and the shape expected, if the damage is a wrong length.
    pub(super) fn length(self) -> Option<(usize, Shape)> {
        match self {
            Damage::Cells(PuzzleError::Length(cells)) | Damage::LostZeros(cells) => {
                Some((cells, Shape::CLASSIC))
            }
            Damage::Grid(GridError::Length(cells, shape)) => Some((cells, shape)),
            _ => None,
        }
    }

    /// Returns the number of rows found, if the damage is a wrong number of rows.
    pub(super) fn rows(self) -> Option<usize> {
        if let Damage::Rows(rows) | Damage::GridRows(rows, _) = self { Some(rows) } else { None }
    }

    /// Whether enough of a grid is there to show that one was meant.
    pub(super) fn is_of_a_grid(self) -> bool {
        use Damage::{Json, Missing, Number, Quote, Text};
        !matches!(self, Missing | Text | Number | Json | Quote)
            && self.length().is_none_or(|(cells, shape)| cells >= fewest_cells(shape))
            && self.rows().is_none_or(|rows| rows >= 3)
    }
}
