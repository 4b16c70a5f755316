//! Writes a grid in DIMACS CNF, the text format that SAT solvers read.

use std::fmt::Write;

use super::any::for_each_clause;
use super::encoding::Literal;
use crate::grid::{GridRef, digits_in};

/// Returns the grid as DIMACS CNF: the clauses of the rules, followed by a unit clause for each
/// clue and for each candidate that pencilmarks rule out.
pub fn dimacs(grid: GridRef) -> String {
    let (shape, side) = (grid.shape(), grid.shape().side());
    let (mut body, mut clauses) = (String::new(), 0);
    let mut add = |clause: &[Literal]| {
        for literal in clause {
            write!(body, "{literal} ").expect("a string takes any text");
        }
        body.push_str("0\n");
        clauses += 1;
    };
    for_each_clause(grid.rules(), &vec![shape.all_digits(); shape.cells()], &mut add);
    for (cell, &value) in grid.values().iter().enumerate() {
        let holds = |digit: usize| (side * cell + digit + 1) as Literal;
        match value {
            0 => digits_in(shape.all_digits() & !grid.allowed(cell))
                .for_each(|digit| add(&[-holds(digit)])),
            clue => add(&[holds(usize::from(clue) - 1)]),
        }
    }
    let cells = shape.cells();
    format!(
        "c {grid}\n\
         c variable {cells}*row + {side}*column + digit; row and column from 0, digit from 1\n\
         p cnf {} {clauses}\n{body}",
        cells * side
    )
}
