//! Whether a puzzle needs a clue.
//!
//! A unique puzzle needs a clue exactly if, without it, some solution has another digit there.
//! Asking for that solution is much quicker than counting to two.

use std::ops::ControlFlow::Continue;

use super::Solver;
use super::lanes::{self, Root, Wanted};
use crate::grid::{Cell, Digit, Puzzle};

/// A puzzle without some of its clues, one of whose cells must now take another digit.
pub struct Without {
    puzzle: Puzzle,
    excluded: (Cell, Digit),
}

impl Without {
    /// The puzzle without all clues in `cells`, once for each of them.
    pub fn each_of<'a>(
        puzzle: &'a Puzzle,
        cells: &'a [Cell],
    ) -> impl Iterator<Item = Without> + 'a {
        let mut rest = *puzzle;
        cells.iter().for_each(|&cell| rest.set(cell, None));
        cells.iter().filter_map(move |&cell| {
            Some(Without { puzzle: rest, excluded: (cell, puzzle.get(cell)?) })
        })
    }
}

impl Root for Without {
    #[inline(always)]
    fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    #[inline(always)]
    fn excluded(&self) -> Option<(Cell, Digit)> {
        Some(self.excluded)
    }
}

/// For each test, whether it has a solution.
pub fn find_alternatives(solver: &Solver, tests: &[Without]) -> Vec<bool> {
    let mut alternatives = vec![false; tests.len()];
    lanes::search(
        solver.backend,
        tests,
        Wanted::Any(1),
        #[inline(always)]
        |found| {
            alternatives[found.root] = true;
            Continue(())
        },
    );
    alternatives
}
