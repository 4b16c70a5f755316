//! Pairs, triples and quads: `N` digits and `N` cells of a unit that belong to each other.

use super::table::Table;
use crate::grid::Unit;
use crate::solver::logic::candidates::Candidates;
use crate::solver::logic::cells::Cells;
use crate::solver::logic::deduction::{Findings, Pattern};
use crate::solver::logic::set::Member;

/// Where `N` digits fit only `N` cells of a unit, those cells hold no other digit.
pub fn hidden<const N: usize>(state: &Candidates, found: &mut Findings) {
    Table::of_digits(state).for_each_group::<N>(|group| {
        let unit = Unit::numbered(group.slot);
        let pattern = Pattern::Hidden { unit, digits: group.items.cast() };
        found.remove(pattern, Cells::at(unit, group.options), group.rivals.cast());
    });
}

/// Places another digit that a hidden set would leave with one cell in the unit.
pub fn direct_hidden<const N: usize>(state: &Candidates, found: &mut Findings) {
    Table::of_digits(state).for_each_group::<N>(|group| {
        let unit = Unit::numbered(group.slot);
        let pattern = Pattern::Hidden { unit, digits: group.items.cast() };
        for digit in group.rivals.cast().iter() {
            if let Some(place) = (state.homes(digit).places(unit) - group.options).only() {
                found.place(pattern, unit.cell(place), digit);
            }
        }
    });
}

/// Where `N` cells of a unit have only `N` candidates, no other cell of the unit holds those.
pub fn naked<const N: usize>(state: &Candidates, found: &mut Findings) {
    Table::of_digits(state).transposed().for_each_group::<N>(|group| {
        let (unit, digits) = (Unit::numbered(group.slot), group.options.cast());
        let pattern = Pattern::Naked { unit, places: group.items, digits };
        found.remove(pattern, Cells::at(unit, group.rivals), digits);
    });
}
