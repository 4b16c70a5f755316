//! Tests whether a clue is needed, or is *spare*: the solution stays unique without it.
//!
//! A puzzle with one solution needs a clue if and only if removing the clue allows an
//! *alternative*: a solution with a different digit in that cell. Searching for an alternative is
//! much faster than counting solutions up to two.

use std::ops::ControlFlow::Continue;

use super::Solver;
use super::lanes::general::{self, Node, RootResult};
use super::lanes::{self, Root, Wanted};
use super::{Engine, search};
use crate::grid::{Cell, Digit, GridRef, GridSlice, Puzzle};

/// A test for an alternative: a classic puzzle with some clues removed, and one of those clues,
/// whose cell must now take a different digit.
pub struct Without {
    puzzle: Puzzle,
    excluded: (Cell, Digit),
}

impl Without {
    /// Makes one test for each clue in `cells`. Every test has all of those clues removed.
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

/// Returns whether each test has a solution, which would be an alternative to the original one.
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

/// The counterpart of [`Without`] for the general engine. The clues in `cells` are removed, and the
/// cell `changed` must take a different digit.
pub struct GridWithout<'a> {
    grid: GridRef<'a>,
    cells: &'a [usize],
    changed: usize,
}

impl<'a> GridWithout<'a> {
    /// Makes one test for each clue in `cells`. Every test has all of those clues removed.
    pub fn each_of(grid: GridRef<'a>, cells: &'a [usize]) -> impl Iterator<Item = GridWithout<'a>> {
        let clues = cells.iter().filter(move |&&cell| grid.values()[cell] != 0);
        clues.map(move |&changed| GridWithout { grid, cells, changed })
    }
}

/// Returns whether each test has a solution, or `None` if its search gave up. All tests must have
/// the same rules.
pub fn have_alternatives(solver: &Solver, tests: &[GridWithout]) -> Vec<Option<bool>> {
    let Some(first) = tests.first() else { return Vec::new() };
    let roots = |index: usize, node: &mut Node| {
        let GridWithout { grid, cells, changed } = tests[index];
        node.set(grid);
        cells.iter().for_each(|&cell| node.allow_all(cell));
        node.rule_out(changed, grid.allowed(changed));
    };
    let request = search::request(&solver.engine(Engine::Lanes), first.grid.rules(), 1);
    let (results, _) = general::search(request, tests.len(), &roots, None);
    results.into_iter().map(|result| Some(RootResult::count(result)? > 0)).collect()
}

/// Why a puzzle does not count as minimal.
pub enum Spare {
    /// The clue in this cell is the first one found to be spare, in reading order.
    Clue(usize),
    /// No clue is known to be spare, but a test gave up.
    Unknown,
}

/// Looks for a spare clue in the puzzles whose indices are in `unique`, each of which must have
/// exactly one solution. Returns the index and the reason for each that does not count as minimal.
pub fn first_spare_clues(
    solver: &Solver,
    puzzles: GridSlice,
    unique: Vec<usize>,
) -> Vec<(usize, Spare)> {
    /// Enough puzzles to keep the lanes full most of the time, while their tests take only a few
    /// megabytes.
    const PUZZLES_AT_ONCE: usize = 1024;
    /// One spare clue shows that a puzzle is not minimal, so its cells are tested a few at a time.
    const CELLS_AT_ONCE: usize = 32;
    let (cells, mut found) = (puzzles.notation().cells(), Vec::new());
    for group in unique.chunks(PUZZLES_AT_ONCE) {
        let mut spares: Vec<Option<Spare>> = group.iter().map(|_| None).collect();
        for first in (0..cells).step_by(CELLS_AT_ONCE) {
            let mut clues = Vec::new();
            for (member, &index) in group.iter().enumerate() {
                let values = puzzles.get(index).values();
                let clue_cells =
                    (first..cells.min(first + CELLS_AT_ONCE)).filter(|&cell| values[cell] > 0);
                if !matches!(spares[member], Some(Spare::Clue(_))) {
                    clues.extend(clue_cells.map(|cell| (member, cell)));
                }
            }
            let tests = clues.iter().map(|(member, cell)| (puzzles.get(group[*member]), cell));
            for (&(member, cell), is_needed) in clues.iter().zip(are_needed(solver, tests)) {
                match (&spares[member], is_needed) {
                    (Some(Spare::Clue(_)), _) | (_, Some(true)) => {}
                    (_, Some(false)) => spares[member] = Some(Spare::Clue(cell)),
                    (_, None) => spares[member] = Some(Spare::Unknown),
                }
            }
        }
        found.extend(group.iter().zip(spares).filter_map(|(&index, spare)| Some((index, spare?))));
    }
    found
}

/// Returns, for each pair of a puzzle and a cell, whether the clue in that cell is needed, or
/// `None` if the search gave up. All puzzles must have the same notation.
fn are_needed<'a>(
    solver: &Solver,
    clues: impl Iterator<Item = (GridRef<'a>, &'a usize)>,
) -> Vec<Option<bool>> {
    let (mut classic, mut general) = (Vec::new(), Vec::new());
    for (grid, cell) in clues {
        match grid.as_puzzle() {
            Some(puzzle) => classic.extend(Without::each_of(puzzle, &[Cell::at(*cell)])),
            None => general.extend(GridWithout::each_of(grid, std::slice::from_ref(cell))),
        }
    }
    match general.is_empty() {
        true => find_alternatives(solver, &classic).into_iter().map(Some).collect(),
        false => have_alternatives(solver, &general),
    }
}
