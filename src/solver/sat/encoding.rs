//! The encoding in Rosen's *Discrete Mathematics and Its Applications*.
//!
//! A variable says that a cell holds a digit. Every unit holds every digit, and no cell holds
//! two. That is enough; but only with the two rules that follow from it (every cell holds a digit,
//! and no two peers hold the same) does unit propagation find every single.

use crate::grid::{Cell, Digit, Unit};

/// A variable's number, from 1; negative where the variable is denied.
pub type Literal = i32;

pub const VARIABLES: usize = 729;

/// The variable `81 * row + 9 * column + digit`, with row and column from 0 and digit from 1.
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
            let new = pairs().filter(|&(a, b)| !is_said_by_a_line(unit, a, b));
            new.for_each(|(a, b)| visit(&[-places[a], -places[b]]));
        }
    }
}

fn pairs() -> impl Iterator<Item = (usize, usize)> {
    (0..9).flat_map(|a| (a + 1..9).map(move |b| (a, b)))
}

/// Whether two places of a box share a row or a column, whose clause already parts them.
fn is_said_by_a_line(unit: Unit, a: usize, b: usize) -> bool {
    matches!(unit, Unit::Box(_)) && (a / 3 == b / 3 || a % 3 == b % 3)
}
