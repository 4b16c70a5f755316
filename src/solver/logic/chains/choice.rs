//! The rules of Sudoku as *choices*: groups of candidates of which exactly one is true.

use crate::grid::{Cell, Digit, Unit};
use crate::solver::logic::set::Member;

/// Up to nine candidates of which exactly one is true: a cell's digits, or a digit's places in a
/// unit.
///
/// ```text
/// number    0 ... 31   32 ... 63   ...   256 ... 287   288 ... 368
/// choice     digit 1     digit 2           digit 9        cells
/// ```
///
/// Each digit has the 32 slots of a `Cells`, so a `Candidates` is copied in and out as it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice(pub u16);

/// What a [`Choice`] is about.
#[derive(Clone, Copy)]
pub enum Subject {
    Cell(Cell),
    Unit(Unit, Digit),
}

impl Choice {
    /// The number of slots in a table of all choices, rounded up to whole groups of 32.
    pub const SLOTS: usize = 384;
    /// The number of the first cell's choice.
    pub const FIRST_CELL: usize = 9 * 32;

    pub fn of_cell(cell: Cell) -> Choice {
        Choice((Choice::FIRST_CELL + cell.index()) as u16)
    }

    pub fn of_unit(unit: Unit, digit: Digit) -> Choice {
        Choice((32 * digit.index() + unit.number()) as u16)
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn subject(self) -> Subject {
        match self.index().checked_sub(Choice::FIRST_CELL) {
            Some(cell) => Subject::Cell(Cell::at(cell)),
            None => Subject::Unit(Unit::numbered(self.index() % 32), Digit::at(self.index() / 32)),
        }
    }
}

/// A digit in a cell, with its four choices and its place in each. The choices are those of the
/// cell, the box, the row and the column, and chains follow them in that order.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub cell: Cell,
    pub digit: Digit,
    pub choices: [Choice; 4],
    pub places: [u8; 4],
}

static CANDIDATES: [Candidate; 729] = {
    let (mut all, mut index) = ([Candidate::compute(0, 0); 729], 0);
    while index < 729 {
        all[index] = Candidate::compute(index / 9, index % 9);
        index += 1;
    }
    all
};

impl Candidate {
    pub fn of(cell: Cell, digit: Digit) -> Candidate {
        CANDIDATES[9 * cell.index() + digit.index()]
    }

    const fn compute(index: usize, digit: usize) -> Candidate {
        let cell = Cell::at(index);
        let (row, column, units) = (cell.row(), cell.column(), 32 * digit);
        let choices = [
            Choice((Choice::FIRST_CELL + index) as u16),
            Choice((units + 18 + cell.block()) as u16),
            Choice((units + row) as u16),
            Choice((units + 9 + column) as u16),
        ];
        let places = [digit as u8, (row % 3 * 3 + column % 3) as u8, column as u8, row as u8];
        Candidate { cell, digit: Digit::at(digit), choices, places }
    }
}
