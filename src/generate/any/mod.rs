//! Generates puzzles of any size and variant, by the same method as the classic ones.

mod carve;
mod fill;

use std::ops::{Range, RangeInclusive};

use super::{DEFAULT_PATIENCE, GenerateError, Generator};
use crate::grid::{Grid, Rules, Shape};
use crate::random::Rng;
use crate::solver::Solver;
pub use carve::minimize_grids;
use carve::{Draft, carve};

/// With fewer clues than this, each uniqueness test of a 25x25 puzzle soon takes minutes.
pub const FEWEST_CLUES_OF_25: usize = 290;

impl Generator {
    /// Returns an error if the request is known to be out of reach for grids of this `shape`.
    pub(super) fn check_for(&self, shape: Shape) -> Result<(), GenerateError> {
        if self.rating.is_some() {
            return Err(GenerateError::Unrated);
        }
        let clues = self.clues_of(shape);
        if clues.as_ref().is_some_and(|clues| clues.is_empty()) {
            return Err(GenerateError::ImpossibleGridClues(shape));
        }
        if shape.side() > 16 && clues.is_none_or(|clues| *clues.start() < FEWEST_CLUES_OF_25) {
            return Err(GenerateError::TooFewClues(FEWEST_CLUES_OF_25));
        }
        Ok(())
    }

    /// Returns the requested range of clue counts, cut down to what is possible for `shape`. All
    /// digits but one need a clue, since two digits without one could be swapped in the solution.
    fn clues_of(&self, shape: Shape) -> Option<RangeInclusive<usize>> {
        self.clues_within(shape.side() - 1..=shape.cells())
    }

    /// As [`attempt_batch`](super::attempt_batch), for any grid. An attempt also counts as a miss
    /// if one of its tests runs out of steps.
    pub(super) fn attempt_grids(
        &self,
        rules: Rules,
        solver: &Solver,
        attempts: Range<u64>,
    ) -> Vec<Option<(Grid, Grid)>> {
        let (orbits, clues) =
            (self.symmetry.orbits_of(rules.shape.side()), self.clues_of(rules.shape));
        let filler = fill::Filler::new(rules);
        let draft = |attempt| {
            let mut rng = Rng::new(self.seed, attempt);
            let solution = filler.random_grid(&mut rng);
            let mut untried: Vec<&[usize]> = orbits.iter().map(Vec::as_slice).collect();
            rng.shuffle(&mut untried);
            let fewest_clues =
                clues.clone().map_or(0, |range| *range.start() + rng.below(range.count()));
            (Draft { puzzle: solution.clone(), untried, fewest_clues, gave_up: false }, solution)
        };
        let (mut drafts, solutions): (Vec<Draft>, Vec<Grid>) = attempts.map(draft).unzip();
        carve(solver, &mut drafts);
        let fits = |draft: &Draft| {
            !draft.gave_up
                && clues.as_ref().is_none_or(|range| range.contains(&draft.puzzle.clue_count()))
        };
        drafts
            .into_iter()
            .zip(solutions)
            .map(|(draft, solution)| fits(&draft).then_some((draft.puzzle, solution)))
            .collect()
    }
}

/// Returns how many attempts a thread makes at once, and how many may miss in a row by default.
/// Both fall as the grid grows, since each attempt takes longer.
pub(super) fn batch_and_patience(shape: Shape) -> (u64, u64) {
    match shape.side() {
        ..=6 => (4096, DEFAULT_PATIENCE),
        7..=9 => (2048, 25_000),
        10..=12 => (512, 2_000),
        13..=16 => (256, 200),
        _ => (32, 5),
    }
}
