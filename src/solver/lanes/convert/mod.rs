//! Converts a puzzle to its node, and a solved node to its solution.
//!
//! [`plain`] works cell by cell, and is the reference. [`shuffled`] gets the same results with byte
//! shuffles, which are several times faster if the CPU has an instruction for them, and slower if
//! not.

mod plain;
mod shuffled;

use super::node::Node;
use super::plane::Plane;
use crate::grid::{Puzzle, Solution};

impl Node {
    /// Makes this the root node of a puzzle. Within a clue's box, its digit stays possible only in
    /// the two triads that contain the clue.
    #[inline(always)]
    pub fn load<P: Plane>(&mut self, none: P, puzzle: &Puzzle) {
        if none.has_shuffles() {
            shuffled::load(none, self, puzzle)
        } else {
            plain::load(self, puzzle)
        }
    }

    /// Reads the solution from a node that has one candidate in each cell and no contradiction.
    #[inline(always)]
    pub fn solution<P: Plane>(&self, none: P) -> Solution {
        if none.has_shuffles() { shuffled::solution(none, self) } else { plain::solution(self) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::backend::{Backend, with_backend};
    use crate::testing::{mixed_puzzles, naive_solutions};

    #[test]
    fn shuffles_give_what_plain_code_gives() {
        Backend::available().for_each(|backend| with_backend!(backend, none => compare(none)));
    }

    fn compare<P: Plane>(none: P) {
        for puzzle in mixed_puzzles(3, 100) {
            let (mut plain, mut shuffled) = (Node([0xaa; 64]), Node([0x55; 64]));
            plain::load(&mut plain, &puzzle);
            shuffled::load(none, &mut shuffled, &puzzle);
            assert_eq!(plain, shuffled, "{puzzle}");
            for grid in naive_solutions(&puzzle, 1) {
                plain::load(&mut plain, &grid);
                assert_eq!(plain::solution(&plain).as_puzzle(), &grid);
                assert_eq!(shuffled::solution(none, &plain).as_puzzle(), &grid);
            }
        }
    }
}
