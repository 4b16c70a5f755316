//! Unique loops and graves in words.

use super::list::list;
use crate::grid::{Cell, Digit};
use crate::solver::logic::advance::Escape;
use crate::solver::logic::area::Area;
use crate::solver::logic::pencil::Pencil;
use crate::solver::logic::set::Set;

/// Gives the reason for a unique rectangle or loop.
pub fn ring(pencil: &Pencil, cells: Area, pair: Set<Digit>, escape: Escape) -> String {
    let guards = (cells - pencil.bivalue).iter().map(|cell| (cell, pencil.digits(cell) - pair));
    format!(
        "with only {} in {}, the puzzle would have two solutions; {}",
        list(pair.iter(), "and"),
        list(cells.iter(), "and"),
        way_out(&Vec::from_iter(guards), escape),
    )
}

pub fn grave(surplus: &[(Cell, Set<Digit>)], escape: Escape) -> String {
    let danger = "with two candidates in each blank cell, and two places for each digit in a unit, \
        the puzzle could not have just one solution";
    format!("{danger}; {}", way_out(surplus, escape))
}

/// Says which candidates can avoid a second solution, and what follows from that. `guards` lists
/// their cells: `that is avoided only if r2c1 is 5, or r3c1 is 5`.
fn way_out(guards: &[(Cell, Set<Digit>)], escape: Escape) -> String {
    let ways =
        guards.iter().map(|(cell, extras)| format!("{cell} is {}", list(extras.iter(), "or")));
    let ways = Vec::from_iter(ways).join(", or ");
    let two = list(guards.iter().map(|(cell, _)| cell), "or");
    let consequence = match escape {
        Escape::OneCell | Escape::OneDigit => String::new(),
        Escape::NakedSet { unit, cells, digits } => {
            let (cells, digits) = (list(cells.iter(), "and"), list(digits.iter(), "and"));
            format!("; with {cells}, that uses up {digits} in {unit}")
        }
        Escape::HiddenSet { unit, cells, digits } => {
            let (cells, digits) = (list(cells.iter(), "and"), list(digits.iter(), "and"));
            format!("; {unit} then has room for {digits} only in {cells} and one of {two}")
        }
        Escape::Locked { unit, digit } => format!("; and {unit} has its {digit} in {two}"),
    };
    format!("that is avoided only if {ways}{consequence}")
}
