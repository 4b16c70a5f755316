//! Removes clues from many classic puzzles at once.
//!
//! An orbit is a group of cells that the clue pattern makes clues together or blank together;
//! without a pattern it is one cell. Each puzzle tries its orbits in its own random order, and
//! loses an orbit if its solution stays unique without it. Each test of a puzzle depends on the
//! result of the one before, so a batch for the lanes holds one orbit of every puzzle.

use crate::grid::{Cell, Puzzle, Solution, Unit};
use crate::solver::logic::{Area, Set, units_of};
use crate::solver::{Solver, Without, find_alternatives};

/// A puzzle that is still losing clues.
pub struct Draft {
    pub puzzle: Puzzle,
    pub solution: Solution,
    /// The indices of the orbits still to try, the next one last. They are small numbers so that
    /// thousands of drafts fit in the cache.
    pub untried: Vec<u16>,
    /// An orbit is kept if removing it would leave fewer clues than this.
    pub fewest_clues: usize,
}

/// Tries every untried orbit of each draft, and removes those that a unique solution doesn't need.
pub fn carve(solver: &Solver, orbits: &[Vec<Cell>], drafts: &mut [Draft]) {
    let mut carvings = Vec::from_iter(drafts.iter_mut().map(Carving::new));
    let (mut in_doubt, mut tests) = (Vec::new(), Vec::new());
    while !carvings.is_empty() {
        carvings.retain_mut(|carving| {
            let Some(orbit) = carving.next_in_doubt(orbits) else { return false };
            tests.extend(Without::each_of(&carving.draft.puzzle, orbit));
            in_doubt.push(orbit);
            true
        });
        let alternatives = find_alternatives(solver, &tests);
        let mut rest = alternatives.as_slice();
        for (carving, orbit) in carvings.iter_mut().zip(in_doubt.drain(..)) {
            let own_results = rest.split_off(..orbit.len()).expect("there is a test for each cell");
            if !own_results.contains(&true) {
                carving.remove(orbit);
            }
        }
        tests.clear();
    }
}

/// A draft, and where its clues are.
struct Carving<'a> {
    draft: &'a mut Draft,
    clues: Clues,
}

#[derive(Clone, Copy)]
struct Clues {
    cells: Area,
    count: usize,
    /// For each digit, the units that have it as a clue.
    units: [Set<Unit>; 9],
}

impl<'a> Carving<'a> {
    fn new(draft: &'a mut Draft) -> Self {
        let mut clues = Clues { cells: Area::NONE, count: 0, units: [Set::EMPTY; 9] };
        for (cell, digit) in draft.puzzle.clues() {
            clues.cells = clues.cells | Area::of(cell);
            clues.count += 1;
            clues.units[digit.index()] =
                clues.units[digit.index()] | Set::from_iter(units_of(cell));
        }
        Carving { draft, clues }
    }

    /// Returns the next orbit that only a search can decide. On the way it removes each orbit whose
    /// cells would all be hidden singles, since the solution then stays unique.
    fn next_in_doubt<'o>(&mut self, orbits: &'o [Vec<Cell>]) -> Option<&'o [Cell]> {
        loop {
            let orbit = &orbits[usize::from(self.draft.untried.pop()?)];
            if self.clues.count < self.draft.fewest_clues + orbit.len() {
                continue;
            }
            let others = self.without(orbit);
            if !orbit.iter().all(|&cell| self.is_hidden_single(cell, &others)) {
                return Some(orbit);
            }
            self.remove(orbit);
        }
    }

    /// Whether the clues in `others` leave this cell as the only place for its digit in one of its
    /// units.
    fn is_hidden_single(&self, cell: Cell, others: &Clues) -> bool {
        let taken = Area::units(others.units[self.draft.solution.get(cell).index()]);
        let closed = taken | others.cells | Area::of(cell);
        let [block, row, column] =
            units_of(cell).map(|unit| (Area::unit(unit) - closed).is_empty());
        block | row | column
    }

    /// Returns the clues that would remain without `orbit`.
    #[inline(always)]
    fn without(&self, orbit: &[Cell]) -> Clues {
        let mut rest = Clues { count: self.clues.count - orbit.len(), ..self.clues };
        for &cell in orbit {
            let units = &mut rest.units[self.draft.solution.get(cell).index()];
            *units = *units - Set::from_iter(units_of(cell));
            rest.cells = rest.cells - Area::of(cell);
        }
        rest
    }

    fn remove(&mut self, orbit: &[Cell]) {
        for &cell in orbit {
            self.draft.puzzle.set(cell, None);
        }
        self.clues = self.without(orbit);
    }
}
