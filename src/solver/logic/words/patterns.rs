//! Singles, sets, locked candidates, fish and wings in words.

use super::list::list;
use crate::grid::{Cell, Digit, Unit};
use crate::solver::logic::candidates::Candidates;
use crate::solver::logic::cells::Cells;
use crate::solver::logic::deduction::Pattern;
use crate::solver::logic::set::Set;

/// Describes a pattern and, for a direct technique, the hidden single that it leaves.
pub fn reason(state: &Candidates, pattern: Pattern, placed: Option<(Cell, Digit)>) -> String {
    let single_left = placed.and_then(|(cell, digit)| single_left(pattern, cell, digit));
    describe(state, pattern) + &single_left.unwrap_or_default()
}

pub fn describe(state: &Candidates, pattern: Pattern) -> String {
    match pattern {
        Pattern::LastCell(unit) => format!("{unit} has one blank left"),
        Pattern::NakedSingle(cell) => format!("{cell} has one candidate left"),
        Pattern::Hidden { unit, digits } => confinement(state, unit, digits),
        Pattern::Naked { unit, places, digits } => {
            let cells = list(Cells::at(unit, places).iter(), "and");
            format!("in {unit}, {cells} can hold only {}", list(digits.iter(), "and"))
        }
        Pattern::Locked { digit, base, cover } => {
            format!("{}, which lie in {cover}", confinement(state, base, Set::of(digit)))
        }
        Pattern::Fish { digit, bases, covers } => {
            let (bases, covers) = (list(bases.iter(), "and"), list(covers.iter(), "and"));
            format!("{bases} have room for {digit} only in {covers}")
        }
        Pattern::Wing { digit, pivot, pincers } => wing(state, digit, pivot, pincers),
    }
}

/// Names a cell with its candidates: `r5c5 (1, 2 or 5)`.
pub fn marked(state: &Candidates, cell: Cell) -> String {
    format!("{cell} ({})", list(state.of(cell), "or"))
}

/// Says where some digits fit in a unit: `row 1 has room for 2 and 5 only in r1c1 and r1c7`.
fn confinement(state: &Candidates, unit: Unit, digits: Set<Digit>) -> String {
    let homes = digits.iter().fold(Cells::NONE, |all, digit| all | *state.homes(digit));
    let cells = list((homes & Cells::unit(unit)).iter(), "and");
    format!("{unit} has room for {} only in {cells}", list(digits.iter(), "and"))
}

fn wing(state: &Candidates, digit: Digit, pivot: Cell, [a, b]: [Cell; 2]) -> String {
    let holders = [pivot, a, b].into_iter().filter(|&cell| state.homes(digit).contains(cell));
    let [pivot, a, b] = [pivot, a, b].map(|cell| marked(state, cell));
    format!("{pivot} sees {a} and {b}, which puts {digit} in {}", list(holders, "or"))
}

/// Describes the hidden single that a direct technique leaves. Returns `None` for a plain single.
fn single_left(pattern: Pattern, cell: Cell, digit: Digit) -> Option<String> {
    let unit = match pattern {
        Pattern::Hidden { unit, digits } if digits.len() > 1 => unit,
        Pattern::Locked { base, .. } => {
            (Cells::of(cell).units() & Set::parallel_to(base)).only()?
        }
        _ => return None,
    };
    Some(format!("; that leaves {digit} one cell in {unit}"))
}
