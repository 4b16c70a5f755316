//! Taking clues out of many puzzles at once.
//!
//! Each puzzle has its own random order of orbits. An orbit goes if the solution stays unique
//! without it. The tests for one puzzle depend on each other, so the lanes try one orbit of
//! every puzzle together.

use crate::grid::{Cell, Puzzle, Solution, Unit};
use crate::solver::logic::{Area, Set, units_of};
use crate::solver::{Solver, Without, find_alternatives};

/// A puzzle in the making.
pub struct Draft {
    pub puzzle: Puzzle,
    pub solution: Solution,
    /// The orbits still to try, the next one last. Numbers keep thousands of drafts in the cache.
    pub untried: Vec<u16>,
    /// No orbit goes that would leave fewer clues.
    pub fewest_clues: usize,
}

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
            let own = rest.split_off(..orbit.len()).expect("there is a test for each cell");
            if !own.contains(&true) {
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

    /// The next orbit that needs a search. Those before it that plainly can go, go.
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

    /// Whether `others` leave the cell's digit no other place in one of its units.
    fn is_hidden_single(&self, cell: Cell, others: &Clues) -> bool {
        let taken = Area::units(others.units[self.draft.solution.get(cell).index()]);
        let closed = taken | others.cells | Area::of(cell);
        let [block, row, column] = units_of(cell).map(|it| (Area::unit(it) - closed).is_empty());
        block | row | column
    }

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
        orbit.iter().for_each(|&cell| self.draft.puzzle.set(cell, None));
        self.clues = self.without(orbit);
    }
}
