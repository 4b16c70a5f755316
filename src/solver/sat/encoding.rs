//! The SAT encoding of classic Sudoku, after Rosen's *Discrete Mathematics and Its Applications*.
//!
//! A variable says that a cell holds a digit. Two rules are enough to define Sudoku: every unit
//! holds every digit, and no cell holds two. Two redundant rules are added, because unit
//! propagation needs them to find every single: every cell holds a digit, and no two peers hold the
//! same one.

use crate::grid::{Cell, Digit, Unit};

/// A variable's number, counted from 1. A negative number means that the variable is false.
pub type Literal = i32;

pub const VARIABLES: usize = 729;

/// Returns the variable that says that `cell` holds `digit`. Its number is
/// `81 * row + 9 * column + digit`, with row and column counted from 0 and digit from 1.
pub fn holds(cell: Cell, digit: Digit) -> Literal {
    9 * cell.index() as Literal + Literal::from(digit.get())
}

/// Visits the clauses that every Sudoku shares.
pub fn for_each_rule(mut visit: impl FnMut(&[Literal])) {
    for cell in Cell::all() {
        let digits: [Literal; 9] = std::array::from_fn(|digit| holds(cell, Digit::at(digit)));
        visit(&digits);
        pairs().for_each(|(a, b)| visit(&[-digits[a], -digits[b]]));
    }
    for unit in Unit::all() {
        for digit in Digit::all() {
            let places = unit.cells().map(|cell| holds(cell, digit));
            visit(&places);
            let new = pairs().filter(|&(a, b)| !is_covered_by_a_line(unit, a, b));
            new.for_each(|(a, b)| visit(&[-places[a], -places[b]]));
        }
    }
}

fn pairs() -> impl Iterator<Item = (usize, usize)> {
    (0..9).flat_map(|a| (a + 1..9).map(move |b| (a, b)))
}

/// Whether `unit` is a box in which places `a` and `b` share a row or a column. That line already
/// has the clause that they do not both hold a digit.
fn is_covered_by_a_line(unit: Unit, a: usize, b: usize) -> bool {
    matches!(unit, Unit::Box(_)) && (a / 3 == b / 3 || a % 3 == b % 3)
}
