//! Taking clues out of many grids at once: the lanes try one orbit of every grid together.

use crate::generate::collect::minimize_batch;
use crate::grid::{Grid, GridFault, GridRef, GridSlice, Verdict};
use crate::random::Rng;
use crate::solver::{GridWithout, OUT_OF_STEPS, Solver, Validator, have_alternatives};

/// A puzzle in the making. It has one solution throughout.
pub struct Draft<'a> {
    pub puzzle: Grid,
    /// The orbits still to try, the next one last.
    pub untried: Vec<&'a [usize]>,
    /// No orbit goes that would leave fewer clues.
    pub fewest_clues: usize,
    /// A test ran out of steps, so the draft was left as it stood.
    pub gave_up: bool,
}

pub fn carve(solver: &Solver, drafts: &mut [Draft]) {
    loop {
        let trials =
            drafts.iter_mut().enumerate().filter_map(|(index, it)| Some((index, it.next_orbit()?)));
        let trials: Vec<(usize, &[usize])> = trials.collect();
        if trials.is_empty() {
            return;
        }
        let tests = trials
            .iter()
            .flat_map(|&(index, orbit)| GridWithout::each_of(drafts[index].puzzle.view(), orbit));
        let alternatives = have_alternatives(solver, &tests.collect::<Vec<_>>());
        let mut rest = alternatives.as_slice();
        for (index, orbit) in trials {
            let own = rest.split_off(..orbit.len()).expect("there is a test for each cell");
            if own.iter().all(|&it| it == Some(false)) {
                orbit.iter().for_each(|&cell| drafts[index].puzzle.clear(cell));
            } else {
                drafts[index].gave_up = !own.contains(&Some(true));
            }
        }
    }
}

impl<'a> Draft<'a> {
    fn next_orbit(&mut self) -> Option<&'a [usize]> {
        let spare = if self.gave_up {
            0
        } else {
            self.puzzle.clue_count().saturating_sub(self.fewest_clues)
        };
        std::iter::from_fn(|| self.untried.pop()).find(|orbit| orbit.len() <= spare)
    }
}

/// Tries each grid's clues in a random order, and removes those that it can do without. The order
/// follows from the seed and the grid's number, which `numbers` gives.
pub fn minimize_grids(
    solver: &Solver,
    grids: GridSlice,
    seed: u64,
    numbers: impl Iterator<Item = u64>,
) -> Vec<Result<Grid, GridFault>> {
    if let Some(puzzles) = grids.as_puzzles() {
        let results = minimize_batch(solver, puzzles, seed, numbers).into_iter();
        return results
            .map(|result| result.map(Grid::from).map_err(|fault| fault.to_grid_fault()))
            .collect();
    }
    let checks = Validator::on(solver).check(grids);
    let cells = Vec::from_iter(0..grids.notation().cells());
    let draft = |(grid, has_clues, number): (GridRef, bool, u64)| {
        let clues =
            cells.chunks(1).zip(grid.values()).filter(|&(_, &value)| has_clues && value != 0);
        let mut untried: Vec<&[usize]> = clues.map(|(cell, _)| cell).collect();
        Rng::new(seed, number).shuffle(&mut untried);
        Draft { puzzle: grid.into(), untried, fewest_clues: 0, gave_up: false }
    };
    let mut drafts = Vec::from_iter(checks.iter().zip(numbers).map(|(checked, number)| {
        let has_clues = !checked.verdict().is_fault() && !grids.notation().has_pencilmarks;
        draft((checked.puzzle(), has_clues, number))
    }));
    carve(solver, &mut drafts);
    let results = checks.iter().zip(drafts).map(|(checked, draft)| match checked.to_grid() {
        Ok(_) if draft.gave_up => Err(GridFault::new(Verdict::GaveUp, OUT_OF_STEPS.into(), None)),
        validity => validity.map(|_| draft.puzzle),
    });
    results.collect()
}
