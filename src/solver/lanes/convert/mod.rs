//! From a puzzle to its node, and from a solved node to its grid.
//!
//! [`plain`] goes cell by cell, and says what the result is. [`shuffled`] gets the same with byte
//! shuffles, which are several times quicker where the CPU has them and slower where it does not.

mod plain;
mod shuffled;

use super::node::Node;
use super::plane::Plane;
use crate::grid::{Puzzle, Solution};

impl Node {
    /// Leaves each clue's digit, within its box, only to the two triads that hold the clue.
    #[inline(always)]
    pub fn load<P: Plane>(&mut self, none: P, puzzle: &Puzzle) {
        if none.has_shuffles() {
            shuffled::load(none, self, puzzle)
        } else {
            plain::load(self, puzzle)
        }
    }

    /// The grid of a node that has one candidate in each cell and no contradiction.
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
