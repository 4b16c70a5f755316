//! One deduction, in words that a person can follow on the board.

use std::fmt::{self, Display};

use super::cells::Cells;
use super::deduction::{Deduction, Effect, Pattern};
use super::set::Set;
use super::{Candidates, Technique};
use crate::grid::{Cell, Digit, Unit};

/// One use of a technique. It prints as a sentence:
///
/// `Hidden single in a box (1.2): box 2 has room for 3 only in r3c6, so place 3 in r3c6.`
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    technique: Technique,
    pub(super) deduction: Deduction,
    before: Candidates,
}

impl Step {
    /// The first deduction that `technique` allows.
    pub(super) fn find(technique: Technique, state: &Candidates) -> Option<Step> {
        let mut first = None;
        technique.search(state, |deduction| _ = first.get_or_insert(*deduction));
        first.map(|deduction| Step { technique, deduction, before: state.clone() })
    }

    /// The technique that it uses.
    #[cfg(test)]
    pub fn technique(&self) -> Technique {
        self.technique
    }

    fn reason(&self) -> String {
        match self.deduction.pattern {
            Pattern::LastCell(unit) => format!("{unit} has one blank left"),
            Pattern::NakedSingle(cell) => format!("{cell} has one candidate left"),
            Pattern::Hidden { unit, digits } => self.confinement(unit, digits),
            Pattern::Naked { unit, places, digits } => {
                let cells = list(Cells::at(unit, places).iter(), "and");
                format!("in {unit}, {cells} can hold only {}", list(digits.iter(), "and"))
            }
            Pattern::Locked { digit, base, cover } => {
                format!("{}, which lie in {cover}", self.confinement(base, Set::of(digit)))
            }
            Pattern::Fish { digit, bases, covers } => {
                let (bases, covers) = (list(bases.iter(), "and"), list(covers.iter(), "and"));
                format!("{bases} have room for {digit} only in {covers}")
            }
            Pattern::Wing { digit, pivot, pincers } => self.wing(digit, pivot, pincers),
        }
    }

    /// `row 1 has room for 2 and 5 only in r1c1 and r1c7`
    fn confinement(&self, unit: Unit, digits: Set<Digit>) -> String {
        let homes = digits.iter().fold(Cells::NONE, |all, digit| all | *self.before.homes(digit));
        let cells = list((homes & Cells::unit(unit)).iter(), "and");
        format!("{unit} has room for {} only in {cells}", list(digits.iter(), "and"))
    }

    fn wing(&self, digit: Digit, pivot: Cell, [a, b]: [Cell; 2]) -> String {
        let marked = |cell| format!("{cell} ({})", list(self.before.of(cell), "or"));
        let holders = [pivot, a, b].into_iter().filter(|&it| self.before.homes(digit).contains(it));
        let (pivot, a, b, holders) = (marked(pivot), marked(a), marked(b), list(holders, "or"));
        format!("{pivot} sees {a} and {b}, which puts {digit} in {holders}")
    }

    /// The hidden single that a direct technique leaves.
    fn single_left(&self) -> Option<String> {
        let Effect::Place(cell, digit) = self.deduction.effect else { return None };
        let unit = match self.deduction.pattern {
            Pattern::Hidden { unit, digits } if digits.len() > 1 => unit,
            Pattern::Locked { base, .. } => {
                (Cells::of(cell).units() & Set::parallel_to(base)).only()?
            }
            _ => return None,
        };
        Some(format!("; that leaves {digit} one cell in {unit}"))
    }

    fn action(&self) -> String {
        match self.deduction.effect {
            Effect::Place(cell, digit) => format!("place {digit} in {cell}"),
            Effect::Remove(cells, digits) => {
                let removals = digits.iter().filter_map(|digit| self.removal(digit, cells));
                format!("remove {}", removals.collect::<Vec<_>>().join("; "))
            }
        }
    }

    /// `5 from r1c7 and r1c8`, naming only the cells that still have the candidate.
    fn removal(&self, digit: Digit, cells: Cells) -> Option<String> {
        let cells = cells & *self.before.homes(digit);
        (!cells.is_empty()).then(|| format!("{digit} from {}", list(cells.iter(), "and")))
    }
}

impl Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (technique, rating) = (self.technique, self.technique.rating());
        let single_left = self.single_left().unwrap_or_default();
        write!(f, "{technique} ({rating}): {}{single_left}, so {}.", self.reason(), self.action())
    }
}

/// `a`, `a and b`, `a, b and c`
fn list(items: impl Iterator<Item = impl Display>, conjunction: &str) -> String {
    let items: Vec<String> = items.map(|item| item.to_string()).collect();
    match items.as_slice() {
        [most @ .., last] if !most.is_empty() => {
            format!("{} {conjunction} {last}", most.join(", "))
        }
        _ => items.concat(),
    }
}
