//! Whether a puzzle needs a clue.
//!
//! A unique puzzle needs a clue exactly if, without it, some solution has another digit there.
//! Asking for that solution is much quicker than counting to two.

use std::ops::ControlFlow::Continue;

use super::Solver;
use super::lanes::general::{self, Ending, Node};
use super::lanes::{self, Root, Wanted};
use super::{Engine, search};
use crate::grid::{Cell, Digit, GridRef, GridSlice, Puzzle};

/// A classic puzzle without some of its clues, one of whose cells must now take another digit.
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

/// As [`Without`], for the general engine: the clues in `cells` are gone, and the cell `changed`
/// must take another digit.
pub struct GridWithout<'a> {
    grid: GridRef<'a>,
    cells: &'a [usize],
    changed: usize,
}

impl<'a> GridWithout<'a> {
    /// One test for each clue in `cells`.
    pub fn each_of(grid: GridRef<'a>, cells: &'a [usize]) -> impl Iterator<Item = GridWithout<'a>> {
        let clues = cells.iter().filter(move |&&cell| grid.values()[cell] != 0);
        clues.map(move |&changed| GridWithout { grid, cells, changed })
    }
}

/// For each test, whether it has a solution; `None` if the search gave up. All have the same rules.
pub fn have_alternatives(solver: &Solver, tests: &[GridWithout]) -> Vec<Option<bool>> {
    let Some(first) = tests.first() else { return Vec::new() };
    let roots = |index: usize, node: &mut Node| {
        let GridWithout { grid, cells, changed } = tests[index];
        node.set(grid);
        cells.iter().for_each(|&cell| node.allow_all(cell));
        node.rule_out(changed, grid.allowed(changed));
    };
    let request = search::request(&solver.engine(Engine::Lanes), first.grid.rules(), 1);
    let (endings, _) = general::search(request, tests.len(), &roots, None);
    endings.into_iter().map(|ending| Some(Ending::count(ending)? > 0)).collect()
}

/// Why a puzzle does not count as minimal.
pub enum Spare {
    /// The clue in this cell could go, and none before it.
    Clue(usize),
    /// No clue is known to be spare, but a test gave up.
    Unknown,
}

/// Those of the `unique` ones among `puzzles`, by index, that do not count as minimal.
pub fn first_spare_clues(
    solver: &Solver,
    puzzles: GridSlice,
    unique: Vec<usize>,
) -> Vec<(usize, Spare)> {
    /// Enough puzzles that their tests dwarf the engine's tail, in a few megabytes.
    const PUZZLES_AT_ONCE: usize = 1024;
    /// One spare clue settles a puzzle, so its cells are tried a few at a time.
    const CELLS_AT_ONCE: usize = 32;
    let (cells, mut found) = (puzzles.notation().cells(), Vec::new());
    for group in unique.chunks(PUZZLES_AT_ONCE) {
        let mut spares: Vec<Option<Spare>> = group.iter().map(|_| None).collect();
        for first in (0..cells).step_by(CELLS_AT_ONCE) {
            let mut clues = Vec::new();
            for (place, &index) in group.iter().enumerate() {
                let values = puzzles.get(index).values();
                let own =
                    (first..cells.min(first + CELLS_AT_ONCE)).filter(|&cell| values[cell] > 0);
                if !matches!(spares[place], Some(Spare::Clue(_))) {
                    clues.extend(own.map(|cell| (place, cell)));
                }
            }
            let tests = clues.iter().map(|(place, cell)| (puzzles.get(group[*place]), cell));
            for (&(place, cell), is_needed) in clues.iter().zip(are_needed(solver, tests)) {
                match (&spares[place], is_needed) {
                    (Some(Spare::Clue(_)), _) | (_, Some(true)) => {}
                    (_, Some(false)) => spares[place] = Some(Spare::Clue(cell)),
                    (_, None) => spares[place] = Some(Spare::Unknown),
                }
            }
        }
        found.extend(group.iter().zip(spares).filter_map(|(&index, spare)| Some((index, spare?))));
    }
    found
}

/// For each puzzle, whether it needs the clue in a cell; `None` if the search gave up.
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
