//! Singles: a cell with one digit left, or a digit with one cell left.

use crate::grid::{Digit, Unit};
use crate::solver::logic::candidates::Candidates;
use crate::solver::logic::deduction::{Findings, Pattern};
use crate::solver::logic::set::Set;

/// A unit's only blank cell takes the digit that the unit lacks.
pub fn last_cells(state: &Candidates, found: &mut Findings) {
    for unit in state.blanks().lone_units().iter() {
        if let Some(cell) = state.blanks().only_in(unit)
            && let Some(digit) = state.digits(cell).only()
        {
            found.place(Pattern::LastCell(unit), cell, digit);
        }
    }
}

pub fn hidden_in_blocks(state: &Candidates, found: &mut Findings) {
    hidden(state, Set::BLOCKS, found);
}

pub fn hidden_in_lines(state: &Candidates, found: &mut Findings) {
    hidden(state, Set::LINES, found);
}

/// A digit that fits only one cell of one of `units` goes there.
#[inline(always)]
fn hidden(state: &Candidates, units: Set<Unit>, found: &mut Findings) {
    for digit in (0..9).map(Digit::at) {
        let homes = state.homes(digit);
        for unit in (homes.lone_units() & units).iter() {
            if let Some(cell) = homes.only_in(unit) {
                found.place(Pattern::Hidden { unit, digits: Set::of(digit) }, cell, digit);
            }
        }
    }
}

/// A cell with one candidate takes it.
pub fn naked(state: &Candidates, found: &mut Findings) {
    for cell in state.cells_with::<1>().iter() {
        state.of(cell).for_each(|digit| found.place(Pattern::NakedSingle(cell), cell, digit));
    }
}
