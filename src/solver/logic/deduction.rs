//! What a pattern technique finds: a pattern on the board, and what follows from it.

use super::area::Area;
use super::cells::Cells;
use super::set::Set;
use crate::grid::{Cell, Digit, Unit};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Deduction {
    pub pattern: Pattern,
    pub effect: Effect,
}

/// An arrangement of candidates that allows a deduction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    /// The unit has one blank cell.
    LastCell(Unit),
    /// The cell has one candidate.
    NakedSingle(Cell),
    /// In the unit, these digits fit only as many cells as there are digits.
    Hidden { unit: Unit, digits: Set<Digit> },
    /// These places of the unit have only as many candidates as there are places.
    Naked { unit: Unit, places: Set<usize>, digits: Set<Digit> },
    /// In `base`, the digit fits only cells that are also in `cover`.
    Locked { digit: Digit, base: Unit, cover: Unit },
    /// In the lines `bases`, the digit fits only cells of as many crossing lines, `covers`.
    Fish { digit: Digit, bases: Set<Unit>, covers: Set<Unit> },
    /// Whatever the pivot holds, either it or one of the pincers holds the digit.
    Wing { digit: Digit, pivot: Cell, pincers: [Cell; 2] },
}

/// The change that a deduction makes to the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Place(Cell, Digit),
    /// None of the cells holds any of the digits. At least one such candidate is still alive.
    Remove(Cells, Set<Digit>),
}

impl Effect {
    pub fn remove(cells: Area, digits: Set<Digit>) -> Effect {
        Effect::Remove(cells.into(), digits)
    }
}

/// The callback to which a pattern technique reports its deductions.
pub struct Findings<'a>(pub &'a mut dyn FnMut(&Deduction));

impl Findings<'_> {
    #[inline(always)]
    pub fn place(&mut self, pattern: Pattern, cell: Cell, digit: Digit) {
        self.0(&Deduction { pattern, effect: Effect::Place(cell, digit) });
    }

    pub fn remove(&mut self, pattern: Pattern, cells: Cells, digits: Set<Digit>) {
        self.0(&Deduction { pattern, effect: Effect::Remove(cells, digits) });
    }
}
