//! Taking clues out of many puzzles at once.
//!
//! Each puzzle has its own random order of orbits. An orbit goes if the solution stays unique
//! without it. The tests for one puzzle depend on each other, so the lanes try one orbit of
//! every puzzle together.

use crate::grid::{Cell, Puzzle, Solution};
use crate::solver::logic::{Area, units_of};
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
    let mut carvings = Vec::from_iter(drafts.iter_mut().map(Carving::new));
    let (mut orbits, mut tests) = (Vec::new(), Vec::new());
    while !carvings.is_empty() {
        carvings.retain_mut(|carving| {
            let Some(orbit) = carving.next_in_doubt() else { return false };
            tests.extend(Without::each_of(&carving.draft.puzzle, orbit));
            orbits.push(orbit);
            true
        });
        let alternatives = find_alternatives(solver, &tests);
        let mut rest = alternatives.as_slice();
        for (carving, orbit) in carvings.iter_mut().zip(orbits.drain(..)) {
            let own = rest.split_off(..orbit.len()).expect("there is a test for each cell");
            if !own.contains(&true) {
                carving.remove(orbit);
            }
        }
        tests.clear();
    }
}

/// A draft, and where its clues are.
struct Carving<'d, 'a> {
    draft: &'d mut Draft<'a>,
    clues: Area,
    clue_count: usize,
    of_digit: [Area; 9],
}

impl<'d, 'a> Carving<'d, 'a> {
    fn new(draft: &'d mut Draft<'a>) -> Self {
        let mut of_value = [Area::NONE; 10];
        for (cell, &value) in Cell::all().zip(draft.puzzle.values()) {
            of_value[usize::from(value)] = of_value[usize::from(value)] | Area::of(cell);
        }
        let [_, of_digit @ ..] = of_value;
        let clues = of_digit.iter().fold(Area::NONE, |all, &cells| all | cells);
        Carving { draft, clues, clue_count: clues.len(), of_digit }
    }

    /// The next orbit that needs a search. Those before it that plainly can go, go.
    fn next_in_doubt(&mut self) -> Option<&'a [Cell]> {
        loop {
            let orbit = self.draft.untried.pop()?;
            if self.clue_count < self.draft.fewest_clues + orbit.len() {
                continue;
            }
            let others = self.clues - orbit.iter().copied().collect();
            if !orbit.iter().all(|&cell| self.is_hidden_single(cell, others)) {
                return Some(orbit);
            }
            self.remove(orbit);
        }
    }

    /// Whether the clues in `others` leave the cell's digit no other place in one of its units.
    fn is_hidden_single(&self, cell: Cell, others: Area) -> bool {
        let alike = self.of_digit[self.draft.solution.get(cell).index()] & others;
        let closed = alike.iter().fold(others | Area::of(cell), |all, it| all | Area::peers(it));
        units_of(cell).into_iter().any(|unit| (Area::unit(unit) - closed).is_empty())
    }

    fn remove(&mut self, orbit: &[Cell]) {
        orbit.iter().for_each(|&cell| self.draft.puzzle.set(cell, None));
        self.clues = self.clues - orbit.iter().copied().collect();
        self.clue_count -= orbit.len();
    }
}
