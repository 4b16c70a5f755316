//! Taking clues out of many full grids at once.
//!
//! Each grid has its own random order of orbits. An orbit goes if the solution stays unique
//! without it. The tests for one grid depend on each other, so the lanes try one orbit of
//! every grid together.

use crate::grid::{Cell, Puzzle, Solution};
use crate::solver::{Solver, Without, find_alternatives};

/// A puzzle in the making.
pub struct Draft<'a> {
    pub puzzle: Puzzle,
    pub solution: Solution,
    /// The orbits still to try, the next one last.
    pub untried: Vec<&'a [Cell]>,
    /// No orbit goes that would leave fewer clues.
    pub fewest_clues: usize,
}

pub fn carve(solver: &Solver, drafts: &mut [Draft]) {
    loop {
        let trials: Vec<(usize, &[Cell])> = drafts
            .iter_mut()
            .enumerate()
            .filter_map(|(index, draft)| Some((index, draft.next_orbit()?)))
            .collect();
        if trials.is_empty() {
            return;
        }
        remove_spare_orbits(solver, drafts, &trials);
    }
}

fn remove_spare_orbits(solver: &Solver, drafts: &mut [Draft], trials: &[(usize, &[Cell])]) {
    let mut tests = Vec::with_capacity(trials.len());
    for &(index, orbit) in trials {
        tests.extend(Without::each_of(&drafts[index].puzzle, orbit));
    }
    let alternatives = find_alternatives(solver, &tests);
    let mut rest = alternatives.as_slice();
    for &(index, orbit) in trials {
        let own = rest.split_off(..orbit.len()).expect("there is a test for each cell");
        if !own.contains(&true) {
            orbit.iter().for_each(|&cell| drafts[index].puzzle.set(cell, None));
        }
    }
}

impl<'a> Draft<'a> {
    fn next_orbit(&mut self) -> Option<&'a [Cell]> {
        let spare = self.puzzle.clue_count().saturating_sub(self.fewest_clues);
        std::iter::from_fn(|| self.untried.pop()).find(|orbit| orbit.len() <= spare)
    }
}
