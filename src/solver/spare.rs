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

/// For the `unique` ones among `puzzles`, by index, the first clue that could go, if one could.
pub fn first_spare_clues(
    solver: &Solver,
    puzzles: &[Puzzle],
    unique: Vec<usize>,
) -> Vec<(usize, Cell)> {
    /// Enough puzzles that their tests dwarf the engine's tail, in a megabyte or two.
    const PUZZLES_AT_ONCE: usize = 512;
    let mut spare = Vec::new();
    for group in unique.chunks(PUZZLES_AT_ONCE) {
        let (mut owners, mut tests) = (Vec::new(), Vec::new());
        for &index in group {
            for (cell, _) in puzzles[index].clues() {
                owners.push(index);
                tests.extend(Without::each_of(&puzzles[index], &[cell]));
            }
        }
        let results = owners.into_iter().zip(&tests).zip(find_alternatives(solver, &tests));
        let unneeded = results.filter(|(_, has_alternative)| !has_alternative);
        spare.extend(unneeded.map(|((owner, test), _)| (owner, test.excluded.0)));
        spare.dedup_by_key(|(owner, _)| *owner);
    }
    spare
}
