//! Removes clues from many grids of any size at once. A batch for the lanes holds one orbit of
//! every grid.

use crate::generate::collect::minimize_batch;
use crate::grid::{Grid, GridFault, GridRef, GridSlice, Verdict};
use crate::random::Rng;
use crate::solver::{GridWithout, OUT_OF_STEPS, Solver, Validator, have_alternatives};

/// A puzzle that is still losing clues. It has exactly one solution throughout.
pub struct Draft<'a> {
    pub puzzle: Grid,
    /// The orbits still to try, the next one last.
    pub untried: Vec<&'a [usize]>,
    /// An orbit is kept if removing it would leave fewer clues than this.
    pub fewest_clues: usize,
    /// Whether a test ran out of steps. The draft then loses no more clues.
    pub gave_up: bool,
}

/// Tries every untried orbit of each draft, and removes those that a unique solution doesn't need.
pub fn carve(solver: &Solver, drafts: &mut [Draft]) {
    loop {
        let trials = drafts
            .iter_mut()
            .enumerate()
            .filter_map(|(index, draft)| Some((index, draft.next_orbit()?)));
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
            let own_results = rest.split_off(..orbit.len()).expect("there is a test for each cell");
            if own_results.iter().all(|&has_alternative| has_alternative == Some(false)) {
                for &cell in orbit {
                    drafts[index].puzzle.clear(cell);
                }
            } else {
                drafts[index].gave_up = !own_results.contains(&Some(true));
            }
        }
    }
}

impl<'a> Draft<'a> {
    /// Takes the next orbit whose removal would leave at least `fewest_clues`.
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
