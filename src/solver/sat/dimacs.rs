use std::fmt::Write;

use super::encoding::{Literal, VARIABLES, for_each_rule, holds};
use crate::grid::Puzzle;

/// The puzzle as DIMACS CNF: the rules, then a unit clause for each clue.
pub fn dimacs(puzzle: &Puzzle) -> String {
    let (mut body, mut clauses) = (String::new(), 0);
    let mut add = |clause: &[Literal]| {
        clause
            .iter()
            .for_each(|literal| write!(body, "{literal} ").expect("a string takes any text"));
        body.push_str("0\n");
        clauses += 1;
    };
    for_each_rule(&mut add);
    puzzle.clues().for_each(|(cell, clue)| add(&[holds(cell, clue)]));
    format!(
        "c {puzzle}\n\
         c variable 81*row + 9*column + digit; row and column from 0, digit from 1\n\
         p cnf {VARIABLES} {clauses}\n{body}"
    )
}
