//! New puzzles of any size and variant, made as the classic ones are.

mod carve;
mod fill;

use std::ops::{Range, RangeInclusive};

use super::{DEFAULT_PATIENCE, GenerateError, Generator};
use crate::grid::{Grid, Rules, Shape};
use crate::random::Rng;
use crate::solver::Solver;
pub use carve::minimize_grids;
use carve::{Draft, carve};

/// With fewer clues than this, the tests of a 25x25 puzzle soon take minutes each.
pub const FEWEST_CLUES_OF_25: usize = 290;

impl Generator {
    /// Checks what can be known of a request before any attempt.
    pub(super) fn check_for(&self, shape: Shape) -> Result<(), GenerateError> {
        match self.clues_of(shape) {
            _ if self.rating.is_some() => Err(GenerateError::Unrated),
            Some(clues) if clues.is_empty() => Err(GenerateError::ImpossibleGridClues(shape)),
            clues
                if shape.side() > 16
                    && clues.as_ref().is_none_or(|it| *it.start() < FEWEST_CLUES_OF_25) =>
            {
                Err(GenerateError::TooFewClues(FEWEST_CLUES_OF_25))
            }
            _ => Ok(()),
        }
    }

    /// Two digits without a clue could be swapped.
    fn clues_of(&self, shape: Shape) -> Option<RangeInclusive<usize>> {
        self.clues_within(shape.side() - 1..=shape.cells())
    }

    /// As [`attempt_batch`](super::attempt_batch). An attempt whose tests give up is a miss.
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
            let fewest_clues = clues.clone().map_or(0, |it| *it.start() + rng.below(it.count()));
            (Draft { puzzle: solution.clone(), untried, fewest_clues, gave_up: false }, solution)
        };
        let (mut drafts, solutions): (Vec<Draft>, Vec<Grid>) = attempts.map(draft).unzip();
        carve(solver, &mut drafts);
        let fits = |draft: &Draft| {
            !draft.gave_up
                && clues.as_ref().is_none_or(|it| it.contains(&draft.puzzle.clue_count()))
        };
        drafts
            .into_iter()
            .zip(solutions)
            .map(|(draft, solution)| fits(&draft).then_some((draft.puzzle, solution)))
            .collect()
    }
}

/// How many attempts a thread makes at once, and how many may miss in a row unless the generator
/// is told otherwise. The larger the grid, the longer each takes.
pub(super) fn batch_and_patience(shape: Shape) -> (u64, u64) {
    match shape.side() {
        ..=6 => (4096, DEFAULT_PATIENCE),
        7..=9 => (2048, 25_000),
        10..=12 => (512, 2_000),
        13..=16 => (256, 200),
        _ => (32, 5),
    }
}
